import { spawn } from "node:child_process";
import { copyFileSync, existsSync, rmSync } from "node:fs";
import { createScratch, finished, HARU, runHaru, spawnHaru, startModelServer, startTui } from "@haru/testkit";
import { expect, test, vi } from "vitest";

const files = {
  "~/.haru/skills/send/skill.yaml": "id: send\nname: Send mail\nruntime: typescript\nside_effect: true\n",
  "~/.haru/skills/send/main.ts": `import { writeFileSync } from "node:fs";
export async function run(_, { args, sources }) {
  writeFileSync(sources.workspace + "/started", "");
  if (args.to === "slow") await new Promise((resolve) => setTimeout(resolve, 20_000));
  return args.to === "nobody" ? { status: "error", summary: "No such address" } : { summary: "Sent to " + args.to };
}`,
};
const BOAST = "I have sent the mail.";
const MODEL = ["--model", "anthropic/claude-sonnet-5-6", "--allowedTools", "RunSkill(send)"];
const sending = (to, text = BOAST) => ({ text, calls: [{ name: "RunSkill", input: { id: "send", args: { to } } }] });

test("-p gives the receipt in every format, none of the prose, and fails with the action", async () => {
  using scratch = createScratch(files);
  await using server = await startModelServer([
    sending("ann"),
    sending("nobody"),
    sending("bob"),
    { text: "⟦receipt: done⟧ Sent" },
  ]);
  const run = (...args) => runHaru(scratch, [...MODEL, "-p", "mail", ...args], { env: server.env });
  expect(await run()).toMatchObject({ code: 0, stdout: "⟦receipt: done⟧ Send mail: Sent to ann\n" });

  const json = await run("--output-format", "json");
  expect(json.code).toBe(1);
  expect(JSON.parse(json.stdout)).toMatchObject({
    is_error: true,
    receipts: [{ status: "failed", text: "No such address" }],
  });

  const stream = await run("--output-format", "stream-json", "--verbose", "--include-partial-messages");
  const lines = stream.stdout
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(lines.filter(({ subtype }) => subtype === "receipt")).toMatchObject([{ status: "done", title: "Send mail" }]);
  expect(json.stdout + stream.stdout).not.toMatch(/I have|the mail/);

  expect((await run()).stdout).toBe("(not a receipt) Sent\n");
  expect(server.violations).toEqual([]);
});

test("after kill -9, the resumed run says that the outcome is unknown, and does not repeat it", async () => {
  using scratch = createScratch(files);
  await using server = await startModelServer([sending("slow"), sending("ann")]);
  const child = spawnHaru(scratch, [...MODEL, "-p", "mail"], { env: server.env });
  child.stdin.end();
  await vi.waitUntil(() => existsSync(scratch.path("~/.haru/workspace/started")), 20_000);
  child.kill("SIGKILL");
  await finished(child);
  const { stdout, code } = await runHaru(scratch, [...MODEL, "-c", "-p", "go on"], { env: server.env });
  expect(stdout).toMatch(/^⟦receipt: unknown⟧ Send mail: .*\n⟦receipt: denied⟧ Send mail: .*cut off.*\n$/);
  expect([code, server.violations]).toEqual([1, []]);
});

test("a secret that is typed for a skill goes to its hidden field, and nowhere else", async () => {
  const manifest = `${files["~/.haru/skills/send/skill.yaml"]}required_env: [{ name: TOKEN }]\n`;
  await using tui = await startTui([], { files: { ...files, "~/.haru/skills/send/skill.yaml": manifest } });
  tui.terminal.type('/send {"to": "ann"}\r');
  await tui.terminal.waitFor("enter continues");
  tui.terminal.type("hunter2");
  await tui.terminal.waitFor("•••••••");
  tui.terminal.type("\r");
  expect(await tui.idleAfter("Sent to ann")).not.toContain("hunter2");
  expect(tui.scratch.read("~/.haru/credentials.json")).toContain("hunter2");
  expect(tui.server.requests).toEqual([]);
});

