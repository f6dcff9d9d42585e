import { randomUUID } from "node:crypto";
import {
  type Content,
  callsOf,
  errorResult,
  estimateTokens,
  type Json,
  type JsonObject,
  objectOf,
  type ToolCall,
  type ToolResult,
  type TurnEnd,
  textBlock,
  textOf,
} from "@haru/agent-core";
import type { Entry, EntryBody } from "../entries.ts";
import { UNKNOWN_OUTCOME } from "../recovery.ts";
import { contentOf, replyOf, resultOf } from "./content.ts";
import { blocksOf, countOf, messageBlocksOf, stringOf } from "./records.ts";

/** Any other tool may have changed files. */
const READERS = /^(Read|Glob|Grep|LS|WebFetch|WebSearch|TodoWrite|ToolSearch|AskUserQuestion|(Enter|Exit)PlanMode)$/;
const NOT_TYPED = /^\s*<(system-reminder|local-command-\w+|bash-std(out|err)|ide_\w+|task-notification)>/;
const INTERRUPTION = /^\[Request interrupted by user/;
const NO_CHECKPOINT = "Claude Code ran this turn, so haru has no copy of what it changed";

/** The words of a prompt as they were typed, which for a command are stored in tags. Empty for Claude Code's own. */
export function typedText(text: string): string {
  if (NOT_TYPED.test(text) || INTERRUPTION.test(text)) return "";
  if (!/^\s*<(command-(name|message)|bash-input)>/.test(text)) return text;
  const inside = (tag: string): string => text.split(`<${tag}>`)[1]?.split(`</${tag}>`)[0]?.trim() ?? "";
  if (inside("bash-input")) return `!${inside("bash-input")}`;
  return `${inside("command-name")} ${inside("command-args")}`.trim();
}

/** Builds a timeline from Claude Code's records, with their own times. */
export class Converter {
  readonly entries: Entry[] = [];
  readonly #cwd: string;
  #time = new Date().toISOString();
  /** How the open turn would end if nothing more came. */
  #ending: Extract<TurnEnd["reason"], "completed" | "interrupted" | "max_tokens" | "refusal"> | undefined;
  #boundary: JsonObject = {};

  constructor(cwd: string) {
    this.#cwd = cwd;
  }

  add(body: EntryBody): Entry {
    const entry = { id: randomUUID(), parentId: this.entries.at(-1)?.id ?? null, time: this.#time, ...body };
    this.entries.push(entry);
    return entry;
  }

  /** Keeps the record that strangers' text came in, although the call itself is left out. */
  addOutsideText(name: string): void {
    const call: ToolCall = { type: "tool_call", id: `import_${randomUUID()}`, name, input: {} };
    const message: ToolResult["message"] = { role: "tool", callId: call.id, name, content: [], isError: false };
    this.add({ type: "invocation", call, subject: "before the summary", message, outsideText: true });
  }

  async convert(records: JsonObject[]): Promise<void> {
    const idOf = (record: JsonObject): string => stringOf(objectOf(record.message).id) || stringOf(record.uuid);
    const replies = Map.groupBy(records.filter(isReply), idOf);
    const results: Results = new Map();
    for (const record of records) {
      for (const block of messageBlocksOf(record).filter(({ type }) => type === "tool_result")) {
        const id = stringOf(block.tool_use_id);
        results.set(id, [...(results.get(id) ?? []), { block, facts: record.toolUseResult }]);
      }
    }

    for (const record of records) {
      const time = new Date(stringOf(record.timestamp));
      if (!Number.isNaN(time.getTime())) this.#time = time.toISOString();
      const parts = replies.get(idOf(record));
      const attachment = objectOf(record.attachment);
      if (record.subtype === "compact_boundary") this.#boundary = objectOf(record.compactMetadata);
      else if (record.isCompactSummary) this.#addSummary(textOf({ content: await contentOf(messageBlocksOf(record)) }));
      else if (record.type === "user") await this.#addUser(messageBlocksOf(record), record.isMeta === true);
      else if (attachment.type === "queued_command") await this.#addUser(blocksOf(attachment.prompt), false, true);
      else if (parts?.[0] === record) await this.#addReply(parts, results);
    }
    this.#endTurn();
    this.#time = new Date().toISOString();
  }

  async #addUser(blocks: JsonObject[], isMeta: boolean, joinsTurn = false): Promise<void> {
    const typed: Content[] = [];
    const told: Content[] = [];
    for (const block of await contentOf(blocks)) {
      if (block.type === "text" && INTERRUPTION.test(block.text)) {
        this.#ending &&= "interrupted";
        this.#endTurn();
      }
      const text = block.type === "text" ? typedText(block.text) : undefined;
      if (isMeta || text === "") told.push(block);
      else typed.push(text ? textBlock(text) : block);
    }
    if (typed.length > 0) {
      if (!joinsTurn) this.#endTurn();
      this.add({ type: "prompt", message: { role: "user", source: "user", content: typed } });
      // Many commands are never answered by the model.
      this.#ending = /^[/!]/.test(textOf({ content: typed })) ? "completed" : "interrupted";
    }
    if (told.length > 0) this.#tell(told);
  }

  async #addReply(parts: JsonObject[], results: Results): Promise<void> {
    const message = replyOf(parts);
    const calls = callsOf(message);
    this.add({ type: "reply", message, durationMs: 0 });
    for (const call of calls) {
      const found = results.get(call.id)?.shift();
      const result = found ? await resultOf(call, found.block, found.facts) : errorResult(call, UNKNOWN_OUTCOME);
      this.add({ type: "result", ...result });
    }
    if (calls.some(({ name }) => !READERS.test(name))) {
      this.add({ type: "changes", changes: [], gaps: [{ path: this.#cwd, why: NO_CHECKPOINT }] });
    }
    const { stop } = message;
    this.#ending = stop === "end" ? "completed" : stop === "max_tokens" || stop === "refusal" ? stop : "interrupted";
  }

  /** As a compaction of haru's own, so that it is shown as one and later summaries build on it. */
  #addSummary(text: string): void {
    const { id } = this.#tell([textBlock(text)]);
    this.add({
      type: "compaction",
      trigger: this.#boundary.trigger === "manual" ? "manual" : "auto",
      tokensBefore: countOf(this.#boundary.preTokens) || estimateTokens(text),
      tokensAfter: estimateTokens(text),
      masked: [],
      summary: { replaced: [id], text, sources: [text], records: "" },
    });
  }

  #tell(content: Content[]): Entry {
    return this.add({ type: "context", topic: "imported", message: { role: "user", source: "context", content } });
  }

  #endTurn(): void {
    if (this.#ending) this.add({ type: "turn_end", end: { reason: this.#ending } });
    this.#ending = undefined;
  }
}

type Results = Map<string, { block: JsonObject; facts: Json | undefined }[]>;

/** Claude Code stores its own error messages as replies too. */
function isReply(record: JsonObject): boolean {
  return record.type === "assistant" && !record.isApiErrorMessage && objectOf(record.message).model !== "<synthetic>";
}
