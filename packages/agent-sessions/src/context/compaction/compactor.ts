import { type Effort, Halt, type Model, oneAtATime, type ToolResult } from "@haru/agent-core";
import type { EntryOf } from "../../timeline/entries.ts";
import type { Timeline } from "../../timeline/timeline.ts";
import { admitResult } from "./admit.ts";
import { breakdownOf, type ContextBreakdown, whyFull } from "./breakdown.ts";
import { describeCompaction } from "./describe.ts";
import type { CompactionTrigger, Replacement } from "./entries.ts";
import { type Plan, planCompaction, planFrom } from "./plan.ts";
import type { ContextSettings } from "./settings.ts";
import { type ContextMeter, type ContextSize, measure, tokensOf } from "./size.ts";
import { compacted, type Item, viewOf } from "./view.ts";

export interface CompactorOptions {
  timeline: Timeline;
  model(): Model;
  settings: ContextSettings;
  effort?: Effort;
  notify(text: string): void;
  /** Gives a hook's reason for refusing, if one does. */
  mayCompact(trigger: "auto" | "manual", focus: string | undefined, signal: AbortSignal): Promise<string | undefined>;
  /** Called after a summary has replaced part of the conversation. */
  compacted(signal: AbortSignal): Promise<void>;
}

type Change = Pick<EntryOf<"compaction">, "trigger" | "masked" | "summary">;

interface Attempt {
  /** The fraction of the messages that it removed. */
  saved: number;
  failure?: string;
  refusal?: string;
}

const MAX_STALLS = 2;
const LEAST_PROGRESS = 0.05;
/** Of the window less the reserve, that a summary request fills. The rest allows for its task and a poor estimate. */
const PIECE_SHARE = 0.7;
const SMALLEST_PIECE = 200;

/** Keeps a conversation within its model's window. */
export class Compactor {
  readonly #options: CompactorOptions;
  /** One compaction at a time. The next looks afresh at what the last one left. */
  readonly #alone = oneAtATime();
  #stalls = 0;
  /** Notices that are not given again until their cause has gone. */
  readonly #said = new Set<string>();

  constructor(options: CompactorOptions) {
    this.#options = options;
  }

  meter(): ContextMeter {
    const { tokens, budget, share, isNearLimit } = this.#size();
    return { tokens, budget, share, isNearLimit };
  }

  breakdown(): ContextBreakdown {
    return breakdownOf(this.#items(), this.#size());
  }

  admit(result: ToolResult): ToolResult {
    return admitResult(result, this.#items(), this.#size(), this.#options.settings);
  }

  /** Compacts if the next request is at the limit. Throws `Halt` if no room can be made. */
  ensureFits(signal: AbortSignal): Promise<void> {
    return this.#alone(async () => {
      this.#warn(this.#size());
      while (this.#size().tokens >= this.#size().limit) {
        const { saved, failure, refusal } = await this.#attempt("auto", signal);
        if (signal.aborted) return;
        const size = this.#size();
        if (size.tokens < size.limit) break;
        const fits = size.tokens <= size.budget;
        if (refusal !== undefined && !fits) throw new Halt(`The context is full. ${refusal}`);
        if (refusal === undefined) this.#countStall(failure !== undefined || saved < LEAST_PROGRESS, failure);
        if (fits) return;
      }
      this.#stalls = 0;
    });
  }

  /** Makes the request smaller whatever the estimate says, or gives false. */
  shrinkAfterOverflow(signal: AbortSignal): Promise<boolean> {
    return this.#alone(async () => (await this.#attempt("overflow", signal)).saved > 0);
  }

