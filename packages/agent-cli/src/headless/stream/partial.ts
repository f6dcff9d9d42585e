import { type AssistantMessage, CLAUDE_STOP_REASONS, NO_USAGE, type Usage } from "@haru/agent-sdk";
import { wireCounts } from "../json-result.ts";
import { type Block, NO_STOP, newMessageId, wireBlock, wireMessage } from "./shapes.ts";

/** One attempt at a reply, as the Messages API streams it. Every block and message that starts also stops. */
export class PartialMessage {
  readonly id = newMessageId();
  readonly #send: (event: object) => void;
  readonly #streamed = new Set<Block["type"]>();
  #open: Block["type"] | undefined;
  #index = -1;

  constructor(model: string, send: (event: object) => void) {
    this.#send = send;
    send({ type: "message_start", message: wireMessage(this.id, model, []) });
  }

  add(type: "text" | "reasoning", text: string): void {
    if (this.#open !== type) this.#start({ type, text: "" });
    this.#streamed.add(type);
    this.#delta(
      type === "text"
        ? { type: "text_delta", text }
        : { type: "thinking_delta", thinking: text, estimated_tokens: null },
    );
  }

  /** Sends what came only with the finished reply, such as its calls. */
  finish({ content, stop, usage }: AssistantMessage): void {
    for (const block of content.filter(({ type }) => !this.#streamed.has(type))) {
      if (block.type !== "tool_call") this.add(block.type, block.text);
      else {
        this.#start({ ...block, input: {} });
        this.#delta({ type: "input_json_delta", partial_json: JSON.stringify(block.input) });
      }
    }
    this.#end(CLAUDE_STOP_REASONS[stop], usage);
  }

  /** The attempt failed, so the message ends with no stop reason. */
  abandon(): void {
    this.#end(null, NO_USAGE);
  }

  #start(block: Block): void {
    this.#stop();
    this.#open = block.type;
    this.#send({ type: "content_block_start", index: ++this.#index, content_block: wireBlock(block) });
  }

  #delta(delta: object): void {
    this.#send({ type: "content_block_delta", index: this.#index, delta });
  }

  #stop(): void {
    if (this.#open) this.#send({ type: "content_block_stop", index: this.#index });
  }

  #end(reason: string | null, usage: Usage): void {
    this.#stop();
    this.#send({
      type: "message_delta",
      context_management: null,
      delta: { ...NO_STOP, stop_reason: reason },
      usage: wireCounts(usage),
    });
    this.#send({ type: "message_stop" });
  }
}
