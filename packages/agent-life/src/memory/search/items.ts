import { headOf } from "@haru/agent-sdk";

/** A paragraph, a list item without its marker, a row of a table, a block of code, or a heading with nothing under it. */
export interface Item {
  /** Counted from 1. */
  line: number;
  endLine: number;
  text: string;
  /** What it stands under: the title and tags, headings, outer list items, a table's header. */
  context: string;
}

/** A longer item is cut into several. */
export const MAX_ITEM_LENGTH = 4000;
const MAX_LABEL_LENGTH = 200;
const HEADING = /^ {0,3}(#{1,6})(?:[ \t]+(.*))?$/s;
const UNDERLINE = /^ {0,3}(?:=+|-{2,})$/;
const RULE = /^ {0,3}([-*_])(?: {0,3}\1){2,80}$/;
/** Japanese and Korean lists are often made with a dot, and no space after it. */
const LIST_ITEM = /^([ \t\u3000]*)(?:(?:[-*+]|\d{1,9}[.)])(?=[ \t\u3000]|$)|[•・･·ㆍ](?![•・･·ㆍ]))[ \t\u3000]*(.*)$/s;
const FENCE = /^[ \t]*(`{3,}(?=[^`]*$)|~{3,})/;
const TABLE_RULE = /^(?=.*\|)(?=.*-)[ \t|:-]+$/;

export function itemsOf(markdown: string): Item[] {
  const lines = markdown.replace(/^\ufeff/, "").split(/\r\n|\r|\n/);
  const { end, labels } = frontMatterOf(lines);
  const reader = new Reader(labels);
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  for (let index = end; index < lines.length; index++) {
    reader.read(lines[index] ?? "", index + 1, index < lastCommentEnd);
  }
  return reader.finish();
}

/** Cuts at a space where there is one. */
export function piecesOf(text: string): string[] {
  const pieces: string[] = [];
  let rest = text;
  while (rest.length > MAX_ITEM_LENGTH) {
    const head = headOf(rest, MAX_ITEM_LENGTH);
    const space = head.lastIndexOf(" ");
    pieces.push(space > MAX_ITEM_LENGTH / 2 ? head.slice(0, space + 1) : head);
    rest = rest.slice(pieces.at(-1)?.length);
  }
  return [...pieces, rest];
}

