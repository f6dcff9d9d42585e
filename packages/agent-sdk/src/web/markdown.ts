import { oneLine } from "@haru/agent-core";
import { type Element, type Node, parsePage, textIn } from "./html-tree.ts";

/** Lists, quotes and the like each copy what is inside them, so deeper ones are left as plain text. */
const MAX_NESTING = 12;
const MAX_URL_LENGTH = 2000;
/** Short links can be made to grow, by a long base. */
const MAX_LINK_CHARACTERS = 2_000_000;
const MAX_SPAN = 10;
/** Further right, a cell that spans rows takes no room in the later ones, or a short table could be made huge. */
const MAX_TALL_COLUMNS = 20;

const BLOCK = /^(p|div|section|article|main|header|footer|aside|figure|form|details|address|dl|ul|ol|table|h\d|pre)$/;
const LINE = /^(br|li|tr|td|th|dt|dd|summary|figcaption|caption)$/;
const ROW_GROUP = /^t(head|body|foot)$/;
const MARKS = new Map(Object.entries({ strong: "**", b: "**", em: "*", i: "*", del: "~~", s: "~~" }));
/** Unmarked, an exponent would read as more digits. */
const SCRIPTS = new Map(Object.entries({ sup: "^", sub: "_" }));

/** Takes time in proportion to the page's length, whatever is in it. */
export function htmlToMarkdown(html: string, url: string): string {
  const page = parsePage(html.replace(/\r\n?/g, "\n"));
  const base = (page.base && page.base.length < MAX_URL_LENGTH && URL.parse(page.base, url)?.href) || url;
  const text = new Converter(base).inner(page.body, 0);
  const title = oneLine(page.title);
  return title && !text.startsWith(`# ${title}`) ? `# ${title}\n\n${text}`.trim() : text;
}

/** Holds back spaces and line breaks until something follows them. */
class Writer {
  text = "";
  startsWithSpace = false;
  gap = "";

  separate(gap: " " | "\n" | "\n\n"): void {
    if (this.text === "") this.startsWithSpace = true;
    if (this.gap === "" || this.gap === " " || gap === "\n\n") this.gap = gap;
  }

  write(text: string): void {
    if (text === "") return;
    this.text += this.text === "" ? text : this.gap + text;
    this.gap = "";
  }
}

class Converter {
  readonly #base: string;
  #linkCharacters = 0;

  constructor(base: string) {
    this.#base = base;
  }

  inner(element: Element, nesting: number): string {
    return this.#inside(element, nesting).text;
  }

