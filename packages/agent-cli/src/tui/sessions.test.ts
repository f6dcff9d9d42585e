import { existsSync } from "node:fs";
import { createScratch, startModelServer, startTerminal } from "@haru/testkit";
import { describe, expect, onTestFinished, test } from "vitest";

const bash = (command) => ({ calls: [{ name: "Bash", input: { command } }] });
const idle = (screen) => /% context/.test(screen) && !/esc to stop|esc backs out/.test(screen);
const idleAfter = (pattern) => (screen) => pattern.test(screen) && idle(screen);

/** One project and one model, in which haru can be started several times. */
async function setUp(script, files) {
  const [scratch, server, terminals] = [createScratch(files), await startModelServer(script), []];
  onTestFinished(async () => {
    for (const terminal of terminals) await terminal[Symbol.asyncDispose]();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
    expect(server.violations).toEqual([]);
  });
  const launch = (args = [], options = {}) => {
    const model = ["--model", "anthropic/claude-sonnet-5-6"];
    terminals.push(startTerminal(scratch, [...model, ...args], { env: server.env, ...options }));
    return terminals.at(-1);
  };
  return { scratch, server, launch, exists: (name) => existsSync(scratch.path(name)) };
}

async function say(terminal, text, answer) {
  await terminal.waitFor(idle);
  terminal.type(`${text}\r`);
  return terminal.waitFor(idleAfter(answer));
}

/** Presses the number of the open picker's option that matches. */
async function choose(terminal, label) {
  const option = new RegExp(`(\\d)  ${label}`, "i");
  const screen = await terminal.waitFor((text) => option.test(text) && text.includes("esc backs out"));
  terminal.type(option.exec(screen)[1]);
}

async function leave(terminal) {
  terminal.type("\x15\x04\x04");
  expect(await terminal.exited).toBe(0);
  return terminal.screen();
}

describe("trust", () => {
  const hooks = { UserPromptSubmit: [{ hooks: [{ type: "command", command: "touch hooked" }] }] };
  const files = { ".claude/settings.json": JSON.stringify({ hooks }) };

  test("yes runs the folder's hooks, and is remembered", async () => {
    const { launch, exists } = await setUp([{ text: "hello" }], files);
    const first = launch();
    expect(await first.waitFor("esc backs out")).toContain("touch hooked");
    await choose(first, "(yes|trust)");
    await say(first, "hi", /hello/);
    expect(exists("hooked")).toBe(true);
    await leave(first);
    expect(await launch().waitFor(idle)).not.toContain("touch hooked");
  });

  test("no goes on without the folder's hooks", async () => {
    const { launch, exists } = await setUp([{ text: "hello" }], files);
    const terminal = launch();
    await choose(terminal, "no");
    await say(terminal, "hi", /hello/);
    expect(await leave(terminal)).toContain("└ No");
    expect(exists("hooked")).toBe(false);
  });

  test("keys typed ahead answer nothing and reach the input, and Esc trusts nothing", async () => {
    const { launch, exists } = await setUp([{ text: "hello" }], files);
    const terminal = launch();
    terminal.type("1\r2\r");
    await terminal.waitFor("esc backs out");
    terminal.type("\x1b");
    await terminal.waitFor(idleAfter(/❯ 1\n {2}2/));
    await say(terminal, "", /hello/);
    expect(exists("hooked")).toBe(false);
  });

  test("Ctrl+C leaves, with the terminal restored", async () => {
    const { launch } = await setUp([], files);
    const shell = 'before=$(stty -g); "$@"; code=$?; [ "$before" = "$(stty -g)" ] && echo "restored $code"';
    const terminal = launch([], { shell });
    await terminal.waitFor("esc backs out");
    terminal.type("\x03");
    await terminal.waitFor("restored 130");
    expect(terminal.cursor().visible).toBe(true);
  });
});

test("always shows its rule first, and holds after a restart", async () => {
  const turn = [bash("sh build.sh"), { text: "built" }];
  const { launch, scratch } = await setUp([...turn, ...turn], { "build.sh": "echo ran >> log" });
  const first = launch(["go"]);
  await first.waitFor(/always allow:\n +Bash\(sh build\.sh.*\)\n/);
  first.type("+");
  await first.waitFor(idleAfter(/built/));
  await leave(first);
  await launch(["again"]).waitFor(idleAfter(/built/));
  expect(scratch.read("log")).toBe("ran\nran\n");
});

test("a small window gives up the status line for the question and its rules", async () => {
  const { launch } = await setUp([bash("echo new > a.txt && touch b")]);
  const screen = await launch(["go"], { columns: 40, rows: 16 }).waitFor("No, with a comment");
  expect(screen).toMatch(/Allow Bash\?.*Bash\(touch b\)/s);
});

