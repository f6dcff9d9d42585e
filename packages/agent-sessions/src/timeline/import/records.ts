import { createReadStream } from "node:fs";

// Claude Code's format is not a stable one, so every field is read as if it could be anything.
import { isJsonObject, type Json, type JsonObject, objectOf, parseJson } from "@haru/agent-core";

export function stringOf(value: Json | undefined): string {
  return typeof value === "string" ? value : "";
}

export function countOf(value: Json | undefined): number {
  return typeof value === "number" && value > 0 ? value : 0;
}

/** The `content` of a message or a result, which may be plain text. */
export function blocksOf(content: Json | undefined): JsonObject[] {
  if (typeof content === "string") return [{ type: "text", text: content }];
  return Array.isArray(content) ? content.filter(isJsonObject) : [];
}

export function messageBlocksOf(record: JsonObject): JsonObject[] {
  return blocksOf(objectOf(record.message).content);
}

/** Undefined for a line that is torn, or is not a record. */
export function recordIn(line: string): JsonObject | undefined {
  const value: unknown = parseJson(line);
  return isJsonObject(value) ? value : undefined;
}

/** Yields the lines that are not blank, and holds one at a time. */
export async function* linesOf(path: string): AsyncGenerator<string> {
  let decoder: InstanceType<typeof TextDecoder> | undefined;
  let open = "";
  const tidy = (line: string): string => line.replaceAll("\0", "").trim();
  for await (const chunk of createReadStream(path) as AsyncIterable<Buffer>) {
    const mark = chunk.toString("hex", 0, 2);
    decoder ??= new TextDecoder(mark === "fffe" ? "utf-16le" : mark === "feff" ? "utf-16be" : "utf-8");
    const [first = "", ...rest] = decoder.decode(chunk, { stream: true }).split("\n");
    open += first;
    for (const next of rest) {
      const line = tidy(open);
      if (line) yield line;
      open = next;
    }
  }
  if (tidy(open)) yield tidy(open);
}
