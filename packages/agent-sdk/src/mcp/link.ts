import { basename } from "node:path";
import { pathToFileURL } from "node:url";
import { type Asker, headOf, messageOf, unlessAborted } from "@haru/agent-core";
import {
  Client,
  INTERNAL_ERROR,
  InsufficientScopeError,
  type ListChangedOptions,
  ProtocolError,
  SdkError,
  SdkErrorCode,
  SdkHttpError,
  SseError,
  UnauthorizedError,
  UnsupportedProtocolVersionError,
} from "@modelcontextprotocol/client";
import manifest from "../../package.json" with { type: "json" };
import { elicit } from "./elicit.ts";
import { ServerFailure } from "./failure.ts";
import { type ListKind, listAll, type Offer } from "./offer.ts";
import type { Target } from "./target.ts";
import type { Channel } from "./transports/channel.ts";
import { hostedChannel } from "./transports/hosted.ts";
import { remoteChannel } from "./transports/remote.ts";
import { stdioChannel } from "./transports/stdio.ts";
import { waitAtMost } from "./waiting.ts";

/** How long anything waits for a list other than the first of tools. One that is slower joins when it comes. */
const LIST_PATIENCE_MS = 2000;
const MAX_PROBLEM_CHARS = 500;

export interface LinkOptions {
  haruHome: string;
  /** Asks which protocol the server speaks, in place of beginning with the old handshake. */
  asksVersion: boolean;
  roots(): string[];
  ask: Asker | undefined;
  /** What it offers has changed. */
  changed(): void;
  /** It closed by itself, after a good start. */
  lost(failure: ServerFailure): void;
}

/** One connection to a server, from its handshake to its end. */
export class Link {
  readonly client: Client;
  offer: Offer = { tools: [], prompts: [], resources: [], resourceTemplates: [] };
  readonly #target: Target;
  readonly #options: LinkOptions;
  /** Lists of one kind are read in turn, so that an old one cannot replace a newer. */
  readonly #reading = new Map<ListKind, Promise<void>>();
  readonly #queued = new Set<ListKind>();
  /** One for each open request. A server's question is put only while it is at work for the user. */
  readonly #requests = new Set<AbortSignal>();
  #channel: Channel | undefined;
  #isOpen = false;

