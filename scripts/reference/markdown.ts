export function page(title: string, parts: string[]): string {
  return `${[`# ${title}`, "<!-- Made from the code by the script `reference`. Do not edit. -->", ...parts].join("\n\n")}\n`;
}

export function table(headings: string[], rows: string[][]): string {
  const line = (cells: string[]): string => `| ${cells.map((cell) => cell.replaceAll("|", "\\|")).join(" | ")} |`;
  return [line(headings), `|${"---|".repeat(headings.length)}`, ...rows.map(line)].join("\n");
}

export function code(text: unknown): string {
  return `\`${String(text).trim()}\``;
}

/** Text that was written for a terminal, as a sentence in which Markdown finds no mark-up. */
export function prose(text: string): string {
  const sentence = text.replace(/\s+/g, " ").trim().replace(/[*<~]/g, "\\$&");
  // A first word that is a name or a value keeps its case.
  const capital = sentence.replace(/^(?!haru)[a-z](?=[a-z]*( |$))/, (letter) => letter.toUpperCase());
  return capital.replace(/[^.]$/, "$&.");
}
