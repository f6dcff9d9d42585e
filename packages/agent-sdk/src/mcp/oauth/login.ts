import { spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { unlessAborted } from "@haru/agent-core";
import {
  auth,
  computeScopeUnion,
  discoverOAuthServerInfo,
  IssuerMismatchError,
  type OAuthClientProvider,
  type OAuthDiscoveryState,
} from "@modelcontextprotocol/client";
import type { RemoteTarget } from "../target.ts";
import type { LoginPrompt } from "../types.ts";
import { plainFetch } from "./authorizer.ts";
import { type Callback, listenForCallback } from "./callback.ts";
import { type Grant, LoginStore } from "./store.ts";

const LOGIN_MINUTES = 10;

/** What a login has gathered. Nothing is saved until it succeeds, so one that fails leaves the old one in place. */
type Draft = Partial<Grant> & { verifier?: string; address?: URL };

export async function logIn(
  target: RemoteTarget,
  haruHome: string,
  prompt: LoginPrompt,
  signal: AbortSignal,
): Promise<void> {
  const store = new LoginStore(target, haruHome);
  const { challenge = {}, grant } = await store.read();
  const state = randomBytes(24).toString("base64url");
  using callback = await listenForCallback(state, target.oauth.callbackPort);
  const { clientId, clientSecret, scopes, authServerMetadataUrl } = target.oauth;
  const draft: Draft = {
    client: clientId ? { client_id: clientId, client_secret: clientSecret } : undefined,
    discovery: authServerMetadataUrl ? await discoveryAt(authServerMetadataUrl) : undefined,
  };
  const provider = providerOf(draft, target, callback.url, state);
  const request = {
    serverUrl: target.url,
    // A server that wants more must not cost the user what was granted before.
    scope: scopes ?? (challenge.scope && computeScopeUnion(grant?.tokens.scope, challenge.scope)),
    resourceMetadataUrl: challenge.resourceMetadataUrl ? new URL(challenge.resourceMetadataUrl) : undefined,
    fetchFn: plainFetch,
  };
  const begin = auth(provider, request).catch(async (error: unknown) => {
    if (!(error instanceof IssuerMismatchError)) throw error;
    draft.discovery = await oldStyleDiscovery(target.url);
    if (!draft.discovery) throw error;
    return auth(provider, request);
  });
  await unlessAborted(begin, signal);
  if (!draft.address || !/^https?:$/.test(draft.address.protocol)) {
    throw new Error(`${target.name} gave no web address to log in at.`);
  }

  openBrowser(draft.address.href, target.env);
  const answer = await awaitAnswer(draft.address.href, state, callback, prompt, signal);
  const authorizationCode = answer.get("code");
  if (!authorizationCode) {
    throw new Error(`The login was refused: ${answer.get("error_description") ?? answer.get("error") ?? "no code"}`);
  }
  await auth(provider, { ...request, authorizationCode, iss: answer.get("iss") ?? undefined });
  const { tokens, client, discovery, resource } = draft;
  if (!tokens || !client || !discovery) throw new Error("The login gave no token.");
  const granted = { scope: draft.address.searchParams.get("scope") ?? undefined, ...tokens };
  await store.update((login) => ({ ...login, grant: { tokens: granted, client, discovery, resource } }));
}

function providerOf(draft: Draft, { oauth }: RemoteTarget, redirectUrl: string, state: string): OAuthClientProvider {
  const keep =
    <Key extends keyof Draft>(key: Key) =>
    (value: Draft[Key]): void => {
      draft[key] = value;
    };
  return {
    redirectUrl,
    sdkLogger: {},
    clientMetadataUrl: oauth.clientMetadataUrl,
    clientMetadata: {
      client_name: "haru",
      redirect_uris: [redirectUrl],
      grant_types: ["authorization_code", "refresh_token"],
      response_types: ["code"],
      token_endpoint_auth_method: "none",
    },
    state: () => state,
    clientInformation: () => draft.client,
    saveClientInformation: keep("client"),
    tokens: () => undefined,
    saveTokens: keep("tokens"),
    codeVerifier: () => draft.verifier ?? "",
    saveCodeVerifier: keep("verifier"),
    discoveryState: () => draft.discovery,
    saveDiscoveryState: keep("discovery"),
    saveResourceUrl: keep("resource"),
    redirectToAuthorization: keep("address"),
  };
}

async function discoveryAt(url: string): Promise<OAuthDiscoveryState> {
  const response = await plainFetch(url);
  const metadata = (await response.json().catch(() => undefined)) as OAuthDiscoveryState["authorizationServerMetadata"];
  if (!response.ok || !metadata?.issuer) throw new Error(`${url} does not describe an authorization server.`);
  return { authorizationServerUrl: metadata.issuer, authorizationServerMetadata: metadata };
}

/** A server of March 2025 is its own authority, and may name an issuer on a path of its own origin. No other may. */
async function oldStyleDiscovery(url: string): Promise<OAuthDiscoveryState | undefined> {
  const found = await discoverOAuthServerInfo(url, { fetchFn: plainFetch, skipIssuerMetadataValidation: true });
  const issuer = URL.parse(found.authorizationServerMetadata?.issuer ?? "");
  return !found.resourceMetadata && issuer?.origin === new URL(url).origin ? found : undefined;
}

/** From the browser's return, or from the address that the user pastes when the browser is on another machine. */
async function awaitAnswer(
  address: string,
  state: string,
  callback: Callback,
  prompt: LoginPrompt,
  outer: AbortSignal,
): Promise<URLSearchParams> {
  const done = new AbortController();
  const timer = setTimeout(
    () => done.abort(new Error(`Nobody logged in within ${LOGIN_MINUTES} minutes.`)),
    LOGIN_MINUTES * 60_000,
  );
  const signal = AbortSignal.any([outer, done.signal]);
  const pasted = async (): Promise<URLSearchParams> => {
    for (let isRetry = false; ; isRetry = true) {
      const text = await prompt({ address, isRetry }, signal);
      signal.throwIfAborted();
      if (text === undefined) throw new Error("The login was cancelled.");
      const query = URL.parse(text.trim())?.searchParams;
      if (query?.get("state") === state) return query;
    }
  };
  try {
    return await unlessAborted(Promise.race([callback.answer, pasted()]), signal);
  } finally {
    clearTimeout(timer);
    done.abort();
  }
}

/** The address is shown too, so nothing is lost if this fails. */
function openBrowser(address: string, env: Record<string, string>): void {
  const usual = process.platform === "darwin" ? "open" : (env.DISPLAY || env.WAYLAND_DISPLAY) && "xdg-open";
  const browser = env.BROWSER || usual;
  if (!browser) return;
  spawn(browser, [address], { env, stdio: "ignore", detached: true })
    .on("error", () => {})
    .unref();
}
