import { parseMarkdown, type Rich } from "../markdown.ts";
import type { Outgoing } from "../types.ts";

export const LONGEST_CONTENT = 2000;

const MARKS = { bold: "**", italic: "*", strikethrough: "~~" };
const ADDRESS = /https?:\/\/[^\s<>]*[^\s<>.,:;!?'")\]]/;
const MARKUP = /[\\*_~`|<[\]]|@(?=everyone|here)|(?<=^ *)[-#>]|(?<=^ *\d+)\./;
const ADDRESS_OR_MARKUP = new RegExp(`(${ADDRESS.source})|${MARKUP.source}`, "gm");

/** Discord reads every message as its own Markdown, so plain text is escaped too. */
export function formatForDiscord(source: string, format: Outgoing["format"]): string {
  const content = format === "markdown" ? write(parseMarkdown(source)) : "";
  return content.trim() ? content : escapeText(source);
}

function escapeText(text: string): string {
  // A backslash inside an address would become part of it. Nothing between angle brackets is markup.
  return text.replace(ADDRESS_OR_MARKUP, (found, address?: string) => (address ? `<${address}>` : `\\${found}`));
}

/** Code has no escapes, so a run of backticks that would end it is broken up by zero-width spaces. */
function breakUp(code: string, run: RegExp): string {
  return code.replace(run, (ticks) => [...ticks].join("\u200b"));
}

function write(parts: Rich[]): string {
  return parts.map(writePart).join("");
}

function writePart(part: Rich): string {
  if (typeof part === "string") return escapeText(part);
  switch (part.style) {
    case "pre":
      return `\`\`\`${part.language ?? ""}\n${breakUp(part.text, /`{3,}/g)}\n\`\`\``;
    case "code":
      return part.text.includes("`") ? `\`\` ${breakUp(part.text, /`{2,}/g)} \`\`` : `\`${part.text}\``;
    case "link":
      return `[${write(part.parts)}](<${part.url.replaceAll(")", "%29")}>)`;
    case "blockquote":
      return write(part.parts).replace(/^/gm, "> ");
    default:
      return MARKS[part.style] + write(part.parts) + MARKS[part.style];
  }
}
