import { basename, join } from "node:path";
import { namesIn } from "../../files/disk.ts";
import { alone, type RunRecord, readRun, saveRun } from "../../workflows/records.ts";
import { type Attempt, type Holds, type Trace, textsIn } from "./trace.ts";

/** An unfinished run loses its data. Which steps it ran stays, so that no side effect is repeated unasked. */
export async function workflowTraces(haruHome: string, holds: Holds, attempt: Attempt): Promise<Trace[]> {
  const folder = join(haruHome, "workflow-runs");
  const traces: Trace[] = [];
  for (const file of namesIn(folder).filter((each) => each.endsWith(".json"))) {
    const name = basename(file, ".json");
    const [run] = await attempt(async () => [await readRun(haruHome, name)]);
    const data = run && [run.args, ...run.steps.flatMap(({ result }) => Object.values(result ?? {}))];
    const parts = [...new Set(textsIn(data, true).filter(holds))].map((text) => ({ text }));
    const erase = (): Promise<void> =>
      alone(haruHome, name, new Error(`The workflow ${name} is running. Try again when it has ended.`), async () => {
        const latest = await readRun(haruHome, name);
        if (latest) await saveRun(haruHome, name, withoutData(latest));
      });
    if (parts.length > 0) traces.push({ path: join(folder, file), parts, erase });
  }
  return traces;
}

function withoutData(run: RunRecord): RunRecord {
  return { ...run, args: {}, steps: run.steps.map(({ result, ...step }) => step), isForgotten: true };
}
