import { isDeepStrictEqual } from "node:util";
import { type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import * as z from "zod";
import { checked, jsonObject, optional } from "../schemas.ts";
import type { History } from "./history.ts";
import type { Mask } from "./mask.ts";
import type { SkillMemory } from "./memory.ts";
import type { TimeLimit } from "./time-limit.ts";
import type { Program, Services, SkillContext } from "./types.ts";

/** The names of roles, which both mean the session's model. */
const ROLES = ["chat", "builder"];
const SEARCH_LIMIT = 20;

const text = z.string("must be text");
const limit = optional(z.int("must be a whole number").min(0));
const rowSchema = z.looseObject({ time: optional(text), meta: optional(jsonObject) }, "must be an object");
const filterSchema = z.strictObject({ since: optional(text), until: optional(text), limit });

export interface Surroundings {
  program: Program;
  services: Services;
  memory: SkillMemory;
  mask: Mask;
  clock: TimeLimit;
  signal: AbortSignal;
  progress(text: string): void;
}

/** The `ctx` of one attempt. Its callers may be in any language, so it trusts no argument's type. */
export class Context {
  /** Whether it notified or ran another skill, which a second attempt would do again. */
  hasActed = false;
  readonly #around: Surroundings;
  readonly #calls = new Set<Promise<unknown>>();
  #history: Promise<History> | undefined;

  constructor(around: Surroundings) {
    this.#around = around;
  }

  readonly ctx: SkillContext = {
    log: {
      info: (message) => this.#around.progress(String(message)),
      warn: (message) => this.#around.progress(`warning: ${message}`),
      error: (message) => this.#around.progress(`error: ${message}`),
    },
    now: () => new Date().toISOString(),
    memory: {
      get: (key) =>
        this.#call(async () => {
          const values = await this.#around.memory.read();
          return Object.hasOwn(values, checked(text, key, "key")) ? values[key] : undefined;
        }),
      set: (key, value) =>
        this.#call(async () => {
          this.#around.memory.set(checked(text, key, "key"), asJson(value));
          return true;
        }),
    },
    ai: { run: (stepId, payload) => this.#call(() => this.#ask(stepId, asJson(payload))) },
    notify: (message) =>
      this.#call(() => {
        const { mask, services } = this.#around;
        const all = checked(jsonObject, asJson(message), "message");
        const shown = Object.entries(all).filter(([key]) => ["title", "subtitle", "body"].includes(key));
        this.hasActed = true;
        return services.notify({ ...all, ...Object.fromEntries(shown.map(([key, value]) => [key, mask(value)])) });
      }),
    history: {
      append: (row) =>
        this.#call(async () => {
          const { time, meta, content, ...more } = checked(rowSchema, asJson(row), "row");
          const { mask } = this.#around;
          return (await this.#openHistory()).append({
            time: time ?? this.ctx.now(),
            meta: mask({ ...(more as JsonObject), ...meta }),
            content: mask(typeof content === "string" ? content : content == null ? "" : JSON.stringify(content)),
          });
        }),
      list: (filter) =>
        this.#call(async () => (await this.#openHistory()).list(checked(filterSchema, asJson(filter ?? {}), "filter"))),
      search: (query, options) =>
        this.#call(async () => {
          const most = checked(z.strictObject({ limit }), options ?? {}, "options").limit ?? SEARCH_LIMIT;
          return (await this.#openHistory()).search(checked(text, query, "query"), most);
        }),
    },
    skills: {
      run: (id, given) =>
        this.#call(() => {
          const { services, memory, mask, clock, signal } = this.#around;
          const args = checked(jsonObject, asJson(given ?? {}), "args");
          if (!isDeepStrictEqual(args, mask(args))) {
            throw new Error(`The arguments for ${id} hold a secret, and would be recorded. Let ${id} declare it too.`);
          }
          checked(text, id, "id");
          this.hasActed = true;
          return clock.pausedFor(() => memory.calling(() => services.runSkill(id, args, signal)));
        }),
    },
  };

  /** Waits for the calls that the skill did not wait for. */
  async settled(): Promise<void> {
    while (this.#calls.size > 0) await Promise.allSettled(this.#calls);
  }

  async close(): Promise<void> {
    await (await this.#history)?.close();
  }

  async #call<T>(work: () => Promise<T>): Promise<T> {
    this.#around.signal.throwIfAborted();
    const call = work();
    this.#calls.add(call);
    return call.finally(() => this.#calls.delete(call));
  }

  async #ask(id: string, payload: Json): Promise<JsonObject> {
    const { program, services, mask, signal } = this.#around;
    const step = program.manifest.aiSteps.find((each) => each.id === id);
    if (!step) throw new Error(`The AI step ${JSON.stringify(id)} is not among ai_steps in skill.yaml.`);
    const model = ROLES.includes(step.model ?? "") ? undefined : step.model;
    const sent = mask(payload);
    try {
      const request = { system: step.purpose, text: typeof sent === "string" ? sent : JSON.stringify(sent), model };
      const { text, provider, modelId } = await services.ai(request, signal);
      return { status: "ok", step_id: id, model_id: modelId, provider, text };
    } catch (error) {
      if (!step.optional || signal.aborted) throw error;
      return { status: "skipped", step_id: id, reason: messageOf(error), payload };
    }
  }

  #openHistory(): Promise<History> {
    this.#history ??= import("./history.ts").then(({ History }) => new History(this.#around.program.dataFolder));
    return this.#history;
  }
}

/** A copy as a child process would have sent it, so that a built-in skill is treated alike. */
export function asJson(value: unknown): Json {
  return JSON.parse(JSON.stringify(value) ?? "null");
}
