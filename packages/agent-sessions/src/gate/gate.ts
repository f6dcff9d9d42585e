import {
  type ApprovalAnswer,
  type Content,
  capText,
  type Decided,
  errorResult,
  messageOf,
  type Review,
  type Tool,
  type ToolCall,
  type ToolContext,
  type ToolOutput,
  type ToolPort,
  type ToolResult,
  textBlock,
} from "@haru/agent-core";
import type { PermissionMode } from "../permissions/modes.ts";
import { type Places, permit } from "../permissions/policy.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { validInput } from "./tool-input.ts";

export interface GateOptions {
  tools: Tool[];
  timeline: Timeline;
  places: Places;
  mode(): PermissionMode;
  /** Whether anybody is there to approve. */
  canAsk: boolean;
  /** Told of the paths of each call that succeeded. */
  touched(paths: string[]): void;
}

interface ValidCall {
  call: ToolCall;
  tool: Tool;
  input: unknown;
  subject: string;
  paths: string[] | undefined;
}

/** The one way to an effect: validate, permit, run, cap, record. */
export class Gate implements ToolPort {
  readonly #options: GateOptions;
  readonly #tools: Map<string, Tool>;

  constructor(options: GateOptions) {
    this.#options = options;
    this.#tools = new Map(options.tools.map((tool) => [tool.name, tool]));
  }

  isReadOnly(call: ToolCall): boolean {
    return this.#tools.get(call.name)?.tier === "read";
  }

  async review(call: ToolCall): Promise<Review> {
    let subject = "";
    try {
      const tool = this.#tools.get(call.name);
      if (!tool)
        throw new Error(`There is no tool named ${call.name}. Use one of: ${[...this.#tools.keys()].join(", ")}.`);
      const input = validInput(tool, call);
      subject = tool.subject(input);
      return await this.#permit({ call, tool, input, subject, paths: await tool.paths?.(input) });
    } catch (error) {
      return { verdict: "refuse", call, subject, result: await this.#capped(call, failure(error)) };
    }
  }

  record(result: ToolResult): void {
    this.#options.timeline.append({ type: "result", ...result });
  }

  async #permit(valid: ValidCall): Promise<Review> {
    const { call, tool, input, subject, paths } = valid;
    const mode = this.#options.mode();
    const {
      verdict,
      reason,
      isPlainEdit = false,
    } = await permit({ tier: tool.tier, paths }, mode, this.#options.places);
    if (verdict === "allow") return this.#allow(valid, "policy", reason);
    if (verdict === "deny") return this.#deny(valid, "policy", reason);
    if (!this.#options.canAsk || mode === "dontAsk") {
      return this.#deny(valid, "policy", `this needs approval (${reason}), and nobody can be asked`);
    }
    return {
      verdict: "ask",
      request: { call, subject, reason, isPlainEdit, preview: await tool.preview?.(input) },
      decide: (answer) =>
        answer.allow ? this.#allow(valid, "user", reason) : this.#deny(valid, "user", refusal(answer)),
    };
  }

  #allow(valid: ValidCall, by: "policy" | "user", reason: string): Decided {
    const { call, subject } = valid;
    this.#options.timeline.append({ type: "decision", callId: call.id, allowed: true, by, reason });
    return { verdict: "run", call, subject, run: (signal, progress) => this.#run(valid, { signal, progress }) };
  }

  #deny({ call, subject }: ValidCall, by: "policy" | "user", reason: string): Decided {
    this.#options.timeline.append({ type: "decision", callId: call.id, allowed: false, by, reason });
    return { verdict: "refuse", call, subject, result: { ...errorResult(call, `Denied: ${reason}`), denied: true } };
  }

  async #run({ call, tool, input, paths }: ValidCall, context: ToolContext): Promise<ToolResult> {
    let output: ToolOutput;
    try {
      output = await tool.run(input, context);
    } catch (error) {
      output = failure(error);
    }
    if (!output.isError && paths) this.#options.touched(paths);
    return this.#capped(call, output);
  }

  async #capped(call: ToolCall, output: ToolOutput): Promise<ToolResult> {
    const content: Content[] = [];
    for (const block of output.content) {
      if (block.type === "image") content.push(block);
      else if (block.text.trim())
        content.push(textBlock(await capText(block.text.toWellFormed(), this.#options.places.outputDir)));
    }
    if (content.length === 0) content.push(textBlock("(no output)"));
    const isError = output.isError ?? false;
    return { message: { role: "tool", callId: call.id, name: call.name, content, isError }, details: output.details };
  }
}

function failure(error: unknown): ToolOutput {
  return { content: [textBlock(messageOf(error))], isError: true };
}

function refusal(answer: ApprovalAnswer & { allow: false }): string {
  return answer.comment ? `the user said no, and added: ${answer.comment}` : "the user said no";
}
