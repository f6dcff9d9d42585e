import { appendFileSync, mkdirSync, rmdirSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import {
  type AssistantMessage,
  CLAUDE_STOP_REASONS,
  type Content,
  type Json,
  type JsonObject,
  textOf,
} from "@haru/agent-core";
import type { Entry } from "../timeline/entries.ts";
import { wellFormedJson } from "./input.ts";
import { type PathPlace, toolInput } from "./tool-shapes.ts";
import type { HooksOptions } from "./types.ts";

const BATCH = 500;

/** The conversation in Claude Code's record shape, for hooks that read `transcript_path`. */
export class Transcript {
  readonly path: string;
  readonly #options: HooksOptions;
  /** How much of the branch the file holds, the entry that this ends with, and the last record. */
  #written: { count: number; entryId?: string; uuid: string | null } | undefined;

  constructor(options: HooksOptions) {
    this.#options = options;
    this.path = join(options.outputDir, "transcript.jsonl");
  }

  /** Appends what is new, or starts again after a rewind. Synchronous, so that parallel calls cannot interleave. */
  update(): void {
    const { timeline, outputDir, cwd } = this.#options;
    const { entries, sessionId } = timeline;
    const known = this.#written;
    // Should a write fail, the next update starts again.
    this.#written = undefined;
    const continues = known && entries[known.count - 1]?.id === known.entryId;
    if (!continues) {
      mkdirSync(outputDir, { recursive: true, mode: 0o700 });
      writeFileSync(this.path, "", { mode: 0o600 });
    }

    let uuid = continues ? known.uuid : null;
    for (let at = continues ? known.count : 0; at < entries.length; at += BATCH) {
      let lines = "";
      for (const entry of entries.slice(at, at + BATCH)) {
        const record = recordOf(entry, this.#options);
        if (!record) continue;
        const chain = { uuid: entry.id, parentUuid: uuid, sessionId, timestamp: entry.time, cwd, isSidechain: false };
        lines += `${wellFormedJson({ ...record, ...chain })}\n`;
        uuid = entry.id;
      }
      if (lines) appendFileSync(this.path, lines, { mode: 0o600 });
    }
    this.#written = { count: entries.length, entryId: entries.at(-1)?.id, uuid };
  }

  /** A session that nobody spoke in leaves nothing behind. */
  discardIfEmpty(): void {
    if (this.#options.timeline.all.length > 0) return;
    try {
      rmSync(this.path, { force: true });
      rmdirSync(this.#options.outputDir);
    } catch {
      // The folder was never made, or holds something else.
    }
  }
}

function recordOf(entry: Entry, place: PathPlace): JsonObject | undefined {
  switch (entry.type) {
    case "prompt":
    case "context": {
      const message = { role: "user", content: contentOf(entry.message) };
      return { type: "user", message, ...(entry.type === "context" && { isMeta: true }) };
    }
    case "reply":
      return { type: "assistant", message: replyOf(entry.id, entry.message, place) };
    case "result": {
      const { callId, isError } = entry.message;
      const block = { type: "tool_result", tool_use_id: callId, content: contentOf(entry.message), is_error: isError };
      return { type: "user", message: { role: "user", content: [block] } };
    }
    default:
      return undefined;
  }
}

function contentOf(message: { content: Content[] }): Json {
  if (message.content.every((block) => block.type === "text")) return textOf(message);
  return message.content.map((block): Json => {
    if (block.type === "text") return { ...block };
    return { type: "image", source: { type: "base64", media_type: block.mediaType, data: block.data } };
  });
}

function replyOf(id: string, { content, model, stop, usage }: AssistantMessage, place: PathPlace): JsonObject {
  return {
    id,
    type: "message",
    role: "assistant",
    model: model.slice(model.indexOf("/") + 1),
    content: content.map((block): Json => {
      if (block.type === "text") return { ...block };
      if (block.type === "reasoning") return { type: "thinking", thinking: block.text };
      return { type: "tool_use", id: block.id, name: block.name, input: toolInput(block, place) };
    }),
    stop_reason: CLAUDE_STOP_REASONS[stop],
    usage: {
      input_tokens: usage.input,
      cache_read_input_tokens: usage.cacheRead,
      cache_creation_input_tokens: usage.cacheWrite,
      output_tokens: usage.output,
    },
  };
}
