import { createHash } from "node:crypto";
import { join } from "node:path";
import { type JsonFile, readJsonFile, updateJsonFile, withLock } from "@haru/agent-sessions";
import type { OAuthClientInformationMixed, OAuthDiscoveryState, OAuthTokens } from "@modelcontextprotocol/client";
import * as z from "zod";
import type { RemoteTarget } from "../target.ts";

/** What a server said when it last turned haru away. */
export interface Challenge {
  scope?: string;
  resourceMetadataUrl?: string;
}

export interface Grant {
  tokens: OAuthTokens;
  client: OAuthClientInformationMixed;
  /** Where the tokens came from, which is the only place that the refresh token goes. */
  discovery: OAuthDiscoveryState;
  resource?: string;
}

export interface Login {
  grant?: Grant;
  challenge?: Challenge;
}

interface Stored {
  version: 1;
  logins: Record<string, Login>;
}

const schema = z.looseObject({
  version: z.literal(1, "this haru reads only version 1"),
  logins: z.record(z.string(), z.looseObject({})),
});

/** One server's login. It is filed under the name and the whole URL, so another address never gets the token. */
export class LoginStore {
  readonly #file: JsonFile<Stored>;
  readonly #key: string;

  constructor({ name, url }: Pick<RemoteTarget, "name" | "url">, haruHome: string) {
    this.#key = createHash("sha256")
      .update(JSON.stringify([name, url]))
      .digest("hex");
    this.#file = {
      path: join(haruHome, "mcp-logins.json"),
      empty: { version: 1, logins: {} },
      schema: async () => schema,
      mode: 0o600,
    };
  }

  async read(): Promise<Login> {
    return (await readJsonFile(this.#file)).logins[this.#key] ?? {};
  }

  update(change: (login: Login) => Login | undefined): Promise<void> {
    return updateJsonFile(this.#file, (stored) => {
      const { [this.#key]: old = {}, ...others } = stored.logins;
      const login = change(old);
      return { ...stored, logins: login ? { ...others, [this.#key]: login } : others };
    });
  }

  /** A refresh token may be good only once, so no two processes use one at a time. */
  exclusively<T>(work: () => Promise<T>): Promise<T> {
    return withLock(`${this.#file.path}.lock`, work);
  }
}
