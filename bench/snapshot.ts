import { setTimeout as sleep } from "node:timers/promises";
import { createCheckpoints, summarizeTurn, Timeline } from "../packages/agent-sessions/src/index.ts";
import { createScratch } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, inTurns, run, timed } from "./measure.ts";

const FILES = 5000;

export async function snapshot(): Promise<Comparison[]> {
  const files = Array.from({ length: FILES }, (_, n) => [`src/${n % 100}/${n}.ts`, `${n}\n`.padEnd(1000, "x")]);
  using scratch = createScratch(Object.fromEntries(files));
  // Both sides distrust the times of a file that has only just been written, and would read it again.
  await sleep(2500);

  const timeline = new Timeline("bench", scratch.project, { save(): void {} });
  const checkpoints = createCheckpoints({
    root: scratch.project,
    haruHome: scratch.path("~/.haru"),
    userHome: scratch.home,
    env: scratch.env,
    timeline,
    warn: console.error,
  });
  const gitEnv = { ...scratch.env, GIT_DIR: scratch.path("~/git"), GIT_WORK_TREE: scratch.project };
  const git = (...args: string[]): Promise<unknown> => run(["git", ...args], { ...scratch, env: gitEnv });
  const gitSnapshot = (): Promise<unknown> => git("add", "-A").then(() => git("write-tree"));
  await git("init", "--quiet", "--initial-branch=main");

  let edits = 0;
  const edit = async (): Promise<void> => scratch.write({ "src/0/0.ts": `edit ${++edits}` });
  // A call is bracketed by two snapshots.
  const perSnapshot = async (call: () => Promise<unknown>): Promise<number> => (await timed(call)) / 2;
  const ms = await inTurns(15, {
    haru: () =>
      perSnapshot(() =>
        checkpoints.around({ callId: `${edits}`, paths: undefined }, edit, new AbortController().signal),
      ),
    git: () => perSnapshot(() => gitSnapshot().then(edit).then(gitSnapshot)),
  });
  await checkpoints.close();
  ensure(summarizeTurn(timeline.all, scratch.project).files[0]?.path === "src/0/0.ts", "the edit to be seen");
  const against = "`git add -A`, `git write-tree`";
  return [{ what: "Snapshot 5,000 files again", measured: ms.haru, against, baseline: ms.git, unit: "ms" }];
}
