import { statSync } from "node:fs";
import { join } from "node:path";
import type { Diagnosis } from "@haru/agent-sdk";
import { scrubFile } from "../backup/scrub.ts";
import { namesIn } from "../files/disk.ts";
import { isSecretFile } from "../manage/files.ts";
import { shellWord } from "../text/shell-word.ts";

/** The files with secrets that others can open. `credentials.json` has a check of its own. */
export async function checkSecretFiles(haruHome: string): Promise<Diagnosis[]> {
  const isOpen = (path: string): boolean => ((statSync(path, { throwIfNoEntry: false })?.mode ?? 0) & 0o077) !== 0;
  const skills = namesIn(join(haruHome, "skills")).map((name) => join(haruHome, "skills", name));
  const files = [
    join(haruHome, "mcp-logins.json"),
    ...skills.flatMap((folder) => namesIn(folder).flatMap((name) => (isSecretFile(name) ? join(folder, name) : []))),
  ];
  for (const path of ["settings.json", "plugins/known_marketplaces.json"].map((name) => join(haruHome, name))) {
    const scrubbed = isOpen(path) ? await scrubFile(path).catch(() => undefined) : undefined;
    if (scrubbed?.taken.length) files.push(path);
  }
  const findings = files
    .filter(isOpen)
    .map((path): Diagnosis => ["failed", `Others have access to secrets. Run: chmod 600 ${shellWord(path)}`]);
  if (isOpen(haruHome))
    findings.push(["warning", `Others can look into the home. Run: chmod 700 ${shellWord(haruHome)}`]);
  return findings.length > 0 ? findings : [["ok", "Only you have access to them."]];
}