test("a plan is sent back with a comment, then approved with its edits", async () => {
  const plan = (text) => ({ calls: [{ name: "ExitPlanMode", input: { plan: text } }] });
  const write = { calls: [{ name: "Write", input: { file_path: "new.txt", content: "planned" } }] };
  const { launch, scratch, server } = await setUp([plan("- **First** idea"), plan("Second"), write, { text: "done" }]);
  const terminal = launch(["--permission-mode", "plan", "go"]);
  await terminal.waitFor(/First idea.*Keep planning/s);
  terminal.type("\t");
  await terminal.waitFor("Say what to change");
  terminal.type("smaller\r");
  await terminal.waitFor(/Second.*Keep planning.*plan mode/s);
  expect(server.requests[1].text).toContain("smaller");
  terminal.type("a");
  await terminal.waitFor(idleAfter(/Approved.*done.*accept edits/s));
  expect(scratch.read("new.txt")).toBe("planned");
});

test("Esc Esc rewinds what a command changed, and hands the prompt back", async () => {
  const script = [{ text: "reply one" }, bash("echo new > a.txt"), { text: "reply two" }, { text: "reply three" }];
  const { launch, scratch, server } = await setUp(script, { "a.txt": "old\n" });
  const terminal = launch(["--permission-mode", "bypassPermissions"]);
  await say(terminal, "first ask", /reply one/);
  expect(await say(terminal, "second ask", /reply two/)).toMatch(/reply two\n\n.*(a\.txt|1 file).*\$/);
  terminal.type("\x1b\x1b");
  await choose(terminal, "second ask");
  await choose(terminal, ".*code and conversation");
  const screen = await terminal.waitFor(idleAfter(/reply one.*─\n❯ second ask/s));
  expect([screen.includes("reply two"), scratch.read("a.txt")]).toEqual([false, "old\n"]);
  await say(terminal, ", differently", /reply three/);
  expect(server.requests.at(-1).text).not.toContain("reply two");
});

test("/undo, /compact and an unknown command answer in place", async () => {
  const script = [bash("echo new > a.txt"), { text: "changed" }, { text: "Facts: a.txt was changed." }];
  const { launch, scratch } = await setUp(script, { "a.txt": "old\n" });
  const terminal = launch(["--permission-mode", "bypassPermissions"]);
  await say(terminal, "change it", /changed/);
  expect(await say(terminal, "/undo", /❯ \/undo\n\n.*a\.txt/s)).not.toMatch(/❯ \/undo.*tokens/s);
  expect(scratch.read("a.txt")).toBe("old\n");
  await say(terminal, "/compact", /❯ \/compact\n\n[^─]/);
  await say(terminal, "/nonsense", /❯ \/nonsense\n\n.*nonsense/);
});

test("a bare --resume picks a session, draws it and recalls its prompts", async () => {
  const { launch, server } = await setUp([{ text: "**Apples** are red." }, { text: "Pears." }, { text: "Still red." }]);
  const ids = [];
  for (const [prompt, answer] of Object.entries({ "about apples": /are red/, "about pears": /Pears\./ })) {
    const terminal = launch([prompt]);
    await terminal.waitFor(idleAfter(answer));
    ids.push(/haru --resume (\S+)/.exec(await leave(terminal))[1]);
  }
  const terminal = launch(["--resume"]);
  await terminal.waitFor(/1 {2}about pears.*2 {2}about apples/s);
  terminal.type("APPL");
  await terminal.waitFor("1 of 1");
  terminal.type("\r");
  expect(await terminal.waitFor(idleAfter(/❯ about apples\n\nApples are red/))).not.toContain("Resume which");
  terminal.type("\x1b[A");
  await terminal.waitFor(/─\n❯ about apples/);
  await say(terminal, "?", /Still red/);
  expect(server.requests.at(-1).text).toContain("are red.");
  expect(await leave(terminal)).toContain(`haru --resume ${ids[0]}`);
});

test("a session in which nothing was said offers no way to resume", async () => {
  const { launch } = await setUp([]);
  const terminal = launch();
  await terminal.waitFor(idle);
  expect(await leave(terminal)).not.toContain("--resume");
  const picking = launch(["--resume"]);
  expect([await picking.exited, picking.screen()]).toEqual([2, expect.stringContaining("no session to resume")]);
});

test("passing $5 is announced, --max-turns ends a turn, and the meter warns near the limit", async () => {
  const costly = { ...bash("pwd"), usage: { input: 100, output: 600_000 } };
  const { launch } = await setUp([costly, bash("ls"), { text: "what I have", usage: { input: 650_000, output: 5 } }]);
  const screen = await launch(["--max-turns", "2", "go"]).waitFor(idleAfter(/limit of rounds/));
  expect(screen).toMatch(/has passed \$5.*what I have.*7\d% context, nearly full/s);
});
