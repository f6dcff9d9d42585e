import { hash, timingSafeEqual } from "node:crypto";
import type { IncomingMessage } from "node:http";
import { isJsonObject, type Json, listOf, objectOf, parseJson } from "@haru/agent-sdk";

const MAX_BODY_MIB = 1;
const MAX_TEXT = 32_000;

/** Becomes an error in OpenAI's shape. */
export class Refusal extends Error {
  readonly status: number;
  readonly code: string;
  readonly param: string | null;

  constructor(status: number, code: string, message: string, param: string | null = null) {
    super(message);
    this.status = status;
    this.code = code;
    this.param = param;
  }
}

export interface ChatRequest {
  /** The last message. The client's history, system prompt and tools are not haru's, and are dropped. */
  text: string;
  isStreamed: boolean;
  /** The same for each time that the client sends this request. */
  identity: string;
  /** `key`: it has an idempotency key. `retry`: the client says that it has tried before. */
  mark: "key" | "retry" | "none";
}

export function admit({ headers }: IncomingMessage, token: string | undefined): void {
  // A page can neither leave these out nor forge them.
  if (headers.origin !== undefined || headers["sec-fetch-site"] !== undefined) {
    throw new Refusal(403, "browser_not_allowed", "haru does not answer web pages.");
  }
  const given = /^Bearer +(\S+)$/i.exec(headers.authorization ?? "")?.[1] ?? "";
  const digest = (text: string): Buffer => hash("sha256", text, "buffer");
  if (!token || !timingSafeEqual(digest(given), digest(token))) {
    throw new Refusal(401, "invalid_api_key", "Send the token from haru connect endpoint as a Bearer token.");
  }
}

export async function readChatRequest(request: IncomingMessage): Promise<ChatRequest> {
  const { headers } = request;
  if (!/^application\/json\s*(?:;|$)/i.test(headers["content-type"] ?? "")) {
    throw new Refusal(415, "unsupported_media_type", "The Content-Type must be application/json.");
  }
  const body = parseJson(await bodyOf(request));
  if (!isJsonObject(body)) throw new Refusal(400, "invalid_json", "The body must be a JSON object.");
  if ((body.n ?? 1) !== 1) throw new Refusal(400, "unsupported_value", "n must be 1.", "n");
  const text = textOf(body.messages);
  const key = headers["idempotency-key"];
  return {
    text,
    isStreamed: body.stream === true,
    identity: JSON.stringify([key, body.messages]),
    mark: key ? "key" : Number(headers["x-stainless-retry-count"]) > 0 ? "retry" : "none",
  };
}

function bodyOf(request: IncomingMessage): Promise<string> {
  const limit = MAX_BODY_MIB * 2 ** 20;
  const tooLarge = new Refusal(413, "request_too_large", `The body may be ${MAX_BODY_MIB} MiB at most.`);
  if (Number(request.headers["content-length"]) > limit) throw tooLarge;
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size > limit) reject(tooLarge);
      else chunks.push(chunk);
    });
    request.on("end", () => resolve(new TextDecoder().decode(Buffer.concat(chunks)))).on("error", reject);
  });
}

function textOf(messages: Json | undefined): string {
  const refuse = (code: string, message: string): never => {
    throw new Refusal(400, code, message, "messages");
  };
  const { role, content } = objectOf(listOf(messages).findLast((each) => !isInstruction(each)));
  if (role !== "user") refuse("invalid_value", "messages must be a list that ends with a user message.");
  const parts = Array.isArray(content) ? content.map(objectOf) : [{ type: "text", text: content ?? "" }];
  const text = parts
    .map(({ type, text }) =>
      type === "text" && typeof text === "string" ? text : refuse("unsupported_value", "Only text can be sent."),
    )
    .join("\n")
    .trim();
  if (!text) refuse("invalid_value", "The last message is empty.");
  if (text.length > MAX_TEXT) refuse("string_above_max_length", `A message may have ${MAX_TEXT} characters at most.`);
  return text.toWellFormed();
}

function isInstruction(message: Json): boolean {
  const { role } = objectOf(message);
  return role === "system" || role === "developer";
}
