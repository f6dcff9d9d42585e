import { SendError } from "./types.ts";

/** The codes, in Node and in Bun, of a connection that was never made. */
const NEVER_CONNECTED =
  /^(ECONNREFUSED|ConnectionRefused|FailedToOpenSocket|ENOTFOUND|EAI_AGAIN|ENETUNREACH|EHOSTUNREACH|UND_ERR_CONNECT_TIMEOUT)$|CERT/;

/** Keeps only the error's code. Its message and fields may hold the address, and with it a token. */
export function networkFailure(title: string, error: unknown): SendError {
  const { code, cause } = Object(error) as { code?: unknown; cause?: { code?: unknown } };
  const name = [code, cause?.code].find((each) => typeof each === "string");
  if (name && NEVER_CONNECTED.test(name)) return new SendError("unsent", `${title} cannot be reached (${name}).`);
  return new SendError("unknown", `${title} gave no proper answer${name ? ` (${name})` : ""}.`);
}
