import { spawnSync } from "node:child_process";
import { stripVTControlCharacters } from "node:util";
import { createScratch, HARU, startModelServer, startTui } from "@haru/testkit";
import { expect, test, vi } from "vitest";

const numbered = (word, length) => Array.from({ length }, (_, index) => `${word}-${index}.`);
const count = (text, part) => text.split(part).length - 1;
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
const args = ["--inline", "go"];
const SCROLL_AWAY = "yes '' | head -30; printf '\\033[H';";

test.concurrent("output taller than the window is printed once, and the shell's history survives", async () => {
  const [said, written, command] = [numbered("said", 300), numbered("written", 150), `curl ${"x".repeat(200)}`];
  const text = `${said.join("\n\n")}\n\n\`\`\`\n${command}\n\`\`\``;
  const calls = [{ name: "Write", input: { file_path: "long.txt", content: written.join("\n") } }];
  const shell = 'echo earlier-history; exec "$@"';
  await using tui = await startTui([{ text, calls, chunkBytes: 400 }], { args, rows: 15, columns: 40, shell });
  const { terminal } = tui;
  const screen = await terminal.waitFor("comment");
  expect(screen.match(/(said|written)-\d+\./g)).toEqual([...said, ...written]);
  expect(screen).toMatch(/^earlier-history.*scroll up/s);
  expect(["\x1b[2J", "\x1b[3J", "\x1b[H"].filter((sequence) => terminal.raw().includes(sequence))).toEqual([]);
  expect(terminal.modes()).toMatchObject({ alternateScreen: false, mouse: false });
  expect(stripVTControlCharacters(terminal.raw())).toContain(`\n${command}\r\n`);
});

test.concurrent("the beginning of a long reply can be read while the rest streams", async () => {
  const text = numbered("part", 100).join("\n\n");
  await using tui = await startTui([{ text, fault: "stall" }], { args, rows: 15 });
  await tui.terminal.waitFor(/part-0\.\n.*part-40\.\n.*esc to stop/s);
  tui.terminal.type("\x1b");
  const parts = (await tui.idleAfter("Interrupted.")).match(/part-\d+\./g);
  expect(parts).toEqual(numbered("part", parts.length));
});

test.concurrent.each([
  ["one paragraph", numbered("word", 600).join(" "), ""],
  ["one paragraph, in a window that was cleared,", numbered("word", 600).join(" "), SCROLL_AWAY],
  [
    "many paragraphs",
    numbered("word", 600)
      .join(" ")
      .replace(/(9\.) /g, "$1\n\n"),
    "",
  ],
])("resizing during a long reply of %s leaves one copy of everything", async (_, text, before) => {
  const shell = `seq -f history-%g 40; ${before} exec "$@"`;
  await using tui = await startTui([{ text, fault: "stall" }], { args, columns: 130, shell });
  const { terminal } = tui;
  await terminal.waitFor("word-250.");
  for (const columns of [...Array(10).fill([45, 130]).flat(), 45]) {
    const drawn = terminal.raw().length;
    terminal.resize(columns, 30);
    await eventually(() => expect(terminal.raw().slice(drawn)).toContain("─"));
  }
  terminal.type("\x1b");
  const screen = await tui.idleAfter("Interrupted.");
  const unwrapped = screen
    .split("\n")
    .map((line, row) => (terminal.isWrapped(row) ? line : `\n${line}`))
    .join("");
  const words = unwrapped.match(/word-\d+\./g);
  expect(words).toEqual(numbered("word", words.length));
  expect(["하루", "❯ go", "context", "history-"].map((part) => count(unwrapped, part))).toEqual([1, 1, 1, 40]);
  expect(count(screen, "─")).toBe(45);
});

test.concurrent.skipIf(!Bun.which("tmux"))("in tmux, resizing never copies the input into the scrollback", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const options = { cwd: scratch.project, env: { ...scratch.env, ...server.env }, encoding: "utf8" };
  const tmux = (...words) =>
    spawnSync("tmux", ["-uf", "/dev/null", "-S", scratch.path("~/tmux"), ...words], options).stdout;
  const shows = (columns) =>
    eventually(() => expect(tmux("capture-pane", "-p").match(/^─+$/gm)).toEqual(["─".repeat(columns)]));
  using _ = { [Symbol.dispose]: () => tmux("kill-server") };
  tmux("new", "-d", "-x", "130", "-y", "14", HARU, "--inline", "--model", "anthropic/claude-sonnet-5-6");
  await shows(130);
  for (const columns of [45, 130, 45, 130, 45]) {
    tmux("resize-window", "-x", String(columns));
    await shows(columns);
  }
  const all = tmux("capture-pane", "-p", "-S", "-");
  expect(["하루", "❯", "─"].map((part) => count(all, part))).toEqual([1, 1, 45]);
});

test.concurrent("the setting chooses it too, Ctrl+O prints what was folded, and the output outlasts haru", async () => {
  const script = [{ calls: [{ name: "Bash", input: { command: "cat long.txt" } }] }, { text: "done" }];
  const files = { "long.txt": numbered("hidden", 40).join("\n") };
  await using tui = await startTui(script, { args: ["go"], files, settings: { tui: "inline" } });
  const { terminal } = tui;
  expect(await tui.idleAfter("done")).not.toContain("hidden-20.");
  terminal.type("\x0f");
  await terminal.waitFor(/done.*Unfolded.*hidden-20\./s);
  terminal.type("/exit\r");
  await terminal.exited;
  expect(terminal.screen()).toMatch(/❯ go.*done.*hidden-39\.\n\n❯ \/exit\n\nTo go on from here: haru --resume \S+$/s);
});

test.concurrent("after /clear, what was printed stays above a divider", async () => {
  await using tui = await startTui([{ text: "old reply" }], { args });
  await tui.idleAfter("old reply");
  tui.terminal.type("/clear\r");
  expect(count(await tui.idleAfter(/old reply.*A fresh start/s), "하루")).toBe(1);
});

test.concurrent("a dumb terminal gets no control sequence, and can still approve", async () => {
  const script = [{ calls: [{ name: "Bash", input: { command: "echo made > file" } }] }, { text: "**All** done" }];
  await using tui = await startTui(script, { env: { TERM: "dumb" } });
  const { terminal } = tui;
  terminal.type("배포\r");
  await terminal.waitFor("comment");
  terminal.type("y");
  expect(count(await terminal.waitFor(/All\W* done/), "배포")).toBe(1);
  expect(tui.scratch.read("file")).toBe("made\n");
  expect(terminal.raw()).not.toContain("\x1b");
});
