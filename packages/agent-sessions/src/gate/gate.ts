import { isDeepStrictEqual } from "node:util";
import {
  type ApprovalAnswer,
  type Decided,
  errorResult,
  type JsonObject,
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
import { type Clearance, clear, intentOf, type Judges, judge } from "./clearance.ts";
import { capped, failure, withNotes } from "./results.ts";
import { validInput } from "./tool-input.ts";

export interface GateOptions extends Judges {
  /** The tools that the model is shown. */
  tools(): Tool[];
  /** Finds a tool that the model need not have been shown. */
  unlisted?(name: string): Tool | undefined;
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

/** What a call that needs approval gets: a question, a yes because the user typed the call, or a denial. */
export type Approval = "ask" | "given" | "none";

type Decider = Clearance["by"] | "user";

/** The one way to an effect: validate, hook, permit, checkpoint, run, cap, hook, record. */
export class Gate implements ToolPort {
  readonly #options: GateOptions;
  /** The name that the model used, for each open call that was forwarded. */
  readonly #calledAs = new Map<string, string>();

  constructor(options: GateOptions) {
    this.#options = options;
  }

  isReadOnly(call: ToolCall): boolean {
    try {
      return this.#toolFor(this.#meant(call)).tier === "read";
    } catch {
      return false;
    }
  }

  /** The call that this one stands for, which is itself unless its tool forwards it. */
  meant(call: ToolCall): ToolCall {
    try {
      return this.#meant(call);
    } catch {
      return call;
    }
  }

  async review(call: ToolCall, signal: AbortSignal, approval: Approval = "ask"): Promise<Review> {
    let subject = "";
    try {
      const meant = this.#meant(call);
      if (meant !== call) this.#calledAs.set(call.id, call.name);
      const intent = await intentOf(this.#toolFor(meant), meant, signal);
      subject = intent.subject;
      return await this.#settle(await clear(intent, this.#options, signal), approval);
    } catch (error) {
      return { verdict: "refuse", call, subject, result: await capped(call, failure(error), this.#options.outputDir) };
    }
  }

  record(result: ToolResult): void {
    // Providers match a result to its call by name too.
    const { callId, name } = result.message;
    const message = { ...result.message, name: this.#calledAs.get(callId) ?? name };
    this.#calledAs.delete(callId);
    this.#options.timeline.append({ type: "result", ...this.#options.admit({ ...result, message }) });
  }

  #meant(call: ToolCall): ToolCall {
    const tool = this.#toolFor(call);
    return tool.forwards ? { ...call, ...tool.forwards(validInput(tool, call)) } : call;
  }

  #toolFor({ name }: ToolCall): Tool {
    const { tools, unlisted, permissions } = this.#options;
    const listed = tools();
    const tool = listed.find((known) => known.name === name) ?? unlisted?.(name);
    if (tool) return tool;
    const offered = listed.map((known) => known.name).filter((known) => !permissions.hides(known));
    throw new Error(`There is no tool named ${name}. Use one of: ${offered.join(", ")}.`);
  }

  async #settle(clearance: Clearance, approval: Approval): Promise<Review> {
    const { verdict, reason, by, always, isPlainEdit = false } = clearance;
    const { call, tool, input, subject } = clearance.intent;
    if (verdict === "allow") return this.#allow(clearance, by);
    if (verdict === "deny") return this.#deny(clearance, by, reason);
    if (approval === "given" && !tool.isExact) return this.#allow(clearance, "user");
    if (approval === "none" || !this.#options.canAsk || this.#options.circumstances().mode === "dontAsk") {
      return this.#deny(clearance, by, `this needs approval (${reason}), and nobody can be asked`);
    }
    const preview = await tool.preview?.(input);
    return {
      verdict: "ask",
      request: { call, subject, reason, isPlainEdit, always, preview, ...(tool.isExact && { isExact: true }) },
      decide: (answer) =>
        answer.allow
          ? this.#allow(clearance, "user", answer.always ? always : undefined, answer.updatedInput)
          : this.#deny(clearance, "user", refusal(answer)),
    };
  }

  #allow(clearance: Clearance, by: Decider, rulesToSave?: string[], updatedInput?: JsonObject): Decided {
    const { intent, reason, rule } = clearance;
    const { call, subject } = intent;
    this.#options.timeline.append({ type: "decision", callId: call.id, allowed: true, by, reason, rule });
    const run = async (signal: AbortSignal, progress: ToolContext["progress"]): Promise<ToolResult> => {
      if (rulesToSave) await (intent.tool.consent?.give() ?? this.#options.remember(rulesToSave));
      const context = { signal, progress, callId: call.id };
      if (!updatedInput || isDeepStrictEqual(updatedInput, call.input)) return this.#run(clearance, context);
      return this.#runAmended(clearance, updatedInput, context);
    };
    return { verdict: "run", call, subject, run };
  }

  /** Whoever approves may change the input, but not to something that is denied. */
  async #runAmended(
    { intent, context: notes }: Clearance,
    input: JsonObject,
    context: ToolContext,
  ): Promise<ToolResult> {
    const call = { ...intent.call, input };
    try {
      const amended = await intentOf(intent.listed, call, context.signal);
      if (amended.tool.isExact) throw new Error("Not run: it was changed after it was shown. Ask again.");
      const clearance: Clearance = {
        ...(await judge(amended, this.#options)),
        intent: amended,
        by: "policy",
        context: notes,
      };
      return clearance.verdict === "deny"
        ? this.#deny(clearance, "policy", clearance.reason).result
        : await this.#run(clearance, context);
    } catch (error) {
      return capped(call, failure(error), this.#options.outputDir);
    }
  }

  #deny({ intent, rule, context, halt }: Clearance, by: Decider, reason: string): Decided & { verdict: "refuse" } {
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
    const outsideText = tool.bringsOutsideText || output.outsideText;
    return { ...withNotes(result, notes), halt: after.halt, outsideText, declined: output.declined };
  }

  async #execute({ intent, isReadOnly, hardenedInput }: Clearance, context: ToolContext): Promise<ToolOutput> {
    const { permissions, checkpoints } = this.#options;
    const { call, tool, paths } = intent;
    const input = hardenedInput ? validInput(tool, { ...call, input: hardenedInput }) : intent.input;
    const run = (): Promise<ToolOutput> =>
      tool.run(input, { ...context, isWithheld: (path) => permissions.isWithheld(path) });
    // A destructive tool can change more than the paths that it names.
    const watched = tool.tier === "write" ? paths : undefined;
    const output =
      isReadOnly || tool.isUnwatched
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
