import type { Environment } from "@haru/agent-core";
import type { Ending, HttpHandler } from "./handler.ts";

const MAX_BODY_MIB = 16;

export async function runHttp(
  handler: HttpHandler,
  input: string,
  env: Environment,
  signal: AbortSignal,
): Promise<Ending> {
  const headers = new Headers({ "content-type": "application/json" });
  for (const [name, written] of Object.entries(handler.headers ?? {})) {
    const value = written.replace(/\$(?:\{(\w+)\}|([A-Za-z_]\w*))/g, (_, braced?: string, bare?: string) => {
      const variable = braced ?? bare ?? "";
      return (handler.allowedEnvVars?.includes(variable) && env[variable]) || "";
    });
    // fetch would refuse it too, but with an error that quotes the value.
    if (/[^\t -~]/.test(value.trim())) return { failure: `has a character that its ${name} header cannot hold` };
    headers.set(name, value);
  }

  // A redirect would take the input and the headers to an address that nobody agreed to.
  const response = await fetch(handler.url, { method: "POST", headers, body: input, redirect: "manual", signal });
  if (!response.ok) {
    await response.body?.cancel();
    return { failure: `got HTTP ${response.status}` };
  }
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of response.body ?? []) {
    size += chunk.length;
    if (size > MAX_BODY_MIB * 2 ** 20) return { failure: `got more than ${MAX_BODY_MIB} MiB` };
    chunks.push(chunk);
  }
  const stdout = Buffer.concat(chunks).toString().trim();
  return stdout === "" || stdout.startsWith("{")
    ? { code: 0, stdout, stderr: "" }
    : { failure: "got an answer that is not JSON" };
}
