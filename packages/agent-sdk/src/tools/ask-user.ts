import { type Asker, type JsonObject, type Tool, type ToolOutput, textBlock, unlessAborted } from "@haru/agent-core";
import type { PermissionMode } from "@haru/agent-sessions";
import * as z from "zod";

interface Asked {
  question: string;
  options: { label: string; description?: string | null }[];
  multiSelect?: boolean | null;
}

interface Input {
  questions: Asked[];
  /** By question. A host adds them when it approves the call. */
  answers?: Record<string, string | string[]>;
}

const MAX_QUESTIONS = 4;

/** Asks through `ask`. Without it, the call needs approval, and whoever approves adds the answers to its input. */
export function askUserTool(ask: Asker | undefined, mode: () => PermissionMode): Tool<Input> {
  const option = z.object({ label: z.string().min(1), description: z.string().nullish() });
  const asked = z.object({
    question: z.string().min(1),
    options: z.array(option).default([]),
    multiSelect: z.boolean().nullish(),
  });
  const tool: Tool<Input> = {
    name: "AskUserQuestion",
    description: "Ask the user 1-4 questions that only they can answer, with 2-4 options each.",
    input: z.object({
      questions: z.array(asked).min(1).max(MAX_QUESTIONS),
      answers: z.record(z.string(), z.union([z.string(), z.array(z.string())])).optional(),
    }),
    schema: shownSchema(),
    tier: "write",
    paths: async () => [],
    subject: ({ questions }) => questions.map(({ question }) => question).join(" "),
    async run({ questions, answers = {} }, { signal }) {
      if (!ask) return outputOf(questions, (question) => (Object.hasOwn(answers, question) ? answers[question] : []));
      if (mode() === "dontAsk") throw new Error("The user does not want to be asked. Decide for yourself.");
      const given = await putInTurn(questions, ask, signal);
      const output = outputOf(questions, (_, index) => given[index]);
      return given.length < questions.length ? { ...output, declined: !signal.aborted } : output;
    },
  };
  if (ask) return tool;
  return {
    ...tool,
    needsApproval: "only the user can answer a question",
    // Runs before the host is asked, so any answers that `run` sees are the host's.
    async preview(input) {
      if (input.answers) throw new Error("Only the user gives answers. Ask again without them.");
      return { type: "summary", text: tool.subject(input) };
    },
  };
}

/** Ends at the first question that the user backs out of. */
async function putInTurn(questions: Asked[], ask: Asker, signal: AbortSignal): Promise<string[][]> {
  const given: string[][] = [];
  for (const { question, options, multiSelect } of questions) {
    const choices = options.map(({ label, description }) => ({ label, ...(description && { hint: description }) }));
    const asking = ask({ title: question, isQuoted: true, options: choices, multiple: multiSelect ?? false }, signal);
    const answer = await unlessAborted(asking, signal).catch((error: unknown) => {
      if (!signal.aborted) throw error;
    });
    if (!answer) break;
    given.push(answer);
  }
  return given;
}

function outputOf(
  questions: Asked[],
  answerTo: (question: string, index: number) => string | string[] | undefined,
): ToolOutput {
  const answers = questions.map(({ question }, index) => [answerTo(question, index) ?? []].flat().join(", "));
  const lines = questions.map(({ question }, index) => `${question} → ${answers[index] || "(no answer)"}`);
  if (!answers.some(Boolean)) return { content: [textBlock("The user did not answer.")], isError: true };
  return {
    content: [textBlock(`The user answered:\n${lines.join("\n")}`)],
    details: { type: "summary", text: answers.filter(Boolean).join(" · ") },
  };
}

/** Without `answers`, and with the `header` that hosts expect. */
function shownSchema(): JsonObject {
  const text = { type: "string" };
  const listOf = (properties: JsonObject, required: string[]): JsonObject => ({
    type: "array",
    items: { type: "object", properties, required },
  });
  const options = listOf({ label: text, description: text }, ["label"]);
  const fields = { question: text, header: text, options, multiSelect: { type: "boolean" } };
  const questions = listOf(fields, ["question", "header", "options"]);
  return { type: "object", properties: { questions }, required: ["questions"] };
}
