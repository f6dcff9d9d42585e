import { join } from "node:path";
import { kindAt } from "@haru/agent-sdk";
import { parseDocument, visit } from "yaml";
import { namesIn, writePrivate } from "../files/disk.ts";
import { readLines } from "../files/lines.ts";
import { SETTINGS_FILES } from "./left-out.ts";
import { type Mover, movedJson } from "./paths.ts";
import { readJson } from "./scrub.ts";

/** Rewrites the paths in settings, plugins' records, schedules and workflows. Gives the files that it could not read. */
export async function moveSettings(home: string, move: Mover): Promise<string[]> {
  const inFolder = (folder: string): string[] => namesIn(join(home, folder)).map((name) => join(folder, name));
  const names = [...SETTINGS_FILES, "schedules.yaml", ...inFolder("workflows"), ...inFolder("workflow-runs")];
  const unread: string[] = [];
  for (const name of names.filter((each) => /\.(json|ya?ml)$/i.test(each) && kindAt(join(home, each)) === "file")) {
    const path = join(home, name);
    const text = await (/\.json$/i.test(name) ? movedJsonText : movedYamlText)(path, move).catch(() => {
      unread.push(name);
    });
    if (text) await writePrivate(path, text);
  }
  return unread;
}

/** Undefined if nothing in it moves, as with the next. */
async function movedJsonText(path: string, move: Mover): Promise<string | undefined> {
  const value = await readJson(path);
  const [before, after] = [value, movedJson(value, move)].map((each) => `${JSON.stringify(each, null, 2)}\n`);
  return after === before ? undefined : after;
}

async function movedYamlText(path: string, move: Mover): Promise<string | undefined> {
  const text = (await readLines(path)).join("\n");
  if (move(text) === text) return undefined;
  const document = parseDocument(text, { logLevel: "silent" });
  visit(document, {
    Scalar(_key, node): void {
      if (typeof node.value === "string") node.value = move(node.value);
    },
  });
  return document.toString({ lineWidth: 0 });
}
