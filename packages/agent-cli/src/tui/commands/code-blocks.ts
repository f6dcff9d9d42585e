export interface CodeBlock {
  language: string;
  code: string;
}

const OPENING = /^([ \t>]*(?:(?:[-*+]|\d+[.)]) +)?)(`{3,}(?!.*`)|~{3,})\s*(\S*)/;

/** The fenced code in Markdown, as it was written. A Markdown parser turns the tabs of a block in a list to spaces. */
export function codeBlocksOf(markdown: string): CodeBlock[] {
  const blocks: { language: string; lines: string[] }[] = [];
  let open: { margin: RegExp; closing: RegExp } | undefined;
  for (const line of markdown.split("\n")) {
    if (open) {
      const inner = line.replace(open.margin, "");
      if (open.closing.test(inner)) open = undefined;
      else blocks.at(-1)?.lines.push(inner);
      continue;
    }
    const [, indent = "", fence, language = ""] = OPENING.exec(line) ?? [];
    if (!fence) continue;
    const margin = [...indent].map((character) => (/[>\t]/.test(character) ? `${character}?` : " ?")).join("");
    open = { margin: new RegExp(`^${margin}`), closing: new RegExp(`^ {0,3}${fence}+\\s*$`) };
    blocks.push({ language, lines: [] });
  }
  return blocks.map(({ language, lines }) => ({ language, code: lines.join("\n") })).filter(({ code }) => code.trim());
}
