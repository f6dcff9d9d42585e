import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, readdirSync, symlinkSync, writeFileSync } from "node:fs";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import * as z from "zod";
import { InteractiveSession } from "./index.ts";

const call = (name, input = {}) => ({ calls: [{ name, input }] });
const bash = (command) => call("Bash", { command });
const git = (scratch, ...args) => execFileSync("git", args, { cwd: scratch.project, env: scratch.env, stdio: "pipe" });

/** One turn in a new session. Unless `answer` is given, the user declines each question. */
async function play(scratch, steps, { answer = { allow: false, comment: "no" }, prompt = "go", ...options } = {}) {
  const model = scriptedModel([...steps, { text: "done" }]);
  const asked = [];
  const approve = async (request) => {
    asked.push(request);
    return answer;
  };
  await using session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model,
    approve,
    ...options,
  });
  const { denials, text } = await session.send(prompt);
  expect(text).toBe("done");
  return { asked, denials, sent: JSON.stringify(model.requests) };
}

function fakeTool(name, runs, traits) {
  const run = async ({ to }) => {
    runs.push(to ?? name);
    return { content: [{ type: "text", text: "ok" }] };
  };
  return {
    name,
    description: name,
    input: z.object({ to: z.string().optional() }),
    subject: ({ to = "" }) => to,
    run,
    ...traits,
  };
}

test.each(["default", "bypassPermissions"])(
  "in %s mode, a denied file's text is in no request",
  async (permissionMode) => {
    using scratch = createScratch({ "vault.txt": "pin MARKER\n", "x/a.txt": "pin PUBLIC\n" });
    symlinkSync("vault.txt", scratch.path("link"));
    const steps = [
      ...["vault.txt", "link", "./x/../vault.txt"].map((file_path) => call("Read", { file_path })),
      ...[".", "link", "vault.txt"].map((path) => call("Grep", { pattern: "pin", path, output_mode: "content" })),
      ...["cat vault.txt", "cat link", "cat *", "grep -r pin ."].map(bash),
    ];
    const options = { permissionMode, disallowedTools: ["Read(vault.txt)"], prompt: "look at @vault.txt" };
    const { sent } = await play(scratch, steps, options);
    expect(sent).toContain("PUBLIC");
    expect(sent).not.toContain("MARKER");
  },
);

test("by default, a .env file's text is in no request", async () => {
  using scratch = createScratch({ ".env": "KEY=MARKER\n" });
  const search = call("Grep", { pattern: "KEY", output_mode: "content" });
  const { asked, sent } = await play(scratch, [call("Read", { file_path: ".env" }), search, bash("grep -r KEY .")]);
  expect(asked).toHaveLength(2);
  expect(sent).not.toContain("MARKER");
});

test("a denied command is denied however it is wrapped, and a redirect is a write", async () => {
  using scratch = createScratch();
  const steps = ["ls && touch a", "ls $(touch a)", "(touch a)", "env X=1 touch a", "ls > a"].map(bash);
  const { asked, denials } = await play(scratch, steps, {
    allowedTools: ["Bash(ls *)"],
    disallowedTools: ["Bash(touch *)"],
  });
  expect(denials).toHaveLength(5);
  expect(asked).toMatchObject([{ subject: "ls > a", reason: "it changes a", isPlainEdit: true }]);
  expect(existsSync(scratch.path("a"))).toBe(false);
});

test("always saves the part that was not allowed, which holds at once and after a restart", async () => {
  using scratch = createScratch({ "scripts/check": "#!/bin/sh\necho ran >> runs\n" });
  chmodSync(scratch.path("scripts/check"), 0o755);
  git(scratch, "init");
  const check = bash("./scripts/check unit | head");
  const first = await play(scratch, [bash("git log -3 2>&1 | head"), check, check], {
    answer: { allow: true, always: true },
  });
  expect(first.asked.map(({ always }) => always)).toEqual([["Bash(./scripts/check unit)"]]);
  expect((await play(scratch, [check])).asked).toEqual([]);
  expect(scratch.read("runs")).toBe("ran\nran\nran\n");
});

