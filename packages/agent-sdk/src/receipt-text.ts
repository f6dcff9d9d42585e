import type { Receipt } from "@haru/agent-core";
import { printable } from "./printable.ts";

/** haru's own brackets around any two short words, so that look-alike letters gain nothing, or its words in any others. */
const IMITATION =
  /[⟦〚] *\p{L}{2,9} *[:∶꞉] *\p{L}{2,9}(?: \p{L}{1,9})? *[⟧〛]|[\p{Ps}<]{1,2} *receipt *: *(?:done|failed|denied|unknown|none) *[\p{Pe}>]{1,2}/giu;
/** What a reader would not see, once it is rendered. */
const UNSEEN = /[\p{Default_Ignorable_Code_Point}*_~`\\]/gu;

/** As plain text. Only its first line begins at the margin. */
export function describeReceipt({ status, title, text }: Receipt): string {
  const said = withoutImitations([title, text].filter(Boolean).join(": "));
  return `⟦receipt: ${status}⟧ ${said.trim().replaceAll("\n", "\n  ")}`;
}

/** Somebody else's text, in which nothing can pass for a receipt. A line that does not try to is left as it is. */
export function withoutImitations(text: string): string {
  return text.replace(/[^\n]+/g, (line) => {
    if (!/[\p{Ps}<]/u.test(line)) return line;
    const seen = printable(line).normalize("NFKC").replace(UNSEEN, "").replaceAll("\t", " ");
    return seen.search(IMITATION) < 0 ? line : seen.replace(IMITATION, "(not a receipt)");
  });
}
