import { setTimeout as sleep } from "node:timers/promises";
import { createServeWorld } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure } from "./measure.ts";
import { cpuMeter, residentMegabytes } from "./processes.ts";

const [SETTLE_MS, IDLE_MS] = [12_000, 20_000];
const TURNS = 20;

/** The service with Telegram connected, beside the runtime doing nothing. */
export async function serve(): Promise<Comparison[]> {
  await using world = await createServeWorld(() => ({ text: "Hello." }));
  await using bare = Bun.spawn([process.execPath, "-e", "setInterval(() => {}, 1e9)"], { env: world.scratch.env });
  const { pid = 0 } = (await world.start()).child;
  await sleep(SETTLE_MS);
  const cpuSince = cpuMeter(pid);
  await sleep(IDLE_MS);
  const [cpu, fresh] = [cpuSince(), residentMegabytes(pid)];
  ensure(world.telegram.isPolled && world.model.requests.length === 0, "an idle service that listens");

  for (let turn = 0; turn < TURNS; turn++) await world.say(`Message ${turn}.`, "Hello.");
  await sleep(SETTLE_MS);
  const memory = { against: "an idle Bun", baseline: residentMegabytes(bare.pid), unit: "MB" } as const;
  return [
    { what: "CPU of an idle `serve`", measured: cpu, against: "the time that passed", baseline: IDLE_MS, unit: "ms" },
    { what: "Memory of an idle `serve`", measured: fresh, ...memory },
    { what: `The same, after ${TURNS} turns`, measured: residentMegabytes(pid), ...memory },
  ];
}
