import { type JsonObject, type Message, textOf } from "@haru/agent-sdk";
import { BUGGY_LINE, FIXED_LINE } from "./project.ts";

interface Call {
  name: string;
  input: JsonObject;
}

export interface Line {
  reasoning?: string;
  text: string;
  calls?: Call[];
}

interface Step extends Omit<Line, "calls"> {
  call: Call;
  /** The to-do that this step begins. */
  begins?: number;
  /** Whether the script can go on after this result. */
  accepts(result: { isError: boolean; text: string }): boolean;
  /** What is said when it cannot. */
  otherwise: string;
}

const RUN_TEST = { name: "Bash", input: { command: "bash test.sh" } };
const SET_UP = "To use a real model, run `haru setup`.";

const TODOS = [
  { content: "Reproduce the failure", activeForm: "Reproducing the failure" },
  { content: "Find the cause and fix it", activeForm: "Finding the cause" },
  { content: "Run the test again", activeForm: "Running the test again" },
];

const STEPS: Step[] = [
  {
    begins: 0,
    text: "I'll run the test first, to see how it fails.",
    call: RUN_TEST,
    accepts: ({ isError, text }) => isError && /^FAIL {2}2000-2 /m.test(text),
    otherwise: "I didn't see the failure that I was scripted to fix, so I changed nothing.",
  },
  {
    begins: 1,
    reasoning: "1900 passes and 2000 fails, so the rule must treat all centuries alike.",
    text: "February 2000 comes out a day short, which points at the leap year rule.",
    call: { name: "Grep", input: { pattern: "is_leap_year", output_mode: "content" } },
    accepts: ({ isError, text }) => !isError && text.includes("calendar.sh"),
    otherwise: "The search didn't find the rule, so I changed nothing.",
  },
  {
    text: "",
    call: { name: "Read", input: { file_path: "calendar.sh" } },
    accepts: ({ isError, text }) => !isError && text.includes(BUGGY_LINE),
    otherwise: "I couldn't read the line that I was scripted to fix, so I changed nothing.",
  },
  {
    text: "`is_leap_year` skips every century, but **every fourth century** is a leap year.",
    call: { name: "Edit", input: { file_path: "calendar.sh", old_string: BUGGY_LINE, new_string: FIXED_LINE } },
    accepts: ({ isError }) => !isError,
    otherwise: "The edit wasn't made, so the bug is still there.",
  },
  {
    begins: 2,
    text: "Now the test again.",
    call: RUN_TEST,
    accepts: ({ isError, text }) => !isError && /^0 failed$/m.test(text),
    otherwise: "I edited `calendar.sh`, but I haven't seen the test pass, so the change is unverified.",
  },
];

const SUCCESS = `Fixed: all four checks pass. The rule left out years divisible by 400.

| Year | Divisible by | February |
|---|---|---|
| 1900 | 100 | 28 days |
| 2000 | 400 | **29 days** |

That was a script, but the tools and approvals were real.
Type \`/undo\` to take the change back. ${SET_UP}`;

/** What the demo says next. It follows from the conversation alone, so it reacts to what really happened. */
export function nextLine(messages: readonly Message[]): Line {
  const prompts = messages.filter((message) => message.role === "user" && message.source === "user");
  if (prompts.length > 1) return { text: `I'm a scripted demo, so I can't answer that. ${SET_UP}` };

  const answers = messages.filter((message) => message.role === "tool");
  const results = answers.filter(({ name }) => name !== "TodoWrite");
  const [step, result] = [STEPS[results.length - 1], results.at(-1)];
  if (step && result && !step.accepts({ isError: result.isError, text: textOf(result) })) {
    return { text: `${step.otherwise}\n\nI'm a script and know no other way. ${SET_UP}` };
  }
  const next = STEPS[results.length];
  if (next) return { ...next, calls: [...(next.begins === undefined ? [] : [todosAt(next.begins)]), next.call] };
  return answers.at(-1) === result ? { text: "", calls: [todosAt(TODOS.length)] } : { text: SUCCESS };
}

function todosAt(current: number): Call {
  const todos = TODOS.map((todo, index) => ({
    ...todo,
    status: index < current ? "completed" : index === current ? "in_progress" : "pending",
  }));
  return { name: "TodoWrite", input: { todos } };
}