  #inside(element: Element, nesting: number): Writer {
    const out = new Writer();
    for (const child of element.children) this.#write(child, out, nesting + 1);
    return out;
  }

  #write(node: Node, out: Writer, nesting: number): void {
    if (typeof node === "string") {
      const text = node.replace(/\s+/g, " ");
      if (text.startsWith(" ")) out.separate(" ");
      out.write(text.trim());
      if (text.endsWith(" ")) out.separate(" ");
      return;
    }
    const isShaped = nesting < MAX_NESTING;
    if (isShaped && this.#writeInline(node, out, nesting)) return;
    const block = isShaped ? this.#block(node, nesting) : undefined;
    const isSublist = nesting > 1 && /^[ou]l$/.test(node.name);
    const isLine = isSublist || LINE.test(node.name);
    const gap = isLine ? "\n" : block !== undefined || BLOCK.test(node.name) ? "\n\n" : undefined;
    if (gap) out.separate(gap);
    if (block !== undefined) out.write(block);
    else for (const child of node.children) this.#write(child, out, nesting);
    if (gap) out.separate(gap);
  }

  #writeInline(element: Element, out: Writer, nesting: number): boolean {
    const { name, attributes } = element;
    if (name === "img") {
      const alt = oneLine(attributes.alt ?? "");
      const source = alt && this.#absolute(attributes.src);
      out.write(source ? `![${alt}](${source})` : alt);
      return true;
    }
    if (name === "input" && attributes.type === "checkbox") {
      out.write(attributes.checked === undefined ? "[ ]" : "[x]");
      return true;
    }
    const mark = MARKS.get(name);
    const script = SCRIPTS.get(name);
    const isCode = name === "code" || name === "kbd";
    if (!mark && !script && !isCode && name !== "a") return false;
    const inside = this.#inside(isCode ? { ...element, children: [textIn(element)] } : element, nesting);
    const { text } = inside;
    const target = name === "a" && text ? this.#absolute(attributes.href) : undefined;
    if (inside.startsWithSpace) out.separate(" ");
    if (target) out.write(`[${oneLine(text)}](${target})`);
    else if (script && text) out.write(`${script}{${text}}`);
    else if (isCode && text)
      out.write(text.includes("`") ? `${fenceFor(text, 1)} ${text} ${fenceFor(text, 1)}` : `\`${text}\``);
    else out.write(mark && text && !text.includes("\n") ? mark + text + mark : text);
    if (inside.gap) out.separate(" ");
    return true;
  }

  /** Undefined for an element that only holds others. */
  #block(element: Element, nesting: number): string | undefined {
    const { name } = element;
    if (/^h[1-6]$/.test(name)) {
      const text = oneLine(this.inner(element, nesting));
      return text && `${"#".repeat(Number(name[1]))} ${text}`;
    }
    if (name === "hr") return "---";
    if (name === "pre") return codeBlock(element);
    if (name === "blockquote") return this.inner(element, nesting).replace(/^(?=[\s\S])/gm, "> ");
    if (name === "ul" || name === "ol") return this.#list(element, nesting);
    return name === "table" ? this.#table(element, nesting) : undefined;
  }

  #list(list: Element, nesting: number): string {
    let number = integerIn(list.attributes.start) ?? 1;
    const items = list.children.flatMap((child) => {
      const text = this.inner({ ...list, children: [child] }, nesting);
      if (!text) return [];
      const isItem = typeof child !== "string" && child.name === "li";
      if (isItem) number = integerIn(child.attributes.value) ?? number;
      const marker = !isItem ? "  " : list.name === "ol" ? `${number++}. ` : "- ";
      return marker + text.replace(/\n(?=.)/g, `\n${" ".repeat(Math.min(marker.length, 4))}`);
    });
    return items.join("\n");
  }

  #table(table: Element, nesting: number): string | undefined {
    const groups = elementsIn(table).filter(({ name }) => ROW_GROUP.test(name));
    const parts = elementsIn(table).flatMap((part) => (ROW_GROUP.test(part.name) ? elementsIn(part) : part));
    const lines = parts.filter(({ name }) => name === "tr");
    const rows = lines.map(elementsIn);
    const isGrid =
      parts.every(({ name }) => /^(tr|caption|colgroup|col)$/.test(name)) &&
      ![table, ...groups, ...lines].some(holdsText) &&
      rows.every((row) => row.every(({ name }) => name === "td" || name === "th"));
    // A table that lays out a page, or holds code, would be ruined by one line to a row.
    if (!isGrid || rows.length < 2 || rows.every((row) => row.length < 2) || holdsLayout(table)) return undefined;
    const cells = gridOf(rows, (cell) => oneLine(this.inner(cell, nesting)).replaceAll("|", "\\|"));
    const width = cells.reduce((most, row) => Math.max(most, row.length), 0);
    const [head = [], ...body] = cells;
    const grid = [Array.from({ length: width }, (_, at) => head[at] ?? ""), Array<string>(width).fill("---"), ...body];
    const captions = parts.filter(({ name }) => name === "caption").map((part) => `${this.inner(part, nesting)}\n\n`);
    return captions.join("") + grid.map((row) => `| ${row.join(" | ")} |`).join("\n");
  }

  #absolute(written: string | undefined): string | undefined {
    if (!written || written.startsWith("#") || written.length > MAX_URL_LENGTH) return undefined;
    if (this.#linkCharacters > MAX_LINK_CHARACTERS) return undefined;
    this.#linkCharacters += this.#base.length + written.length;
    const url = URL.parse(written, this.#base);
    if (!url || !/^(https?|mailto):$/.test(url.protocol)) return undefined;
    return url.href.replaceAll("(", "%28").replaceAll(")", "%29");
  }
}

/** The rest of a cell's span is left empty, so that each cell stays under its heading. */
function gridOf(rows: Element[][], textOf: (cell: Element) => string): string[][] {
  /** By column: the first row that no cell from above reaches. */
  const freeFrom: number[] = [];
  return rows.map((row, at) => {
    const line: string[] = [];
    for (const cell of row) {
      while ((freeFrom[line.length] ?? 0) > at) line.push("");
      const width = Math.min(Math.max(integerIn(cell.attributes.colspan) ?? 1, 1), MAX_SPAN);
      for (let part = 0; part < width; part++) {
        if (line.length < MAX_TALL_COLUMNS) freeFrom[line.length] = at + (integerIn(cell.attributes.rowspan) ?? 1);
        line.push(part === 0 ? textOf(cell) : "");
      }
    }
    return line;
  });
}

function integerIn(attribute = ""): number | undefined {
  const value = Number.parseInt(attribute.slice(0, 9), 10);
  return Number.isNaN(value) ? undefined : value;
}

function codeBlock(pre: Element): string {
  const code = textIn(pre).replace(/^\n/, "").trimEnd();
  const classes = [pre, ...elementsIn(pre).slice(0, 1)].map(({ attributes }) => attributes.class ?? "").join(" ");
  const language = /\blang(?:uage)?-([\w+#-]{1,20})/.exec(classes)?.[1] ?? "";
  const fence = fenceFor(code, 3);
  return code && `${fence}${language}\n${code}\n${fence}`;
}

function fenceFor(code: string, shortest: number): string {
  return "`".repeat((code.match(/`+/g) ?? []).reduce((most, run) => Math.max(most, run.length + 1), shortest));
}

/** Stops at the first inner table, so that no part of a page is searched twice. */
function holdsLayout(element: Element): boolean {
  return elementsIn(element).some((child) => /^(table|pre|h[12])$/.test(child.name) || holdsLayout(child));
}

function holdsText({ children }: Element): boolean {
  return children.some((child) => typeof child === "string" && child.trim() !== "");
}

function elementsIn({ children }: Element): Element[] {
  return children.filter((child) => typeof child !== "string");
}
