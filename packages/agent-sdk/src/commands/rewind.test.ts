import { existsSync, readdirSync, truncateSync } from "node:fs";
import { createScratch, finished, runHaru, scriptedModel, spawnHaru, startModelServer } from "@haru/testkit";
import { describe, expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";

const bash = (command) => ({ name: "Bash", input: { command } });
const TWO_TURNS = [
  { calls: [bash("printf 1 > a")] },
  { text: "ok" },
  { calls: [bash("printf 2 | tee a b")] },
  { text: "ok" },
];

async function afterTwoTurns(scratch, options = {}, later = [{ text: "ok" }]) {
  const model = scriptedModel([...TWO_TURNS, ...later]);
  const { project: cwd, env } = scratch;
  const session = await InteractiveSession.create({ cwd, env, model, permissionMode: "bypassPermissions", ...options });
  await session.send("first wish");
  await session.send("second wish");
  return { session, lastRequest: () => JSON.stringify(model.requests.at(-1).messages) };
}

describe("in a session", () => {
  test("/undo names an added folder that a command may have changed, and goes no further back", async () => {
    using scratch = createScratch({ a: "0", "~/lib/x": "0", "sub/y": "0" });
    const addDirs = [scratch.path("~/lib"), scratch.path("sub")];
    const { session } = await afterTwoTurns(scratch, { addDirs }, [
      { calls: [bash("printf 1 > ~/lib/x")] },
      { text: "ok" },
    ]);
    await using _ = session;
    await session.send("third wish");
    expect((await session.send("/undo")).text.split("\n").slice(-2)).toEqual([
      "Not covered, so any change there stays:",
      `  ${addDirs[0]}: commands are watched only in the project folder`,
    ]);
    expect([scratch.read("~/lib/x"), scratch.read("a")]).toEqual(["1", "2"]);
  });

  test.each([
    ["both", "1", false, undefined],
    ["conversation", "2", false, "differ from what the conversation shows"],
    ["code", "1", true, "restored a"],
  ])("/rewind 2 %s", async (scope, content, keepsPrompt, notice) => {
    using scratch = createScratch({ a: "0" });
    const { session, lastRequest } = await afterTwoTurns(scratch);
    await using _ = session;
    const { command } = await session.send(`/rewind 2 ${scope}`);
    expect([command.rewound, command.draft]).toEqual(keepsPrompt ? [undefined, undefined] : [true, "second wish"]);
    expect(scratch.read("a")).toBe(content);

    await session.send("go on");
    expect(lastRequest()).toContain("first wish");
    expect(lastRequest().includes("second wish")).toBe(keepsPrompt);
    if (notice) expect(lastRequest()).toContain(notice);
    else expect(lastRequest()).not.toContain("Read a file again");
  });

  test("/rewind 2 summarize replaces that part of the conversation, and no file", async () => {
    using scratch = createScratch({ a: "0" });
    const long = { text: "A long-winded answer. ".repeat(400) };
    const { session, lastRequest } = await afterTwoTurns(scratch, {}, [
      long,
      { text: "Facts: a is 2." },
      { text: "ok" },
    ]);
    await using _ = session;
    await session.send("explain");
    expect((await session.send("/rewind 2 summarize")).end).toEqual({ reason: "completed" });
    await session.send("go on");
    expect(lastRequest()).toMatch(/printf 1 > a.*Facts: a is 2/);
    expect(lastRequest()).not.toContain("long-winded");
    expect(scratch.read("a")).toBe("2");
  });

  test("/rewind asks which prompt, previews, and changes nothing until it is confirmed", async () => {
    using scratch = createScratch({ a: "0" });
    const [answers, questions] = [[1, undefined, 1, 0], []];
    const choose = async (question) => answers[questions.push(question) - 1];
    const { session } = await afterTwoTurns(scratch, { choose });
    await using _ = session;
    scratch.write({ b: "mine" });

    expect((await session.send("/rewind")).text).toBe("Nothing was rewound.");
    expect(questions[0].options.map(({ label }) => label)).toEqual(["second wish", "first wish"]);
    expect(questions[1].details).toEqual([
      "Files:",
      "  restore a",
      "Left alone:",
      expect.stringContaining("b: changed"),
    ]);
    expect(scratch.read("a")).toBe("2");

    expect((await session.send("/rewind")).command.draft).toBe("first wish");
    expect([scratch.read("a"), scratch.read("b")]).toEqual(["0", "mine"]);
    expect((await session.send("/redo")).command.rewound).toBe(true);
    expect(scratch.read("a")).toBe("2");
  });

  test("with nobody to ask, /rewind lists and previews, and refuses what it cannot read", async () => {
    using scratch = createScratch({ a: "0" });
    const { session } = await afterTwoTurns(scratch);
    await using _ = session;
    expect((await session.send("/rewind")).text).toContain("1. first wish\n2. second wish\n");
    expect((await session.send("/rewind 2")).text).toContain("  restore a\n  remove b\n");
    for (const bad of ["/rewind 0 both", "/rewind 3 code", "/rewind -1", "/rewind 1 all", "/undo 2"]) {
      expect((await session.send(bad)).end.reason).toBe("stopped");
    }
    expect(scratch.read("a")).toBe("2");
  });

  test("what cannot be restored is listed before the choice, even if nothing else changed", async () => {
    using scratch = createScratch({ a: "0", big: "" });
    truncateSync(scratch.path("big"), 30 * 2 ** 30);
    const { session } = await afterTwoTurns(scratch, {}, [{ calls: [bash("rm big")] }, { text: "ok" }]);
    await using _ = session;
    await session.send("third wish");
    const { text } = await session.send("/rewind 3");
    expect(text).toContain("big: no copy was kept: too large");
    expect(text).not.toMatch(/no files?\b|nothing/i);
  });

  test("a second session in the folder, come and gone, takes no copy from the first", async () => {
    using scratch = createScratch({ a: "0" });
    await using first = (await afterTwoTurns(scratch)).session;
    const model = scriptedModel([{ calls: [bash("touch c")] }, { text: "ok" }]);
    const options = { cwd: scratch.project, env: scratch.env, model, permissionMode: "bypassPermissions" };
    const second = await InteractiveSession.create(options);
    await second.send("other wish");
    await second.close();
    await first.send("/rewind 1 code");
    expect([scratch.read("a"), readdirSync(scratch.project).sort()]).toEqual(["0", ["a", "c"]]);
  });

  test("a session that is not kept can undo, and leaves no copies", async () => {
    using scratch = createScratch({ a: "0" });
    const { session } = await afterTwoTurns(scratch, { persist: false });
    await session.send("/undo");
    await session.close();
    expect(scratch.read("a")).toBe("1");
    expect(existsSync(scratch.path("~/.haru/checkpoints"))).toBe(false);
    expect(readdirSync(scratch.env.TMPDIR)).toEqual([]);
  });
});

describe("in the executable", () => {
  const runner =
    (scratch, server) =>
    (prompt, ...flags) =>
      runHaru(
        scratch,
        ["-p", prompt, "--model", "anthropic/claude-sonnet-5-6", "--permission-mode", "bypassPermissions", ...flags],
        { env: server.env },
      );

  test("/undo and /redo cover Edit, Write and Bash across restarts and forks", async () => {
    using scratch = createScratch({ edited: "old", moved: "m", "local.cfg": "A=1", ".gitignore": "local.cfg" });
    await using server = await startModelServer([
      {
        calls: [
          { name: "Edit", input: { file_path: "edited", old_string: "old", new_string: "new" } },
          { name: "Write", input: { file_path: "deep/made", content: "made" } },
          bash("sed -i.bak s/1/2/ local.cfg; mv moved elsewhere"),
        ],
      },
      { text: "Done." },
      { text: "Noted." },
    ]);
    const haru = runner(scratch, server);
    const state = () => [readdirSync(scratch.project).sort(), scratch.read("edited"), scratch.read("local.cfg")];
    const before = state();
    await haru("change things");
    const after = state();
    expect(after).toEqual([expect.arrayContaining(["deep", "elsewhere"]), "new", "A=2"]);

    expect(await haru("/undo", "-c")).toMatchObject({ code: 0, stdout: expect.stringContaining("restored moved") });
    expect(state()).toEqual(before);
    await haru("/redo", "-c");
    expect(state()).toEqual(after);
    await haru("/undo", "-c", "--fork-session");
    expect(state()).toEqual(before);

    await haru("and now?", "-c");
    expect(server.requests.at(-1).text).toContain("restored edited");
    expect(server.violations).toEqual([]);
  });

  test("read-only calls take no snapshot", async () => {
    using scratch = createScratch({ a: "hello" });
    await using server = await startModelServer([{ calls: [bash("cat a | wc -c")] }, { text: "Five." }]);
    expect(await runner(scratch, server)("count")).toMatchObject({ code: 0, stdout: "Five.\n" });
    expect(existsSync(scratch.path("~/.haru/checkpoints"))).toBe(false);
  });

  test("after a kill in the middle of a command, /undo takes back what it had done", async () => {
    using scratch = createScratch({ a: "0" });
    await using server = await startModelServer([{ calls: [bash("printf 1 > a; sleep 20")] }]);
    const args = ["-p", "go", "--model", "anthropic/claude-sonnet-5-6", "--permission-mode", "bypassPermissions"];
    const child = spawnHaru(scratch, args, { env: server.env });
    child.stdin.end();
    await expect.poll(() => scratch.read("a"), { timeout: 15_000 }).toBe("1");
    child.kill("SIGKILL");
    await finished(child);
    expect((await runner(scratch, server)("/undo", "-c")).stdout).toContain("restored a");
    expect(scratch.read("a")).toBe("0");
  });
});
