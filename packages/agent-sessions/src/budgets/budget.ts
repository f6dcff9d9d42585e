import type { Limit } from "@haru/agent-core";
import { counted } from "@haru/agent-core";
import { formatCost } from "../receipts/format.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { entriesOf, openTurnOf } from "../timeline/views.ts";
import { repeatOf, STOP_AT } from "./repeats.ts";
import { ASSUMED_PRICE, Spending } from "./spending.ts";

export interface BudgetOptions {
  timeline: Timeline;
  /** Replies in one turn. */
  maxRounds: number;
  /** Counted from now: what a resumed session cost earlier is left out. */
  maxUsd?: number;
  announcesSpending: boolean;
  notify(text: string): void;
}

const ANNOUNCE_EVERY_USD = 5;
/** Sums of cents are not exact: ten times 0.1 falls short of 1. */
const ROUNDING_USD = 1e-9;

/** Decides from the timeline whether the model may be asked again. */
export class Budget {
  readonly #options: BudgetOptions;
  readonly #root: Budget;
  readonly #spending: Spending;
  #announcedSteps: number;
  #hasSaidAssumption = false;
  /** What earlier conversations of this run spent. */
  #carriedUsd = 0;
  #outerCap: (() => string | undefined) | undefined;

  /** With a `parent`, this timeline spends the parent's money under the parent's cap. Rounds stay its own. */
  constructor(options: BudgetOptions, parent?: Budget) {
    this.#options = options;
    this.#root = parent ? parent.#root : this;
    this.#spending = parent ? parent.#spending : new Spending();
    this.#spending.watch(options.timeline);
    this.#announcedSteps = stepsIn(this.#spending.earlierUsd);
  }

  /** Call before each request. Money comes first, since the other limits allow one last request. */
  check(): Limit | undefined {
    const { timeline, maxRounds } = this.#options;
    const overspent = this.#root.#checkMoney();
    if (overspent) return this.#stop("max_budget", overspent);

    const repeat = repeatOf(timeline.entries);
    if (repeat && repeat.count >= STOP_AT) {
      return this.#stop("repeating", `the same ${repeat.tool} call gave the same result ${repeat.count} times`);
    }
    if (entriesOf(openTurnOf(timeline.entries), "reply").length >= maxRounds) {
      return this.#stop("max_rounds", `the limit is ${counted(maxRounds, "round")} in one turn`);
    }
    return undefined;
  }

  /** Call before a request on the side, which is no round of the turn. */
  isSpent(): boolean {
    return this.#root.#checkMoney() !== undefined;
  }

  /** Call at the end of a turn, whose last reply no check follows. */
  announce(): void {
    this.#root.#checkOwnCap();
  }

  /** What the whole tree has spent, as a cap counts it. */
  spentUsd(): number {
    this.#spending.update();
    return this.#root.#carriedUsd + this.#spending.knownUsd + this.#spending.assumedUsd;
  }

  /** Joins a cap that other sessions share. `reached` is asked at each check, and gives the reason once it is. */
  keepUnder(reached: () => string | undefined): void {
    this.#root.#outerCap = reached;
  }

  /** Goes on under what is left of another's cap, so that /clear, /fork and /resume do not refill it. */
  takeOver(earlier: Budget): void {
    this.#carriedUsd = earlier.spentUsd();
    this.#outerCap = earlier.#outerCap;
  }

  /** Call when the timeline has ended. */
  close(): void {
    this.#spending.unwatch(this.#options.timeline);
  }

  /** Gives the reason if the cap has been reached. */
  #checkMoney(): string | undefined {
    return this.#checkOwnCap() ?? this.#outerCap?.();
  }

  #checkOwnCap(): string | undefined {
    const { maxUsd, announcesSpending } = this.#options;
    if (maxUsd === undefined && !announcesSpending) return undefined;
    this.#spending.update();
    const { earlierUsd, knownUsd, assumedUsd } = this.#spending;

    const steps = stepsIn(earlierUsd + knownUsd);
    if (announcesSpending && steps > this.#announcedSteps) {
      this.#announcedSteps = steps;
      this.#tell(
        `This session has passed $${steps * ANNOUNCE_EVERY_USD}: ${formatCost(earlierUsd + knownUsd)} so far.`,
      );
    }
    if (maxUsd === undefined) return undefined;

    if (assumedUsd > 0 && !this.#hasSaidAssumption) {
      this.#hasSaidAssumption = true;
      this.#tell(
        "This model's price or usage is unknown, so the spending limit counts tokens at an assumed " +
          `$${ASSUMED_PRICE.input} a million in and $${ASSUMED_PRICE.output} a million out.`,
      );
    }
    const spent = this.#carriedUsd + knownUsd + assumedUsd;
    if (spent + ROUNDING_USD < maxUsd) return undefined;
    return `${formatCost(spent)} spent${assumedUsd > 0 ? " at the assumed price" : ""}, of ${formatCost(maxUsd)}`;
  }

  #tell(text: string): void {
    this.#options.timeline.append({ type: "note", topic: "budget", text });
    this.#options.notify(text);
  }

  /** The user hears of it from the end of the turn. */
  #stop(limit: Limit, why: string): Limit {
    this.#options.timeline.append({ type: "note", topic: "budget", text: `Stopped: ${why}.` });
    return limit;
  }
}

function stepsIn(usd: number): number {
  return Math.floor((usd + ROUNDING_USD) / ANNOUNCE_EVERY_USD);
}