  constructor(target: Target, options: LinkOptions) {
    this.#target = target;
    this.#options = options;
    const { ask, roots } = options;
    const rereading = (...kinds: ListKind[]): ListChangedOptions<unknown> => ({
      autoRefresh: false,
      debounceMs: 0,
      onChanged: () => void this.reread(...kinds),
    });
    this.client = new Client(
      { name: "haru", version: manifest.version },
      {
        capabilities: { roots: {}, ...(ask && { elicitation: { form: { applyDefaults: true } } }) },
        versionNegotiation: { mode: options.asksVersion ? "auto" : "legacy" },
        listChanged: {
          tools: rereading("tools"),
          prompts: rereading("prompts"),
          resources: rereading("resources", "resourceTemplates"),
        },
        logger: {},
      },
    );
    this.client.setRequestHandler("roots/list", () => ({
      roots: roots().map((path) => ({ uri: pathToFileURL(path).href, name: basename(path) })),
    }));
    if (ask) {
      this.client.setRequestHandler("elicitation/create", ({ params }, { mcpReq }) => {
        if (this.#requests.size === 0 || params.mode === "url") return { action: "decline" };
        return elicit(target.name, params, ask, AbortSignal.any([mcpReq.signal, ...this.#requests]));
      });
    }
    this.client.onclose = () => {
      if (this.#isOpen) options.lost(this.#failure(new Error("the connection closed")));
      this.#isOpen = false;
    };
  }

  /** Throws a `ServerFailure`. Call `close` afterwards in any case. */
  async open(outer: AbortSignal): Promise<void> {
    const { startMs } = this.#target;
    const limit = AbortSignal.timeout(startMs);
    const signal = AbortSignal.any([outer, limit]);
    try {
      this.#channel = await this.#channelTo(this.#target, signal);
      signal.throwIfAborted();
      await unlessAborted(this.client.connect(this.#channel.transport, { timeout: startMs }), signal);
      const hasResources = this.client.getServerCapabilities()?.resources !== undefined;
      this.offer = { ...this.offer, hasResources, instructions: this.client.getInstructions() };
      await unlessAborted(Promise.all([this.#read("tools"), this.reread("prompts", "resources")]), signal);
      await unlessAborted(this.#caughtUp(), signal);
      if (!this.client.transport) throw new Error("the connection closed");
      this.#isOpen = true;
    } catch (error) {
      const late = new Error(`it did not start within ${startMs / 1000} s (MCP_TIMEOUT sets the limit)`);
      throw this.#failure(limit.aborted ? late : error);
    }
  }

  /** Throws a `ServerFailure`. What the request did to the server's lists is known by the time it returns. */
  async request<T>(work: (link: Link) => Promise<T>, signal: AbortSignal): Promise<T> {
    const done = new AbortController();
    const open = AbortSignal.any([signal, done.signal]);
    this.#requests.add(open);
    try {
      const result = await unlessAborted(work(this), signal);
      await unlessAborted(this.#caughtUp(), signal).catch(() => {});
      return result;
    } catch (error) {
      throw this.#failure(error);
    } finally {
      this.#requests.delete(open);
      done.abort();
    }
  }

  /** A list that cannot be read stays as it was. */
  reread(...kinds: ListKind[]): Promise<void> {
    return waitAtMost(Promise.allSettled(kinds.map((kind) => this.#read(kind))), LIST_PATIENCE_MS);
  }

  async close(): Promise<void> {
    const wasOpen = this.#isOpen;
    this.#isOpen = false;
    if (wasOpen) await this.#channel?.leave?.();
    await Promise.allSettled([this.client.close(), this.#channel?.transport.close()]);
  }

  #caughtUp(): Promise<void> {
    return waitAtMost(this.#reading.get("tools") ?? Promise.resolve(), LIST_PATIENCE_MS);
  }

  #read(kind: ListKind): Promise<void> {
    const before = this.#reading.get(kind) ?? Promise.resolve();
    if (this.#queued.has(kind)) return before;
    this.#queued.add(kind);
    const read = async (): Promise<void> => {
      this.#queued.delete(kind);
      const items = await listAll(this.client, kind, { timeout: this.#target.startMs });
      this.offer = { ...this.offer, [kind]: items };
      if (this.#isOpen) this.#options.changed();
    };
    const reading = before.then(read, read);
    this.#reading.set(kind, reading);
    return reading;
  }

  async #channelTo(target: Target, signal: AbortSignal): Promise<Channel> {
    if (target.type === "stdio") return stdioChannel(target);
    if (target.type === "hosted") return hostedChannel(target.handle);
    return remoteChannel(target, this.#options.haruHome, signal);
  }

  #failure(error: unknown): ServerFailure {
    const causes = causesOf(error);
    const usesLogin = this.#channel?.usesLogin;
    const refusal = causes.find((cause) => cause instanceof SdkHttpError);
    const status = refusal?.status ?? causes.find((cause) => cause instanceof SseError)?.code;
    if (status === 401 || causes.some((cause) => cause instanceof UnauthorizedError)) {
      if (!usesLogin) return new ServerFailure("it refused the credentials in its entry (401)", "stale");
      return new ServerFailure("it needs a login", "login");
    }
    if (usesLogin && causes.some((cause) => cause instanceof InsufficientScopeError)) {
      return new ServerFailure("it needs a login that grants more", "login");
    }
    const isForgotten = status === 404 || (status === 400 && /session/i.test(messageOf(refusal)));
    if (isForgotten && this.#channel?.transport.sessionId) return new ServerFailure("it lost the session", "stale");

    if (error instanceof UnsupportedProtocolVersionError) return new ServerFailure(error.message, "version");

    const ending = this.#channel?.ending?.();
    const isLate = error instanceof SdkError && error.code === SdkErrorCode.RequestTimeout;
    const said = headOf(messageOf(refusal ?? causes.at(-1)), MAX_PROBLEM_CHARS);
    const why = ending ?? (isLate ? "it did not answer in time" : status ? `HTTP ${status}: ${said}` : said);
    const stderr = ending || !this.#isOpen ? this.#channel?.stderr?.() : "";
    const isRefused = error instanceof ProtocolError ? error.code !== INTERNAL_ERROR : Number(status) < 500;
    return new ServerFailure(stderr ? `${why}\n${stderr}` : why, isRefused ? "refused" : "unknown");
  }
}

/** The error, and what caused it, outermost first. */
function causesOf(error: unknown): unknown[] {
  return error instanceof Error && error.cause instanceof Error ? [error, ...causesOf(error.cause)] : [error];
}
