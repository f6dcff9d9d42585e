import { isDeepStrictEqual } from "node:util";
import { messageOf, unlessAborted } from "@haru/agent-core";
import type { Definition, Surroundings } from "./definitions.ts";
import type { ServerFailure } from "./failure.ts";
import type { Link } from "./link.ts";
import type { Offer } from "./offer.ts";
import { type RemoteTarget, type Target, targetOf } from "./target.ts";
import type { LoginPrompt, ServerStatus } from "./types.ts";

const MAX_RECONNECTS = 5;
const FIRST_DELAY_MS = 1000;
/** A connection that has lasted this long is not part of a run of crashes. */
const STEADY_MS = 60_000;

/** One server for as long as its entry stays the same, across as many connections as that takes. */
export class Server {
  readonly definition: Definition;
  /** Undefined if its entry is wrong. */
  readonly target: Target | undefined;
  status: ServerStatus["status"] = "pending";
  problem: string | undefined;
  /** Kept while it is away, so that a call can bring it back. */
  offer: Offer | undefined;
  /** Settles once its first start has ended, one way or the other. */
  readonly started: Promise<void>;
  readonly #around: Surroundings;
  readonly #after: Promise<unknown>;
  readonly #life = new AbortController();
  readonly #closing = new Set<Promise<void>>();
  #link: Link | undefined;
  #opening: Promise<Link> | undefined;
  #timer: NodeJS.Timeout | undefined;
  #reconnects = 0;

  /** It starts once `after` settles, since a server that it replaces may hold a port or a lock. */
  constructor(definition: Definition, around: Surroundings, after: Promise<unknown>) {
    this.#after = after;
    this.definition = definition;
    this.#around = around;
    const resolved = targetOrProblem(definition, around);
    if (typeof resolved === "string") {
      this.status = definition.isDisabled ? "disabled" : "failed";
      this.problem = resolved;
      if (!definition.isDisabled) this.#report();
    } else {
      this.target = resolved;
      for (const warning of new Set(resolved.warnings)) around.warn(`MCP server ${this.name}: ${warning}.`);
    }
    this.started = this.target ? this.#connect().then(ignore, () => this.#report()) : Promise.resolve();
  }

  get name(): string {
    return this.definition.name;
  }

