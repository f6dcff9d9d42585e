import { parseMarkdown, type Rich } from "../channels/markdown.ts";

/** Markdown as text that can be read aloud, or shown on a line of glass. */
export function plainOf(markdown: string): string {
  return wordsOf(parseMarkdown(markdown))
    .replace(/\n{2,}/g, "\n")
    .trim();
}

function wordsOf(parts: Rich[]): string {
  const words = (part: Rich): string => {
    if (typeof part === "string") return part;
    // Read aloud, what was struck out would seem to hold.
    if (part.style === "strikethrough") return "";
    return "parts" in part ? wordsOf(part.parts) : part.text;
  };
  return parts.map(words).join("");
}
