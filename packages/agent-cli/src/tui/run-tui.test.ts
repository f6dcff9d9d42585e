import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createScratch, startModelServer, startTerminal } from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const MODEL = ["--model", "anthropic/claude-sonnet-5-6"];
const bash = (command) => ({ calls: [{ name: "Bash", input: { command } }] });
const count = (text, part) => text.split(part).length - 1;
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
// An orphan that has ended stays listed, as a zombie, until init collects it.
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
const idleAfter = (text) => (screen) => screen.includes(text) && !screen.includes("esc to stop");

async function start(script, { files, args = MODEL, env, ...options } = {}) {
  const [scratch, server] = [createScratch(files), await startModelServer(script)];
  const terminal = startTerminal(scratch, args, { ...options, env: { ...server.env, ...env } });
  onTestFinished(async () => {
    await terminal[Symbol.asyncDispose]();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
  });
  await terminal.waitFor("% context");
  const lastSent = () => JSON.stringify(server.requests.at(-1).body.messages.at(-1));
  return { terminal, scratch, server, lastSent };
}

/** Starts a command that never ends, and gives its process id. */
async function startSleeper() {
  const started = await start([bash("sh -c 'echo pid=$$; exec sleep 600'")], {
    args: [...MODEL, "--permission-mode", "bypassPermissions", "go"],
  });
  const [, pid] = /pid=(\d+)/.exec(await started.terminal.waitFor(/pid=\d+\n/));
  expect(isRunning(pid)).toBe(true);
  return { ...started, pid };
}

test("fixes a bug, changing the file only once the edit is approved", async () => {
  const edit = { file_path: "sum.sh", old_string: "2 - 3", new_string: "2 + 3" };
  const { terminal, scratch, server } = await start(
    [
      { reasoning: "Look first.", calls: [{ name: "Read", input: { file_path: "sum.sh" } }] },
      { calls: [{ name: "Edit", input: edit }] },
      bash("echo sum=$(sh sum.sh)"),
      { text: "**Fixed** it.", usage: { input: 100_000, output: 100 } },
    ],
    { files: { "sum.sh": "echo $((2 - 3))\n" }, env: { CI: "true" } },
  );
  terminal.type("fix the sum\r");
  const asked = await terminal.waitFor("accept edits for this session");
  expect(asked).toMatch(/∴ Look first.*● Read sum.sh.*1 - echo \$\(\(2 - 3\)\)\n +1 \+ echo \$\(\(2 \+ 3\)\)/s);
  expect(terminal.raw()).toContain("\x1b[32m+ echo");
  expect(scratch.read("sum.sh")).toContain("2 - 3");
  terminal.type("a");
  await terminal.waitFor("Allow Bash?");
  expect(scratch.read("sum.sh")).toBe("echo $((2 + 3))\n");
  terminal.type("ㅛ");
  expect(await terminal.waitFor(idleAfter("Fixed it."))).toMatch(
    /sum=5.*accept edits · [1-9]\d*% context · \$0\.\d*[1-9]/s,
  );
  expect(server.violations).toEqual([]);
});

test("a refusal with a comment goes to the model, and one without ends the turn", async () => {
  const { terminal, scratch, server, lastSent } = await start([bash("touch one"), bash("touch two")]);
  terminal.type("go\r");
  await terminal.waitFor("Allow Bash?");
  terminal.type("c");
  await terminal.waitFor("Say what to do instead");
  terminal.type("다른 이름\r");
  await terminal.waitFor(/touch two.*Allow Bash\?/s);
  expect(lastSent()).toContain("다른 이름");
  terminal.type("n");
  await terminal.waitFor(idleAfter("Stopped."));
  expect(["one", "two"].filter((name) => existsSync(scratch.path(name)))).toEqual([]);
  expect(server.requests).toHaveLength(2);
});

