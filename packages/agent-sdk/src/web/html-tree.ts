import { Parser } from "htmlparser2";

export interface Element {
  name: string;
  attributes: Record<string, string>;
  children: Node[];
}

export type Node = Element | string;

export interface Page {
  body: Element;
  title: string;
  /** The `href` of its `<base>`. */
  base?: string;
}

/** The parser's work for each tag grows with the depth, so past this one it starts afresh. */
const MAX_DEPTH = 128;
const UNSEEN = /^(script|style|noscript|template|svg|canvas|iframe|object|embed|select|datalist|nav|title)$/;
const UNSEEN_STYLE = /(^|[;\s])(display ?: ?none|visibility ?: ?hidden)/i;

/** Elements whose end tag may be left out: each is ended by the next of its kind in the same holder. */
const RUNS = [
  { kind: /^li$/, holder: /^(ul|ol|menu)$/ },
  { kind: /^t[dh]$/, holder: /^(tr|table)$/ },
  { kind: /^tr$/, holder: /^(thead|tbody|tfoot|table)$/ },
  { kind: /^(caption|colgroup|thead|tbody|tfoot)$/, holder: /^table$/ },
];

/** What a reader would see of a page, less its navigation. */
export function parsePage(html: string): Page {
  const page: Page = { body: { name: "body", attributes: {}, children: [] }, title: "" };
  let title: Element | undefined;
  let start = 0;
  while (start < html.length) {
    const open = [page.body];
    let next = html.length;
    const parser: Parser = new Parser({
      onopentag(name: string, attributes: Record<string, string>): void {
        const element: Element = { name, attributes, children: [] };
        if (name === "base") page.base ??= attributes.href;
        if (name === "title" && !open.some((outer) => outer.name === "svg")) title ??= element;
        if (!isUnseen(element)) parentFor(name, open)?.children.push(element);
        open.push(element);
        // The text of a script or style can be told from markup only by the parser that saw it open.
        if (open.length <= MAX_DEPTH + Number(/^(script|style|title|textarea)$/.test(name))) return;
        // With the nesting goes the knowledge of where a hidden part ends.
        if (open.some(isUnseen)) page.body.children.push(" [The rest of the page is nested too deeply to read.]");
        else next = start + parser.endIndex + 1;
        parser.pause();
      },
      onclosetag(): void {
        if (open.length > 1) open.pop();
      },
      ontext(text: string): void {
        open.at(-1)?.children.push(text);
      },
    });
    parser.end(html.slice(start));
    start = next;
  }
  return { ...page, title: title ? textIn(title) : "" };
}

/** The parser sees that one ends another only when nothing else is open inside it. */
function parentFor(name: string, open: Element[]): Element | undefined {
  const run = RUNS.find(({ kind }) => kind.test(name));
  const at = run ? open.findLastIndex((outer) => run.holder.test(outer.name)) : -1;
  return run?.kind.test(open[at + 1]?.name ?? "") && at >= 0 ? open[at] : open.at(-1);
}

function isUnseen({ name, attributes }: Element): boolean {
  const { hidden, role, style = "", open } = attributes;
  return (
    UNSEEN.test(name) ||
    (hidden !== undefined && hidden !== "until-found") ||
    attributes["aria-hidden"] === "true" ||
    role === "navigation" ||
    (name === "dialog" && open === undefined) ||
    UNSEEN_STYLE.test(style.replace(/\s+/g, " "))
  );
}

/** The text as written, with a line break wherever the markup makes one. */
export function textIn(element: Element): string {
  const parts: string[] = [];
  const collect = (node: Node): void => {
    if (typeof node === "string") return void parts.push(node);
    for (const child of node.children) collect(child);
    if (node.name === "br" || (node.name === "div" && !parts.at(-1)?.endsWith("\n"))) parts.push("\n");
  };
  collect(element);
  return parts.join("");
}
