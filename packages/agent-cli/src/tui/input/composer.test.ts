import { chmodSync, readdirSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { deleteSession, listSessions } from "@haru/agent-sdk";
import { createScratch } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { clipboardImage } from "./images.ts";
import { pasteKey } from "./keys.ts";
import { startComposer } from "./test-composer.ts";

const LONG = Array.from({ length: 40 }, (_, index) => `${index}\t줄`).join("\n");
const PIXEL = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const PNG = Buffer.from(PIXEL, "base64");
const IMAGE = { type: "image", mediaType: "image/png", data: PIXEL };
const prompt = (text, ...images) => ({ kind: "prompt", content: [{ type: "text", text }, ...images] });
const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 });

describe("sending", () => {
  test("new lines stay in the draft, and blank text is not sent", async () => {
    const { press, sent } = await startComposer();
    press("a\\<enter>b<shift+enter>c<ctrl+j>d<alt+enter>e<tab>f<enter> <enter>");
    expect(sent).toEqual([prompt("a\nb\nc\nd\ne\tf")]);
  });

  test("a setting makes Enter a new line and Alt+Enter send", async () => {
    const { press, sent } = await startComposer({ files: { "~/.haru/settings.json": '{"enterKey":"newline"}' } });
    press("고쳐줘<enter>a\\<enter>b<alt+enter>");
    expect(sent).toEqual([prompt("고쳐줘\na\\\nb")]);
  });

  test("the screen's keys are left to it, and so is Esc with nothing to close", async () => {
    const { press, composer, lines } = await startComposer();
    press("hi");
    for (const name of ["ctrl+c", "shift+tab", "pageup", "escape", "report"]) {
      expect(composer.press({ name, text: "x" })).toEqual({ type: "ignored" });
    }
    expect(lines()).toEqual(["❯ hi"]);
  });

  test("a stashed draft comes back after the next message, or on request", async () => {
    const { press, sent, lines } = await startComposer();
    press("later<ctrl+s>now<enter>");
    expect([sent, lines()]).toEqual([[prompt("now")], ["❯ later"]]);
    press("<ctrl+s>other<ctrl+s>");
    expect(lines()).toEqual(["❯ later", "  A draft is stashed. Ctrl+S brings it back"]);
  });

  test("only a typed ! at the start opens shell mode", async () => {
    const { press, sent, lines } = await startComposer();
    press("！ls @");
    expect(lines()).toEqual(["! ls @"]);
    press("<enter>", pasteKey("!important"), "<enter>a!<enter>!<backspace>b<enter>!c<escape><enter>");
    expect(sent).toEqual([
      { kind: "shell", command: "ls @" },
      ...["!important", "a!", "b", "c"].map((text) => prompt(text)),
    ]);
  });

  test("? shows the keys on an empty line alone", async () => {
    const { press, lines, composer } = await startComposer();
    press("？");
    expect(lines().join("\n")).toMatch(/ctrl\+r +search history/);
    expect(composer.press({ name: "escape" })).toEqual({ type: "handled" });
    press("why?");
    expect(lines()).toEqual(["❯ why?"]);
  });
});

describe("a long paste", () => {
  test("is one chip, which Tab expands for editing", async () => {
    const { press, sent, lines } = await startComposer();
    press("see ", pasteKey(LONG));
    expect(lines()).toEqual(["❯ see [Pasted 40 lines]", "  Tab expands the paste"]);
    press("<tab><backspace>끝<enter>");
    expect(sent).toEqual([prompt(`see ${LONG.slice(0, -1)}끝`)]);
  });

  test.each([
    ["as it is", ""],
    ["undo", "<backspace><ctrl+_>"],
    ["kill and yank", "<ctrl+u><ctrl+y>"],
    ["the stash", "<ctrl+s><ctrl+s>"],
    ["history", "<enter><up>"],
    ["history search", "<enter><ctrl+r>39<enter>"],
  ])("reaches the model in full, and a typed label as it is: %s", async (_, keys) => {
    const { press, sent } = await startComposer();
    press("[Pasted 40 lines] ", pasteKey(LONG), keys, "<enter>");
    expect(sent.at(-1)).toEqual(prompt(`[Pasted 40 lines] ${LONG}`));
  });
});

