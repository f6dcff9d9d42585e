import { join } from "node:path";
import { type JsonObject, objectOf, parseJson, withLock } from "@haru/agent-sdk";
import { request } from "../../../connections/http.ts";
import { changeSecrets } from "../../../connections/store.ts";
import { GOOGLE, type GoogleConfig, readAccounts, SERVICE } from "../config.ts";
import { reconnect, unexpected } from "../errors.ts";
import type { Visit } from "../types.ts";

export interface Grant {
  status: number;
  /** OAuth's code for what went wrong. */
  error: string;
  accessToken: string;
  refreshToken: string;
  scopes: string[];
}

export async function requestGrant(
  config: GoogleConfig,
  fields: Record<string, string>,
  signal: AbortSignal,
): Promise<Grant> {
  const reply = await request(config.tokenUrl ?? GOOGLE.tokenUrl, {
    method: "POST",
    headers: { "content-type": "application/x-www-form-urlencoded" },
    body: new URLSearchParams({ ...fields, client_id: config.clientId }).toString(),
    // A code is good once.
    isRepeatable: fields.grant_type === "refresh_token",
    signal,
  });
  const body: JsonObject = objectOf(parseJson(reply.bytes.toString()));
  const text = (name: string): string => (typeof body[name] === "string" ? body[name] : "");
  return {
    status: reply.status,
    error: text("error"),
    accessToken: text("access_token"),
    refreshToken: text("refresh_token"),
    scopes: text("scope").split(" "),
  };
}

/** An access token other than the one that was refused. Whoever holds the lock first gets it for all. */
export function renewedToken(config: GoogleConfig, refused: string, visit: Visit): Promise<string> {
  const { haruHome, account, signal } = visit;
  const renew = async (): Promise<string> => {
    const stored = (await readAccounts(haruHome)).find((each) => each.account === account);
    const { accessToken, refreshToken, clientSecret = "" } = stored?.secrets ?? {};
    if (accessToken && accessToken !== refused) return accessToken;
    if (!refreshToken) throw signedOut(account);

    const fields = { grant_type: "refresh_token", refresh_token: refreshToken, client_secret: clientSecret };
    const grant = await requestGrant(config, fields, signal);
    // If the user has connected again meanwhile, those tokens stay.
    const save = (tokens: Record<string, string>): Promise<void> =>
      changeSecrets(haruHome, SERVICE, account, (now) =>
        now.refreshToken === refreshToken ? { clientSecret, ...tokens } : now,
      );
    if (grant.error === "invalid_grant") {
      // It will never work again. Once it is forgotten, no later run tries it.
      await save({});
      throw signedOut(account);
    }
    if (grant.error.endsWith("_client")) {
      throw reconnect(account, "Google refused the OAuth client.", "Google이 OAuth 클라이언트를 거부했습니다.");
    }
    if (!grant.accessToken) throw unexpected(grant, grant.error);
    await save({ accessToken: grant.accessToken, refreshToken: grant.refreshToken || refreshToken });
    return grant.accessToken;
  };
  return withLock(join(haruHome, "calendar.lock"), renew, signal);
}

function signedOut(account: string | undefined): Error {
  return reconnect(
    account,
    'Google has ended the sign-in. It does so after 7 days while your OAuth app is in "Testing", so publish the app.',
    'Google 로그인이 만료되었습니다. OAuth 앱이 "테스트" 상태이면 7일마다 만료되니 앱을 게시해 주세요.',
  );
}
