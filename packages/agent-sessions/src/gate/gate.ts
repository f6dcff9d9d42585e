import {
  type ApprovalAnswer,
  type Decided,
  errorResult,
  type Review,
  type Tool,
  type ToolCall,
  type ToolContext,
  type ToolOutput,
  type ToolPort,
  type ToolResult,
  textBlock,
} from "@haru/agent-core";
import type { Checkpoints } from "../checkpoints/checkpoints.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { type Clearance, clear, intentOf, type Judges } from "./clearance.ts";
import { capped, failure, withNotes } from "./results.ts";
import { validInput } from "./tool-input.ts";

export interface GateOptions extends Judges {
  tools: Tool[];
  timeline: Timeline;
  checkpoints: Pick<Checkpoints, "around">;
  outputDir: string;
  /** Whether anybody is there to approve. */
  canAsk: boolean;
  /** Saves the rules that the user allowed for good. */
  remember(rules: string[]): Promise<void>;
  /** Gives what the context has room for of a result. */
  admit(result: ToolResult): ToolResult;
  /** Told of the paths of each call that succeeded. */
  touched(paths: string[]): void;
}

type Decider = Clearance["by"] | "user";

/** The one way to an effect: validate, hook, permit, checkpoint, run, cap, hook, record. */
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

  async review(call: ToolCall, signal: AbortSignal): Promise<Review> {
    let subject = "";
    try {
      const intent = await intentOf(this.#toolFor(call), call);
      subject = intent.subject;
      return await this.#settle(await clear(intent, this.#options, signal));
    } catch (error) {
      return { verdict: "refuse", call, subject, result: await capped(call, failure(error), this.#options.outputDir) };
    }
  }

  record(result: ToolResult): void {
    this.#options.timeline.append({ type: "result", ...this.#options.admit(result) });
  }

  #toolFor({ name }: ToolCall): Tool {
    const tool = this.#tools.get(name);
    if (tool) return tool;
    const offered = [...this.#tools.keys()].filter((known) => !this.#options.permissions.hides(known));
    throw new Error(`There is no tool named ${name}. Use one of: ${offered.join(", ")}.`);
  }

  async #settle(clearance: Clearance): Promise<Review> {
    const { verdict, reason, by, always, isPlainEdit = false } = clearance;
    const { call, tool, input, subject } = clearance.intent;
    if (verdict === "allow") return this.#allow(clearance, by);
    if (verdict === "deny") return this.#deny(clearance, by, reason);
    if (!this.#options.canAsk || this.#options.circumstances().mode === "dontAsk") {
      return this.#deny(clearance, by, `this needs approval (${reason}), and nobody can be asked`);
    }
    return {
      verdict: "ask",
      request: { call, subject, reason, isPlainEdit, always, preview: await tool.preview?.(input) },
      decide: (answer) =>
        answer.allow
          ? this.#allow(clearance, "user", answer.always ? always : undefined)
          : this.#deny(clearance, "user", refusal(answer)),
    };
  }

  #allow(clearance: Clearance, by: Decider, rulesToSave?: string[]): Decided {
    const { intent, reason, rule } = clearance;
    const { call, subject } = intent;
    this.#options.timeline.append({ type: "decision", callId: call.id, allowed: true, by, reason, rule });
    const run = async (signal: AbortSignal, progress: ToolContext["progress"]): Promise<ToolResult> => {
      if (rulesToSave) await this.#options.remember(rulesToSave);
      return this.#run(clearance, { signal, progress });
    };
    return { verdict: "run", call, subject, run };
  }

  #deny({ intent, rule, context, halt }: Clearance, by: Decider, reason: string): Decided {
    const { call, subject } = intent;
    this.#options.timeline.append({ type: "decision", callId: call.id, allowed: false, by, reason, rule });
    const result = withNotes(errorResult(call, `Denied: ${reason}`), context);
    return { verdict: "refuse", call, subject, result: { ...result, denied: true, halt } };
  }

  async #run(clearance: Clearance, context: ToolContext): Promise<ToolResult> {
    const { hooks, outputDir, touched } = this.#options;
    const { call, tool, paths } = clearance.intent;
    const started = Date.now();
    const output = await this.#execute(clearance, context).catch(failure);
    const durationMs = Date.now() - started;
    if (!output.isError && paths) touched(paths);

    let result = await capped(call, output, outputDir);
    const name = output.isError ? "PostToolUseFailure" : "PostToolUse";
    const after = await hooks.run({ name, call, result, durationMs }, context.signal);
    if (after.updatedOutput !== undefined) {
      result = await capped(call, { ...output, content: [textBlock(after.updatedOutput)] }, outputDir);
    }
    const notes = [...clearance.context, ...(after.block ? [after.block] : []), ...after.context];
    return { ...withNotes(result, notes), halt: after.halt, outsideText: tool.bringsOutsideText };
  }

  async #execute({ intent, isReadOnly, hardenedInput }: Clearance, context: ToolContext): Promise<ToolOutput> {
    const { permissions, checkpoints } = this.#options;
    const { call, tool, paths } = intent;
    const input = hardenedInput ? validInput(tool, { ...call, input: hardenedInput }) : intent.input;
    const run = (): Promise<ToolOutput> =>
      tool.run(input, { ...context, isWithheld: (path) => permissions.isWithheld(path) });
    // A destructive tool can change more than the paths that it names.
    const watched = tool.tier === "write" ? paths : undefined;
    const output = isReadOnly
      ? await run()
      : await checkpoints.around({ callId: call.id, paths: watched }, run, context.signal);
    // Receipts show the command that was asked for, not the safeguards around it.
    return output.details?.type === "command"
      ? { ...output, details: { ...output.details, command: intent.subject } }
      : output;
  }
}

function refusal(answer: ApprovalAnswer & { allow: false }): string {
  return answer.comment ? `the user said no, and added: ${answer.comment}` : "the user said no";
}
