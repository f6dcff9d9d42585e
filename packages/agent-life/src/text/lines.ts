import { type Json, printable, shorten } from "@haru/agent-sdk";

/** A stranger's words as one short line, which cannot pass for a line of haru's. */
export function oneLine(value: Json | undefined, length = 200): string {
  const line = printable(typeof value === "string" ? value.normalize().replace(/\s+/g, " ") : "").trim();
  return shorten(line, length).toWellFormed();
}
