import type { InstructionFile } from "./collector.ts";

const PREFACE =
  "Follow these instructions from the user's and the project's files. " +
  "Where they conflict, the file nearest to the work wins, and the user's own messages win over all.";

/** The text of the user message that carries instruction files; empty if there are none. */
export function formatInstructions(files: InstructionFile[]): string {
  if (files.length === 0) return "";
  const blocks = files.map(
    ({ path, text }) => `<instruction-file path=${defuse(JSON.stringify(path))}>\n${defuse(text)}\n</instruction-file>`,
  );
  return [PREFACE, ...blocks].join("\n\n");
}

/** Keeps a file from closing its own block and posing as another. */
function defuse(text: string): string {
  return text.replace(/<(?=\/?instruction-file)/gi, "&lt;");
}
