import { once } from "node:events";
import { chmodSync } from "node:fs";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { startSession } from "./test-session.ts";

const bash = (command, extra) => ({ calls: [{ name: "Bash", input: { command, ...extra } }] });
const DONE = { text: "done" };
const LISTING = { routes: { "/v1/models": { data: [{ id: "claude-sonnet-5-6" }] } } };

test("/help groups the commands, and skills by where they come from", async () => {
  const files = { ".agents/skills/ship/SKILL.md": "---\ndescription: Ships it\n---\nShip." };
  const { say } = await startSession({ files });
  expect(await say("/help")).toMatch(/^Conversation\n\/clear.*\nFiles\n\/diff.*\nFrom project\n\/ship +Ships it/s);
  expect(await say("/help usage")).toMatch(/^\/cost\n.*Also called \/usage/s);
  expect(await say("/help nothing")).toMatch(/^Error: There is no command/);
});

test("a missing command names the one that was meant, or the way to do without it", async () => {
  const { say } = await startSession();
  expect(await say("/hlep")).toContain("Did you mean /help?");
  expect(await say("/plan")).toContain("Shift+Tab");
});

test("the commands that only look leave no session behind and spend nothing", async () => {
  const { session, server } = await startSession();
  const instant = session.commands.filter(({ isInstant }) => isInstant).map(({ name }) => name);
  expect(instant).toEqual(expect.arrayContaining(["help", "status", "context", "cost", "diff", "hooks", "tasks"]));
  for (const name of instant) expect((await session.runInstant(`/${name}`)).text).not.toBe("");
  expect([session.isSaved, server.requests]).toEqual([false, []]);
});

test("/context gives the same fixed sizes before the first prompt as after it", async () => {
  const { say } = await startSession({ files: { "AGENTS.md": "A rule. ".repeat(500) } });
  const sizes = async () => {
    const text = await say("/context");
    return ["System prompt", "Tool schemas", "Project instructions"].map((name) =>
      Number(new RegExp(`([\\d,]+) +[\\d.]+%[ └]+${name}`).exec(text)[1].replace(",", "")),
    );
  };
  const before = await sizes();
  await say("hello");
  expect((await sizes()).slice(0, 2)).toEqual(before.slice(0, 2));
  expect(Math.min(...before)).toBeGreaterThan(50);
  expect(before[2]).toBeGreaterThan(900);
});

test.each([true, false])(
  "/diff shows the net change of edits and commands, without git (saved: %s)",
  async (persist) => {
    const files = { "a.txt": "one\r\ntwo\r\n", "gone.txt": "bye\n", "same.txt": "x\n", "yours.txt": "" };
    const script = [
      bash("sed -i.bak s/two/2/ a.txt; rm a.txt.bak gone.txt; echo y > same.txt; printf '\\0\\1\\2' > blob"),
      DONE,
      { calls: [{ name: "Write", input: { file_path: "src/새.txt", content: "new\n" } }] },
      bash("echo x > same.txt"),
      DONE,
    ];
    const { say, session, scratch } = await startSession({
      files,
      script,
      persist,
      permissionMode: "bypassPermissions",
    });
    expect(await say("/diff")).toBe("This session has changed no file.");
    await say("one");
    scratch.write({ "yours.txt": "by hand" });
    await say("two");
    const diffs = async (input) =>
      (await session.send(input)).command.blocks.flatMap(({ path, hunks }) =>
        hunks ? [[path, ...hunks[0].lines]] : [],
      );
    expect(await diffs("/diff")).toEqual([
      ["a.txt", " one", "-two", "+2"],
      ["gone.txt", "-bye"],
      ["src/새.txt", "+new"],
    ]);
    expect(await say("/diff")).toMatch(/changed 4 files\nmodified +\+1 -1 +a.txt\ncreated +blob \(not text\)/);
    expect(await diffs("/diff src")).toEqual([["src/새.txt", "+new"]]);
    await say("/undo");
    expect(await say("/diff src")).toBe("This session has changed nothing in src.");
  },
);

