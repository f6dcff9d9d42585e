import { existsSync } from "node:fs";
import { rename, rm } from "node:fs/promises";
import { basename, dirname, extname, join } from "node:path";
import { isInside, withLock } from "@haru/agent-sdk";
import { editLines, type LineEdit, readLines } from "../../files/lines.ts";
import { lockFor } from "../../files/locks.ts";
import { personalFolder, projectsFolder } from "../layout.ts";
import { itemsOf } from "../search/items.ts";
import { withoutMarker } from "../wording.ts";
import { type Attempt, filesUnder, type Holds, type Trace } from "./trace.ts";

const TEXT_FILE = /\.(md|markdown|txt)$/i;
/** What an atomic write leaves when it is killed. */
const LEFT_OVER = /\.tmp-\d{10}[\da-f]{6}$/;

/** Traces in the Markdown of personal memory and of every project. `isDoomed` picks lines that go for another reason. */
export async function noteTraces(haruHome: string, holds: Holds, isDoomed: Holds, attempt: Attempt): Promise<Trace[]> {
  const personal = personalFolder(haruHome);
  const paths = [personal, projectsFolder(haruHome)].flatMap((root) => filesUnder(root, (name) => name === ".git"));
  const plan = (lines: string[]): LineEdit[] => removals(lines, holds, isDoomed);
  const traces: Trace[] = [];
  for (const path of paths.filter((each) => TEXT_FILE.test(each) || LEFT_OVER.test(each))) {
    const lines = await attempt(() => readLines(path));
    const parts = plan(lines).map(({ start, end }) => ({
      line: start + 1,
      text: withoutMarker(lines.slice(start, end).join("\n")),
    }));
    const change = (): Promise<void> => (LEFT_OVER.test(path) ? rm(path, { force: true }) : editLines(path, plan));
    // Skills add to notes under a lock of their own.
    const erase = async (): Promise<void> => withLock(await lockFor(haruHome, "outputs"), change);
    if (parts.length > 0) traces.push({ path, parts, erase });

    const isFreelyNamed = ["topics", "notes"].some((folder) => isInside(join(personal, folder), path));
    const name = basename(path, extname(path));
    if (isFreelyNamed && TEXT_FILE.test(path) && (holds(name) || holds(name.replace(/[-_]/g, " ")))) {
      traces.push({ path, parts: [{ text: `the name ${basename(path)}` }], erase: () => dropName(path) });
    }
  }
  return traces;
}

/** Each paragraph or list item that holds it, however that is wrapped, and any other line that does. */
function removals(lines: string[], holds: Holds, isDoomed: Holds): LineEdit[] {
  const goes = lines.map((line) => holds(line) || isDoomed(line));
  const items = itemsOf(lines.join("\n"));
  for (const { line, endLine, text } of items) {
    if (holds(text) || goes.slice(line - 1, endLine).includes(true)) goes.fill(true, line - 1, endLine);
  }
  const starts = new Set(items.map(({ line }) => line - 1));
  const edits: LineEdit[] = [];
  for (const [index, isGone] of goes.entries()) {
    const last = edits.at(-1);
    if (isGone && last?.end === index && !starts.has(index)) last.end++;
    else if (isGone) edits.push({ start: index, end: index + 1, lines: [] });
  }
  return edits;
}

/** What else the file says is kept, under another name. */
async function dropName(path: string): Promise<void> {
  if ((await readLines(path)).every((line) => /^\s*(#.*)?$/.test(line))) return rm(path);
  for (let count = 1; ; count++) {
    const renamed = join(dirname(path), `untitled-${count}${extname(path)}`);
    if (!existsSync(renamed)) return rename(path, renamed);
  }
}
