import {
  type AgentIdentity,
  type AssistantMessage,
  type Content,
  type ContextPort,
  type Effort,
  Halt,
  type Limit,
  type ModelRequest,
  messageOf,
  type Streaming,
  type Tool,
  textOf,
} from "@haru/agent-core";
import { specOf } from "../gate/tool-input.ts";
import type { HookEvent, HookOutcome, Hooks } from "../hooks/types.ts";
import type { Entry, EntryBody, EntryOf } from "../timeline/entries.ts";
import type { Timeline } from "../timeline/timeline.ts";
import type { Compactor } from "./compaction/compactor.ts";
import { requestMessages } from "./compaction/view.ts";
import { reminder } from "./reminder.ts";
import { type ReplyFilter, storeReply, strictestStreaming } from "./reply-filter.ts";

type Prefix = EntryBody & { type: "prefix" };

export type Note = { text: string } & Pick<EntryOf<"context">, "keys" | "pinned" | "outsideText">;

/** What goes with a prompt: a mentioned file, a skill's text. */
export type Attachment = { topic: string; content: Content[] } & Pick<EntryOf<"context">, "keys" | "pinned">;

export interface Prompt {
  /** As the user gave it. */
  content: Content[];
  /** Called once the prompt is stored, so that whatever it changes can be undone with the prompt. */
  attach?(signal: AbortSignal): Promise<Attachment[]>;
}

/** Asked before each request for anything new that the model should know. */
export interface ContextSource {
  topic: string;
  poll(
    entries: readonly Entry[],
    isNewTurn: boolean,
    signal: AbortSignal,
  ): Promise<Note | string | undefined> | Note | string | undefined;
}

export interface ConversationOptions {
  timeline: Timeline;
  compactor: Compactor;
  hooks: Hooks;
  /** Set for a subagent, whose prompt and last reply are events of their own to hooks. */
  agent?: AgentIdentity;
  /** Recorded with each prompt. */
  channel?: string;
  /** `provider/id` of the model in use. */
  model(): string;
  system(): string;
  tools(): Tool[];
  /** Shown too if they are there when the prefix is frozen. Their coming and going never moves it. */
  optionalTools?(): Tool[];
  /** Whether the user has asked for another system prompt, or another form of a tool, than the frozen ones. */
  outdates?(frozen: Prefix): boolean;
  sources(): ContextSource[];
  filters?(): ReplyFilter[];
  effort?(): Effort | undefined;
  /** Told of each queued prompt as it is stored. */
  delivered?(prompt: Prompt): void;
  warn(text: string): void;
}

const MAX_STOP_BLOCKS = 8;
const LAST_REQUEST = "You can make no more calls. Answer from what you have, and say what is left undone.";

/** Grows the timeline at its end only, so that each request begins with the one before. */
export class Conversation implements ContextPort {
  /** Prompts that join the next request, oldest first. Until then they can be taken out again. */
  readonly queue: Prompt[] = [];
  readonly #options: ConversationOptions;
  #prompt: Prompt | undefined;
  #stopBlocks = 0;
  #isConcluded = false;
  #exchangeStart = 0;

  constructor(options: ConversationOptions) {
    this.#options = options;
  }

  /** The prompt joins the turn's first request, after the context that goes with it. */
  beginTurn(prompt: Prompt): void {
    this.#prompt = prompt;
    this.#stopBlocks = 0;
    this.#isConcluded = false;
    this.#exchangeStart = this.#options.timeline.entries.length;
  }

  /** The turn so far, without any earlier prompt of it that had been answered when a queued one came. */
  get exchange(): Entry[] {
    return this.#options.timeline.entries.slice(this.#exchangeStart);
  }

  get isConcluded(): boolean {
    return this.#isConcluded;
  }

  /** The prompt has been answered without the model, so no request follows unless another prompt is queued. */
  conclude(): void {
    this.#isConcluded = true;
  }