describe("images", () => {
  test.each([
    ["bare", (path) => path],
    ["quoted", (path) => `'${path}' `],
    ["escaped", (path) => `${path.replace(/[ ()]/g, "\\$&")} `],
    ["as a URL", (path) => pathToFileURL(path).href],
    ["from home", () => "~/화면 (1)\u202fPM.PNG"],
  ])("a dropped path is attached: %s", async (_, spell) => {
    const { press, sent, lines, scratch } = await startComposer({ files: { "~/화면 (1)\u202fPM.PNG": PNG } });
    const path = scratch.path("~/화면 (1)\u202fPM.PNG");
    press("see ", pasteKey(spell(path)), "<ctrl+e>.<enter>");
    await eventually(() => expect(lines().join()).toMatch(/^❯ see \[Image 화면 \(1\)\u202fPM.PNG\] ?\.$/));
    expect(sent).toEqual([]);
    press("<enter>");
    expect(sent[0].content).toEqual([{ type: "text", text: expect.stringContaining(`[Image #1: ${path}]`) }, IMAGE]);
  });

  test("a damaged or missing one stays a path", async () => {
    const { press, notices, lines } = await startComposer({ files: { "bad.png": PNG.subarray(0, 40) } });
    press(pasteKey("./bad.png"), " ", pasteKey("./none.png"));
    await eventually(() => expect(lines()).toEqual(["❯ ./bad.png ./none.png"]));
    expect(notices).toEqual([expect.stringMatching(/^bad.png was not attached. The image cannot be decoded/)]);
  });

  test("a message that is taken back keeps its image", async () => {
    const { press, sent, composer, lines } = await startComposer();
    press("more");
    composer.restore([prompt("a [Image #1] b [Image #2]", IMAGE).content, [IMAGE]]);
    expect(lines()).toEqual(["❯ a [Image] b [Image #2]", "  [Image]", "  more"]);
    press("<enter>");
    expect(sent[0].content.slice(1)).toEqual([IMAGE, IMAGE]);
  });

  test.each([
    ["linux", "xclip", { DISPLAY: "none" }, PNG],
    ["linux", "wl-paste", { WAYLAND_DISPLAY: "none" }, PNG],
    ["darwin", "osascript", {}, `«data PNGf${PNG.toString("hex").toUpperCase()}»\n`],
  ])("the clipboard is read on %s with %s", async (platform, program, variables, output) => {
    using scratch = createScratch({ output });
    const env = { ...variables, PATH: scratch.path("bin") };
    await expect(clipboardImage(env, platform)).rejects.toThrow(`needs ${program}`);
    scratch.write({ [`bin/${program}`]: `#!/bin/sh\nexec /bin/cat '${scratch.path("output")}'` });
    chmodSync(scratch.path(`bin/${program}`), 0o755);
    expect(await clipboardImage(env, platform)).toEqual({ type: "image", block: IMAGE });
    scratch.write({ output: "some text" });
    await expect(clipboardImage(env, platform)).rejects.toThrow("no image on the clipboard");
  });
});

describe("the user's editor", () => {
  test.each(["<ctrl+g>", "<ctrl+x><ctrl+e>"])("%s gets pastes in full, and images survive", async (keys) => {
    const files = { "edit.sh": `cp "$1" seen; printf '\\357\\273\\277새 글\\r\\n[Image #1]\\r\\n' > "$1"` };
    const { press, sent, lines, scratch, composer } = await startComposer({ files, env: { VISUAL: "sh edit.sh" } });
    composer.restore([[IMAGE]]);
    press(pasteKey(LONG), keys);
    await eventually(() => expect(lines()).toEqual(["❯ 새 글", "  [Image]"]));
    expect(scratch.read("seen")).toBe(`[Image #1]${LONG}\n`);
    expect(readdirSync(scratch.env.TMPDIR).filter((name) => name.startsWith("haru-"))).toEqual([]);
    press("<enter>");
    expect(sent).toEqual([prompt("새 글\n[Image #1]", IMAGE)]);
  });

  test("a failure leaves the draft alone", async () => {
    const { press, lines, notices } = await startComposer({ env: { EDITOR: "false" } });
    press("keep<ctrl+g>");
    await eventually(() => expect(notices).toEqual(["false failed, so the draft is unchanged."]));
    expect(lines()).toEqual(["❯ keep"]);
  });
});

describe("history", () => {
  test("leads back to the unsent text, passing a tall message in one step", async () => {
    const { press, lines, composer } = await startComposer();
    press("one<enter>a<ctrl+j>b<enter>cleared");
    composer.clear();
    press("unsent<up><up><up><up>");
    expect(lines()).toEqual(["❯ one"]);
    press("<down><left><up>x");
    expect(lines()).toEqual(["❯ xa", "  b"]);
    press("<down><down><down><down>");
    expect(lines()).toEqual(["❯ unsent"]);
  });

  test("Up goes by the rows on the screen first", async () => {
    const { press, lines } = await startComposer();
    press("old<enter>하나둘셋넷 다섯");
    lines(14);
    press("<up>x");
    expect(lines()).toEqual(["❯ 하나x둘셋넷 다섯"]);
  });

  test("comes from the project's sessions, and goes when they are deleted", async () => {
    const { session, scratch } = await startComposer();
    await session.send("첫 질문");
    await session.shell("true");
    await session.send("!not a command");
    await session.close();

    const { press, lines } = await startComposer({ scratch });
    press("<up><up>");
    await eventually(() => expect(lines()).toEqual(["! true"]));
    press("<ctrl+r>");
    expect(lines().slice(1)).toEqual(["› !not a command", "  ! true", "  첫 질문"]);

    const elsewhere = await startComposer({ scratch, cwd: scratch.home });
    const { haruHome } = session.homes;
    const search = async (other) => {
      other.press("<ctrl+r>");
      const { state } = other.composer;
      await eventually(() => expect(other.composer.state).not.toBe(state));
      return other.lines().slice(1);
    };
    expect(await search(elsewhere)).toEqual(["  No earlier messages"]);
    await deleteSession(
      (await listSessions({ haruHome })).find(({ id }) => id === session.id),
      haruHome,
    );
    expect(await search(await startComposer({ scratch }))).toEqual(["  No earlier messages"]);
  });

  test("Ctrl+R finds by words, sends nothing, and Esc keeps the draft", async () => {
    const { press, lines, sent } = await startComposer();
    press("Fix a(b) 배포<enter>other<enter>배포 and fix<enter>draft<ctrl+r>fix 배포");
    expect(lines()).toEqual(["History ❯ fix 배포", "› 배포 and fix", "  Fix a(b) 배포"]);
    press("<escape>");
    expect(lines()).toEqual(["❯ draft"]);
    press("<ctrl+r>배포<ctrl+r><enter>");
    expect([lines(), sent.length]).toEqual([["❯ Fix a(b) 배포"], 3]);
    press("<up>");
    expect(lines()).toEqual(["❯ draft"]);
  });
});
