import { existsSync, readFileSync } from "node:fs";
import { createScratch, runHaru, spawnHaru, startTui } from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const SKILL = `
import { appendFileSync, existsSync } from "node:fs";
export async function run(ctx, { args, sources }) {
  const home = sources.memory_dir.replace(/.memory$/, "");
  if (args.needs && !existsSync(home + "/" + args.needs)) return { status: "error", summary: "no " + args.needs };
  appendFileSync(home + "/calls", JSON.stringify(args) + "\\n");
  while (args.waits && !existsSync(home + "/" + args.waits)) await new Promise((done) => setTimeout(done, 20));
  return { summary: "got " + args.say, data: { ...args, list: [1, { deep: true }] } };
}`;

/** In `workflow`, `%{` stands for the start of a reference. */
function setUp(workflow) {
  const scratch = createScratch({
    "~/.haru/skills/act/skill.yaml": "id: act\nruntime: typescript\nside_effect: true\n",
    "~/.haru/skills/act/main.ts": SKILL,
    "~/.haru/skills/look/skill.yaml": "id: look\nruntime: typescript\n",
    "~/.haru/skills/look/main.ts": SKILL,
  });
  const write = (text) => scratch.write({ "~/.haru/workflows/day.yaml": text.replaceAll("%{", "${") });
  write(workflow);
  const log = scratch.path("~/.haru/calls");
  const calls = () =>
    existsSync(log)
      ? readFileSync(log, "utf8")
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line))
      : [];
  const run = (...flags) => runHaru(scratch, ["workflow", "run", "day", ...flags]);
  return { scratch, write, calls, run, said: () => calls().map(({ say }) => say) };
}

test("results pass on with their types, stay data, and a failed optional step is named", async () => {
  const { run, calls, scratch } = setUp(`
args: { who: , count: 2 }
steps:
  - { skill: look, args: { say: "%{args.who}" } }
  - { id: news, skill: look, optional: true, args: { needs: feed } }
  - { skill: absent, optional: true }
  - skill: act
    args:
      say: "%{steps.look.summary}, %{steps.news.summary}, $%{kept}"
      count: %{args.count}
      item: %{steps.look.data.list[1]}
  - { skill: memo, args: { text: "%{steps.act.data.count} sent" } }`);
  const who = ["$", "{args.count}"].join("");
  const { stdout, code } = await run("--args", JSON.stringify({ who }));
  expect(calls()[1]).toEqual({ say: `got ${who}, [news is unavailable], \${kept}`, count: 2, item: { deep: true } });
  expect(stdout).toContain("⟦receipt: done⟧ Memo: Saved #1 2 sent");
  expect(stdout).toContain("news: failed\n  no feed");
  expect(stdout).toContain("day finished without news, absent.");
  expect(code).toBe(0);
  expect(readFileSync(scratch.path("~/.haru/workflow-runs/day.json"), "utf8")).not.toContain("args.count");
});

test("a dozen receipts are printed with nothing on stderr", async () => {
  const steps = Array.from({ length: 12 }, (_, n) => `  - { id: s${n}, skill: memo, args: { text: n${n} } }`);
  const { stdout, stderr } = await setUp(["steps:", ...steps].join("\n")).run();
  expect([stdout.match(/receipt: done/g).length, stderr]).toEqual([12, ""]);
});

test("every problem of the file is named before any step runs", async () => {
  const { run, calls, write } = setUp(`
steps:
  - act
  - { skill: nope }
  - { skill: todo, args: { due: "%{steps.later.summary}" } }
  - { id: act, skill: memo, args: { txt: "%{args.x}" } }
  - { id: later, skill: act, args: { say: "%{1 + 1}" } }
  - { id: braces, skill: act, args: { say: {{steps.act.summary}} } }`);
  const { stderr, code } = await run();
  for (const cause of [
    "no program skill nope",
    "no earlier step has the id later",
    "needs a value for text",
    "has this id",
    "txt is not an input",
    "x is not among",
    "is not a reference",
    "single braces",
  ]) {
    expect(stderr).toContain(cause);
  }
  write("steps:\n  - act\n  - { skill: act, optinal: true }");
  expect((await run()).stderr).toMatch(/step 2: .*optinal/);
  expect([code, calls()]).toEqual([1, []]);
});

test("a failed run resumes, unless its arguments or its finished steps were changed", async () => {
  const file = `
args: { to: mina }
steps:
  - { id: first, skill: act, args: { say: "%{args.to}" } }
  - { id: second, skill: act, args: { say: "%{steps.first.summary}", needs: key } }`;
  const { run, said, write, scratch } = setUp(file);
  expect((await run("--args", '{"to":"jun"}')).code).toBe(1);
  expect((await runHaru(scratch, ["workflow", "list"])).stdout).toBe("day (unfinished): act → act\n");
  expect((await run("--args", '{"to":"hana"}')).stderr).toContain("other arguments has already run first");
  write(file.replace("%{args.to}", "hello"));
  expect((await run()).stderr).toContain("first, which the file has since changed");

  write(file.replace(", needs: key", ""));
  const report = JSON.parse((await run("--json")).stdout);
  expect(report).toMatchObject({ status: "ok", steps: [{ resumed: true }, { resumed: false }] });
  expect(said()).toEqual(["jun", "got jun"]);
  await run();
  expect(said().slice(2)).toEqual(["mina", "got mina"]);
});

test.each([
  ["--skip-unknown", ["a", "b", "c"]],
  ["--retry-unknown", ["a", "b", "b", "c"]],
  ["--restart", ["a", "b", "a", "b", "c"]],
])("a run killed in a side effect goes on only with %s", async (flag, expected) => {
  const { run, said, scratch } = setUp(`
steps:
  - { skill: act, args: { say: a } }
  - { skill: act, args: { say: b, waits: go } }
  - { skill: act, args: { say: c } }`);
  const child = spawnHaru(scratch, ["workflow", "run", "day"]);
  onTestFinished(() => void child.kill("SIGKILL"));
  await vi.waitFor(() => expect(said()).toEqual(["a", "b"]), 20_000);
  expect((await run()).stderr).toContain("day is already running");
  await new Promise((resolve) => child.on("exit", resolve).kill("SIGKILL"));
  scratch.write({ "~/.haru/go": "" });

  expect((await run()).stderr).toContain("act-2 was cut off");
  expect((await run(flag)).code).toBe(0);
  expect(said()).toEqual(expected);
});

test("a deny rule holds inside a workflow", async () => {
  const { run, calls, scratch } = setUp("steps: [act, look]");
  scratch.write({ "~/.haru/settings.json": JSON.stringify({ permissions: { deny: ["RunSkill(act)"] } }) });
  const { stdout, code } = await run();
  expect(stdout).toContain("⟦receipt: denied⟧");
  expect([code, calls()]).toEqual([1, []]);
});

test("/workflow runs one in a session, with its receipts and no model", async () => {
  const workflow = `args: { who: }\nsteps:\n  - skill: memo\n    args:\n      text: hello \${args.who}\n`;
  await using tui = await startTui([], { files: { "~/.haru/workflows/day.yaml": workflow } });
  tui.terminal.type('/workflow day {"who": "mina"}');
  await tui.terminal.waitFor("mina");
  tui.terminal.type("\r");
  expect(await tui.idleAfter("day finished.")).toMatch(/⟦receipt: done⟧ Memo\s+┃ Saved #1 hello mina/);
  expect([tui.server.requests, tui.server.violations]).toEqual([[], []]);
});