  async nextRequest(signal: AbortSignal, limit?: Limit): Promise<ModelRequest | undefined> {
    const { timeline, compactor, effort } = this.#options;
    const prompt = this.#prompt;
    this.#prompt = undefined;
    const promptNotes = prompt ? notesOf(await this.#vet(prompt, signal)) : [];

    this.#freeze();
    await this.#poll(prompt !== undefined, signal);
    if (prompt) await this.#store(prompt, promptNotes, signal);
    // A message keeps for a turn that can act on it, unless it is all that this request is for.
    if (!limit || this.#isAnswered()) await this.#deliverQueue(signal);
    // The message that kept the turn going was taken back, and providers refuse a request that ends in a reply.
    if (this.#isAnswered()) return undefined;
    if (limit) this.tell("limit", { text: LAST_REQUEST });
    // What came with a prompt may have chosen another model.
    const { system, tools } = this.#freeze();
    await compactor.ensureFits(signal);

    const request = { system, tools, messages: requestMessages(timeline.entries), effort: effort?.() };
    return { ...request, cacheKey: timeline.sessionId, ...(limit && { forbidCalls: true }) };
  }

  streaming(): Streaming {
    return strictestStreaming(this.#options.filters?.() ?? []);
  }

  record(reply: AssistantMessage, durationMs: number): AssistantMessage {
    return storeReply(this.#options.timeline, reply, durationMs, this.#options.filters?.() ?? []);
  }

  shrink(signal: AbortSignal): Promise<boolean> {
    return this.#options.compactor.shrinkAfterOverflow(signal);
  }

  async hasMore(reply: AssistantMessage, signal: AbortSignal): Promise<boolean> {
    if (this.queue.length > 0) return true;
    const { hooks, agent, warn } = this.#options;
    const said = { lastMessage: textOf(reply), isRepeat: this.#stopBlocks > 0 };
    const stop: HookEvent = agent
      ? { name: "SubagentStop", agentId: agent.id, agentType: agent.type, ...said }
      : { name: "Stop", ...said };
    const { halt, block, context } = await hooks.run(stop, signal);
    const reasons = [...(block === undefined ? [] : [block]), ...context];
    if (halt) warn(halt);
    if (halt !== undefined || signal.aborted) return false;
    // A message may have come while the hooks ran.
    if (reasons.length === 0) return this.queue.length > 0;
    if (++this.#stopBlocks > MAX_STOP_BLOCKS) {
      warn(`A Stop hook sent the model back ${MAX_STOP_BLOCKS} times in a row, so haru ended the turn.`);
      return false;
    }
    this.tell("hook", { text: `A Stop hook says:\n${reasons.join("\n")}` });
    return true;
  }

  /** Call it only when no call is waiting for its result. */
  tell(topic: string, { text, ...marks }: Note): void {
    this.attach({ topic, content: [reminder(text)], ...marks });
  }

  /** Call it only when no call is waiting for its result. */
  attach({ content, ...marks }: Attachment): void {
    this.#options.timeline.append({ type: "context", message: { role: "user", source: "context", content }, ...marks });
  }

  /** The prefix that the next request would begin with. */
  upcomingPrefix(): Prefix {
    const { timeline, tools, optionalTools, system } = this.#options;
    const model = this.#options.model();
    const fixed = tools();
    const frozen = timeline.entries.findLast((entry) => entry.type === "prefix");
    const frozenNames = frozen?.tools.map(({ name }) => name).filter((name) => !frozen.optional?.includes(name));
    const isKept = frozenNames?.length === fixed.length && fixed.every(({ name }) => frozenNames.includes(name));
    // The stored prefix holds, even under a newer haru, until the user changes the model, the tools or the prompt.
    if (frozen?.model === model && isKept && !this.#options.outdates?.(frozen)) return frozen;
    const optional = optionalTools?.() ?? [];
    const prefix: Prefix = { type: "prefix", model, system: system(), tools: [...fixed, ...optional].map(specOf) };
    return optional.length > 0 ? { ...prefix, optional: optional.map(({ name }) => name) } : prefix;
  }

  #freeze(): Prefix {
    const prefix = this.upcomingPrefix();
    if (!("id" in prefix)) this.#options.timeline.append(prefix);
    return prefix;
  }

  async #store({ content, attach }: Prompt, notes: string[], signal: AbortSignal): Promise<void> {
    this.#isConcluded = false;
    this.#options.timeline.append(promptEntry(content, this.#options.channel));
    for (const text of notes) this.tell("hook", { text });
    try {
      for (const attachment of (await attach?.(signal)) ?? []) this.attach(attachment);
    } catch (error) {
      this.tell("attachment", { text: "That prompt could not be prepared, and was dropped. Do not act on it." });
      throw new Halt(messageOf(error));
    }
  }

  async #deliverQueue(signal: AbortSignal): Promise<void> {
    const { delivered, warn } = this.#options;
    for (let prompt = this.queue[0]; prompt; prompt = this.queue[0]) {
      const outcome = await this.#vet(prompt, signal);
      // It may have been taken back while its hooks ran.
      if (this.queue[0] !== prompt) continue;
      this.queue.shift();
      delivered?.(prompt);
      // Refusing one message does not stop the work in hand.
      const hasOtherWork = this.queue.length > 0 || !this.#isAnswered();
      if (outcome.block !== undefined && outcome.halt === undefined && hasOtherWork) warn(refusal(outcome.block));
      else {
        this.#stopBlocks = 0;
        const wasAnswered = this.#isAnswered();
        if (wasAnswered) this.#exchangeStart = this.#options.timeline.entries.length;
        await this.#store(prompt, notesOf(outcome), signal);
        // Answering this message does not finish the work that it broke into.
        this.#isConcluded &&= wasAnswered;
      }
    }
  }

  /** Whether the model has finished with all that it was told. */
  #isAnswered(): boolean {
    if (this.#isConcluded) return true;
    const last = this.#options.timeline.entries.findLast(
      (entry) =>
        entry.type === "prompt" || entry.type === "reply" || (entry.type === "context" && entry.topic === "hook"),
    );
    return last?.type === "reply" && last.message.stop === "end";
  }

  async #vet({ content }: Prompt, signal: AbortSignal): Promise<HookOutcome> {
    const { hooks, agent } = this.#options;
    const event: HookEvent = agent
      ? { name: "SubagentStart", agentId: agent.id, agentType: agent.type }
      : { name: "UserPromptSubmit", prompt: textOf({ content }) };
    const outcome = await hooks.run(event, signal);
    signal.throwIfAborted();
    return outcome;
  }

  async #poll(isNewTurn: boolean, signal: AbortSignal): Promise<void> {
    const { timeline, sources } = this.#options;
    for (const source of sources()) {
      const note = await source.poll(timeline.entries, isNewTurn, signal);
      if (note !== undefined) this.tell(source.topic, typeof note === "string" ? { text: note } : note);
    }
  }
}

/** The channel comes first, so that a listing finds it without reading the whole message. */
export function promptEntry(content: Content[], channel: string | undefined): EntryBody {
  return { ...(channel && { channel }), type: "prompt", message: { role: "user", source: "user", content } };
}

/** A prompt that its hooks have not passed is never stored, so no later request can carry it. */
function notesOf({ halt, block, context }: HookOutcome): string[] {
  const reason = halt ?? block;
  if (reason !== undefined) throw new Halt(refusal(reason));
  return context;
}

function refusal(reason: string): string {
  return `A hook refused the prompt: ${reason}`;
}
