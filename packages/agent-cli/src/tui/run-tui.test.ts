import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { setTimeout as sleep } from "node:timers/promises";
import { createScratch, startMcpServer, startModelServer, startTerminal, startTui } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const call = (command) => ({ name: "Bash", input: { command } });
const bash = (command) => ({ calls: [call(command)] });
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
// An orphan that has ended stays listed, as a zombie, until init collects it.
const isRunning = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);
const lastSent = ({ server }) => JSON.stringify(server.requests.at(-1).body.messages.at(-1));
const BYPASS = ["--permission-mode", "bypassPermissions"];
const SLEEPER = "sh -c 'echo $$ > pid; exec sleep 600'";

async function sleeperIn({ scratch }) {
  await eventually(() => expect(isRunning(scratch.read("pid").trim())).toBe(true));
  return scratch.read("pid").trim();
}

describe.concurrent.each([
  ["full-screen", []],
  ["inline", ["--inline"]],
])("%s", (_, args) => {
  test("fixes a bug, changing the file only once the edit is approved", async () => {
    const edit = { file_path: "sum.sh", old_string: "2 - 3", new_string: "2 + 3" };
    await using tui = await startTui(
      [
        { reasoning: "Look first.", calls: [{ name: "Read", input: { file_path: "sum.sh" } }] },
        { calls: [{ name: "Edit", input: edit }] },
        bash("echo sum=$(sh sum.sh)"),
        { text: "**Fixed** it.", usage: { input: 100_000, output: 100 } },
      ],
      { args, files: { "sum.sh": "echo $((2 - 3))\n" }, env: { CI: "true" } },
    );
    const { terminal, scratch } = tui;
    terminal.type("fix the sum\r");
    const asked = await terminal.waitFor("accept edits for this session");
    expect(asked).toMatch(/∴ Look first.*● Read sum.sh.*1 - echo \$\(\(2 - 3\)\)\n +1 \+ echo \$\(\(2 \+ 3\)\)/s);
    expect(scratch.read("sum.sh")).toContain("2 - 3");
    terminal.type("a");
    await terminal.waitFor("Allow Bash?");
    expect(scratch.read("sum.sh")).toBe("echo $((2 + 3))\n");
    terminal.type("ㅛ");
    expect(await tui.idleAfter("Fixed it.")).toMatch(/sum=5.*accept edits.* [1-9]\d*% context · \$0\.\d*[1-9]/s);
    expect(tui.server.violations).toEqual([]);
  });

  test("Korean typed byte by byte arrives whole, with the cursor at the caret during a stream that Esc stops", async () => {
    const script = [{ text: "partial answer, never finished", fault: "stall" }, { text: "next reply" }];
    await using tui = await startTui(script, { args, columns: 40 });
    const { terminal } = tui;
    terminal.type("go\r");
    await terminal.waitFor("partial");
    for (const byte of Buffer.from("배포 ok")) {
      terminal.type(Uint8Array.of(byte));
      await sleep(3);
    }
    const caretIn = (line, column) => () =>
      expect(terminal.cursor()).toEqual({ row: terminal.screen().split("\n").indexOf(line), column, visible: true });
    await eventually(caretIn("❯ 배포 ok", 9));
    // The spinner's frames leave it there.
    const drawn = terminal.raw().split("?2026l").length;
    await eventually(() => expect(terminal.raw().split("?2026l").length).toBeGreaterThan(drawn + 2));
    await eventually(caretIn("❯ 배포 ok", 9));
    terminal.type(` ${"가".repeat(21)}`);
    await eventually(() => {
      const last = terminal
        .screen()
        .split("\n")
        .findLast((line) => /^ {2}가+$/.test(line));
      caretIn(last, 2 * last.length - 2)();
    });
    terminal.type("\x1b");
    expect(await tui.idleAfter("Interrupted.")).toContain("partial");
    terminal.type("\x7f줘\r");
    await terminal.waitFor("next reply");
    expect(lastSent(tui)).toContain(`"배포 ok ${"가".repeat(20)}줘"`);
  });

  test("Ctrl+F moves over the text after the caret", async () => {
    await using tui = await startTui([], { args });
    tui.terminal.type("배포\x01\x06x");
    await tui.terminal.waitFor("❯ 배x포");
  });

  test("Terminal.app gets a painted caret", async () => {
    await using tui = await startTui([], { args, env: { TERM_PROGRAM: "Apple_Terminal" } });
    const { terminal } = tui;
    const painted = () =>
      terminal
        .cells()
        .flat()
        .flatMap(({ inverse, text }) => (inverse ? [text] : []))
        .join("");
    terminal.type("배포");
    await terminal.waitFor("배포");
    expect(painted()).toBe(" ");
    terminal.type("\x1b[D");
    await eventually(() => expect(painted()).toBe("포"));
    expect(terminal.cursor().visible).toBe(false);
  });

  test("no control sequence from the model, a command or a file reaches the terminal", async () => {
    const evil = "\x1b]0;title\x07\x1b]8;;http://a.test\x07\x1b[2J\x1b[8m\x9b2J\x1bc";
    const write = { name: "Write", input: { file_path: `a${evil}`, content: `b${evil}` } };
    await using tui = await startTui(
      [
        { reasoning: evil, text: evil, ...bash(`cat evil; touch ran; sleep 0.2 # ${evil}`) },
        { calls: [{ name: "Read", input: { file_path: evil } }, write] },
        { text: `${evil} done`, chunkBytes: 40 },
      ],
      { args, files: { evil }, env: { NO_COLOR: "1", TERM: "linux" }, settings: { notifications: "off" } },
    );
    const { terminal } = tui;
    terminal.type("go\r");
    expect(await terminal.waitFor("Allow Bash?")).toContain("# <U+001B>]0;title<U+0007>");
    terminal.type("y");
    expect(await terminal.waitFor("Allow Write?")).toContain("+ b<U+001B>]0;title");
    terminal.type("y");
    await tui.idleAfter("done");
    const sequences = terminal.raw().split("\x1b").slice(1);
    expect(sequences.filter((rest) => !/^\[(\?\d+[hl]|\d*[ABEG]|2?K|J|\d+;\d+H)/.test(rest))).toEqual([]);
    expect(terminal.raw().replaceAll("\x1b", "")).not.toMatch(/[^\P{Cc}\r\n]/u);
  });
});

test.concurrent("a refusal with a comment goes to the model, and one without ends the turn", async () => {
  await using tui = await startTui([bash("touch one"), bash("touch two")], { args: ["go"] });
  const { terminal, scratch, server } = tui;
  await terminal.waitFor("Allow Bash?");
  terminal.type("\t");
  await terminal.waitFor("Say what to do instead");
  terminal.type("다른 이름\r");
  await terminal.waitFor(/touch two.*Allow Bash\?/s);
  expect(lastSent(tui)).toContain("다른 이름");
  terminal.type("n");
  await tui.idleAfter("Stopped.");
  expect(["one", "two"].filter((name) => existsSync(scratch.path(name)))).toEqual([]);
  expect(server.requests).toHaveLength(2);
});

test.concurrent("keys typed before the first frame are kept", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  await using terminal = startTerminal(scratch, ["--model", "anthropic/claude-sonnet-5-6"], { env: server.env });
  terminal.type("먼저 typed");
  await terminal.waitFor("❯ 먼저 typed");
});

