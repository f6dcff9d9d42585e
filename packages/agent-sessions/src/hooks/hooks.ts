import { oneAtATime } from "@haru/agent-core";
import { isMatched } from "./events.ts";
import { type Handler, handlerOf } from "./handler.ts";
import type { HookRunner } from "./runner.ts";
import type { ConfiguredHook, HookEvent, HookOutcome, Hooks, HooksOptions, SubagentScope } from "./types.ts";

export function createHooks(options: HooksOptions): Hooks {
  return new AgentHooks(options);
}

class AgentHooks implements Hooks {
  readonly #options: HooksOptions;
  readonly #parent: AgentHooks | undefined;
  readonly #closing: AbortController;
  /** Of the whole tree. What a subagent's hooks left running ends with the session. */
  readonly #runners: HookRunner[];
  readonly #inTurn = oneAtATime();
  #own: ConfiguredHook[];
  #runner: Promise<HookRunner> | undefined;

  constructor(options: HooksOptions, parent?: AgentHooks) {
    this.#options = options;
    this.#parent = parent;
    this.#own = options.hooks;
    this.#closing = parent ? parent.#closing : new AbortController();
    this.#runners = parent ? parent.#runners : [];
  }

  list(): ConfiguredHook[] {
    return this.#parent ? [...this.#parent.list(), ...this.#own] : this.#own;
  }

  add(hooks: ConfiguredHook[]): () => void {
    this.#own = [...this.#own, ...hooks];
    return () => {
      this.#own = this.#own.filter((hook) => !hooks.includes(hook));
    };
  }

  async transcript(): Promise<string> {
    return (await this.#openRunner()).transcript();
  }

  within(scope: SubagentScope): Hooks {
    return new AgentHooks({ ...this.#options, ...scope, hooks: [] }, this);
  }

  async run(event: HookEvent, signal: AbortSignal): Promise<HookOutcome> {
    const due = await hooksFor(event, this.list(), this.#options);
    if (due.length === 0 && !this.#runner) return { context: [] };
    if (!due.some(({ handler }) => handler.once === true)) return this.#run(event, due, signal);

    // Calls that come together take turns, or each would find the hook unused.
    return this.#root().#inTurn(() => {
      const left = this.list();
      const unused = due.filter((hook) => left.includes(hook));
      return this.#run(event, unused, signal);
    });
  }

  readonly close = async (): Promise<void> => {
    if (this.#parent) return;
    this.#closing.abort();
    await this.#runner;
    await Promise.all(this.#runners.map((runner) => runner.close()));
  };

  async #run(event: HookEvent, due: ConfiguredHook[], signal: AbortSignal): Promise<HookOutcome> {
    const alike = new Map<Handler, ConfiguredHook[]>();
    for (const hooks of Map.groupBy(due, identityOf).values()) {
      const last = hooks.at(-1);
      if (last) alike.set(handlerOf(last), hooks);
    }
    return (await this.#openRunner()).run(event, [...alike.keys()], signal, (passed) => {
      for (const hook of alike.get(passed) ?? []) if (hook.handler.once === true) this.#retire(hook);
    });
  }

  #openRunner(): Promise<HookRunner> {
    this.#runner ??= import("./runner.ts").then(async ({ HookRunner }) => {
      const main = this.#parent && (await this.#root().#openRunner());
      const runner = new HookRunner(this.#options, this.#closing.signal, main);
      this.#runners.push(runner);
      return runner;
    });
    return this.#runner;
  }

  #retire(used: ConfiguredHook): void {
    this.#own = this.#own.filter((hook) => hook !== used);
    if (this.#parent) this.#parent.#retire(used);
  }

  #root(): AgentHooks {
    return this.#parent ? this.#parent.#root() : this;
  }
}

async function hooksFor(event: HookEvent, hooks: ConfiguredHook[], options: HooksOptions): Promise<ConfiguredHook[]> {
  const due: ConfiguredHook[] = [];
  for (const hook of hooks) {
    if (hook.event !== event.name || !isMatched(event, hook.matcher)) continue;
    const rule = hook.handler.if;
    // When in doubt, a guard runs.
    const applies =
      typeof rule !== "string" ||
      ("call" in event && (await options.matches(rule, event.call.name, event.call.input).catch(() => true)));
    if (applies) due.push(hook);
  }
  return due;
}

/** Handlers that do the same thing run once, wherever they were written. */
function identityOf({ handler, variables, callback }: ConfiguredHook): unknown {
  const fields = Object.entries(handler).filter(([key]) => !["if", "timeout", "statusMessage", "once"].includes(key));
  return callback ?? JSON.stringify([fields.sort(([one], [other]) => one.localeCompare(other)), variables ?? {}]);
}