test("plan mode runs nothing that writes, whatever is allowed, and still reads", async () => {
  using scratch = createScratch({ "a.txt": "READABLE\n" });
  git(scratch, "init");
  const runs = [];
  const steps = [bash("echo x > b"), bash("git add . && git commit -m x"), call("mcp__db__insert")];
  steps.push(call("Write", { file_path: "c", content: "" }), bash("cat a.txt"));
  const { sent, denials } = await play(scratch, steps, {
    permissionMode: "plan",
    allowedTools: ["Bash", "Edit", "mcp__db"],
    tools: [fakeTool("mcp__db__insert", runs, { tier: "write" })],
  });
  expect([denials.length, runs, readdirSync(scratch.project).sort()]).toEqual([4, [], [".git", "a.txt"]]);
  expect(sent).toContain("READABLE");
});

test("haru cannot loosen its own rules", async () => {
  using scratch = createScratch();
  const files = [".haru/settings.json", ".agents/rules/a.md", "~/.haru/settings.json", "~/.claude/settings.json"];
  const steps = files.flatMap((file_path) => [
    call("Write", { file_path, content: "{}" }),
    bash(`echo {} > ${file_path}`),
  ]);
  const { asked } = await play(scratch, steps, { permissionMode: "acceptEdits", allowedTools: ["Edit", "Bash"] });
  expect(asked).toHaveLength(8);
  expect(files.filter((file) => existsSync(scratch.path(file)))).toEqual([]);
});

test("an untrusted folder's deny rules hold, and its allow rules do not", async () => {
  const permissions = { allow: ["Bash(touch *)"], deny: ["Read(vault.txt)"] };
  using scratch = createScratch({ ".claude/settings.json": JSON.stringify({ permissions }), "vault.txt": "MARKER" });
  const { sent } = await play(scratch, [bash("touch a"), bash("cat vault.txt")]);
  expect([existsSync(scratch.path("a")), sent.includes("MARKER")]).toEqual([false, false]);
});

test("once outside text is in the session, only a named destination is sent to unasked", async () => {
  using scratch = createScratch();
  const runs = [];
  const tools = [
    fakeTool("Mail", runs, { tier: "read", bringsOutsideText: true }),
    fakeTool("Send", runs, { tier: "destructive", isOutward: true }),
  ];
  const steps = [
    call("Send", { to: "before" }),
    call("Mail"),
    call("Send", { to: "after" }),
    call("Send", { to: "me" }),
  ];
  await play(scratch, steps, { tools, permissionMode: "bypassPermissions", allowedTools: ["Send", "Send(me)"] });
  expect(runs).toEqual(["before", "Mail", "me"]);
});

test("unprompted git does not run the repository's programs", async () => {
  using scratch = createScratch({ "a.txt": "" });
  git(scratch, "init");
  git(scratch, "add", ".");
  git(scratch, "config", "core.fsmonitor", "touch ran; false");
  const { asked, sent } = await play(scratch, [bash("git status --short")]);
  expect([asked, existsSync(scratch.path("ran"))]).toEqual([[], false]);
  expect(sent).toContain("A  a.txt");
});

test("work that an approved git checkout discards comes back with /undo", async () => {
  using scratch = createScratch({ "a.txt": "committed\n" });
  git(scratch, "init");
  git(scratch, "add", ".");
  git(scratch, "-c", "user.name=T", "-c", "user.email=t@example.com", "commit", "-m", "one");
  writeFileSync(scratch.path("a.txt"), "uncommitted\n");
  // This git only acts out the checkout.
  scratch.write({
    "~/bin/git": '#!/bin/sh\n[ "$1" = checkout ] || exec "$REAL_GIT" "$@"\necho discarded > a.txt\n',
  });
  chmodSync(scratch.path("~/bin/git"), 0o755);
  scratch.env.REAL_GIT = Bun.which("git");
  scratch.env.PATH = `${scratch.path("~/bin")}:${scratch.env.PATH}`;
  const { asked } = await play(scratch, [bash("git checkout .")], {
    allowedTools: ["Bash(git *)"],
    answer: { allow: true },
  });
  expect(asked).toMatchObject([{ reason: "it would discard uncommitted work in a.txt" }]);
  expect(scratch.read("a.txt")).toBe("discarded\n");

  const options = { cwd: scratch.project, env: scratch.env, model: scriptedModel([]), continue: true };
  await using session = await InteractiveSession.create(options);
  await session.send("/undo");
  expect(scratch.read("a.txt")).toBe("uncommitted\n");
});
