import type { Environment } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import type { Delivery } from "../serve/types.ts";
import { placeOf } from "./place.ts";
import { Scheduler } from "./scheduler.ts";
import { type RunRow, State } from "./state.ts";

interface TestHome extends Home {
  /** As the outbox would have them: a key counts once. */
  posted: Delivery[];
  /** One look of the service, to the end of the runs that it starts. Gives the texts that it posted. */
  look(): Promise<string[]>;
  restart(): void;
  /** Oldest first. */
  runs(id: string): RunRow[];
}

/** For tests: a scheduler that looks only when it is told to. */
export function testHome(scratch: { env: Environment; path(name: string): string }, env: Environment = {}): TestHome {
  const home = { haruHome: scratch.path("~/.haru"), env: { ...scratch.env, TZ: "Asia/Seoul", ...env } };
  const posted: Delivery[] = [];
  const post = (delivery: Delivery): void => {
    if (!posted.some(({ key }) => key === delivery.key)) posted.push(delivery);
  };
  const start = (): Scheduler => new Scheduler(new AbortController().signal);
  let scheduler = start();
  return {
    ...home,
    posted,
    async look() {
      using state = new State(home.haruHome);
      const before = posted.length;
      await scheduler.look(await placeOf({ ...home, post }, state));
      await scheduler.settled();
      return posted.slice(before).map(({ text }) => text);
    },
    restart() {
      scheduler = start();
    },
    runs(id) {
      using state = new State(home.haruHome);
      return state.runs(id, 1000).reverse();
    },
  };
}