  /** Summarises at the user's request, and says what came of it. A failure throws, and replaces nothing. */
  compact({ focus, fromEntryId }: { focus?: string; fromEntryId?: string }, signal: AbortSignal): Promise<string> {
    return this.#alone(async () => {
      const plan = fromEntryId === undefined ? this.#plan("manual") : this.#planFrom(fromEntryId);
      if (plan.span.every((item) => item.sources)) {
        return `Nothing to compact: the last ${this.#options.settings.keepRounds} rounds stay word for word.`;
      }
      const refusal = await this.#askHooks("manual", focus, signal);
      if (refusal !== undefined) throw new Error(refusal);
      const summary = await this.#summarize(plan, focus, signal);
      if (typeof summary === "string") throw new Error(summary);
      return this.#record({ trigger: "manual", masked: [], summary }, signal);
    });
  }

  async #attempt(trigger: "auto" | "overflow", signal: AbortSignal): Promise<Attempt> {
    const { notify } = this.#options;
    const plan = this.#plan(trigger);
    const masking: Change = { trigger, masked: plan.masked.map((item) => item.entry.id) };
    if (signal.aborted || (plan.span.length === 0 && this.#saving(masking) <= 0)) return { saved: 0 };

    const refusal = await this.#askHooks("auto", undefined, signal);
    this.#sayOnce("refusal", refusal);
    if (refusal !== undefined) return { saved: 0, refusal };

    if (plan.span.length > 0) notify("Summarising the earlier conversation to make room…");
    const summary = plan.span.length > 0 ? await this.#summarize(plan, undefined, signal) : undefined;
    if (signal.aborted) return { saved: 0 };
    const failure = typeof summary === "string" ? summary : undefined;
    if (failure !== undefined) notify(failure);

    const summarising = typeof summary === "object" ? { trigger, masked: [], summary } : masking;
    const change = this.#saving(summarising) > this.#saving(masking) ? summarising : masking;
    if (this.#saving(change) <= 0) return { saved: 0, failure };
    // Measured afterwards, since a hook may put back as much as was removed.
    const before = tokensOf(this.#items());
    notify(await this.#record(change, signal));
    return { saved: (before - tokensOf(this.#items())) / before, failure };
  }

  /** The replacement, or what to tell the user of why there is none. */
  async #summarize(plan: Plan, focus: string | undefined, signal: AbortSignal): Promise<Replacement | string> {
    const { timeline, model, effort, settings } = this.#options;
    const [{ writeReplacement }, { SummaryFailure }] = await Promise.all([
      import("./replacement.ts"),
      import("./summarizer.ts"),
    ]);
    const { window, reserve } = this.#size();
    const pieceTokens = Math.max(SMALLEST_PIECE, Math.floor((window - reserve) * PIECE_SHARE));
    const job = { timeline, model: model(), effort, focus, signal, pieceTokens };
    const fitted = { ...plan, summaryRoom: Math.min(plan.summaryRoom, job.model.info.maxOutput) };
    try {
      return await writeReplacement(job, [...this.#items()], fitted, settings.summaryShare);
    } catch (error) {
      if (signal.aborted) return "Compaction was interrupted. Nothing was replaced.";
      if (!(error instanceof SummaryFailure)) throw error;
      const text = `Could not summarise, so nothing was replaced: ${error.message}`;
      timeline.append({ type: "note", topic: "compaction", text });
      return text;
    }
  }

  async #record(change: Change, signal: AbortSignal): Promise<string> {
    const tokensBefore = Math.max(this.#size().tokens, tokensOf(this.#items()));
    const tokensAfter = tokensOf(this.#itemsAfter(change));
    this.#options.timeline.append({ type: "compaction", ...change, tokensBefore, tokensAfter });
    if (change.summary) await this.#options.compacted(signal);
    return describeCompaction({ ...change, tokensBefore, tokensAfter });
  }

  async #askHooks(
    trigger: "auto" | "manual",
    focus: string | undefined,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const reason = await this.#options.mayCompact(trigger, focus, signal);
    return reason === undefined ? undefined : `A hook refused compaction: ${reason}`;
  }

  #countStall(isStalled: boolean, failure: string | undefined): void {
    this.#stalls = isStalled ? this.#stalls + 1 : 0;
    if (this.#stalls < MAX_STALLS) return;
    this.#stalls = 0;
    const cause = failure ?? whyFull(this.#items(), this.#size());
    throw new Halt(`The context is full, and compacting twice made no room. ${cause}`);
  }

  #warn({ tokens, limit, share, isNearLimit, tools, window }: ContextSize): void {
    const { toolShare, compactAt } = this.#options.settings;
    const percent = (fraction: number): string => `${Number((fraction * 100).toFixed(1))}%`;
    const crowded = `Tool schemas take ${percent(tools / window)} of the window, more than their ${percent(toolShare)}.`;
    const near = `The context is ${Math.floor(share * 100)}% full. haru compacts it at ${percent(compactAt)}.`;
    this.#sayOnce("tools", tools > window * toolShare ? `${crowded} Turn some tools off to make room.` : undefined);
    if (tokens < limit) this.#sayOnce("near", isNearLimit ? near : undefined);
  }

  #sayOnce(topic: string, text: string | undefined): void {
    if (text === undefined) this.#said.delete(topic);
    else if (!this.#said.has(topic)) {
      this.#said.add(topic);
      this.#options.notify(text);
    }
  }

  #plan(trigger: CompactionTrigger): Plan {
    return planCompaction(this.#items(), this.#size(), this.#options.settings, trigger);
  }

  #planFrom(entryId: string): Plan {
    const start = this.#items().findIndex(({ entry }) => entry.type === "prompt" && entry.id === entryId);
    if (start < 0) throw new Error("That prompt is already part of a summary, or not in this conversation.");
    return planFrom(this.#items(), start, this.#size());
  }

  #saving(change: Change): number {
    const before = tokensOf(this.#items());
    return (before - tokensOf(this.#itemsAfter(change))) / Math.max(1, before);
  }

  #itemsAfter(change: Change): Item[] {
    const draft = { id: "", parentId: null, time: "", tokensBefore: 0, tokensAfter: 0 };
    return compacted(this.#items(), { ...draft, type: "compaction", ...change });
  }

  #items(): readonly Item[] {
    return viewOf(this.#options.timeline.entries).items;
  }

  #size(): ContextSize {
    const { timeline, model, settings } = this.#options;
    return measure(viewOf(timeline.entries), model().info, settings);
  }
}
