import { type ModelError, type ModelInfo, modelName } from "../model/model.ts";
import { headOf } from "../model/text.ts";
import type { Endpoint } from "./endpoint.ts";
import type { Failure } from "./failure.ts";

type Named = Pick<ModelInfo, "provider" | "id">;

const LONGEST_QUOTE = 400;

/** One line that gives the cause, the server's own words and what to do. It never holds the key. */
export function describeFailure(failure: Failure, info: ModelInfo, endpoint: Endpoint): ModelError {
  const [, advice] = explain(failure, info, endpoint);
  const error = describeSetback(failure, info, endpoint);
  return { ...error, message: `${error.message} ${advice}`.trim() };
}

/** The same line without the advice, for a failure that haru is about to deal with itself. */
export function describeSetback(failure: Failure, info: Named, endpoint: Endpoint): ModelError {
  const { status } = failure.facts;
  const [cause] = explain(failure, info, endpoint);
  const words = quotable(failure.message, endpoint.apiKey);
  const message = `${cause}${status ? ` (${status})` : ""}${words ? `: ${words}` : ""}.`;
  return { kind: failure.kind, message, ...(status !== undefined && { status }) };
}

function explain({ kind, facts }: Failure, info: Named, endpoint: Endpoint): [cause: string, advice: string] {
  const { provider } = info;
  const address = addressOf(endpoint);
  switch (facts.about) {
    case "connection":
      return [`Cannot reach ${provider} at ${address}`, "Check that the server is running and the base URL is right."];
    case "address":
      return [`No model API answers at ${address}`, "Check the base URL."];
    case "model":
      return [`${provider} does not offer the model ${info.id}`, "Check the id, or choose another with --model."];
    case "tools":
      return [`${modelName(info)} cannot call tools`, "Turn on the server's tool calling, or choose another model."];
  }
  switch (kind) {
    case "auth":
      if (!endpoint.apiKey) return [`${provider} needs an API key`, "Set one and try again."];
      return [`${provider} did not accept the API key`, keyAdvice(endpoint)];
    case "quota":
      return [`The ${provider} quota is used up`, "Check your plan and billing, or choose another model with --model."];
    case "rate_limit":
      return [`${provider} is limiting the rate of requests`, `Try again ${when(facts.retryAfterMs)}.`];
    case "overflow":
      return [
        `The conversation is too long for ${modelName(info)}`,
        "Start a new session, or use a model with a larger context window.",
      ];
    case "request":
      return [`${provider} refused the request`, ""];
    case "server":
      return [`${provider} had a server error`, `Try again ${when(facts.retryAfterMs)}.`];
    case "network":
      return [`The reply from ${provider} broke off`, "Check the connection and try again."];
    case "timeout":
      return [`${provider} timed out`, "Try again, or raise the timeout if the model is slow."];
    case "aborted":
      return ["The request was stopped", ""];
  }
}

function keyAdvice({ keySource = "your settings", isKeyStored }: Endpoint): string {
  return isKeyStored ? `Run \`haru setup\` to replace the key in ${keySource}.` : `Check the key in ${keySource}.`;
}

function when(delayMs = 0): string {
  return delayMs > 60_000 ? `in ${Math.ceil(delayMs / 60_000)} minutes` : "in a moment";
}

/** Without any password or query that the URL may carry. */
function addressOf({ baseUrl }: Endpoint): string {
  const url = URL.parse(baseUrl);
  return url?.host ? `${url.origin}${url.pathname}`.replace(/\/$/, "") : "the base URL";
}

function quotable(text: string, apiKey: string | undefined): string {
  const line = (apiKey ? text.replaceAll(apiKey, "[key]") : text).replace(/[\s\p{Cc}]+/gu, " ").trim();
  return line.length > LONGEST_QUOTE ? `${headOf(line, LONGEST_QUOTE)}…` : line.replace(/\.$/, "");
}