describe.concurrent("Esc stops", () => {
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: SLEEPER }] }] };
  const subagent = { name: "Agent", input: { description: "wait", prompt: "wait", subagent_type: "general-purpose" } };

  test.each([
    ["the first of three commands", [{ calls: [SLEEPER, "touch later", "touch later"].map(call) }], {}],
    ["a hook", [bash("touch later")], { hooks }],
    ["a subagent", [{ calls: [subagent, call("touch later")] }, bash(SLEEPER)], {}],
  ])("%s, and the next message is delivered", async (_, script, settings) => {
    await using tui = await startTui([...script, { text: "next reply" }], { args: [...BYPASS, "go"], settings });
    const pid = await sleeperIn(tui);
    tui.terminal.type("\x1b");
    await tui.idleAfter("Interrupted.");
    await eventually(() => expect(isRunning(pid)).toBe(false));
    tui.terminal.type("next\r");
    await tui.idleAfter("next reply");
    expect([existsSync(tui.scratch.path("later")), tui.server.violations]).toEqual([false, []]);
  });

  test("a call to an MCP server", async () => {
    await using mcp = await startMcpServer({ tools: [{ name: "wait", act: "hang" }] });
    const config = JSON.stringify({ mcpServers: { s: { type: "http", url: mcp.url } } });
    const script = [{ calls: [{ name: "mcp__s__wait", input: {} }] }, { text: "next reply" }];
    await using tui = await startTui(script, { args: [...BYPASS, "--mcp-config", config] });
    await eventually(() => expect(JSON.stringify(mcp.requests)).toContain("tools/list"));
    tui.terminal.type("go\r");
    await eventually(() => expect(JSON.stringify(mcp.requests)).toContain("tools/call"));
    tui.terminal.type("\x1b");
    await tui.idleAfter("Interrupted.");
    tui.terminal.type("next\r");
    await tui.idleAfter("next reply");
  });

  test("the wait for a retry, which has taken back the broken text", async () => {
    const broken = { text: "broken words that are cut half way", fault: "cut" };
    const script = [broken, { error: "rate_limit", retryAfterSeconds: 30 }, { text: "next reply" }];
    await using tui = await startTui(script, { args: ["go"] });
    expect(await tui.terminal.waitFor(/in\s+2\d\s+s\s+\(attempt\s+2/)).not.toContain("broken");
    tui.terminal.type("\x1b");
    await tui.idleAfter("Interrupted.");
    tui.terminal.type("next\r");
    await tui.idleAfter("next reply");
  });
});

test.concurrent("hanging up leaves no process", async () => {
  await using tui = await startTui([bash(SLEEPER)], { args: [...BYPASS, "go"] });
  const pid = await sleeperIn(tui);
  tui.terminal.hangUp();
  expect(await tui.terminal.exited).toBe(129);
  await eventually(() => expect(isRunning(pid)).toBe(false));
});

test.concurrent("frames leave no performance entries behind, and commands see no NODE_ENV", async () => {
  const probe = `process.on("exit", () => require("fs").writeFileSync("entries", String(performance.getEntries().length)));`;
  await using tui = await startTui([bash('sleep 0.3; echo "mode=[$NODE_ENV]"'), { text: "done" }], {
    args: [...BYPASS, "go"],
    files: { "probe.js": probe },
    env: { BUN_OPTIONS: "--preload ./probe.js" },
  });
  expect(await tui.idleAfter("done")).toContain("mode=[]");
  tui.terminal.type("\x04\x04");
  await tui.terminal.exited;
  expect(tui.scratch.read("entries")).toBe("0");
});
