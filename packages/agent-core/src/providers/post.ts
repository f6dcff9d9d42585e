import { parseJson } from "../model/json.ts";
import { messageOf } from "../model/text.ts";
import type { Endpoint } from "./endpoint.ts";
import { Failure, failureFromBody } from "./failure.ts";
import { patientFetch } from "./patient-fetch.bun.ts";

const CONNECTION_ATTEMPTS = 3;

/** Refuses what fetch would refuse too, but with a message that quotes the key or the URL. */
export function checkEndpoint({ baseUrl, apiKey }: Endpoint): void {
  if (!/^https?:$/.test(URL.parse(baseUrl)?.protocol ?? "")) {
    throw new Failure("request", "it must begin with http:// or https://", { about: "address" });
  }
  if (apiKey && /[^ -~]/.test(apiKey)) throw new Failure("auth", "it holds a character that no key has");
}

/** Gives a successful response or throws a `Failure`. No redirect is followed, since the key would go along. */
export async function post(url: string, init: RequestInit): Promise<Response> {
  const response = await patientFetch(url, { ...init, method: "POST", redirect: "manual" }).catch((error: unknown) => {
    throw connectionFailure(error);
  });
  const { status, headers } = response;
  if (status >= 300 && status < 400) {
    const target = URL.parse(headers.get("location") ?? "", url)?.origin ?? "another address";
    throw new Failure("request", `it redirects to ${target}, which haru does not follow`, { status, about: "address" });
  }
  if (response.ok && !headers.get("content-type")?.startsWith("text/html")) return response;
  if (response.ok) throw new Failure("request", "it sent a web page", { about: "address" });
  const text = await response.text().catch(() => "");
  throw failureFromBody(parseJson(text) ?? text, response);
}

function connectionFailure(error: unknown): Failure {
  // Node wraps the system's error, and Bun does not.
  const cause = error instanceof Error && error.cause instanceof Error ? error.cause : error;
  const code = cause instanceof Error && "code" in cause ? String(cause.code) : "";
  if (/RESET|PIPE|SOCKET|Closed/.test(code)) return new Failure("network", "the connection was dropped");
  const words = /refused/i.test(code) ? "connection refused" : messageOf(cause);
  return new Failure("network", words, { about: "connection", attempts: CONNECTION_ATTEMPTS });
}
