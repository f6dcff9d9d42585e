import { randomUUID } from "node:crypto";
import {
  type AgentEvent,
  type AssistantMessage,
  type Content,
  entriesOf,
  type InteractiveSession,
  type ModelError,
  modelName,
  type Timeline,
  textBlock,
  textOf,
  toolResponse,
} from "@haru/agent-sdk";
import type { Flags } from "../../flags/flags.ts";
import { wireReceipt } from "../json-result.ts";
import { PartialMessage } from "./partial.ts";
import { initLine, newMessageId, wireBlock, wireError, wireMessage } from "./shapes.ts";

/** Tells a session's events as Claude Code's messages. */
export class Narrator {
  readonly #session: InteractiveSession;
  readonly #flags: Flags;
  readonly #write: (message: object) => void;
  /** The calls that the reader has been shown, and that have no result yet. */
  readonly #calls = new Set<string>();
  #opening: object[] | undefined;
  #partial: PartialMessage | undefined;
  #read: { timeline: Timeline; count: number };

  constructor(session: InteractiveSession, flags: Flags, write: (message: object) => void) {
    this.#session = session;
    this.#flags = flags;
    this.#write = write;
    const { timeline } = session.host.agent;
    this.#read = { timeline, count: timeline.all.length };
    session.subscribe((event) => this.#hear(event));
  }

  /** The turn's first lines wait for its first event, by when skills and servers have loaded. */
  beginTurn(prompt: string | Content[], uuid: string = randomUUID()): void {
    const content = typeof prompt === "string" ? prompt : prompt.map(wireBlock);
    const replay = { type: "user", message: { role: "user", content }, parent_tool_use_id: null, isReplay: true };
    this.#opening = this.#flags.replayUserMessages ? [{ ...replay, uuid }] : [];
  }

  #hear(event: AgentEvent): void {
    if (event.type === "notice" || event.type === "changed") return;
    if (this.#opening) for (const line of [initLine(this.#session), ...this.#opening]) this.#say(line);
    this.#opening = undefined;
    this.#tellCompactions();

    if (event.type === "text_delta") this.#streamed()?.add("text", event.text);
    else if (event.type === "reasoning_delta") this.#streamed()?.add("reasoning", event.text);
    else if (event.type === "reply") {
      this.#streamed()?.finish(event.message);
      this.#tellReply(event.message, null, this.#partial?.id);
      this.#partial = undefined;
    } else {
      if (event.type === "retry" || event.type === "state") {
        this.#partial?.abandon();
        this.#partial = undefined;
      }
      if (event.type === "turn_end" && event.end.reason === "model_error") this.#tellError(event.end.error);
      // A subagent's receipts come here too, as the session's own.
      if (event.type === "receipt") this.#say({ type: "system", subtype: "receipt", ...wireReceipt(event.receipt) });
      if (event.type === "answer") this.#tellAnswer(event.text);
      this.#tell(event, null);
    }
  }

  /** `parent` is the call that started the subagent whose event this is. */
  #tell(event: AgentEvent, parent: string | null): void {
    if (event.type === "subagent") this.#tell(event.event, event.callId);
    else if (event.type === "reply") this.#tellReply(event.message, parent);
    else if (event.type === "tool_end") this.#tellResult(event, parent);
    else if (event.type === "retry") {
      const { attempt, maxAttempts, delayMs, error } = event;
      const retry = { attempt, max_retries: maxAttempts - 1, retry_delay_ms: Math.round(delayMs) };
      this.#say({
        type: "system",
        subtype: "api_retry",
        ...retry,
        error_status: error.status ?? null,
        error: wireError(error),
      });
    }
  }

  #tellReply({ content, model, usage }: AssistantMessage, parent: string | null, id: string = newMessageId()): void {
    for (const block of content) {
      if (block.type === "tool_call") this.#calls.add(`${parent} ${block.id}`);
      else if (parent !== null && !this.#flags.forwardSubagentText) continue;
      this.#say({ type: "assistant", message: wireMessage(id, model, [block], usage), parent_tool_use_id: parent });
    }
  }

  #tellResult({ call, result }: AgentEvent & { type: "tool_end" }, parent: string | null): void {
    // A mention or a skill's inline command is not the model's call.
    if (!this.#calls.delete(`${parent} ${call.id}`)) return;
    const { content, isError } = result.message;
    const text = textOf(result.message);
    const shown = content.every(({ type }) => type === "text") ? text : content.map(wireBlock);
    const { cwd, workspace } = this.#session.host.agent;
    this.#say({
      type: "user",
      message: {
        role: "user",
        content: [{ type: "tool_result", tool_use_id: call.id, content: shown, is_error: isError }],
      },
      parent_tool_use_id: parent,
      tool_use_result: isError ? `Error: ${text}` : toolResponse(call, result, { cwd, env: workspace.env }),
    });
  }

  #tellAnswer(text: string): void {
    const message = wireMessage(newMessageId(), "<synthetic>", [textBlock(text)]);
    this.#say({ type: "assistant", message, parent_tool_use_id: null });
  }

  #tellError(error: ModelError): void {
    const message = wireMessage(newMessageId(), "<synthetic>", [textBlock(error.message)]);
    this.#say({ type: "assistant", message, parent_tool_use_id: null, error: wireError(error) });
  }

  #tellCompactions(): void {
    const { timeline } = this.#session.host.agent;
    const added = timeline === this.#read.timeline ? timeline.all.slice(this.#read.count) : [];
    this.#read = { timeline, count: timeline.all.length };
    for (const { trigger, tokensBefore, tokensAfter } of entriesOf(added, "compaction")) {
      const tokens = { pre_tokens: tokensBefore, post_tokens: tokensAfter };
      const metadata = { trigger: trigger === "manual" ? trigger : "auto", ...tokens };
      this.#say({ type: "system", subtype: "compact_boundary", compact_metadata: metadata });
    }
  }

  #streamed(): PartialMessage | undefined {
    if (!this.#flags.includePartialMessages) return undefined;
    const send = (event: object): void => this.#say({ type: "stream_event", event, parent_tool_use_id: null });
    this.#partial ??= new PartialMessage(modelName(this.#session.model), send);
    return this.#partial;
  }

  #say(line: object): void {
    this.#write({ ...line, session_id: this.#session.id, ...("uuid" in line ? {} : { uuid: randomUUID() }) });
  }
}
