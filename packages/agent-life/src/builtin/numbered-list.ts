import { dirname } from "node:path";
import { fileIn } from "../files/disk.ts";
import { appending, editLines, type LineEdit, readLines } from "../files/lines.ts";
import { withMemoryLock } from "../files/locks.ts";
import type { SkillInput } from "../programs/types.ts";

/** A Markdown list whose items keep their numbers. Whatever else the file holds is left as it is. */
export interface ListFile {
  name: string;
  heading: string;
  /** The one tag that its items may carry, as in `@due(…)`. */
  tag: string;
  hasBoxes: boolean;
}

export interface Item {
  /** One that was added by hand has none until haru next changes the file. */
  number: number | undefined;
  text: string;
  tag: string | undefined;
  isChecked: boolean;
}

interface Placed extends Item {
  /** Its indent and bullet. */
  lead: string;
  start: number;
  end: number;
}

/** Each takes an item that `items` holds. One change is made at a time. */
export interface Editor {
  items: Item[];
  add(item: Omit<Item, "number">): Item;
  update(item: Item, changes: Partial<Item>): Item;
  remove(item: Item): void;
}

type Folders = Pick<SkillInput["sources"], "notes_dir" | "memory_dir">;

const VERSION = 1;
const COUNTER = /^\s*<!--\s*haru list v(\d+), next number (\d{1,9})\s*-->\s*$/i;
const BULLET = /^(\s*)(?:[-*+•]|\d{1,9}[.)])(?:\s+|(?=\[[ xX]?\]))(?=\S)/;
const BOX = /^\[([ xX]?)\](?!\()\s*/;
const FENCE = /^ ?(?:```|~~~)/;
const NUMBER = /^#(\d{1,6})(?:\s+|$)/;

export async function readList(file: ListFile, { notes_dir }: Folders): Promise<Item[]> {
  return parse(file, await readLines(fileIn(notes_dir, file.name))).items;
}

/** If `change` throws, the file is left as it was. */
export async function changeList<T>(file: ListFile, folders: Folders, change: (editor: Editor) => T): Promise<T> {
  const results: T[] = [];
  await withMemoryLock(dirname(folders.memory_dir), () =>
    editLines(fileIn(folders.notes_dir, file.name), (lines) => {
      const draft = new Draft(file, lines);
      results.unshift(change(draft));
      return draft.edits();
    }),
  );
  return results[0] as T;
}

class Draft implements Editor {
  readonly items: Placed[];
  readonly #file: ListFile;
  readonly #lines: string[];
  readonly #counterLine: number;
  readonly #changed = new Map<Item, Item | undefined>();
  readonly #added: Item[] = [];
  #next: number;

  constructor(file: ListFile, lines: string[]) {
    const { items, next, counterLine } = parse(file, lines);
    [this.items, this.#file, this.#lines, this.#counterLine, this.#next] = [items, file, lines, counterLine, next];
    for (const item of items) if (item.number === undefined) this.update(item, {});
  }

  add(item: Omit<Item, "number">): Item {
    const added = { ...item, number: this.#next++ };
    this.#added.push(added);
    return added;
  }

  update(item: Item, changes: Partial<Item>): Item {
    const updated = { ...(this.#changed.get(item) ?? item), ...changes };
    updated.number ??= this.#next++;
    this.#changed.set(item, updated);
    return updated;
  }

  remove(item: Item): void {
    this.#changed.set(item, undefined);
  }

  edits(): LineEdit[] {
    const [file, lines] = [this.#file, this.#lines];
    const edits = this.items
      .filter((item) => this.#changed.has(item))
      .map((item): LineEdit => {
        const [now, { start, end, lead }] = [this.#changed.get(item), item];
        return now ? { start, end: start + 1, lines: [firstLine(file, now, lead)] } : { start, end, lines: [] };
      });
    const counter = `<!-- haru list v${VERSION}, next number ${this.#next} -->`;
    const added = this.#added.flatMap((item) => [firstLine(file, item, "- "), ...laterLines(item)]);
    if (this.#counterLine >= 0) edits.push({ start: this.#counterLine, end: this.#counterLine + 1, lines: [counter] });
    else if (lines.length === 0) added.unshift(counter, "");
    else {
      const start = this.items[0]?.start;
      if (start === undefined) added.unshift(counter, "");
      else edits.unshift({ start, end: start, lines: [counter, ""] });
    }
    if (added.length > 0) edits.push(appending(lines, added, file.heading));
    return edits.sort((a, b) => a.start - b.start);
  }
}

function firstLine({ hasBoxes, tag: name }: ListFile, { number, text, tag, isChecked }: Item, lead: string): string {
  const box = hasBoxes ? `[${isChecked ? "x" : " "}] ` : "";
  // The user's own words must not be read back as a tag.
  const words = (text.split("\n")[0] ?? "").replace(new RegExp(`@(?=${name}\\s?\\()`, "gi"), "\\@");
  return `${lead}${box}#${number} ${words}${tag === undefined ? "" : ` @${name}(${tag})`}`;
}

function laterLines({ text }: Item): string[] {
  return text
    .split("\n")
    .slice(1)
    .map((line) => line && `  ${line}`);
}

function parse(file: ListFile, lines: string[]): { items: Placed[]; next: number; counterLine: number } {
  const counterLine = lines.findIndex((line) => line.startsWith("<") && COUNTER.test(line));
  const [, version = VERSION, counted = 1] = COUNTER.exec(lines[counterLine] ?? "") ?? [];
  if (Number(version) > VERSION) throw new Error(`${file.name} was written by a newer haru.`);

  const items: Placed[] = [];
  const taken = new Set<number | undefined>();
  let [next, isFenced] = [Number(counted), false];
  const lastFence = lines.findLastIndex((line) => FENCE.test(line));
  let open: Placed | undefined;
  const frontMatterEnd =
    lines[0]?.trim() === "---" ? lines.findIndex((line, at) => at > 0 && line.trim() === "---") : 0;
  for (const [index, line] of lines.entries()) {
    if (index < frontMatterEnd || !line.trim()) continue;
    const lead = BULLET.exec(line)?.[0];
    const isSubtask = file.hasBoxes && lead !== undefined && BOX.test(line.slice(lead.length));
    if (open && !isSubtask && indentOf(line) >= indentOf(open.lead) + 2) {
      const later = line.replace(/^(?: {1,2}|\t)/, "").trimEnd();
      if (!file.hasBoxes) open.text += "\n".repeat(index + 1 - open.end) + later;
      open.end = index + 1;
      continue;
    }
    // A fence that is never closed must not hide what is added below it.
    if (FENCE.test(line)) isFenced = !isFenced && index < lastFence;
    open = undefined;
    if (lead === undefined || isFenced || /^[\s*-]+$/.test(line)) continue;
    const item = readItem(file, line.slice(lead.length));
    if (!item.text) continue;
    // A copied line repeats a number.
    if (taken.has(item.number)) item.number = undefined;
    taken.add(item.number);
    next = Math.max(next, (item.number ?? 0) + 1);
    open = { ...item, lead: /\s$/.test(lead) ? lead : `${lead} `, start: index, end: index + 1 };
    items.push(open);
  }
  return { items, next, counterLine };
}

function readItem({ hasBoxes, tag: name }: ListFile, line: string): Item {
  const [box = "", mark = ""] = (hasBoxes && BOX.exec(line)) || [];
  const [numbered = "", number] = NUMBER.exec(line.slice(box.length)) ?? [];
  const rest = line.slice(box.length + numbered.length);
  const tagged = new RegExp(` ?(?<!\\\\)@${name}\\s?\\(([^()]*)\\)`, "i").exec(rest);
  const words = tagged ? rest.slice(0, tagged.index) + rest.slice(tagged.index + tagged[0].length) : rest;
  return {
    number: number === undefined ? undefined : Number(number),
    text: words.replace(new RegExp(`\\\\@(?=${name}\\s?\\()`, "gi"), "@").trim(),
    tag: tagged?.[1]?.trim(),
    isChecked: mark.toLowerCase() === "x",
  };
}

function indentOf(line: string): number {
  return line.slice(0, line.length - line.trimStart().length).replaceAll("\t", "    ").length;
}
