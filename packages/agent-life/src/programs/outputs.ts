import { mkdir, readFile, stat } from "node:fs/promises";
import { dirname, join, normalize, sep } from "node:path";
import { decodeText, isInside, type JsonObject, realTarget, withLock } from "@haru/agent-sdk";
import { writeFile } from "atomically";
import { dayOf, stampOf } from "../dates/calendar.ts";
import { lockFor } from "../files/locks.ts";
import type { Manifest, SkillInput, SkillResult } from "./types.ts";

type Declared = Manifest["outputs"][number];
type Output = NonNullable<SkillResult["outputs"]>[string];

/** Checks where every output would go, and gives the function that writes them and names those to be shown. */
export async function prepareOutputs(
  declared: Declared[],
  outputs: Record<string, Output>,
  { sources, trigger }: SkillInput,
  haruHome: string,
): Promise<() => Promise<string[]>> {
  const date = stampOf(dayOf(Date.parse(trigger.time), sources.timezone));
  const [yyyy, MM, dd] = date.split("-");
  const values: Record<string, string | undefined> = { yyyy, MM, dd, date, datetime: trigger.time };
  const writes: { spec: Declared; output: Output; path: string; target: string }[] = [];
  for (const spec of declared) {
    const output = Object.hasOwn(outputs, spec.id) ? outputs[spec.id] : undefined;
    if (!output) continue;
    const name = join(spec.path, spec.filename).replace(/\{\{\s*(\w+)\s*\}\}/g, (all, key) => values[key] ?? all);
    writes.push({ spec, output, ...(await placeOf(name, sources)) });
  }

  return async () => {
    for (const { spec, output, target } of writes) {
      await mkdir(dirname(target), { recursive: true, mode: 0o700 });
      await withLock(await lockFor(haruHome, "outputs"), () => write(target, output, spec.append, date));
    }
    return writes.filter(({ spec }) => spec.showSaved).map(({ path }) => path);
  };
}

async function placeOf(name: string, sources: SkillInput["sources"]): Promise<{ path: string; target: string }> {
  const [first, ...rest] = normalize(name).split(sep);
  const root = first === "notes" ? sources.notes_dir : sources.workspace;
  const path = first === "notes" ? join(root, ...rest) : join(root, name);
  const [realRoot, target] = await Promise.all([realTarget(root), realTarget(path)]);
  if (target === realRoot || !isInside(realRoot, target)) throw new Error(`${path} leads out of ${root}.`);
  const stats = await stat(target).catch(() => undefined);
  if (stats && !stats.isFile()) throw new Error(`${path} is not a file.`);
  return { path, target };
}

async function write(file: string, { content, frontmatter }: Output, append: boolean, date: string): Promise<void> {
  const before = await readFile(file).catch((error: NodeJS.ErrnoException) => {
    if (error.code !== "ENOENT") throw error;
  });
  const kept = append && before ? await decodeText(before) : "";
  const lineEnd = kept.endsWith("\n") ? "" : "\n";
  const lead = kept ? lineEnd : `${await frontMatterOf(frontmatter)}${append ? `# ${date}\n\n` : ""}`;
  const added = lead + (append && content && !content.endsWith("\n") ? `${content}\n` : content);
  const text = kept + (kept.includes("\r\n") ? added.replace(/\r?\n/g, "\r\n") : added);
  await writeFile(file, text, before ? {} : { mode: 0o600 });
}

async function frontMatterOf(fields: JsonObject = {}): Promise<string> {
  return Object.keys(fields).length > 0 ? `---\n${(await import("yaml")).stringify(fields)}---\n\n` : "";
}
