import { once } from "node:events";
import { existsSync } from "node:fs";
import {
  createScratch,
  HARU,
  runHaru,
  spawnHaru,
  startFakeClock,
  startModelServer,
  startTerminal,
} from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const WAITS = `import { appendFileSync, existsSync } from "node:fs";
export async function run(ctx, { sources }) {
  appendFileSync(sources.workspace + "/starts", "x");
  while (!existsSync(sources.workspace + "/go")) await new Promise((done) => setTimeout(done, 20));
  return { summary: "Went" };
}`;
const until = (check) => vi.waitFor(check, { timeout: 20_000, interval: 100 });

function setUp(scratch, more = {}) {
  const clock = startFakeClock(scratch, "2027-03-13T12:00-05:00");
  const env = { ...clock.env, TZ: "America/New_York", ...more };
  const schedule = (...args) => runHaru(scratch, ["schedule", ...args], { env });
  const json = async (...args) => JSON.parse((await schedule(...args, "--json")).stdout);
  const serve = () => {
    const child = spawnHaru(scratch, ["serve"], { env });
    onTestFinished(() => void child.kill("SIGKILL"));
    return child;
  };
  return { clock, env, schedule, json, serve };
}

test("a schedule is added, listed, run and removed, and bad ones are refused with their cause", async () => {
  using scratch = createScratch();
  const { schedule, json } = setUp(scratch);
  const added = await schedule("add", "list", "--cron", "30 2 * * *", "--skill", "todo-list");
  expect(added.stdout).toContain("Next: 2027-03-14 03:30 (Sun), 2027-03-15 02:30 (Mon)");
  expect(added.stderr).toContain("No schedule runs until haru serve does");
  expect(await schedule("run", "list")).toMatchObject({ code: 0, stdout: "No open to-dos.\n", stderr: "" });
  expect(await json("list")).toMatchObject([
    { id: "list", zone: "America/New_York", next: "2027-03-14T07:30:00.000Z", last: { status: "ok", delivery: null } },
    { id: "memory-promotion" },
  ]);
  expect(await schedule("add", "b", "--at", "tomorrow 3pm", "--skill", "todo")).toMatchObject({
    code: 1,
    stderr: "haru: todo needs args: text.\n",
  });
  expect((await schedule("remove", "list")).code).toBe(0);
  expect((await schedule("run", "list")).stderr).toContain("There is no schedule list.");
});

test("a run never overlaps another, and one that kill -9 cuts is unknown, said so, and not repeated", async () => {
  using scratch = createScratch({
    "~/.haru/skills/act/skill.yaml": "id: act\nruntime: typescript\nside_effect: true\n",
    "~/.haru/skills/act/main.ts": WAITS,
  });
  const { clock, schedule, json, serve } = setUp(scratch);
  const starts = () => scratch.read("~/.haru/workspace/starts");
  await schedule("add", "act", "--cron", "30 7 * * *", "--skill", "act");
  const first = serve();
  clock.set("2027-03-14T09:00-04:00", first);
  await until(() => expect(starts()).toBe("x"));
  expect(await schedule("run", "act")).toMatchObject({ code: 1, stderr: "haru: act is already running.\n" });
  first.kill("SIGKILL");
  await once(first, "exit");
  scratch.write({ "~/.haru/workspace/go": "" });
  expect(await json("history", "act")).toMatchObject([{ status: "unknown", delivery: { status: "waiting" } }]);

  const second = serve();
  await until(async () => expect((await schedule("list")).stdout).not.toContain("until haru serve does"));
  clock.set("2027-03-15T07:30-04:00", second);
  await until(async () =>
    expect(await json("history", "act")).toMatchObject([{ status: "ok" }, { status: "unknown" }]),
  );
  expect(starts()).toBe("xx");
});

test("a scheduled command cannot add a schedule", async () => {
  using scratch = createScratch();
  const command = `${HARU} schedule add more --cron @hourly --skill todo-list`;
  await using server = await startModelServer([{ calls: [{ name: "Bash", input: { command } }] }, { text: "Tried." }]);
  const { schedule } = setUp(scratch, server.env);
  await schedule("add", "ask", "--cron", "@daily", "--prompt", "Go.", "--allow", "Bash");
  expect((await schedule("run", "ask")).stdout).toBe("Tried.\n");
  expect(server.requests[1].text).toContain("A schedule cannot add");
  expect(server.violations).toEqual([]);
});

test("with no service, promotion catches up behind the terminal interface, and never in a script", async () => {
  using scratch = createScratch({ "~/.haru/memory/daily/2027-03-10.md": "- 09:00 I moved to Busan.\n" });
  await using server = await startModelServer([{ text: "Hi." }, { text: '{"facts":[]}' }]);
  const { env, json } = setUp(scratch, server.env);
  await runHaru(scratch, ["-p", "hi"], { env });
  expect(existsSync(scratch.path("~/.haru/schedules"))).toBe(false);
  await using _ = await startTerminal(scratch, [], { env });
  await until(() => expect(server.requests[1]?.text).toContain("I moved to Busan."));
  await until(async () => expect(await json("history")).toMatchObject([{ id: "memory-promotion", status: "ok" }]));
  expect(await json("list")).toMatchObject([{ next: "2027-03-14T07:00:00.000Z" }]);
});
