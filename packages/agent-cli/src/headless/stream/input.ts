import {
  type Content,
  isJsonObject,
  type JsonObject,
  loadImage,
  messageOf,
  objectOf,
  textBlock,
} from "@haru/agent-sdk";
import { objectIn, objectsIn, textIn } from "../fields.ts";

export type Incoming =
  | { type: "user"; message: JsonObject; uuid?: string; isVerbatim?: boolean }
  | { type: "control_request"; id: string; request: JsonObject }
  | { type: "control_response"; id: string; response: JsonObject }
  | { type: "control_cancel_request"; id: string }
  /** `mayBeAnswer` when it looks like the answer to one of haru's requests. */
  | { type: "unreadable"; problem: string; mayBeAnswer: boolean };

const MAX_LINE_BYTES = 32 * 1024 * 1024;
const HEAD_BYTES = 256;
const NEWLINE = 0x0a;

/** Gives what each line says. It holds no more than `maxBytes` of a line, and no content makes it throw. */
export async function* readInput(
  chunks: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  maxBytes: number = MAX_LINE_BYTES,
): AsyncGenerator<Incoming> {
  let parts: Uint8Array[] = [];
  let size = 0;
  let number = 0;

  function add(part: Uint8Array): void {
    if (size <= maxBytes) parts.push(part);
    size += part.length;
  }

  function* endLine(): Generator<Incoming> {
    const isTooLong = size > maxBytes;
    const bytes = Buffer.concat(parts, isTooLong ? Math.min(HEAD_BYTES, maxBytes) : size);
    [parts, size] = [[], 0];
    number++;
    try {
      if (isTooLong) throw new Error(`it is over the limit of ${maxBytes / 1024 / 1024} MB.`);
      const incoming = parseLine(new TextDecoder("utf-8", { fatal: true }).decode(bytes));
      if (incoming) yield incoming;
    } catch (error) {
      const mayBeAnswer = bytes.subarray(0, HEAD_BYTES).includes('"control_response"');
      yield {
        type: "unreadable",
        problem: `Line ${number} of the input was skipped: ${messageOf(error)}`,
        mayBeAnswer,
      };
    }
  }

  for await (const chunk of chunks) {
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end !== -1; end = chunk.indexOf(NEWLINE, start)) {
      add(chunk.subarray(start, end));
      yield* endLine();
      start = end + 1;
    }
    add(chunk.subarray(start));
  }
  yield* endLine();
}

function parseLine(text: string): Incoming | undefined {
  if (!text.trim()) return undefined;
  const line: unknown = JSON.parse(text);
  if (!isJsonObject(line)) throw new Error("it is not an object.");
  const type = textIn(line, "type");
  switch (type) {
    case "keep_alive":
      return undefined;
    case "user":
      if (line.shouldQuery === false) throw new Error("haru takes no message without answering it (shouldQuery).");
      return {
        type,
        message: objectIn(line, "message") ?? {},
        uuid: textIn(line, "uuid"),
        isVerbatim: Boolean(line.client_composed),
      };
    case "control_request":
      return { type, id: idIn(line), request: objectOf(line.request) };
    case "control_cancel_request":
      return { type, id: idIn(line) };
    case "control_response": {
      const response = objectIn(line, "response") ?? {};
      return { type, id: idIn(response), response };
    }
    default:
      throw new Error('its "type" is not user, keep_alive or one of the control types.');
  }
}

function idIn(holder: JsonObject): string {
  const id = textIn(holder, "request_id");
  if (id === undefined) throw new Error('it has no "request_id".');
  return id;
}

/** The prompt in a user's message. Throws what is wrong with it. */
export async function contentOf(message: JsonObject): Promise<Content[]> {
  if ((message.role ?? "user") !== "user") throw new Error('A message\'s "role" must be user.');
  const { content } = message;
  const blocks = typeof content === "string" ? [{ type: "text", text: content }] : objectsIn(message, "content");
  const read = await Promise.all(blocks.map(blockOf));
  // Providers refuse an empty block of text.
  return read.filter((block) => block.type !== "text" || block.text.trim());
}

async function blockOf(block: JsonObject): Promise<Content> {
  const type = textIn(block, "type");
  if (type === "text") return textBlock((textIn(block, "text") ?? "").toWellFormed());
  if (type !== "image") throw new Error(`A message takes text and image blocks, not ${type}.`);
  const data = textIn(objectIn(block, "source") ?? {}, "data");
  if (data === undefined) throw new Error("An image must have a base64 source.");
  return (await loadImage(Buffer.from(data, "base64"))).block;
}
