import { type Agent, formatCost, loadSettings } from "@haru/agent-sdk";
import { dayOf } from "../dates/calendar.ts";
import { type Place, tell } from "./place.ts";

const DEFAULT_DAILY_USD = 2;
/** Sums of cents are not exact. */
const ROUNDING_USD = 1e-9;

export async function dailyCapOf(haruHome: string): Promise<number> {
  return (await loadSettings(haruHome)).dailyBudgetUsd ?? DEFAULT_DAILY_USD;
}

export function spentToday({ state, zone }: Place): number {
  const day = dayOf(Date.now(), zone).number;
  return state.first<{ usd: number }>("SELECT usd FROM spending WHERE day = ?", day)?.usd ?? 0;
}

/** Charges one run to the day as it goes, so that runs side by side share the cap, and a kill loses little. */
export class Meter {
  /** It was refused a request. */
  isCapped = false;
  readonly #place: Place;
  readonly #run: string;
  #agent: Agent | undefined;
  #chargedUsd = 0;

  constructor(place: Place, run: string) {
    this.#place = place;
    this.#run = run;
  }

  async watch(agent: Agent): Promise<void> {
    const cap = await dailyCapOf(this.#place.haruHome);
    this.#agent = agent;
    agent.budget.keepUnder(() => {
      this.charge();
      if (spentToday(this.#place) + ROUNDING_USD < cap) return undefined;
      if (!this.isCapped) this.#tell(cap);
      this.isCapped = true;
      return `schedules have spent today's ${formatCost(cap)}`;
    });
  }

  charge(): void {
    const { state, zone } = this.#place;
    const total = this.#agent?.budget.spentUsd() ?? 0;
    if (total <= this.#chargedUsd) return;
    state.atomically(() => {
      state.run(
        "INSERT INTO spending VALUES (?1, ?2) ON CONFLICT DO UPDATE SET usd = usd + ?2",
        ...[dayOf(Date.now(), zone).number, total - this.#chargedUsd],
      );
      state.run("UPDATE runs SET usd = ? WHERE key = ?", total, this.#run);
    });
    this.#chargedUsd = total;
  }

  #tell(cap: number): void {
    const { say, zone } = this.#place;
    const limit = formatCost(cap);
    tell(
      this.#place,
      // A cap of nothing is no news on its second day.
      ["capped", cap, cap > 0 && dayOf(Date.now(), zone).number],
      say(
        `Schedules have reached today's spending limit of ${limit} (the setting dailyBudgetUsd). Until midnight, only those that need no model will run.`,
        `예약 작업이 오늘의 지출 한도(${limit}, dailyBudgetUsd 설정)에 도달했습니다. 자정까지는 모델이 필요 없는 작업만 실행합니다.`,
      ),
    );
  }
}