  /** Whether new settings leave it as it is. A plugin may lengthen `PATH`, which is no reason to restart. */
  isSameAs(definition: Definition): boolean {
    const essence = (target: Target | string | undefined): unknown =>
      typeof target === "object" ? { ...target, env: { ...target.env, PATH: "" } } : target;
    return (
      isDeepStrictEqual(definition.entry, this.definition.entry) &&
      isDeepStrictEqual(essence(targetOrProblem(definition, this.#around)), essence(this.target ?? this.problem))
    );
  }

  /** Sends a request again only if the server turned it away unread. Whatever else failed may have had effects. */
  async request<T>(work: (link: Link) => Promise<T>, signal: AbortSignal): Promise<T> {
    for (let isRetry = false; ; isRetry = true) {
      const link = await unlessAborted(this.#connect(), signal).catch((error: unknown) => {
        throw signal.aborted ? error : new Error(this.describe());
      });
      try {
        const result = await link.request(work, signal);
        // The user may have logged in from another terminal.
        if (this.status === "needs-auth" && link === this.#link) this.#set("connected", undefined);
        return result;
      } catch (error) {
        if (signal.aborted) throw new Error(`Interrupted. ${this.name} was told to stop, but may have acted already.`);
        const { kind, message } = error as ServerFailure;
        if (kind === "login") {
          this.#set("needs-auth", message);
          throw new Error(this.describe());
        }
        if (kind === "stale") this.#drop(link);
        if (kind === "stale" && !isRetry) continue;
        const doubt = kind === "unknown" ? "\nThe call may have had effects." : "";
        throw new Error(`The request to the MCP server ${this.name} failed: ${message}${doubt}`);
      }
    }
  }

  /** Why it cannot be used, and what the user can do. */
  describe(): string {
    const { name, status, problem } = this;
    if (status === "pending") return `The MCP server ${name} is still starting.`;
    if (status === "needs-auth") return `The MCP server ${name} needs a login: /mcp login ${name}`;
    return `The MCP server ${name} is not connected: ${problem}`;
  }

  async reconnect(): Promise<void> {
    await this.#opening?.catch(ignore);
    if (this.#link) this.#drop(this.#link);
    this.#reconnects = 0;
    await Promise.all(this.#closing);
    await this.#connect().catch(ignore);
  }

  async logIn(prompt: LoginPrompt, signal: AbortSignal): Promise<void> {
    const target = this.#remote();
    // Its refusal says what to ask for.
    await unlessAborted(this.started, signal);
    await (await import("./oauth/login.ts")).logIn(target, this.#around.setup.homes.haruHome, prompt, signal);
    await unlessAborted(this.reconnect(), signal);
  }

  async logOut(): Promise<void> {
    await forgetLogin(this.#remote(), this.#around);
    this.offer = undefined;
    await this.reconnect();
  }

  async close(): Promise<void> {
    this.#life.abort();
    clearTimeout(this.#timer);
    await this.#opening?.catch(ignore);
    if (this.#link) this.#drop(this.#link);
    await Promise.all(this.#closing);
  }

  #remote(): RemoteTarget {
    if (!this.target) throw new Error(this.describe());
    if ("url" in this.target) return this.target;
    throw new Error(`${this.name} runs on this machine, and has no login.`);
  }

  #connect(): Promise<Link> {
    if (this.#link) return Promise.resolve(this.#link);
    if (!this.target) return Promise.reject(new Error(this.describe()));
    this.#opening ??= this.#open(this.target).finally(() => {
      this.#opening = undefined;
    });
    return this.#opening;
  }

  /** An old local server may die of being asked its version, or never answer, so it is asked only if it must be. */
  async #open(target: Target, asksVersion = target.type === "http"): Promise<Link> {
    clearTimeout(this.#timer);
    this.status = "pending";
    const [{ Link }] = await Promise.all([import("./link.ts"), this.#after]);
    let openedAt = 0;
    const link: Link = new Link(target, {
      haruHome: this.#around.setup.homes.haruHome,
      asksVersion,
      roots: () => [this.#around.setup.cwd, ...this.#around.setup.configuration.directories],
      ask: this.#around.options.ask,
      changed: () => {
        this.offer = link.offer;
        this.#around.emit({ type: "changed" });
      },
      lost: ({ message }) => {
        this.#drop(link);
        if (Date.now() - openedAt > STEADY_MS) this.#reconnects = 0;
        this.#retryLater(message);
      },
    });
    try {
      await link.open(this.#life.signal);
    } catch (error) {
      this.#drop(link);
      const { kind } = error as ServerFailure;
      if (kind === "version" && !asksVersion) return this.#open(target, true);
      this.#set(kind === "login" ? "needs-auth" : "failed", messageOf(error));
      throw error;
    }
    openedAt = Date.now();
    this.#link = link;
    this.offer = link.offer;
    this.#set("connected", undefined);
    return link;
  }

  #retryLater(problem: string): void {
    const givesUp = this.#reconnects >= MAX_RECONNECTS || this.#life.signal.aborted;
    this.#set(givesUp ? "failed" : "pending", problem);
    if (givesUp) {
      this.#report();
      return;
    }
    const retry = (error: unknown): void =>
      this.status === "failed" ? this.#retryLater(messageOf(error)) : this.#report();
    const delay = FIRST_DELAY_MS * 2 ** this.#reconnects++;
    this.#timer = setTimeout(() => this.#connect().catch(retry), delay).unref();
  }

  #drop(link: Link): void {
    if (this.#link === link) this.#link = undefined;
    const closing: Promise<void> = link.close().finally(() => this.#closing.delete(closing));
    this.#closing.add(closing);
  }

  #set(status: Server["status"], problem: string | undefined): void {
    this.status = status;
    this.problem = problem;
    if (!this.#life.signal.aborted) this.#around.emit({ type: "changed" });
  }

  #report(): void {
    if (!this.#life.signal.aborted) this.#around.warn(this.describe());
  }
}

export async function forgetLogin(target: RemoteTarget, { setup }: Surroundings): Promise<void> {
  const { LoginStore } = await import("./oauth/store.ts");
  const store = new LoginStore(target, setup.homes.haruHome);
  if (Object.keys(await store.read()).length > 0) await store.update(() => undefined);
}

export function targetOrProblem(definition: Definition, around: Surroundings): Target | string {
  try {
    return definition.isDisabled ? "it is turned off in the settings" : targetOf(definition, around);
  } catch (error) {
    return messageOf(error);
  }
}

function ignore(): void {}
