import { Budget, DEFAULT_MAX_TURNS } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Host } from "./host.ts";

/** Holds every conversation of one run under the same cap, so that /clear, /fork and /resume do not refill it. */
export class SpendingCap {
  readonly #host: Host;
  #purse: Budget | undefined;

  constructor(host: Host) {
    this.#host = host;
  }

  /** Call once `agent` is the host's own. */
  async cover(agent: Agent): Promise<void> {
    const host = this.#host;
    const { settings } = host.setup.configuration;
    const maxUsd = host.options.maxBudgetUsd ?? settings.maxBudgetUsd;
    if (maxUsd === undefined) return;
    const rounds = host.options.maxRounds ?? settings.maxTurns ?? DEFAULT_MAX_TURNS;
    const role = await host.subagents.sessionAgent();
    const limits = {
      maxUsd,
      maxRounds: Math.min(rounds, role?.maxTurns ?? rounds),
      announcesSpending: host.options.approve !== undefined,
      notify: host.warn,
    };
    this.#purse ??= new Budget({
      ...limits,
      get timeline() {
        return host.agent.timeline;
      },
    });
    agent.budget = new Budget({ ...limits, timeline: agent.timeline }, this.#purse);
  }
}
