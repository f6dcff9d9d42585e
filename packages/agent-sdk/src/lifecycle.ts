import type { Approver } from "@haru/agent-core";
import { unlessAborted } from "@haru/agent-core";
import type { ContextSource, HookEvent, Hooks } from "@haru/agent-sessions";

export type StartSource = (HookEvent & { name: "SessionStart" })["source"];
export type EndReason = (HookEvent & { name: "SessionEnd" })["reason"];

const APPROVAL_NOTICE_MS = 6_000;
const IDLE_NOTICE_MS = 60_000;

/** Runs the hooks that belong to a session as a whole, and passes what they say to the model. */
export class Lifecycle implements ContextSource {
  readonly topic = "session";
  readonly #hooks: Hooks;
  readonly #ending = new AbortController();
  readonly #context: string[] = [];
  #started: Promise<void> = Promise.resolve();
  #idleTimer: NodeJS.Timeout | undefined;

  constructor(hooks: Hooks) {
    this.#hooks = hooks;
  }

  /** Does not hold up the prompt: the first turn waits instead. */
  start(source: StartSource): void {
    this.#started = this.started(source, this.#ending.signal);
  }

  async started(source: StartSource, signal: AbortSignal): Promise<void> {
    this.#context.push(...(await this.#hooks.run({ name: "SessionStart", source }, signal)).context);
  }

  /** Waits for the start hooks, unless the turn is interrupted first. */
  async beforeTurn(signal: AbortSignal): Promise<void> {
    clearTimeout(this.#idleTimer);
    // The turn itself reports an interrupt.
    await unlessAborted(this.#started, signal).catch(() => {});
  }

  awaitUser(): void {
    this.#idleTimer = this.#notifyAfter(IDLE_NOTICE_MS, "idle_prompt", "haru is waiting for your input");
  }

  notifying(approve: Approver): Approver {
    return (request, signal) => {
      const message = `haru needs your permission to use ${request.call.name}`;
      const timer = this.#notifyAfter(APPROVAL_NOTICE_MS, "permission_prompt", message);
      return approve(request, signal).finally(() => clearTimeout(timer));
    };
  }

  poll(): string | undefined {
    return this.#context.splice(0).join("\n\n") || undefined;
  }

  async end(reason: EndReason): Promise<void> {
    clearTimeout(this.#idleTimer);
    this.#ending.abort();
    await this.#started;
    await this.#hooks.run({ name: "SessionEnd", reason }, new AbortController().signal);
  }

  #notifyAfter(delayMs: number, kind: "permission_prompt" | "idle_prompt", message: string): NodeJS.Timeout {
    const notify = (): void => void this.#hooks.run({ name: "Notification", kind, message }, this.#ending.signal);
    return setTimeout(notify, delayMs).unref();
  }
}
