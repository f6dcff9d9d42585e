import { hash, randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { ConfigError } from "@haru/agent-sdk";
import type { Dialog } from "../../../connections/types.ts";
import { GOOGLE, type GoogleConfig } from "../config.ts";
import { requestGrant } from "./tokens.ts";

const SCOPES = ["calendar.events", "calendar.calendarlist.readonly"].map(
  (name) => `https://www.googleapis.com/auth/${name}`,
);

/** Gives the account's secrets. The browser may be on this machine or on any other. */
export async function signIn(
  config: GoogleConfig,
  clientSecret: string,
  dialog: Dialog,
  signal: AbortSignal,
): Promise<Record<string, string>> {
  const [state, verifier] = [randomBytes(16).toString("base64url"), randomBytes(48).toString("base64url")];
  await using listener = await listen(state);
  const query = new URLSearchParams({
    client_id: config.clientId,
    redirect_uri: listener.address,
    response_type: "code",
    scope: SCOPES.join(" "),
    state,
    code_challenge: hash("sha256", verifier, "base64url"),
    code_challenge_method: "S256",
    access_type: "offline",
    // Without it, a second sign-in brings no refresh token.
    prompt: "consent",
  });
  dialog.say(`Open this in a browser, on any machine:\n\n${config.authUrl ?? GOOGLE.authUrl}?${query}\n`);
  dialog.say(
    "On another machine it ends at a page that cannot load. Copy that page's address, which starts with 127.0.0.1.",
  );

  const answered = new AbortController();
  const answer = await Promise.race([
    listener.answer,
    pasted(state, dialog, AbortSignal.any([signal, answered.signal])),
  ]).finally(() => answered.abort());
  const code = answer.get("code");
  if (!code) throw new ConfigError(`Google did not grant access (${answer.get("error") ?? "no code came back"}).`);

  const proof = { code, code_verifier: verifier, redirect_uri: listener.address, client_secret: clientSecret };
  const grant = await requestGrant(config, { ...proof, grant_type: "authorization_code" }, signal);
  const { accessToken, refreshToken } = grant;
  if (grant.error.endsWith("_client")) throw new ConfigError("Google refused the client ID or its secret.");
  if (!accessToken || !refreshToken) {
    throw new ConfigError(`Google gave no lasting sign-in (${grant.error || grant.status}). Try again.`);
  }
  if (!SCOPES.every((scope) => grant.scopes.includes(scope))) {
    throw new ConfigError("Google granted only a part of what haru needs. Try again, and tick every box.");
  }
  return { clientSecret, accessToken, refreshToken };
}

async function pasted(state: string, dialog: Dialog, signal: AbortSignal): Promise<URLSearchParams> {
  for (;;) {
    const text = await dialog.ask("Paste the address here, or wait for the browser", { isSecret: true, signal });
    const answer = new URLSearchParams(/\?([^#"'>]*)/.exec(text.replace(/\s/g, ""))?.[1]);
    if (isAnswer(answer, state)) return answer;
    dialog.say("That is not where this sign-in ended. Copy the whole address, with its state= and code=.");
  }
}

function isAnswer(query: URLSearchParams, state: string): boolean {
  return query.get("state") === state && (query.has("code") || query.has("error"));
}

async function listen(state: string): Promise<{ address: string; answer: Promise<URLSearchParams> } & AsyncDisposable> {
  const { promise: answer, resolve } = Promise.withResolvers<URLSearchParams>();
  const server = createServer(({ url = "" }, response) => {
    const query = new URLSearchParams(url.split("?")[1]);
    const isOurs = isAnswer(query, state);
    response.writeHead(isOurs ? 200 : 404, { "content-type": "text/plain", connection: "close" });
    response.end(isOurs ? "You can close this page and go back to haru." : "");
    if (isOurs) resolve(query);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    address: `http://127.0.0.1:${(server.address() as AddressInfo).port}`,
    answer,
    [Symbol.asyncDispose]: async () => server.close().closeAllConnections(),
  };
}
