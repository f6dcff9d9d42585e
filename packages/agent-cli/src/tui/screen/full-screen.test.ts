import { NO_USAGE, openSession, textBlock } from "@haru/agent-sdk";
import { createScratch, startTerminal, startTui } from "@haru/testkit";
import { expect, test, vi } from "vitest";

const [PAGE_UP, PAGE_DOWN, TOP, BOTTOM, UP, DOWN] = ["5~", "6~", "1;5H", "1;5F", "A", "B"].map((key) => `\x1b[${key}`);
const numbered = (word, length) => Array.from({ length }, (_, index) => `${word}-${index}.`);
const bash = (command) => ({ calls: [{ name: "Bash", input: { command } }] });
const count = (text, part) => text.split(part).length - 1;
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
const firstNumber = (screen) => Number(/-(\d+)\./.exec(screen)?.[1]);
const styled = (terminal, style) =>
  terminal
    .cells()
    .map((row) => row.flatMap((cell) => (cell[style] ? [cell.text] : [])).join(""))
    .filter(Boolean);

test.concurrent("scrolls by wheel, page and to both ends, and stays put while more arrives", async () => {
  const gate = Promise.withResolvers();
  const script = [{ text: numbered("said", 200).join("\n\n") }, { text: "the newest", after: gate.promise }];
  await using tui = await startTui(script, { args: ["go"], rows: 20 });
  const { terminal } = tui;
  const last = firstNumber(await tui.idleAfter("said-199."));
  expect(terminal.modes().alternateScreen).toBe(true);
  terminal.wheel("up", 2);
  await terminal.waitFor((screen) => firstNumber(screen) === last - 3 && screen.includes("More below"));
  terminal.type(TOP);
  await terminal.waitFor(/하루.*❯ go.*said-0\./s);
  terminal.type(BOTTOM);
  await terminal.waitFor((screen) => firstNumber(screen) === last && !screen.includes("below"));

  terminal.type("more\r");
  await terminal.waitFor("esc to stop");
  terminal.type(PAGE_UP + PAGE_UP);
  const top = firstNumber(await terminal.waitFor("More below"));
  gate.resolve();
  const screen = await tui.idleAfter("New output below");
  expect([firstNumber(screen), screen.includes("the newest")]).toEqual([top, false]);
  terminal.type(PAGE_DOWN.repeat(4));
  expect(await terminal.waitFor("the newest")).not.toContain("below");
});

test.concurrent("every line of a long diff can be read while its approval is open", async () => {
  const written = numbered("written", 150);
  const calls = [{ name: "Write", input: { file_path: "long.txt", content: written.join("\n") } }];
  await using tui = await startTui([{ calls }, { text: "done" }], { args: ["go"], rows: 15, columns: 40 });
  const { terminal } = tui;
  let screen = await terminal.waitFor(/scroll up.*comment/s);
  const seen = new Set(screen.match(/written-\d+\./g));
  while (!screen.includes("Write long.txt")) {
    const before = screen;
    terminal.type(PAGE_UP);
    screen = await terminal.waitFor((now) => now !== before);
    for (const line of screen.match(/written-\d+\./g) ?? []) seen.add(line);
  }
  expect(seen).toEqual(new Set(written));
  terminal.type("y");
  await eventually(() => expect(tui.scratch.read("long.txt")).toContain("written-149."));
});

test.concurrent("search ignores case and Unicode form, steps through matches and unfolds", async () => {
  const text = [`first ${"한글".normalize("NFD")} Word`, ...numbered("said", 60), "second 한글 **WORD**"].join("\n\n");
  const script = [bash("cat long.txt"), { text }];
  const files = { "long.txt": numbered("hidden", 60).join("\n") };
  await using tui = await startTui(script, { args: ["go"], files });
  const { terminal } = tui;
  await tui.idleAfter("second");
  terminal.type("draft\x06한글 word");
  await eventually(() => expect(styled(terminal, "inverse")).toEqual(["한글 WORD"]));
  terminal.type(UP);
  await terminal.waitFor("first");
  expect(styled(terminal, "inverse").map((match) => match.normalize())).toEqual(["한글 Word"]);
  expect(terminal.screen()).not.toContain("hidden-30.");
  terminal.type(DOWN);
  await terminal.waitFor("second");
  terminal.type("\x15hidden-30");
  await eventually(() => expect(styled(terminal, "inverse")).toEqual(["hidden-30"]));
  terminal.type("0");
  await terminal.waitFor("No match");
  terminal.type("\x1b");
  await terminal.waitFor("❯ draft");
});

test.concurrent("Ctrl+O shows what is folded, and folds it again", async () => {
  const files = { "long.txt": numbered("hidden", 20).join("\n") };
  await using tui = await startTui([bash("cat long.txt"), { text: "done" }], { args: ["go"], files, rows: 50 });
  const lines = (screen) => count(screen, "hidden-");
  expect(lines(await tui.idleAfter("done"))).toBeLessThan(20);
  tui.terminal.type("\x0f");
  await tui.terminal.waitFor((screen) => lines(screen) === 20);
  tui.terminal.type("\x0f");
  await tui.terminal.waitFor((screen) => lines(screen) < 20);
});

