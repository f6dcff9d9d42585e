import { join } from "node:path";
import { writePrivate } from "../../files/disk.ts";
import { readLines } from "../../files/lines.ts";
import { type WorkflowFile, workflowFiles, workflowsFolder } from "../../workflows/files.ts";

export const BRIEFING = "briefing";

const FILE = `# Your briefing. Reorder or remove steps, or add any skill before the last one.
# A step with \`needs\` is left out until that service is connected.
# After a change, run: haru schedule grant briefing
version: 1
description: The day ahead, in one message
show: last
resume: false
steps:
  - { skill: calendar, needs: calendar, optional: true, timeout: 45, args: { when: today } }
  - { skill: mail-needs-reply, needs: mail, optional: true, timeout: 90 }
  - { skill: todo-list, optional: true, timeout: 45 }
  - { skill: news, needs: news, optional: true, timeout: 90, args: { limit: 4 } }
  - { skill: meals, needs: meals, optional: true, timeout: 45, args: { when: yesterday } }
  - { skill: github, needs: github, optional: true, timeout: 45 }
  - { skill: stripe, needs: stripe, optional: true, timeout: 45, args: { period: yesterday } }
  - skill: briefing-text
    args:
      steps: \${steps}
      lines: 8 # for each step; events, news and sales are never cut
`;

export function briefingFile(haruHome: string): WorkflowFile | undefined {
  return workflowFiles(haruHome).find(({ name }) => name.toLowerCase() === BRIEFING);
}

/** Gives its path. Of a file that is already there, only the zone is changed. */
export async function saveBriefingFile(haruHome: string, zone: string | undefined): Promise<string> {
  const kept = briefingFile(haruHome)?.path;
  const path = kept ?? join(workflowsFolder(haruHome), `${BRIEFING}.yaml`);
  const before = kept ? (await readLines(kept)).join("\n") : FILE;
  const line = zone ? `zone: ${zone}\n` : "";
  const after = /^zone:/m.test(before) ? before.replace(/^zone:.*\n?/m, line) : before.replace(/^(?=steps:)/m, line);
  if (!kept || after !== before) await writePrivate(path, `${after.trimEnd()}\n`);
  return path;
}
