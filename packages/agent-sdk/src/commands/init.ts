import { existsSync } from "node:fs";
import { join } from "node:path";
import { type Attachment, reminder } from "@haru/agent-sessions";
import type { CommandContext } from "./command.ts";

const OTHER_GUIDES = [
  "CLAUDE.md",
  ".cursorrules",
  ".cursor/rules",
  ".github/copilot-instructions.md",
  "CONTRIBUTING.md",
];

const CONTENTS = `Every session of a coding agent reads this file first, so it holds only what an able newcomer would get wrong or take long to find:
- the commands to build, lint and test, and how to run one test
- how the parts fit together, where no single file shows it
- conventions and traps that are particular to this project
Take each fact from the project's own files: manifests, scripts, CI and the README. Leave out general advice, lists of files, secrets and whatever you could not confirm. Aim for under 60 lines. Change no other file.`;

export async function init(args: string, { agent }: CommandContext): Promise<Attachment[]> {
  const has = (name: string): boolean => existsSync(join(agent.cwd, name));
  const guides = OTHER_GUIDES.filter(has);
  const parts = [
    has("AGENTS.md")
      ? "Improve AGENTS.md in the working directory. Read it first, keep what is still true in its author's words, and correct or add the rest with edits."
      : "Study this project, then write AGENTS.md in the working directory.",
    CONTENTS,
    ...(guides.length > 0 ? [`Carry over what matters from: ${guides.join(", ")}.`] : []),
    ...(args ? ["Follow the wishes that the user wrote after /init."] : []),
  ];
  return [{ topic: "command", content: [reminder(parts.join("\n\n"))] }];
}
