import { isJsonObject } from "../model/json.ts";
import type { ModelError } from "../model/model.ts";

export interface FailureFacts {
  status?: number;
  /** How many attempts are worth making, where that differs from the rule for the kind. */
  attempts?: number;
  /** The wait that the server asked for. */
  retryAfterMs?: number;
  /** What the trouble is about, where that changes the advice or allows a repair. */
  about?: "image" | "reasoning" | "model" | "address" | "connection" | "tools";
  /** A per-minute limit on input tokens. No wait helps a prompt that is longer. */
  tokenLimit?: number;
}

/** Why one attempt failed. `message` may be the server's own words, and is not yet fit to show. */
export class Failure extends Error {
  readonly kind: ModelError["kind"];
  readonly facts: FailureFacts;

  constructor(kind: ModelError["kind"], message: string, facts: FailureFacts = {}) {
    super(message);
    this.kind = kind;
    this.facts = facts;
  }
}

const OVERFLOW =
  /context_length_exceeded|exceed_context_size|request_too_large|prompt (is )?too long|maximum context length|exceeds? (the )?(available )?context|input token count.*exceeds|context (length|size|window) (of only|has been exceeded)|request too large for/i;
const QUOTA =
  /insufficient_quota|spend_limit_reached|billing_error|credit balance is too low|"quotaId":"\w*PerDay|"quotaValue":"0"|limit: 0\b/i;
const BAD_KEY = /API_KEY_INVALID|API key (not valid|expired)|invalid_api_key|authentication_error|permission_error/i;
const BAD_REASONING =
  /invalid_encrypted_content|bound to a different conversation|signature.*thinking|cannot be `thinking`|thought.?signature/i;
const UNKNOWN_MODEL = /not a valid model|model not exist|unknown model|model\b.{0,100}\b(not found|not exist)/i;
const NO_TOOLS = /--enable-auto-tool-choice|--jinja|does not support tools|support tool use/i;

/** Classifies an error body of any of the protocols. Errors that arrive inside a stream have no response. */
export function failureFromBody(body: unknown, response?: Pick<Response, "status" | "headers">): Failure {
  const outer: unknown = Array.isArray(body) ? body[0] : body;
  const error = isJsonObject(outer) ? (outer.error ?? outer) : outer;
  const evidence = typeof error === "string" ? error : JSON.stringify(error ?? "");
  const code = isJsonObject(error) && typeof error.code === "number" ? error.code : undefined;
  const status = response?.status ?? code;
  const { kind, about } = classify(evidence, status);
  return new Failure(kind, wordsOf(error) ?? evidence, {
    status,
    about,
    attempts: attemptsAskedFor(response?.headers.get("x-should-retry"), kind),
    retryAfterMs: retryAfterMs(response?.headers, evidence),
    tokenLimit: numberIn(evidence, /input_token_count, limit: (\d+)/),
  });
}

function classify(evidence: string, status?: number): { kind: Failure["kind"]; about?: FailureFacts["about"] } {
  if (status === 402 || QUOTA.test(evidence)) return { kind: "quota" };
  if (/model_not_found/.test(evidence)) return { kind: "request", about: "model" };
  if (status === 401 || status === 403 || BAD_KEY.test(evidence)) return { kind: "auth" };
  if (status === 413 || OVERFLOW.test(evidence)) return { kind: "overflow" };
  if (status === 429 || /rate_limit/.test(evidence)) return { kind: "rate_limit" };
  if (BAD_REASONING.test(evidence)) return { kind: "request", about: "reasoning" };
  if (NO_TOOLS.test(evidence)) return { kind: "request", about: "tools" };
  // llama.cpp reports an image that it cannot take as a 500.
  if ((status ?? 400) <= 500 && /image|inline_?data/i.test(evidence)) return { kind: "request", about: "image" };
  // Gemini reports a stream that it cancelled itself as a 499.
  if (status !== undefined && (status >= 499 || status === 408 || status === 409)) return { kind: "server" };
  if (UNKNOWN_MODEL.test(evidence) || (status === 404 && /model/i.test(evidence))) {
    return { kind: "request", about: "model" };
  }
  if (status === 404) return { kind: "request", about: "address" };
  return { kind: status !== undefined || /invalid_(request|prompt)/.test(evidence) ? "request" : "server" };
}

function wordsOf(error: unknown): string | undefined {
  if (!isJsonObject(error) || typeof error.message !== "string") return undefined;
  // OpenRouter's own message says only that the upstream provider failed.
  const upstream = isJsonObject(error.metadata) ? error.metadata.raw : undefined;
  return typeof upstream === "string" ? `${error.message}: ${upstream}` : error.message;
}

function attemptsAskedFor(shouldRetry: string | null | undefined, kind: Failure["kind"]): number | undefined {
  if (shouldRetry === "false") return 1;
  return shouldRetry === "true" && kind !== "quota" && kind !== "overflow" ? Infinity : undefined;
}

function retryAfterMs(headers: Headers | undefined, evidence: string): number | undefined {
  const retryAfter = headers?.get("retry-after") || "none";
  return [
    Number(headers?.get("retry-after-ms") || "none"),
    Number(retryAfter) * 1000,
    Math.max(0, Date.parse(retryAfter) - Date.now()),
    Number(numberIn(evidence, /"retryDelay":"([\d.]+)s"/)) * 1000,
  ].find((delay) => delay >= 0);
}

function numberIn(text: string, pattern: RegExp): number | undefined {
  const digits = pattern.exec(text)?.[1];
  return digits === undefined ? undefined : Number(digits);
}
