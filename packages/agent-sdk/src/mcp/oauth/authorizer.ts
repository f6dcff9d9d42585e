import { isDeepStrictEqual } from "node:util";
import {
  type AuthProvider,
  ClientCredentialsProvider,
  extractWWWAuthenticateParams,
  type FetchLike,
  type OAuthClientProvider,
  OAuthError,
  OAuthErrorCode,
  PrivateKeyJwtProvider,
  refreshAuthorization,
  UnauthorizedError,
} from "@modelcontextprotocol/client";
import type { OAuthSettings, RemoteTarget } from "../target.ts";
import { type Grant, LoginStore } from "./store.ts";

/** Less than another process will wait for the lock. */
const REQUEST_MS = 8000;
const PASSING_FAULTS: string[] = [OAuthErrorCode.ServerError, OAuthErrorCode.TemporarilyUnavailable];

/** For the authorization server, which must not see the headers that are meant for the MCP server. */
export const plainFetch: FetchLike = (url, init) => fetch(url, { ...init, signal: AbortSignal.timeout(REQUEST_MS) });

export interface Authorizer {
  provider?: AuthProvider | OAuthClientProvider;
  /** Wraps a transport's fetch, to learn what a later login must ask for. */
  watching?(inner: FetchLike): FetchLike;
}

/** Supplies and refreshes tokens. It never starts a login: only the user does. */
export function authorizer(target: RemoteTarget, haruHome: string): Authorizer {
  if (target.oauth.grant === "client_credentials") return { provider: machineProvider(target.oauth) };
  const store = new LoginStore(target, haruHome);
  const tokenSentFor = new WeakMap<Response, string | undefined>();
  let lastRefused: string | undefined;

  const provider: AuthProvider = {
    token: async () => (await store.read()).grant?.tokens.access_token,
    async onUnauthorized({ response }) {
      if (!(await store.read()).grant) throw new UnauthorizedError();
      const refused = tokenSentFor.has(response) ? tokenSentFor.get(response) : lastRefused;
      await store.exclusively(async () => {
        const { grant } = await store.read();
        // Another call or process may have refreshed it meanwhile.
        if (!grant || grant.tokens.access_token === refused) await refresh(grant, store);
      });
    },
  };
  const watching: Authorizer["watching"] = (inner) => async (url, init) => {
    const response = await inner(url, init);
    if (response.status !== 401 && response.status !== 403) return response;
    lastRefused = new Headers(init?.headers).get("authorization")?.replace(/^Bearer /, "");
    tokenSentFor.set(response, lastRefused);
    await noteChallenge(response, store);
    return response;
  };
  return { provider, watching };
}

async function noteChallenge(response: Response, store: LoginStore): Promise<void> {
  const { scope, resourceMetadataUrl } = extractWWWAuthenticateParams(response);
  const known = (await store.read()).challenge ?? {};
  const challenge = {
    ...known,
    ...(scope && { scope }),
    ...(resourceMetadataUrl && { resourceMetadataUrl: resourceMetadataUrl.href }),
  };
  if (!isDeepStrictEqual(known, challenge)) await store.update((login) => ({ ...login, challenge }));
}

async function refresh(grant: Grant | undefined, store: LoginStore): Promise<void> {
  if (!grant?.tokens.refresh_token) throw new UnauthorizedError();
  try {
    const tokens = await refreshAuthorization(grant.discovery.authorizationServerUrl, {
      metadata: grant.discovery.authorizationServerMetadata,
      clientInformation: grant.client,
      refreshToken: grant.tokens.refresh_token,
      resource: grant.resource,
      fetchFn: plainFetch,
    });
    const renewed = { ...grant, tokens: { ...grant.tokens, ...tokens } };
    await store.update((login) => (login.grant ? { ...login, grant: renewed } : login));
  } catch (error) {
    // An outage is no reason to log in again.
    if (!(error instanceof OAuthError) || PASSING_FAULTS.includes(error.code)) throw error;
    await store.update(({ challenge }) => ({ challenge }));
    throw new UnauthorizedError();
  }
}

function machineProvider(settings: OAuthSettings): OAuthClientProvider {
  const { clientId, clientSecret, privateKey, algorithm = "RS256", scopes: scope } = settings;
  const logger = {};
  if (clientId && privateKey) return new PrivateKeyJwtProvider({ clientId, privateKey, algorithm, scope, logger });
  if (clientId && clientSecret) return new ClientCredentialsProvider({ clientId, clientSecret, scope, logger });
  throw new Error("the client_credentials grant needs oauth.clientId, and oauth.clientSecret or oauth.privateKey");
}
