import * as fc from "fast-check";
import stringWidth from "string-width";
import { describe, expect, test, vi } from "vitest";
import { startComposer } from "../input/test-composer.ts";
import { candidateOf, Ranking } from "./ranking.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 10_000, interval: 5 });
const textsOf = (sent) => sent.map(({ content }) => content[0].text);
const command = (name, more) => ({ name, description: `Does ${name}`, run: async () => ({ text: "" }), ...more });
const commands = [
  command("zebra", { aliases: ["quagga"], argumentHint: "[stripes]" }),
  command("zeppelin", { argumentHint: "<where>", description: "Fly\x1b[2J\nsomewhere", origin: "project" }),
  command("배포"),
];

describe("the / menu", () => {
  test("describes commands, and Tab completes with a hint of the arguments", async () => {
    const { press, lines } = await startComposer({ commands });
    press("/ze");
    expect(lines()[1]).toMatch(/^› \/zebra +Does zebra {2}\[stripes\]$/);
    expect(lines()[2]).toMatch(/^ {2}\/zeppelin +Fly somewhere {2}\(project\)$/);
    press("<tab>");
    expect(lines()).toEqual(["❯ /zebra [stripes]"]);
  });

  test.each([
    ["/zeb", "/zebra"],
    ["/quag", "/zebra"],
    ["/칟ㅁㄱ", "/clear"],
    ["/칟", "/clear"],
    ["／ｃｌｅａｒ", "/clear"],
    ["/сдуфк", "/clear"],
    ["/ㅋ듁ㅁ 줄무늬", "/zebra 줄무늬"],
    ["/배", "/배포"],
    ["/zep<enter>home", "/zeppelin home"],
    ["/ze<down><up>", "/zebra"],
    ["/zbr", "/zbr"],
    ["/zbr<down>", "/zebra"],
    ["/zeb<escape>", "/zeb"],
    ["exit", "/exit"],
    [":q", "/exit"],
    ["exit early on errors", "exit early on errors"],
    ["/usr/bin is big", "/usr/bin is big"],
    ["／は全角", "／は全角"],
  ])("%s and Enter sends %s", async (keys, expected) => {
    const { press, sent } = await startComposer({ commands });
    press(keys, "<enter>");
    expect(textsOf(sent)).toEqual([expected]);
  });

  test("puts a command before those of a plugin whose name begins alike", async () => {
    const { press, sent } = await startComposer({ commands: [command("yak-tools:shave"), command("yak")] });
    press("/ya<enter>");
    expect(textsOf(sent)).toEqual(["/yak"]);
  });

  test("stays shut for a command that Up recalls", async () => {
    const { press, lines } = await startComposer({ commands });
    press("one<enter>/zebra<enter><up><up>");
    expect(lines()).toEqual(["❯ one"]);
  });

  test("fits any width, and scrolls through 500 commands", async () => {
    const many = Array.from({ length: 500 }, (_, index) => command(`zz${index}-${"긴".repeat(index % 30)}`));
    const { press, lines } = await startComposer({ commands: many });
    press("/zz<up>");
    expect(lines().slice(-2)).toEqual([expect.stringMatching(/^› \/zz499/), "  500 of 500"]);
    for (const keys of ["", "<ctrl+u>?", "<ctrl+r>"]) {
      press(keys);
      for (let width = 20; width <= 120; width += 7) {
        expect(Math.max(...lines(width).map((line) => stringWidth(line)))).toBeLessThanOrEqual(width);
      }
    }
  });
});

describe("@ mentions", () => {
  const minutes = "회의록.md".normalize("NFD");
  const names = [
    "README.md",
    "src/main.ts",
    "src/ui/menu-view.ts",
    minutes,
    "my notes/a b.md",
    "build/out.js",
    "~/x.txt",
  ];
  const files = { ...Object.fromEntries(names.map((name) => [name, ""])), ".gitignore": "build/\n" };

  test("list the top folder without what git ignores", async () => {
    const { press, lines } = await startComposer({ files });
    press("@");
    const top = ["› my notes/", "  src/", "  README.md", "  회의록.md", "  .gitignore"];
    await eventually(() => expect(lines().slice(1, 6)).toEqual(top));
    expect(lines().join()).not.toContain("build");
  });

  test.each([
    ["see @mnv", "see @src/ui/menu-view.ts "],
    ["@회의", `@${minutes} `],
    ["@ㄱㄷㅁ으", "@README.md "],
    ["これは＠main", "これは @src/main.ts "],
    ['@"a b', '@"my notes/a b.md" '],
    ["@my", '@"my notes/"'],
    ["@build/", "@build/out.js "],
    ["@~/x", "@~/x.txt "],
    ["@READ next<alt+b><left>", "@README.md next"],
  ])("%s and Tab gives %s", async (keys, expected) => {
    const { press, composer } = await startComposer({ files });
    press(keys, "<tab>");
    await eventually(() => expect(composer.state.editor.text).toBe(expected));
  });

  test("go on inside a folder, and a last syllable with Enter takes the file", async () => {
    const { press, lines, sent } = await startComposer({ files });
    press("@my<tab>");
    await eventually(() => expect(lines()[1]).toBe("  my notes/a b.md"));
    press("<tab>@회");
    await eventually(() => expect(lines()[1]).toBe("› 회의록.md"));
    press("의<enter><enter>");
    expect(textsOf(sent)).toEqual([`@"my notes/a b.md" @${minutes} `]);
  });

  test("a whole name is sent by one Enter, and an address opens no menu", async () => {
    const { press, lines, sent, composer } = await startComposer({ files });
    press("@README.md");
    await eventually(() => expect(lines()[1]).toBe("› README.md"));
    press("<enter>me@main<tab>");
    expect([textsOf(sent), composer.state.editor.text]).toEqual([["@README.md"], "me@main\t"]);
  });

  test("offer what extensions name", async () => {
    const mentions = () => [{ name: "docs:guide", description: "The guide" }];
    const { press, lines } = await startComposer({ extensions: [() => ({ mentions })] });
    press("@guide");
    expect(lines()[1]).toBe("› docs:guide  The guide");
  });

  test("the best are the same in whatever order, and however often, files are found", async () => {
    const paths = fc.uniqueArray(fc.stringMatching(/^[abA/]{1,6}$/), { maxLength: 200, size: "max" });
    const property = fc.property(paths, fc.stringMatching(/^[ab/]{0,3}$/), (names, query) => {
      const [once, twice] = [new Ranking(query), new Ranking(query)];
      const candidates = names.map((name) => candidateOf({ name }));
      once.add(candidates);
      twice.add([...candidates.toReversed(), ...candidates]);
      expect(twice.best).toEqual(once.best);
    });
    await fc.assert(property, { seed: 1 });
  });
});
