import { templateFor } from "../manage/templates.ts";

const CONTRACT = `A haru program skill is a folder with skill.yaml and one of main.ts (runs on Bun, with no type check) or main.py (Python 3.9+).
Use TypeScript unless Python is asked for or is there already. Install no packages. Type the code, and keep it small.

skill.yaml:
- id (a-z, 0-9, hyphens), runtime (typescript | python), description (one line; a model chooses the skill by it), name
- side_effect: true if it records, sends or changes anything. outside_text: true if its result holds mail, web or feed text
- input.schema: JSON Schema (type, properties, required, default, enum, items, minimum, maximum, minLength, maxLength). A property may have ask (the question to put if it is missing) and lasting: true (keep the answer for good)
- invocation: phrases (whole messages that run it), patterns (regular expressions for a whole message; a named group gives the argument of its name), hints (words that suggest it). Keep them narrow, and in the user's language
- required_env: [{name, description, optional, secret}]. The code sees no other variable. haru asks the user for the values: never write a secret into a file
- ai_steps: [{id, purpose, optional}]. purpose is the step's system prompt
- memory: {read: true, write: true}, to use ctx.memory
- outputs: [{id, path: notes/…, filename: "{{date}}.md", append}]
- timeout: seconds, 120 by default
- examples: [{name, args, ai: {STEP: answer}, expect: {status, summary_includes: [text], data}}]

The code has a function run(ctx, input), exported in TypeScript. In Python, from haru_skill import Context, Input, Result.
- input = {args, memory, sources: {locale, timezone, notes_dir, workspace}}
- it returns {status: "ok" | "skipped" | "error", summary, data, outputs: {ID: {content}}}. The user sees summary: say exactly what happened, and return error when it did not work
- ctx.now() gives ISO UTC; ctx.log.info(text)
- await ctx.history.append({content, meta}), .list({since, until, limit}) (newest first), .search(query). A row is {id, time, meta, content}. Keep records here, and any file of your own under data/
- await ctx.memory.get(key), .set(key, value)
- await ctx.ai.run(STEP, payload) gives {status, text}. Use it only for what code cannot do
- await ctx.notify({title, body}); await ctx.skills.run(id, args) gives {status, summary, data}

The examples are the test. There must be at least one, and each needs summary_includes or data (matched as a subset). Cover the main use and a bad input.
They run in order, in one empty home, in the locale en. AI steps get the example's answers, a required variable is "example-NAME", and the user's other skills are denied. The network is real, so no example may send or change anything outside.`;

export interface Assignment {
  folder: string;
  /** In the user's words. */
  wish: string;
  /** What the folder starts with. */
  start: "nothing" | "copy" | "built-in";
  takenIds: string[];
  /** Why an earlier version was sent back. */
  feedback?: string;
}

const STARTS = {
  nothing: "Write a new skill.",
  copy: "The folder holds a copy of an installed skill. Read it, and change it. Keep its id, and keep it able to read what it has stored.",
  "built-in":
    "The folder holds the manifest of a built-in skill, whose code and stored items you cannot use. Write a replacement. Keep its id, and override: true.",
};

export function promptFor({ folder, wish, start, takenIds, feedback }: Assignment): string {
  const sample = Object.entries(templateFor("greet", "typescript")).map(([name, text]) => `${name}:\n${text}`);
  return [
    CONTRACT,
    `A sample.\n${sample.join("\n")}`,
    `Draft folder: ${folder}`,
    `${STARTS[start]} Write with Write and Edit, by absolute path, directly in the draft folder and nowhere else. The working directory has nothing to do with this task.`,
    "Call TestSkill, which validates the draft and runs its examples, until it passes. Do not run or install the skill in another way: haru checks it again, and asks the user.",
    start === "nothing" && `These ids are taken: ${takenIds.join(", ")}`,
    `The user asks for this:\n${wish}`,
    feedback && `A version is in the draft folder already. Read it, and correct it.\n${feedback}`,
  ]
    .filter(Boolean)
    .join("\n\n");
}
