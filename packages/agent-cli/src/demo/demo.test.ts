import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { InteractiveSession } from "@haru/agent-sdk";
import { createScratch, startTerminal } from "@haru/testkit";
import { expect, onTestFinished, test } from "vitest";
import { createDemo } from "./demo.ts";
import { BUGGY_LINE, FIXED_LINE } from "./project.ts";

/** Runs the demo, refusing the approval with that number. */
async function start(refused) {
  const scratch = createScratch();
  const demo = await createDemo(scratch.env, 0);
  let asked = 0;
  const approve = async () => (++asked === refused ? { allow: false, comment: "No." } : { allow: true });
  const session = await InteractiveSession.create({ ...demo.options, approve });
  onTestFinished(async () => {
    await session.close();
    await demo.remove();
    scratch[Symbol.dispose]();
  });
  const isFixed = () => readFileSync(join(demo.options.cwd, "calendar.sh"), "utf8").includes(FIXED_LINE);
  return { session, prompt: demo.prompt, isFixed };
}

test.each([
  [undefined, "Fixed: all four checks pass.", true],
  [1, "I changed nothing", false],
  [2, "the bug is still there", false],
  [3, "the change is unverified", true],
])("with approval %s refused, it says %j", async (refused, said, fixed) => {
  const { session, prompt, isFixed } = await start(refused);
  const { text } = await session.send(prompt);
  expect(text).toContain(said);
  expect([text.includes("Fixed"), isFixed()]).toEqual([refused === undefined, fixed]);
});

test("can be interrupted, and then says that it is a script", async () => {
  const { session, prompt } = await start();
  const stop = session.subscribe((event) => event.type === "text_delta" && session.interrupt());
  expect(await session.send(prompt)).toMatchObject({ end: { reason: "interrupted" }, text: "I'll " });
  stop();
  expect((await session.send("what is 2 + 2?")).text).toMatch(/scripted.*haru setup/);
});

test("haru --demo needs no key, ignores the user's rules, can be undone and leaves nothing", async () => {
  using scratch = createScratch({ "~/.claude/settings.json": '{"permissions": {"deny": ["Bash"]}}' });
  const env = { CLAUDE_CONFIG_DIR: scratch.path("~/.claude"), HARU_HOME: scratch.path("~/.haru") };
  await using terminal = startTerminal(scratch, ["--demo"], { env, rows: 60 });
  for (const question of [/is a script.*Allow Bash/s, /FAIL.*Grep.*Read.*Allow Edit/s, /again.*Allow Bash/s]) {
    await terminal.waitFor(question);
    terminal.type("y");
  }
  await terminal.waitFor(/0 failed.*3 of 3 done.*Fixed.*\/undo to take.*2 commands.*demo\/scripted/s);
  terminal.type("/undo\r");
  await terminal.waitFor(/❯ \/undo.*calendar\.sh/s);
  const demos = () => readdirSync(scratch.env.TMPDIR).filter((name) => name.startsWith("haru-demo-"));
  expect(demos()).toHaveLength(1);
  expect(scratch.read(join(scratch.env.TMPDIR, demos()[0], "calendar/calendar.sh"))).toContain(BUGGY_LINE);
  terminal.type("\x04\x04");
  expect([await terminal.exited, demos(), readdirSync(scratch.home)]).toEqual([0, [], [".claude"]]);
  expect(terminal.screen()).not.toContain("--resume");
});