test.concurrent("dragging copies code exactly, however it was wrapped, and a double click copies a word", async () => {
  const code = `curl ${"가x ".repeat(50)}--end\ncat <<EOF\n  indented\n\nEOF_`;
  const text = `See src/경로.ts, then:\n\n\`\`\`sh\n${code}\n\`\`\``;
  await using tui = await startTui([{ text }], { args: ["go"], columns: 80, background: "rgb:00/00/00" });
  const { terminal } = tui;
  await tui.idleAfter("EOF_");
  expect(terminal.find("curl").column).toBe(0);
  terminal.drag({ ...terminal.find("EOF_"), column: 70 }, terminal.find("curl"));
  await terminal.waitFor("Copied 5 lines");
  expect(styled(terminal, "inverse").at(-1)).toBe("EOF_");
  terminal.click(terminal.find("로.ts"), 2);
  await eventually(() => expect(terminal.copied()).toEqual([code, "src/경로.ts"]));
});

test.concurrent("resizing during a reply leaves one copy of everything", async () => {
  const text = `opening ${"word ".repeat(100)}`;
  await using tui = await startTui([{ text, fault: "stall" }], { args: ["question"], columns: 130 });
  const { terminal } = tui;
  await terminal.waitFor("opening");
  for (const columns of [...Array(10).fill([45, 130]).flat(), 45]) {
    const drawn = terminal.raw().length;
    terminal.resize(columns, 30);
    await eventually(() => expect(terminal.raw().slice(drawn)).toMatch(new RegExp(`m─{${columns}}[^─]`)));
  }
  terminal.type("\x1b");
  const screen = await tui.idleAfter("Interrupted.");
  expect(["하루", "question", "opening", "context"].map((part) => count(screen, part))).toEqual([1, 1, 1, 1]);
});

test.concurrent.each([1, 2, 3, 5, 8])(
  "a window of %i rows still takes a message, with the cursor at the caret",
  async (rows) => {
    await using tui = await startTui([{ text: "hello" }], { rows, columns: 40 });
    const { terminal } = tui;
    terminal.type("배포");
    await terminal.waitFor("❯ 배포");
    expect(terminal.cursor()).toEqual({ row: terminal.find("❯ 배포").row, column: 6, visible: true });
    terminal.type("\r");
    await eventually(() => expect(tui.server.requests).toHaveLength(1));
    terminal.resize(40, 24);
    await tui.idleAfter(/하루.*배포.*hello/s);
  },
);

test.concurrent("/clear draws the new conversation alone", async () => {
  await using tui = await startTui([{ text: "old reply" }], { args: ["old prompt"] });
  await tui.idleAfter("old reply");
  tui.terminal.type("/clear\r");
  expect(await tui.terminal.waitFor((screen) => !screen.includes("old "))).toContain("하루");
});

test.concurrent("a long session resumes at its end, and all of it can be reached", async () => {
  using scratch = createScratch();
  const { timeline, close } = await openSession({ cwd: scratch.project, haruHome: scratch.path("~/.haru"), warn() {} });
  for (const said of numbered("said", 5_000)) {
    const reply = { role: "assistant", model: "test/model", content: [textBlock(said)], stop: "end", usage: NO_USAGE };
    timeline.append({ type: "prompt", message: { role: "user", source: "user", content: [textBlock("more")] } });
    timeline.append({ type: "reply", durationMs: 1, message: reply });
    timeline.append({ type: "turn_end", end: { reason: "completed" } });
  }
  close();
  const resume = (...args) =>
    startTerminal(scratch, ["-c", "--model", "anthropic/claude-sonnet-5-6", ...args], {
      env: { ANTHROPIC_API_KEY: "k" },
    });
  {
    await using terminal = resume();
    await terminal.waitFor("said-4999.");
    terminal.type("\x06said-77.");
    await terminal.waitFor(/said-76\..*said-77\./s);
    terminal.type(TOP);
    await terminal.waitFor(/하루.*said-0\./s);
  }
  await using inline = resume("--inline");
  expect(await inline.waitFor("said-4999.")).toMatch(/9980 earlier messages not shown\s+❯ more\s+said-4990/);
});

test.concurrent("Ctrl+T hides the to-do list, and Ctrl+L draws every row again", async () => {
  const todos = [{ content: "Tidy up", activeForm: "Tidying", status: "pending" }];
  await using tui = await startTui([{ calls: [{ name: "TodoWrite", input: { todos } }] }, { text: "later" }], {
    args: ["go"],
  });
  const { terminal } = tui;
  await tui.idleAfter(/later.*Tidy up/s);
  terminal.type("\x14");
  await terminal.waitFor((screen) => !screen.includes("Tidy up"));
  const drawn = terminal.raw().length;
  terminal.type("\x0c");
  await eventually(() => expect(terminal.raw().slice(drawn)).toMatch(/하루.*later.*context/s));
});

test.concurrent("a change of settings applies at once", async () => {
  await using tui = await startTui([{ text: "hello" }], { args: ["go"], settings: { theme: "dark" } });
  const { terminal } = tui;
  const accent = () => terminal.cells()[1][terminal.find("haru").column].foreground;
  await tui.idleAfter("hello");
  const dark = accent();
  terminal.type("/theme light\r");
  await eventually(() => expect(accent()).not.toBe(dark));
  terminal.type("/config mouse=false\r");
  await eventually(() => expect(terminal.modes()).toMatchObject({ alternateScreen: true, mouse: false }));
  terminal.type("/config tui=inline\r");
  await eventually(() => expect(terminal.modes()).toMatchObject({ alternateScreen: false, keyboard: [5] }));
  await tui.idleAfter(/hello.*tui=inline/s);
});