test("/status, /hooks and /tasks tell of the session, and never of a key", async () => {
  const hooks = { PreToolUse: [{ matcher: "Edit", hooks: [{ type: "command", command: "./guard.sh" }] }] };
  const files = {
    "~/.haru/settings.json": JSON.stringify({ hooks }),
    ".haru/settings.json": JSON.stringify({ hooks }),
  };
  const script = [...Array(2).fill(bash("echo serving; sleep 60", { run_in_background: true })), DONE];
  const { say, session, server } = await startSession({
    files,
    script,
    allowedTools: ["Bash"],
    answers: ["No"],
  });
  await say("serve");
  const status = await say("/status");
  expect(status).toMatch(new RegExp(`Session +${session.id}.*Address +${server.url}\nKey +ANTHROPIC_API_KEY`, "s"));
  expect(status).not.toContain(server.env.ANTHROPIC_API_KEY);
  expect(await say("/hooks")).toMatch(/^~\/.haru\/settings.json\nPreToolUse +Edit +.\/guard.sh\n\nSkipped 1 hook/);
  expect(await say("/tasks")).toMatch(/Running for \d+s +echo serving/);
  await expect.poll(() => say(`/tasks ${session.jobs[0].id}`)).toMatch(/\nserving$/);
  await say(`/tasks stop ${session.jobs[0].id}`);
  expect(session.jobs.map(({ isRunning }) => isRunning)).toEqual([false, true]);
  expect(await say("/clear")).toContain("Stopped 1 background job");
});

test("/doctor passes a sound set-up without spending, and then finds what has broken", async () => {
  const files = { "~/.haru/credentials.json": '{"version": 1, "keys": {}}' };
  const { say, scratch, server } = await startSession({ files, serverOptions: LISTING, env: { TERM: "xterm" } });
  chmodSync(scratch.path("~/.haru/credentials.json"), 0o600);
  expect(await say("/doctor")).toMatch(/takes the key.*✓ +ripgrep +\d+\.\d.*All is well/s);
  expect(server.requests).toEqual([]);

  chmodSync(scratch.path("~/.haru/credentials.json"), 0o644);
  scratch.write({ "~/.haru/settings.json": "{oops" });
  await server[Symbol.asyncDispose]();
  expect(await say("/doctor")).toMatch(
    /✗ +Settings .*not valid JSON.*✗ +Model .*does not answer.*chmod 600.*3 problems/s,
  );
});

test("/doctor finds a refused key and missing programs", async () => {
  const keys = [];
  const refusing = createServer((request, response) => {
    keys.push(request.headers["x-api-key"]);
    response.writeHead(401, { connection: "close" }).end("{}");
  });
  await once(refusing.listen(0, "127.0.0.1"), "listening");
  onTestFinished(() => void refusing.close());
  const env = { ANTHROPIC_BASE_URL: `http://127.0.0.1:${refusing.address().port}`, PATH: "/nonexistent" };
  const { say } = await startSession({ env });
  expect(await say("/doctor")).toMatch(/refuses the key from ANTHROPIC_API_KEY.*✗ +bash.*! +git/s);
  expect(keys).toEqual(["test-anthropic-key"]);
});

test("/doctor names a plugin that does not load", async () => {
  const { say, scratch } = await startSession({
    files: { "kit/.claude-plugin/plugin.json": '{"name": "kit"}' },
    pluginDirs: ["kit"],
  });
  expect(await say("/doctor")).toMatch(/✓ +Plugins +kit/);
  scratch.write({ "kit/.claude-plugin/plugin.json": "{oops" });
  expect(await say("/doctor")).toMatch(/[!✗] +Plugins .*plugin.json/);
});

test.each([
  [{ "CLAUDE.md": "old" }, /then write AGENTS.md.*from: CLAUDE.md/s],
  [{ "AGENTS.md": "mine" }, /Improve AGENTS.md/],
])("/init starts a turn that fits the folder", async (files, expected) => {
  const { say, server } = await startSession({ files });
  expect(await say("/init in Korean")).toBe("ok");
  expect(server.requests[0].text).toMatch(expected);
  expect(server.requests[0].text).toContain("/init in Korean");
});
