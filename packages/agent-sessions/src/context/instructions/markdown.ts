export interface ScannedMarkdown {
  /** The text without its block-level HTML comments. */
  text: string;
  /** What follows each `@` outside code and comments. */
  mentions: string[];
}

const FENCE = /^[\s>]*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?=[^`]*$)|~{3,})(.*)$/;
const LIST_ITEM = /^\s*(?:[-*+]|\d+[.)])\s/;
const INDENTED = /^(?: {4}|\t)/;
const SPAN_OR_COMMENT = /(?<!`)(`+)(?!`).*?(?<!`)\1(?!`)|<!--.*?(?:-->|$)/gs;
const MENTION = /(?<=^|[\s(*])@((?:\\ |\S)+)/g;

/** Expects LF line endings. */
export function scanMarkdown(source: string): ScannedMarkdown {
  const lines = source.split("\n");
  const lastCommentEnd = lines.findLastIndex((line) => line.includes("-->"));
  const kept: string[] = [];
  /** The lines that can hold imports, with a blank one wherever a code span cannot carry on. */
  const prose: string[] = [];
  let fence: string | undefined;
  let inComment = false;
  let inList = false;

  for (const [index, original] of lines.entries()) {
    let line = original;
    const isIndentedCode = !inComment && !inList && INDENTED.test(line) && !prose.at(-1);
    if (!fence && !isIndentedCode) {
      while (inComment || (index <= lastCommentEnd && line.trimStart().startsWith("<!--"))) {
        const end = line.indexOf("-->");
        if (end < 0 && index === lastCommentEnd) break;
        inComment = end < 0;
        line = inComment ? "" : line.slice(end + 3).trimStart();
        if (inComment) break;
      }
      if (inComment || (line === "" && original !== "")) continue;
    }
    kept.push(line);

    const [, marker, info] = FENCE.exec(line) ?? [];
    const isCode = fence !== undefined || isIndentedCode || marker !== undefined;
    if (fence === undefined) fence = isIndentedCode ? undefined : marker;
    else if (marker?.startsWith(fence) && !info?.trim()) fence = undefined;

    if (isCode || LIST_ITEM.test(line)) prose.push("");
    if (isCode) continue;
    prose.push(line.trim());
    if (LIST_ITEM.test(line)) inList = true;
    else if (/^\S/.test(line)) inList = false;
  }

  const mentions = prose
    .join("\n")
    .split("\n\n")
    .flatMap((paragraph) => [...paragraph.replace(SPAN_OR_COMMENT, " ").matchAll(MENTION)])
    .map((match) => match[0].slice(1).replaceAll("\\ ", " "));
  return { text: kept.join("\n"), mentions };
}
