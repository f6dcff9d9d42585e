import type { MarkedToken } from "marked";
import type { Cut } from "./markdown.ts";

/** Where a block can be parted. `source` is its complete lines, and `token` is what they parse as. */
export function cutOf(token: MarkedToken, source: string): Cut | undefined {
  const start = source.length - source.trimStart().length;
  const lineEnd = (from: number): number => source.indexOf("\n", from) + 1;
  // The last line with text may be the one that ends the block, so it always stays with the rest.
  const lastLine = source.trimEnd().lastIndexOf("\n") + 1;
  const lineBefore = source.lastIndexOf("\n", lastLine - 2) + 1;
  const after = (openingLength: number, hasGap: boolean): Cut | undefined =>
    lineBefore > openingLength ? { at: lineBefore, opening: source.slice(0, openingLength), hasGap } : undefined;

  switch (token.type) {
    case "code":
      return token.codeBlockStyle === "indented" ? undefined : after(lineEnd(start), false);
    case "table":
      return after(lineEnd(lineEnd(start)), true);
    case "list": {
      const at = source.lastIndexOf(`\n${token.items.at(-1)?.raw.trimEnd()}`) + 1;
      return token.items.length > 1 && at > 0 ? { at, opening: "", hasGap: token.loose } : undefined;
    }
    case "paragraph":
      return after(0, false);
    default:
      return undefined;
  }
}
