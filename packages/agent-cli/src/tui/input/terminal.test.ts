import { chmodSync } from "node:fs";
import { createScratch, startModelServer, startTerminal } from "@haru/testkit";
import { expect, onTestFinished, test, vi } from "vitest";

const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 10 });

async function start({ files, scratch = createScratch(files), env, ...options } = {}) {
  const server = await startModelServer([{ text: "Done." }, { text: "Done again." }]);
  const args = ["--model", "anthropic/claude-sonnet-5-6"];
  const terminal = startTerminal(scratch, args, { ...options, env: { ...server.env, ...env } });
  onTestFinished(async () => {
    await terminal[Symbol.asyncDispose]();
    await server[Symbol.asyncDispose]();
    scratch[Symbol.dispose]();
    expect(server.violations).toEqual([]);
  });
  await terminal.waitFor("Ask for a change");
  const caretIs = (line, column) =>
    eventually(() => {
      const cursor = terminal.cursor();
      expect({ ...cursor, line: terminal.screen().split("\n")[cursor.row] }).toMatchObject({
        line,
        column,
        visible: true,
      });
    });
  const blocksSent = () => server.requests.flatMap(({ body }) => body.messages.flatMap(({ content }) => content));
  return { terminal, scratch, server, caretIs, blocksSent };
}

test("the cursor is at the caret through wide characters, wrapping and whole graphemes", async () => {
  const { terminal, caretIs } = await start({ columns: 40 });
  terminal.type("배포 ok");
  await caretIs("❯ 배포 ok", 9);
  expect(
    terminal
      .cells()
      [terminal.cursor().row].slice(2, 7)
      .map(({ text }) => text),
  ).toEqual(["배", "", "포", "", " "]);
  terminal.type("\x15東京");
  terminal.type("駅前");
  terminal.type("\x7f역");
  await caretIs("❯ 東京駅역", 10);
  terminal.type(`${"한".normalize("NFD")}👩‍👩‍👧\x7f\x7f${"あ".repeat(17)}`);
  await caretIs("  ああ", 6);
  terminal.type("\x1b[A");
  await caretIs(`❯ 東京駅역${"あ".repeat(15)}`, 6);
  terminal.type("\x1b[12618::99;5u");
  await terminal.waitFor("Ask for a change");
});

test("text that comes a byte at a time, and a last syllable with Enter, are sent once", async () => {
  const { terminal, server, caretIs, blocksSent } = await start();
  for (const byte of Buffer.from("값=漢😀 고쳐")) {
    terminal.type(Uint8Array.of(byte));
    await new Promise(setImmediate);
  }
  await terminal.waitFor("고쳐");
  terminal.type("줘\r");
  await terminal.waitFor("Done.");
  await caretIs("❯", 2);
  expect(server.requests).toHaveLength(1);
  expect(blocksSent()).toContainEqual(expect.objectContaining({ text: "값=漢😀 고쳐줘" }));
});

test.each([
  ["marked", (text) => [`\x1b[200~${text}\x1b[2`, "01~"]],
  ["unmarked", (text) => [text]],
])("a paste sends nothing, and the model gets all of it: %s", async (_, readsOf) => {
  const { terminal, server, caretIs, blocksSent } = await start();
  const lines = Array.from({ length: 40 }, (_, index) => `${index}\t줄`);
  terminal.type("see ");
  await caretIs("❯ see", 6);
  for (const read of readsOf(lines.join("\r\n"))) terminal.type(read);
  await caretIs("❯ see [Pasted 40 lines]", 23);
  expect(server.requests).toEqual([]);
  terminal.type("\r");
  await terminal.waitFor("Done.");
  expect(blocksSent()).toContainEqual(expect.objectContaining({ text: `see ${lines.join("\n")}` }));
});

test("a mention is completed and attached, and /clear runs with the Korean input method on", async () => {
  const files = { [`docs/${"회의 록.md".normalize("NFD")}`]: "the minutes" };
  const { terminal, caretIs, blocksSent } = await start({ files });
  terminal.type("@회의");
  await terminal.waitFor("› docs/회의 록.md");
  await caretIs("❯ @회의", 7);
  terminal.type("\t\r");
  await terminal.waitFor("Done.");
  expect(JSON.stringify(blocksSent())).toContain("the minutes");
  terminal.type("/ㅊ");
  await caretIs("❯ /ㅊ", 5);
  const { row } = terminal.cursor();
  terminal.type("\x7f칟ㅁ");
  await caretIs("❯ /칟ㅁ", 7);
  expect(terminal.cursor().row).toBe(row);
  expect(terminal.screen()).toContain("› /clear");
  terminal.type("ㄱ\r");
  await terminal.waitFor((screen) => !screen.includes("Done."));
});

test("the user's editor has the keyboard, Ctrl+V attaches an image, and the next session recalls both", async () => {
  const scratch = createScratch({
    "shot.png": Buffer.from(PIXEL, "base64"),
    "bin/xclip": "#!/bin/sh\ncat shot.png",
    "bin/osascript": "#!/bin/sh\nprintf PNGf; od -An -v -tx1 shot.png | tr -d ' \\n'",
    "bin/edit": '#!/bin/sh\necho editing; read -r line; echo "$(cat "$1") $line " > "$1"',
  });
  for (const name of ["xclip", "osascript", "edit"]) chmodSync(scratch.path(`bin/${name}`), 0o755);
  const env = { PATH: `${scratch.path("bin")}:${scratch.env.PATH}`, EDITOR: "edit", DISPLAY: "none" };
  const { terminal, caretIs, blocksSent } = await start({ scratch, env });
  terminal.type("look\x07");
  await terminal.waitFor("editing");
  terminal.type("여기\r");
  await caretIs("❯ look 여기", 12);
  terminal.type("\x16");
  await caretIs("❯ look 여기 [Image]", 19);
  terminal.type("\r");
  await terminal.waitFor("Done.");
  expect(blocksSent().find(({ type }) => type === "image").source.data).toBe(PIXEL);

  const next = await start({ scratch });
  next.terminal.type("\x1b[A");
  await next.caretIs("❯ look 여기 [Image]", 19);
});