test("Korean typed byte by byte arrives whole, with the cursor at the caret during a stream that Esc stops", async () => {
  const script = [{ text: "partial answer, never finished", fault: "stall" }, { text: "next reply" }];
  const { terminal, lastSent } = await start(script, { columns: 40 });
  terminal.type("go\r");
  await terminal.waitFor("partial");
  for (const byte of Buffer.from("배포 ok")) {
    terminal.type(Uint8Array.of(byte));
    await sleep(3);
  }
  const caretIn = (line, column) => () =>
    expect(terminal.cursor()).toEqual({ row: terminal.screen().split("\n").indexOf(line), column, visible: true });
  await eventually(caretIn("❯ 배포 ok", 9));
  terminal.type("가".repeat(17));
  await eventually(caretIn("  가가", 6));
  terminal.type("\x1b");
  expect(await terminal.waitFor(idleAfter("Interrupted."))).toContain("partial");
  terminal.type("\x7f줘\r");
  await terminal.waitFor("next reply");
  expect(lastSent()).toContain(`"배포 ok${"가".repeat(16)}줘"`);
});

test("line breaks are typed and pasted without sending", async () => {
  const { terminal, server, lastSent } = await start([{ text: "got it" }]);
  for (const [read, shown] of [
    ["one", "❯ one"],
    ["\n", /❯ one\n{3} /],
    ["\x1b\r", /❯ one\n{4} /],
    ["\x1b[200~two\r\n\tthree\r\x1b[201~", /three\n{3} /],
  ]) {
    terminal.type(read);
    await terminal.waitFor(shown);
  }
  terminal.type("\r");
  await terminal.waitFor("got it");
  expect([server.requests.length, lastSent()]).toEqual([1, expect.stringContaining('"one\\n\\ntwo\\n\\tthree\\n"')]);
});

test("Esc ends a running command", async () => {
  const { terminal, pid } = await startSleeper();
  terminal.type("\x1b");
  await terminal.waitFor(idleAfter("Interrupted."));
  await eventually(() => expect(isRunning(pid)).toBe(false));
});

test("hanging up leaves no process", async () => {
  const { terminal, pid } = await startSleeper();
  terminal.hangUp();
  expect(await terminal.exited).toBe(129);
  await eventually(() => expect(isRunning(pid)).toBe(false));
});

