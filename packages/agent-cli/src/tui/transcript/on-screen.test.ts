import { globSync } from "node:fs";
import { startTerminal, startTui } from "@haru/testkit";
import { expect, test } from "vitest";

const TEXT = "값=漢😀";
const bash = (command) => ({ name: "Bash", input: { command } });
const cellAt = (terminal, text) => {
  const { row, column } = terminal.find(text);
  return terminal.cells()[row][column];
};

test("text that comes one byte at a time is whole on the screen, in the session and in a file", async () => {
  const bytes = [...Buffer.from(TEXT)].map((byte) => `\\${byte.toString(8)}`);
  const slowly = `printf out; for b in '${bytes.join("' '")}'; do printf "$b"; sleep 0.01; done`;
  const write = { name: "Write", input: { file_path: "made", content: TEXT } };
  const script = [
    { text: `said ${TEXT}`, calls: [bash(`: called ${TEXT}`), bash(slowly), write], chunkBytes: 1 },
    { text: "Finished." },
  ];
  await using tui = await startTui(script, { args: ["--permission-mode", "bypassPermissions", "go"] });
  expect(await tui.idleAfter("Finished.")).toMatch(new RegExp(`said ${TEXT}.*called ${TEXT}.*└ out${TEXT}`, "s"));
  const session = tui.scratch.read(globSync(`${tui.scratch.home}/.haru/sessions/*/*.jsonl`)[0]);
  expect(session).toMatch(new RegExp(`said ${TEXT}.*called ${TEXT}.*out${TEXT}`, "s"));
  expect(tui.terminal.raw() + session).not.toContain("\ufffd");
  expect(tui.scratch.read("made")).toBe(TEXT);
});

test("emphasis next to Korean and Japanese is bold on the screen", async () => {
  await using tui = await startTui([{ text: "**설정(config)**을 **「完了」**です `**a**`" }], { args: ["go"] });
  await tui.idleAfter("설정(config)을 「完了」です **a**");
  expect(["설정", "을", "完了", "です"].map((text) => cellAt(tui.terminal, text).bold)).toEqual([
    true,
    false,
    true,
    false,
  ]);
});

test("a resumed conversation looks as it did", async () => {
  const write = { name: "Write", input: { file_path: "a.ts", content: "let a = 1;\n" } };
  const read = { name: "Read", input: { file_path: "a.ts" } };
  const script = [
    { reasoning: "Hmm.", text: "First:", calls: [write, read, bash("echo no; false")] },
    { text: "Finished." },
  ];
  const options = { args: ["--permission-mode", "bypassPermissions", "go"], rows: 50 };
  await using tui = await startTui(script, options);
  await tui.idleAfter("Finished.");
  tui.terminal.type("!echo mine\r");
  const conversationOf = (screen) => /❯ go.*└ mine/s.exec(screen)[0];
  const live = conversationOf(await tui.idleAfter("└ mine"));
  tui.terminal.type("\x04\x04");
  await tui.terminal.exited;

  await using resumed = startTerminal(tui.scratch, ["--continue"], { env: tui.server.env, rows: 50 });
  expect(conversationOf(await resumed.waitFor("└ mine"))).toBe(live);
  expect(live).toMatch(/∴ Hmm.*1 \+ let a.*● Read a\.ts · 1 line.*✗ Bash.*◇ a\.ts/s);
});

test("the user's status line keeps its colours and link, and the permission mode stays in view", async () => {
  const command = String.raw`printf '\033[2J\033[35mmine\033[0m \033]8;;https://a.test\033\\pr\033]8;;\033\\ %s' "$COLUMNS"`;
  const files = { "~/.haru/settings.json": JSON.stringify({ statusLine: { type: "command", command } }) };
  await using tui = await startTui([], { files, columns: 72 });
  await tui.terminal.waitFor(/mine pr 72\n +default mode/);
  expect(cellAt(tui.terminal, "mine").foreground).toBe(5);
  expect(tui.terminal.raw()).toContain("\x1b]8;;https://a.test");
});
