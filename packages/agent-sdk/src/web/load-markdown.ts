/** The HTML parser is loaded at first use. */
export async function loadHtmlToMarkdown(): Promise<(html: string, url: string) => string> {
  return (await import("./markdown.ts")).htmlToMarkdown;
}
