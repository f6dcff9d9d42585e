import { expect, test } from "vitest";
import { soak } from "./soak/soak.ts";
import { STEPS } from "./soak/steps.ts";

// It finds leftover processes in /proc.
test.runIf(process.platform === "linux")(
  "one deck of faults, stops and rewinds breaks nothing",
  async () => {
    const counts = await soak({ seed: 1, rounds: 1 });
    const protocols = ["anthropic", "responses", "gemini", "chat"].map((protocol) => `rounds: ${protocol}`);
    expect(Object.keys(counts)).toEqual(
      expect.arrayContaining([...STEPS.map(([name]) => `steps: ${name}`), ...protocols, "compactions", "calls: done"]),
    );
  },
  300_000,
);
