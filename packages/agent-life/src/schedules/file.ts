import { statSync } from "node:fs";
import { join } from "node:path";
import { isJsonObject, messageOf, objectOf } from "@haru/agent-sdk";
import { type Document, isMap, isNode, isScalar, isSeq, type Node, parseDocument, YAMLSeq } from "yaml";
import { editLines, readLines } from "../files/lines.ts";
import { withNamedLock } from "../files/locks.ts";
import { withPlainSpaces } from "../files/yaml.ts";
import { type Entry, keyOf, type Schedule, scheduleOf } from "./entry.ts";

const MAX_KIB = 512;

export interface Problem {
  /** Absent when it is not about one entry, or the entry has no id. */
  id?: string;
  line?: number;
  cause: string;
}

export interface Reading {
  schedules: Schedule[];
  problems: Problem[];
}

export function schedulesPath(haruHome: string): string {
  return join(haruHome, "schedules.yaml");
}

export function describeProblem({ id, line, cause }: Problem): string {
  return [`schedules.yaml${line ? `:${line}` : ""}`, id, cause].filter(Boolean).join(": ");
}

/** Gives every entry that is whole, whatever is wrong with the others. Never throws. */
export async function readSchedules(haruHome: string, hostZone: string): Promise<Reading> {
  try {
    const path = schedulesPath(haruHome);
    const stats = statSync(path, { throwIfNoEntry: false });
    if (stats && (!stats.isFile() || stats.size > MAX_KIB * 1024)) {
      throw new Error(`it must be a file of at most ${MAX_KIB} KiB`);
    }
    return readingOf((await readLines(path)).join("\n"), hostZone);
  } catch (error) {
    return { schedules: [], problems: [{ cause: messageOf(error) }] };
  }
}

function readingOf(text: string, hostZone: string): Reading {
  const document = parse(text);
  const lineAt = (offset = 0): number => text.slice(0, offset).split("\n").length;
  const isStray = (item: Node): boolean =>
    !idOf(item) && document.errors.some(({ pos }) => lineAt(pos[0]) === lineAt(item.range?.[0]));
  const items = (listIn(document)?.items ?? []).filter(isNode).filter((item) => !isStray(item));
  const starts = items.map(({ range }) => lineAt(range?.[0]));
  // A line that cannot be read may have been meant for the entry above it, as its `enabled: false`.
  const slips = document.errors.map(({ pos, message }) => {
    const line = lineAt(pos[0]);
    return { line, index: starts.findLastIndex((start) => start <= line), cause: notYaml(message, text) };
  });
  const reading: Reading = { schedules: [], problems: slips.filter(({ index }) => index < 0).slice(0, 1) };
  if (reading.problems.length > 0) return reading;

  for (const [index, item] of items.entries()) {
    const [id, slip] = [idOf(item), slips.find((each) => each.index === index)];
    try {
      if (slip) throw new Error(slip.cause);
      if (id && items.slice(0, index).some((other) => isNamed(other, id)))
        throw new Error("an earlier one has this id");
      // An alias may lead back into itself, which JSON refuses.
      reading.schedules.push(scheduleOf(JSON.parse(JSON.stringify(item.toJS(document))), hostZone));
    } catch (error) {
      reading.problems.push({ id, line: slip?.line ?? starts[index], cause: messageOf(error) });
    }
  }
  return reading;
}

/** An entry that is replaced keeps its place and its comments. */
export function saveEntry(haruHome: string, entry: Entry, replaces: boolean): Promise<void> {
  return edit(haruHome, (document, list) => {
    const fields = objectOf(JSON.parse(JSON.stringify(entry)));
    const old = list.items.find((item) => isNamed(item, entry.id));
    if (old && !replaces) throw new Error(`There is already a schedule ${entry.id}. Remove it, or choose another id.`);
    if (!isMap(old)) return list.add(document.createNode(fields));
    for (const name of Object.keys(objectOf(old.toJSON()))) if (!Object.hasOwn(fields, name)) old.delete(name);
    for (const [name, value] of Object.entries(fields)) {
      old.set(name, isJsonObject(value) || Array.isArray(value) ? document.createNode(value) : value);
    }
  });
}

/** A broken entry can be removed too. The comment above it stays, since it may be about others. */
export function removeEntry(haruHome: string, id: string): Promise<void> {
  return edit(haruHome, (document, list) => {
    const index = list.items.findIndex((item) => isNamed(item, id));
    if (index < 0) throw new Error(`There is no schedule ${id}.`);
    const [removed, next] = [...list.items.splice(index, 1), list.items[index]];
    const kept = isNode(removed) ? [removed.commentBefore, removed.comment] : [];
    const joined = (...comments: (string | null | undefined)[]): string | null =>
      comments.filter(Boolean).join("\n") || null;
    if (isNode(next)) next.commentBefore = joined(...kept, next.commentBefore);
    else document.comment = joined(...kept, document.comment);
  });
}

function edit(haruHome: string, change: (document: Document, list: YAMLSeq) => void): Promise<void> {
  const rewrite = (lines: string[]): string[] => {
    const text = lines.join("\n");
    const document = parse(text);
    const [slip] = document.errors;
    if (slip) {
      const problem = { line: slip.linePos?.[0].line, cause: notYaml(slip.message, text) };
      throw new Error(`Nothing was changed. Mend this first: ${describeProblem(problem)}`);
    }
    const list = listIn(document) ?? startList(document);
    if (list.items.length === 0) list.flow = false;
    change(document, list);
    const style = { lineWidth: 0, flowCollectionPadding: /[{[] \S/.test(text), indentSeq: !/^- /m.test(text) };
    return document.toString(style).trimEnd().split("\n");
  };
  const save = (): Promise<void> =>
    editLines(schedulesPath(haruHome), (lines) => [{ start: 0, end: lines.length, lines: rewrite(lines) }]);
  return withNamedLock(haruHome, "schedules", save);
}

function parse(text: string): Document {
  return parseDocument(withPlainSpaces(text), { merge: true, logLevel: "silent" });
}

function listIn(document: Document): YAMLSeq | undefined {
  const isBlank = (node: unknown): boolean => node == null || (isScalar(node) && node.value === null);
  const { contents, errors } = document;
  if (isBlank(contents)) return undefined;
  const list = isMap(contents) && contents.has("schedules") ? contents.get("schedules", true) : false;
  if (Number(document.get("version") ?? 1) > 1) throw new Error("it was written by a newer haru");
  if (isSeq(list)) return list;
  if (isBlank(list) || errors.length > 0) return undefined;
  throw new Error('it must have "schedules:", and under that a list');
}

function startList(document: Document): YAMLSeq {
  const list = new YAMLSeq();
  const blank = isMap(document.contents) ? document.get("schedules", true) : document.contents;
  if (isNode(blank)) list.commentBefore = [blank.commentBefore, blank.comment].filter(Boolean).join("\n") || null;
  if (!isMap(document.contents)) document.contents = document.createNode({ version: 1 });
  document.set("schedules", list);
  return list;
}

function idOf(item: unknown): string | undefined {
  const id = isMap(item) ? item.get("id") : undefined;
  return typeof id === "string" || typeof id === "number" ? String(id) : undefined;
}

function isNamed(item: unknown, id: string): boolean {
  return keyOf(idOf(item) ?? "") === keyOf(id);
}

function notYaml(message: string, text: string): string {
  const advice = /^[\s-]*cron:\s*[*@]/m.test(text) ? ". Put a cron line in quotes" : "";
  return `not valid YAML: ${message.replace(/ at line \d+.*/s, "")}${advice}`;
}
