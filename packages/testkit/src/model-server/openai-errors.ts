import type { ErrorKind, HttpError } from "./wire.ts";

function openAiError(status: number, type: string, code: string | null, message: string): HttpError {
  return { status, body: { error: { message, type, param: null, code } } };
}

export function invalidOpenAiRequest(message: string, code: string | null = null): HttpError {
  return openAiError(400, "invalid_request_error", code, message);
}

/** The errors that Responses and Chat Completions have in common. */
export const OPENAI_ERRORS: Record<Exclude<ErrorKind, "overflow">, HttpError> = {
  rate_limit: openAiError(429, "requests", "rate_limit_exceeded", "Rate limit reached for requests."),
  quota: openAiError(429, "insufficient_quota", "insufficient_quota", "You exceeded your current quota."),
  auth: openAiError(401, "invalid_request_error", "invalid_api_key", "Incorrect API key provided."),
  server: openAiError(500, "server_error", null, "The server had an error."),
};
