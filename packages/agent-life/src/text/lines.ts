import { headOf, type Json, printable } from "@haru/agent-sdk";

/** A stranger's words as one short line, which cannot pass for a line of haru's. */
export function oneLine(value: Json | undefined, length = 200): string {
  const line = printable(typeof value === "string" ? value.normalize().replace(/\s+/g, " ") : "").trim();
  return (line.length > length ? `${headOf(line, length - 1)}…` : line).toWellFormed();
}

export function shortened(text: string, length: number): string {
  return text.length > length ? `${headOf(text, length)}…` : text;
}
