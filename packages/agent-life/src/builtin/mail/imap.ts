import { setTimeout as sleep } from "node:timers/promises";
import { unlessAborted } from "@haru/agent-sdk";
import {
  type FetchMessageObject,
  type FetchQueryObject,
  ImapFlow,
  type ImapFlowOptions,
  type ListResponse,
  type SearchObject,
} from "imapflow";
import { backoffMs } from "../../connections/backoff.ts";
import type { Say } from "../../locale.ts";
import { type Account, causeOf, loginOf, loginRefused, serverOf, timeoutOf } from "./accounts.ts";

export const INBOX = "INBOX";

const MAX_RECONNECTS = 2;
const BACKOFF_MS = 100;
const MAX_RESPONSE_BYTES = 16 * 1024 * 1024;

export function imapOptions(account: Account, say: Say): ImapFlowOptions {
  const { host, port, security } = serverOf(account.config.imap);
  const timeout = timeoutOf(account);
  return {
    host,
    port,
    secure: security === "tls",
    // Left unset, imapflow would go on in plain text when the server offers no STARTTLS.
    doSTARTTLS: security === "starttls",
    auth: loginOf(account, say),
    logger: false,
    disableAutoIdle: true,
    disableAutoEnable: true,
    disableCompression: true,
    connectionTimeout: Math.min(timeout, 20_000),
    greetingTimeout: Math.min(timeout, 20_000),
    socketTimeout: timeout,
    maxResponseSize: MAX_RESPONSE_BYTES,
  };
}

/** One connection to an account, made at first use and again when it drops. It does one thing at a time. */
export class Imap implements AsyncDisposable {
  readonly account: Account;
  readonly say: Say;
  readonly #signal: AbortSignal;
  readonly #validities = new Map<string, string>();
  #client: ImapFlow | undefined;
  #folders: ListResponse[] | undefined;

  constructor(account: Account, say: Say, signal: AbortSignal) {
    [this.account, this.say, this.#signal] = [account, say, signal];
  }

  /** `work` is done again if the connection drops under it, so it must be safe to repeat. */
  async attempt<T>(work: (client: ImapFlow) => Promise<T>): Promise<T> {
    const options = imapOptions(this.account, this.say);
    for (let drops = 0; ; drops++) {
      try {
        const client = await unlessAborted(this.#connected(options), this.#signal);
        const result = await unlessAborted(work(client), this.#signal);
        // On a dead connection, some of imapflow's calls answer with nothing.
        if (client.usable) return result;
        throw new Error("The connection was lost.");
      } catch (error) {
        this.#signal.throwIfAborted();
        if (isLoginRefusal(error)) throw loginRefused(this.account, this.say);
        const cause = causeOf(error, this.account);
        if (this.#client?.usable) throw new Error(cause);
        if (drops === MAX_RECONNECTS) {
          const { host } = options;
          throw new Error(this.say(`Could not reach ${host}: ${cause}`, `${host}에 연결하지 못했습니다: ${cause}`));
        }
        await sleep(backoffMs(BACKOFF_MS, 5, drops), undefined, { signal: this.#signal });
      }
    }
  }

  /** Like `attempt`, with a folder open. It throws if the UIDs that were given out earlier no longer hold. */
  within<T>(folder: string, access: "read" | "write", work: (client: ImapFlow) => Promise<T>): Promise<T> {
    return this.attempt(async (client) => {
      const readOnly = access === "read";
      const open = client.mailbox;
      const isOpen = open && open.path === folder && (readOnly || !open.readOnly);
      const validity = String((isOpen ? open : await client.mailboxOpen(folder, { readOnly })).uidValidity);
      if ((this.#validities.get(folder) ?? validity) !== validity) {
        throw new Error(
          this.say(
            `The server renumbered ${folder} meanwhile. Try again.`,
            `그사이 서버가 ${folder}의 번호를 바꿨습니다. 다시 시도하세요.`,
          ),
        );
      }
      this.#validities.set(folder, validity);
      return work(client);
    });
  }

  validityOf(folder: string): Promise<string> {
    return this.within(folder, "read", async () => this.#validities.get(folder) ?? "");
  }

  isGmail(): Promise<boolean> {
    return this.offers("X-GM-EXT-1");
  }

  offers(capability: string): Promise<boolean> {
    return this.attempt(async ({ capabilities }) => capabilities.has(capability));
  }

  async folders(): Promise<ListResponse[]> {
    this.#folders ??= await this.attempt((client) => client.list());
    return this.#folders.filter(({ flags }) => !flags.has("\\Noselect"));
  }

  /** Folders have a name in each language, so they are found by their use, such as `\Drafts`. */
  async special(use: string): Promise<string | undefined> {
    return (await this.folders()).find(({ specialUse }) => specialUse === use)?.path;
  }

  /** By its path, its English use such as "drafts", or its last name. */
  async find(name: string): Promise<string | undefined> {
    const all = await this.folders();
    const is = (text = ""): boolean => text.normalize().toLowerCase() === name.normalize().toLowerCase();
    const found = all.find(({ path }) => is(path)) ?? all.find(({ specialUse }) => is(specialUse?.slice(1)));
    return (found ?? all.find((each) => is(each.name)))?.path;
  }

  /** Gives the folder's path, which some servers put under a prefix. */
  async create(name: string): Promise<string> {
    const { path } = await this.attempt((client) => client.mailboxCreate(name));
    this.#folders = undefined;
    return path;
  }

  /** UIDs, newest first. Mail that waits to be expunged is left out. */
  search(folder: string, query: SearchObject): Promise<number[]> {
    return this.within(folder, "read", async (client) => {
      // Until it is asked for news, a server searches the folder as this connection last saw it.
      await client.noop();
      const uids = await client.search({ ...query, deleted: false }, { uid: true });
      if (uids) return uids.toReversed();
      throw new Error(this.say("The server refused the search.", "서버가 검색을 거부했습니다."));
    });
  }

  /** In the order of `uids`, less those that have gone. A server may add others, whose flags have just changed. */
  async fetch(folder: string, uids: number[], query: FetchQueryObject): Promise<FetchMessageObject[]> {
    if (uids.length === 0) return [];
    const rows = await this.within(folder, "read", (client) => client.fetchAll(uids.join(), query, { uid: true }));
    const byUid = Map.groupBy(rows, ({ uid }) => uid);
    return uids.flatMap((uid) => (byUid.has(uid) ? [Object.assign({}, ...(byUid.get(uid) ?? []))] : []));
  }

  async [Symbol.asyncDispose](): Promise<void> {
    const client = this.#client;
    if (client?.usable)
      await unlessAborted(client.logout(), AbortSignal.any([this.#signal, AbortSignal.timeout(2000)])).catch(() => {});
    client?.close();
  }

  async #connected(options: ImapFlowOptions): Promise<ImapFlow> {
    this.#signal.throwIfAborted();
    if (this.#client?.usable) return this.#client;
    this.#client?.close();
    // The command that was running reports the error.
    const client = new ImapFlow(options).on("error", () => {});
    this.#client = client;
    await client.connect();
    return client;
  }
}

/** imapflow also says that the login failed when the connection drops during it, or the server is busy. */
function isLoginRefusal(error: unknown): boolean {
  const { authenticationFailed, responseStatus, serverResponseCode } = error as Record<string, unknown>;
  const isPassing = ["UNAVAILABLE", "LIMIT", "ALERT"].includes(String(serverResponseCode));
  return authenticationFailed === true && responseStatus === "NO" && !isPassing;
}