/** Where the front matter ends, and the values in it that say what the note is about. */
function frontMatterOf(lines: string[]): { end: number; labels: string } {
  const opens = lines[0]?.trimEnd() === "---" && /^(?:[^\s:]+(?: [^\s:]+)?:(?:\s|$)|---|#)/.test(lines[1] ?? "");
  const end = opens ? lines.findIndex((line, index) => index > 0 && /^(---|\.\.\.)\s*$/.test(line)) + 1 : 0;
  const fields = lines.slice(0, end).join("\n");
  const values = fields.matchAll(/^(?:title|name|description|tags|aliases):(.*(?:\n(?:[ \t]|- ).*)*)/gim);
  return { end, labels: Array.from(values, ([, value = ""]) => labelOf(value)).join(" ") };
}

function labelOf(text: string): string {
  return headOf(text.trim(), MAX_LABEL_LENGTH);
}

class Reader {
  readonly #items: Item[] = [];
  readonly #labels: string;
  #headings: { level: number; text: string }[] = [];
  #parents: { indent: number; text: string }[] = [];
  /** The item that the next line may continue. */
  #open: Item | undefined;
  /** The last heading, until something follows it. */
  #bareHeading: Item | undefined;
  #tableHeader: string | undefined;
  #fence: string | undefined;
  #isInComment = false;

  constructor(labels: string) {
    this.#labels = labels;
  }

  read(raw: string, line: number, canCommentEnd: boolean): void {
    if (this.#fence) {
      this.#readCode(raw, line, this.#fence);
      return;
    }
    const visible = this.#withoutComments(raw, canCommentEnd);
    const text = visible.replace(/^ {0,3}(?:> ?){1,20}/, "").trimEnd();
    const heading = HEADING.exec(text);
    const listed = LIST_ITEM.exec(text);
    const open = this.#open;
    this.#fence = FENCE.exec(text)?.[1];

    if (open?.line === line - 1 && this.#parents.length === 0 && UNDERLINE.test(text)) {
      this.#items.pop();
      this.#enterSection(text.includes("=") ? 1 : 2, open.text, open.line);
    } else if (text === "" || this.#fence || RULE.test(text)) {
      this.#open = this.#tableHeader = undefined;
    } else if (heading) {
      this.#enterSection(heading[1]?.length ?? 1, (heading[2] ?? "").replace(/ #+$/, ""), line);
    } else if (listed) {
      this.#readListItem((listed[1] ?? "").replaceAll("\t", "    ").length, listed[2] ?? "", line);
    } else if (open?.line === line - 1 && TABLE_RULE.test(text)) {
      this.#tableHeader = labelOf(this.#items.pop()?.text ?? "");
      this.#open = undefined;
    } else {
      if (!open && !/^\s/.test(text)) this.#parents = [];
      this.#add(text.trim(), line);
      if (this.#tableHeader) this.#open = undefined;
    }
  }

  finish(): Item[] {
    if (this.#bareHeading) this.#items.push(this.#bareHeading);
    return this.#items.filter((item) => item.text.trim() !== "");
  }

  #readCode(text: string, line: number, fence: string): void {
    const mark = text.trim();
    if (mark.startsWith(fence) && /^(`+|~+)$/.test(mark)) this.#fence = this.#open = undefined;
    else if (this.#open || mark) this.#add(text.trimEnd(), line);
  }

  #readListItem(indent: number, text: string, line: number): void {
    this.#parents = this.#parents.filter((parent) => parent.indent < indent).slice(-5);
    this.#open = this.#tableHeader = undefined;
    this.#add(text, line);
    this.#parents.push({ indent, text: labelOf(text) });
  }

  #enterSection(level: number, text: string, line: number): void {
    const isUnderLast = level > (this.#headings.at(-1)?.level ?? 0);
    if (this.#bareHeading && !isUnderLast) this.#items.push(this.#bareHeading);
    this.#headings = this.#headings.filter((heading) => heading.level < level);
    this.#parents = [];
    this.#open = this.#tableHeader = undefined;
    this.#bareHeading = { line, endLine: line, text: headOf(text, MAX_ITEM_LENGTH), context: this.#context() };
    this.#headings.push({ level, text: labelOf(text) });
  }

  #add(text: string, line: number): void {
    this.#bareHeading = undefined;
    if (this.#open && this.#open.text.length + text.length < MAX_ITEM_LENGTH) {
      this.#open.text += this.#open.text ? `\n${text}` : text;
      this.#open.endLine = line;
      return;
    }
    for (const piece of piecesOf(text)) {
      this.#open = { line, endLine: line, text: piece, context: this.#context() };
      this.#items.push(this.#open);
    }
  }

  #context(): string {
    const outer = [...this.#headings, ...this.#parents].map(({ text }) => text);
    return [this.#labels, ...outer, this.#tableHeader].filter(Boolean).join("\n");
  }

  /** Only a comment that begins its line may run over several, and only if it ends: a stray mark hides nothing. */
  #withoutComments(raw: string, canCommentEnd: boolean): string {
    let text = this.#isInComment ? `<!--${raw}` : raw;
    let kept = "";
    for (let start = text.indexOf("<!--"); start >= 0; start = text.indexOf("<!--")) {
      const end = text.indexOf("-->", start + 4);
      if (end < 0) break;
      const isCode = text[start - 1] === "`";
      kept += text.slice(0, isCode ? end + 3 : start);
      text = text.slice(end + 3);
    }
    this.#isInComment = canCommentEnd && kept.trim() === "" && text.trimStart().startsWith("<!--");
    return this.#isInComment ? "" : kept + text;
  }
}