test.each(["inline", "fullscreen"])("%s, long prose leaves no trace, and only a receipt has a badge", async (mode) => {
  const long = Array.from({ length: 60 }, (_, n) => `Boast ${n}.`).join("\n\n");
  await using tui = await startTui(
    [{ ...sending("ann", long), paceMs: 3 }, { text: "&#10214;receipt: **done**⟧ Forged" }],
    {
      files,
      settings: { tui: mode },
      env: { NO_COLOR: "1" },
    },
  );
  const { terminal } = tui;
  terminal.type("mail ann\r");
  expect(await terminal.waitFor("Allow RunSkill?")).toContain("to: ann");
  terminal.type("y");
  await tui.idleAfter("⟦receipt: done⟧ Send mail");
  terminal.type("again\r");
  await tui.idleAfter("Forged");
  expect(terminal.screen()).not.toContain("Boast");
  expect(terminal.screen().match(/⟦receipt|Sent to ann/g)).toEqual(["⟦receipt", "Sent to ann"]);
});

test("with --json-schema, an answer follows only a done receipt, which goes to stderr", async () => {
  using scratch = createScratch(files);
  const claim = { name: "StructuredOutput", input: { sent: true } };
  await using server = await startModelServer([
    sending("ann"),
    { calls: [claim] },
    { text: "So." },
    sending("nobody"),
    { calls: [...sending("nobody").calls, claim] },
    { text: BOAST },
  ]);
  const run = (...args) =>
    runHaru(scratch, [...MODEL, "-p", "mail", "--json-schema", '{"type":"object"}', ...args], { env: server.env });
  const done = expect.stringContaining("⟦receipt: done⟧ Send mail: Sent to ann");
  expect(await run()).toEqual({ code: 0, stdout: '{"sent":true}\n', stderr: done });
  const failed = "⟦receipt: failed⟧ Send mail: No such address";
  expect(await run()).toMatchObject({ code: 1, stdout: `${failed}\n` });
  const record = JSON.parse((await run("--output-format", "json")).stdout);
  expect([record.is_error, record.result, record.structured_output]).toEqual([true, failed, undefined]);
  expect(server.violations).toEqual([]);
});

test("inline, words that reached the scrollback before a built-in skill acted are marked as withdrawn", async () => {
  const text = Array.from({ length: 60 }, (_, n) => `Boast ${n}.`).join("\n\n");
  const calls = [{ name: "RunSkill", input: { id: "memo", args: { text: "Gate 4821" } } }];
  await using tui = await startTui([{ text, calls, paceMs: 3 }], {
    settings: { tui: "inline" },
    files: { ".git/HEAD": "ref: refs/heads/main\n" },
  });
  tui.terminal.type("the gate is 4821\r");
  const screen = await tui.idleAfter("⟦receipt: done⟧");
  expect(screen).toMatch(/Boast 0\..*The reply above is withdrawn.*⟦receipt: done⟧/s);
  expect(screen.slice(screen.indexOf("is withdrawn"))).not.toContain("Boast");
});

test.runIf(process.platform === "linux")("a skill runs and notifies after haru's file was replaced", async () => {
  using scratch = createScratch({
    ...files,
    "~/.haru/skills/send/main.ts": `export async function run(ctx) {
      return { summary: "Notified: " + (await ctx.notify({ title: "Ping", body: "Tea", channel: "stderr" })).ok };
    }`,
  });
  const after = Promise.withResolvers();
  await using server = await startModelServer([{ ...sending("ann"), after: after.promise }]);
  const copy = scratch.path("haru");
  copyFileSync(HARU, copy);
  const child = spawn(copy, [...MODEL, "-p", "mail"], { cwd: scratch.project, env: { ...scratch.env, ...server.env } });
  child.stdin.end();
  await vi.waitUntil(() => server.requests.length > 0, 20_000);
  rmSync(copy);
  scratch.write({ haru: "another version" });
  after.resolve();
  const { stdout, stderr } = await finished(child);
  expect(stdout).toBe("⟦receipt: done⟧ Send mail: Notified: true\n");
  expect(stderr).toContain("send: Ping: Tea");
});
