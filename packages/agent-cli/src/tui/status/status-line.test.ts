import { existsSync } from "node:fs";
import { InteractiveSession } from "@haru/agent-sdk";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";
import { statusLinesOf } from "./command-output.ts";
import { readGitHead } from "./git-head.ts";
import { StatusLine } from "./status-line.ts";

const until = (check) => vi.waitFor(check, { timeout: 10_000, interval: 20 });
const settingsOf = (command, more = {}) => JSON.stringify({ statusLine: { type: "command", command, ...more } });

async function start(files, env = {}) {
  const scratch = createScratch({ ".git/HEAD": "ref: refs/heads/main\n", ...files });
  const options = { cwd: scratch.project, env: { ...scratch.env, ...env }, model: scriptedModel([{ text: "Hello." }]) };
  const session = await InteractiveSession.create(options);
  const line = new StatusLine(session, options.env, () => {});
  line.resize(91, 17);
  onTestFinished(async () => {
    await line.close();
    await session.close();
    scratch[Symbol.dispose]();
  });
  return { scratch, session, line };
}

function isAlive(pid) {
  try {
    return process.kill(Number(pid), 0);
  } catch {
    return false;
  }
}

test("the command gets the session on stdin and the window's size, but no key, and runs again after a reply", async () => {
  const command = 'cat > input.json; echo "$COLUMNS $LINES key=$ANTHROPIC_API_KEY"; echo >> runs; wc -l < runs | xargs';
  const files = { "~/.claude/settings.json": settingsOf(command, { padding: 1 }) };
  const { scratch, session, line } = await start(files, { ANTHROPIC_API_KEY: "secret" });
  await until(() => expect(line.state.custom).toEqual([" 91 17 key=", " 1"]));
  expect(JSON.parse(scratch.read("input.json"))).toMatchObject({
    session_id: session.id,
    cwd: scratch.project,
    model: { id: session.model.id },
    workspace: { current_dir: scratch.project, project_dir: scratch.project, added_dirs: [] },
    context_window: { context_window_size: session.model.contextWindow, used_percentage: 0, current_usage: null },
  });

  await session.send("hi");
  line.refresh();
  await until(() => expect(line.state.custom[1]).toBe(" 2"));
  const { usage } = session.entries.findLast(({ type }) => type === "reply").message;
  const input = JSON.parse(scratch.read("input.json"));
  expect(input.context_window.current_usage).toMatchObject({ input_tokens: usage.input, output_tokens: usage.output });
});

test("a new run ends the old one, and closing ends what was left in the background", async () => {
  const command = "if [ -e first ]; then sleep 60 & echo $!; else echo $$ > first; exec sleep 60; fi";
  const { scratch, line } = await start({ "~/.haru/settings.json": settingsOf(command) });
  await until(() => expect(scratch.read("first")).toMatch(/\d\n/));
  line.refresh();
  await until(() => expect(line.state.custom).toHaveLength(1));
  const [first, left] = [scratch.read("first"), line.state.custom[0]];
  await until(() => expect([isAlive(first), isAlive(left)]).toEqual([false, true]));
  await line.close();
  await until(() => expect(isAlive(left)).toBe(false));
});

test("refreshInterval runs it again with nothing happening", async () => {
  const settings = settingsOf("echo >> runs; wc -l < runs | xargs", { refreshInterval: 1 });
  const { line } = await start({ "~/.haru/settings.json": settings });
  await until(() => expect(Number(line.state.custom?.[0])).toBeGreaterThan(1));
});

test.each([
  ["echo broken >&2; exit 3", "broken"],
  ["yes", "it wrote more than 16 MiB"],
])("when `%s` fails, the cause is given", async (command, cause) => {
  const { line } = await start({ "~/.haru/settings.json": settingsOf(command) });
  await until(() =>
    expect(line.state).toEqual({ branch: "main", problem: `The status line command failed: ${cause}` }),
  );
});

test.each([
  ["an untrusted project's", { ".claude/settings.json": settingsOf("touch ran") }],
  [
    "with disableAllHooks, the",
    { "~/.haru/settings.json": settingsOf("touch ran").replace("{", '{"disableAllHooks":true,') },
  ],
])("%s command never runs", async (_, files) => {
  const { scratch, line } = await start(files);
  await until(() => expect(line.state).toEqual({ branch: "main" }));
  expect(existsSync(scratch.path("ran"))).toBe(false);
});

test("only colours and links pass, and each line closes its own", () => {
  const stdout =
    "\x1b[2J\x1b]0;title\x07\x1b[32mok\x1b[>4;2m\r\n\x1b]8;id=1;https://a.test/;m\x1b\\pr\x1b]52;c;aGk=\x07\n";
  const [first, second] = statusLinesOf(stdout, true);
  expect(first.startsWith("\x1b[32mok") && first.endsWith("\x1b[0m")).toBe(true);
  expect(first.split("\x1b")).toHaveLength(3);
  expect(second).toBe("\x1b]8;;https://a.test/;m\x07pr\x1b]8;;\x07");
  expect(statusLinesOf("\x1b[32mok\x1b[0m", false)).toEqual(["ok"]);
  expect(statusLinesOf("a\n".repeat(100), true)).toHaveLength(6);
});

test("the branch is found from a subfolder, in a worktree and with a detached head", async () => {
  using scratch = createScratch({
    "main/.git/HEAD": "ref: refs/heads/fix/설정\r\n",
    "main/src/a": "",
    "main/.git/worktrees/side/HEAD": `${"0a1b2c3d".repeat(5)}\n`,
    "side/.git": "gitdir: ../main/.git/worktrees/side\n",
    "main/broken/.git": "gitdir: /nowhere\n",
  });
  const heads = await Promise.all(["main/src", "side", "main/broken"].map((path) => readGitHead(scratch.path(path))));
  expect(heads).toEqual([{ branch: "fix/설정" }, { branch: "0a1b2c3", worktree: "side" }, {}]);
});