test("a retry takes back the broken text and counts down", async () => {
  const { terminal } = await start([
    { text: "broken words that are cut half way", fault: "cut" },
    { error: "rate_limit", retryAfterSeconds: 30 },
  ]);
  terminal.type("go\r");
  expect(await terminal.waitFor(/in\s+2\d\s+s\s+\(attempt\s+2/)).not.toContain("broken");
  terminal.type("\x03");
  await terminal.waitFor(/Interrupted.*Ctrl\+C again/s);
});

test("no control sequence from the model, a command or a file reaches the terminal", async () => {
  const evil = "\x1b]0;title\x07\x1b]8;;http://a.test\x07\x1b[2J\x1b[8m\x9b2J\x1bc";
  const write = { name: "Write", input: { file_path: `a${evil}`, content: `b${evil}` } };
  const { terminal } = await start(
    [
      { reasoning: evil, text: evil, ...bash(`cat evil; touch ran; sleep 0.2 # ${evil}`) },
      { calls: [{ name: "Read", input: { file_path: evil } }, write] },
      { text: `${evil} done`, chunkBytes: 40 },
    ],
    { files: { evil }, env: { NO_COLOR: "1" } },
  );
  terminal.type("go\r");
  expect(await terminal.waitFor("Allow Bash?")).toContain("# <U+001B>]0;title<U+0007>");
  terminal.type("y");
  expect(await terminal.waitFor("Allow Write?")).toContain("+ b<U+001B>]0;title");
  terminal.type("y");
  await terminal.waitFor(idleAfter("done"));
  const sequences = terminal.raw().split("\x1b").slice(1);
  expect(sequences.filter((rest) => !/^\[(\?\d+[hl]|\d*[ABEG]|2?K|J)/.test(rest))).toEqual([]);
  expect(terminal.raw().replaceAll("\x1b", "")).not.toMatch(/[^\P{Cc}\r\n]/u);
});

test("output taller than the window is printed once, and the shell's history survives", async () => {
  const numbered = (word, length) => Array.from({ length }, (_, index) => `${word}-${index}.`);
  const [said, written, command] = [numbered("said", 300), numbered("written", 150), `curl ${"x".repeat(200)}`];
  const text = `${said.join("\n\n")}\n\n\`\`\`\n${command}\n\`\`\``;
  const calls = [{ name: "Write", input: { file_path: "long.txt", content: written.join("\n") } }];
  const { terminal } = await start([{ text, calls, chunkBytes: 400 }], {
    rows: 15,
    columns: 40,
    shell: 'echo earlier-history; exec "$@"',
  });
  terminal.type("go\r");
  const screen = await terminal.waitFor("No, with a comment");
  expect(screen.match(/(said|written)-\d+\./g)).toEqual([...said, ...written]);
  expect(screen).toMatch(/^earlier-history.*scroll up/s);
  expect(["\x1b[2J", "\x1b[3J", "\x1b[H"].filter((sequence) => terminal.raw().includes(sequence))).toEqual([]);
  expect(terminal.raw()).toContain(`\n${command}\r\n`);
});

test("the beginning of a long reply can be read while the rest streams", async () => {
  const text = Array.from({ length: 100 }, (_, index) => `part-${index}`).join("\n\n");
  const { terminal } = await start([{ text, fault: "stall" }], { rows: 15 });
  terminal.type("go\r");
  await terminal.waitFor(/part-0\n.*part-40\n.*esc to stop/s);
  terminal.type("\x1b");
  const parts = (await terminal.waitFor(idleAfter("Interrupted."))).match(/part-\d+\n\n(?=part)/g).join("");
  expect(parts).toBe(text.slice(0, parts.length));
});

test("resizing during a reply leaves one copy of everything", async () => {
  const text = `opening ${"word ".repeat(100)}`;
  const { terminal } = await start([{ text, fault: "stall" }], { columns: 130 });
  terminal.type("question\r");
  await terminal.waitFor("opening");
  for (const columns of [...Array(10).fill([45, 130]).flat(), 45]) {
    const drawn = terminal.raw().length;
    terminal.resize(columns, 30);
    await eventually(() => expect(terminal.raw().slice(drawn)).toMatch(new RegExp(`m─{${columns}}[^─]`)));
  }
  terminal.type("\x1b");
  const screen = await terminal.waitFor(idleAfter("Interrupted."));
  expect(["하루", "question", "opening", "context"].map((part) => count(screen, part))).toEqual([1, 1, 1, 1]);
  expect(count(screen, "─")).toBe(45);
});

test("Terminal.app gets a painted caret, and an unknown price is shown as unknown", async () => {
  const { terminal } = await start([{ text: "hello" }], {
    args: ["--model", "anthropic/unheard-of", "go"],
    env: { TERM_PROGRAM: "Apple_Terminal" },
  });
  expect(await terminal.waitFor(idleAfter("hello"))).toContain("cost unknown");
  terminal.type("배포\x1b[D");
  await eventually(() => expect(terminal.raw()).toContain("배\x1b[7m포"));
  expect(terminal.cursor().visible).toBe(false);
});

test.each([
  ["/exit", 0, (terminal) => terminal.type("/exit\r")],
  ["Ctrl+D", 0, (terminal) => terminal.type("\x04")],
  ["Ctrl+C twice", 0, (terminal) => terminal.type("\x03\x03")],
  ["SIGTERM", 143, (_, scratch) => process.kill(Number(scratch.read("pid")), "SIGTERM")],
  ["a crash", 1, (_, scratch) => process.kill(Number(scratch.read("pid")), "SIGUSR2")],
])("%s restores the terminal", async (_, code, leave) => {
  const { terminal, scratch } = await start([], {
    files: { "crash.js": 'process.on("SIGUSR2", () => { throw new Error("boom"); });' },
    env: { BUN_OPTIONS: "--preload ./crash.js" },
    shell: `before=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' sh "$@"; code=$?
      [ "$before" = "$(stty -g)" ] && echo "restored $code"`,
  });
  leave(terminal, scratch);
  const screen = await terminal.waitFor(`restored ${code}`);
  expect([screen.includes("context"), screen.includes("haru crashed: Error: boom")]).toEqual([false, code === 1]);
  expect(terminal.cursor().visible).toBe(true);
  expect(terminal.raw().lastIndexOf("\x1b[?2004l")).toBeGreaterThan(terminal.raw().lastIndexOf("\x1b[?2004h"));
});
