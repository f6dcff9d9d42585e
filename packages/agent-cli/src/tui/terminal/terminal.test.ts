import { chmodSync, readFileSync } from "node:fs";
import { BACKGROUNDS, startTui } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });
const FULL_SCREEN = { alternateScreen: true, bracketedPaste: true, mouse: true, focus: true, keyboard: [5] };
const UNTOUCHED = { alternateScreen: false, bracketedPaste: false, mouse: false, focus: false, keyboard: [] };
const modesIn = (raw, end) => [...raw.matchAll(new RegExp(`\\[\\?(10\\d\\d|2004)${end}`, "g"))].map(([, mode]) => mode);
const touch = { calls: [{ name: "Bash", input: { command: "touch file" } }] };

const FAULTS = `process.on("SIGUSR2", () => { throw new Error("boom"); });
  process.on("SIGALRM", () => { Promise.reject(new Error("boom")); });`;
const signal = (name) => (_, scratch) => process.kill(Number(scratch.read("pid")), name);

test.concurrent.each([
  ["/exit", 0, (terminal) => terminal.type("/exit\r")],
  ["Ctrl+D", 0, (terminal) => terminal.type("\x04\x04")],
  ["Ctrl+C twice", 0, (terminal) => terminal.type("\x03\x03")],
  ["SIGTERM", 143, signal("SIGTERM")],
  ["SIGHUP", 129, signal("SIGHUP")],
  ["an uncaught error", 1, signal("SIGUSR2")],
  ["an unhandled rejection", 1, signal("SIGALRM")],
])("%s restores the terminal, in reverse order", async (_, code, leave) => {
  await using tui = await startTui([], {
    files: { "faults.js": FAULTS },
    env: { BUN_OPTIONS: "--preload ./faults.js" },
    shell: `printf '\\033]0;mine\\007'; before=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' sh "$@"; code=$?
      [ "$before" = "$(stty -g)" ] && echo "restored $code"`,
  });
  const { terminal } = tui;
  expect(terminal.modes()).toEqual(FULL_SCREEN);
  await eventually(() => expect(terminal.title()).toBe("haru · project"));
  leave(terminal, tui.scratch);
  const screen = await terminal.waitFor(`restored ${code}`);
  expect([screen.includes("context"), screen.includes("haru crashed: Error: boom")]).toEqual([false, code === 1]);
  expect([terminal.modes(), terminal.cursor().visible, terminal.title()]).toEqual([UNTOUCHED, true, "mine"]);
  expect(modesIn(terminal.raw(), "l")).toEqual(modesIn(terminal.raw(), "h").reverse());
});

test.concurrent.each([
  ["Ctrl+Z", (terminal) => terminal.type("\x1a")],
  ["SIGTSTP", signal("SIGTSTP")],
])("%s hands the terminal back, and fg takes it again", async (_, suspend) => {
  await using tui = await startTui([], {
    shell: `set -m; before=$(stty -g); sh -c 'echo $$ > pid; exec "$@"' sh "$@"
      [ "$before" = "$(stty -g)" ] && echo restored; read line; fg`,
  });
  const { terminal } = tui;
  terminal.type("draft");
  await terminal.waitFor("❯ draft");
  suspend(terminal, tui.scratch);
  await terminal.waitFor("restored");
  expect([terminal.modes(), terminal.cursor().visible]).toEqual([UNTOUCHED, true]);
  terminal.resize(60, 20);
  terminal.type("\r");
  await terminal.waitFor(/\n─{60}\n❯ draft/);
  expect(terminal.modes()).toEqual(FULL_SCREEN);
  terminal.type("!");
  await terminal.waitFor("❯ draft!");
  terminal.type("\x03\x03");
  expect(await terminal.exited).toBe(0);
});

test.concurrent("an editor gets the terminal as haru found it, and all of its keys", async () => {
  const files = { edit: '#!/bin/sh\nprintf "editing> "; read line; echo "$line" > "$1"\n' };
  await using tui = await startTui([], { files, env: { EDITOR: "./edit" } });
  const { terminal } = tui;
  chmodSync(tui.scratch.path("edit"), 0o755);
  terminal.type("\x07");
  await terminal.waitFor("editing>");
  expect(terminal.modes()).toEqual(UNTOUCHED);
  terminal.type("from the editor\r");
  await terminal.waitFor("❯ from the editor");
  expect(terminal.modes()).toEqual(FULL_SCREEN);
});

test.concurrent("mouse: false leaves the mouse to the terminal", async () => {
  await using tui = await startTui([], { settings: { mouse: false } });
  expect(tui.terminal.modes()).toEqual({ ...FULL_SCREEN, mouse: false });
});

test.concurrent("the theme follows the background, unless it is known or set", async () => {
  const accent = async (options) => {
    await using tui = await startTui([], { ...options, env: { COLORTERM: "truecolor", ...options.env } });
    const { row, column } = tui.terminal.find("haru");
    const colour = () => tui.terminal.cells()[row][column].foreground;
    await eventually(() => expect(colour()).toMatch(/^#/));
    return { colour: colour(), hasAsked: tui.terminal.raw().includes("]11;?") };
  };
  const light = await accent({ background: BACKGROUNDS.light });
  const dark = await accent({ background: BACKGROUNDS.dark });
  expect(light.colour).not.toBe(dark.colour);
  expect(await accent({ env: { COLORFGBG: "0;15" } })).toEqual({ ...light, hasAsked: false });
  expect(await accent({ env: { COLORFGBG: "0;15" }, settings: { theme: "dark" } })).toEqual({
    ...dark,
    hasAsked: false,
  });
});

describe.concurrent("an approval calls the user", () => {
  test.each([
    ["unless the window has focus", "\x1b[I", 0],
    ["when the window has lost it", "\x1b[I\x1b[O", 1],
  ])("%s", async (_, reports, alerts) => {
    await using tui = await startTui([touch], { env: { TERM_PROGRAM: "iTerm.app" } });
    tui.terminal.type(`${reports}go\r`);
    await tui.terminal.waitFor("comment");
    expect(tui.terminal.raw().split("\x1b]9;haru: Approval needed\x07")).toHaveLength(alerts + 1);
    await eventually(() => expect(tui.terminal.title()).toBe("● haru · project"));
  });
});

test.runIf(process.platform === "linux")(
  "nothing is drawn, and no timer wakes haru, while it is idle after a resize",
  async () => {
    await using tui = await startTui([{ text: "hello" }], { args: ["go"] });
    await tui.idleAfter("hello");
    for (const columns of [45, 130, 45]) tui.terminal.resize(columns, 30);
    await tui.terminal.waitFor(/\n─{45}\n/);
    const wakings = () =>
      /voluntary_ctxt_switches:\s+(\d+)/.exec(readFileSync(`/proc/${tui.terminal.pid}/status`, "utf8"))[1];
    // A spinner or a poll would leave no such gap.
    await eventually(async () => {
      const before = [wakings(), tui.terminal.raw().length];
      await new Promise((resolve) => setTimeout(resolve, 600));
      expect([wakings(), tui.terminal.raw().length]).toEqual(before);
    });
  },
);
