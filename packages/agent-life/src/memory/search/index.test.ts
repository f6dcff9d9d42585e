import * as fs from "node:fs";
import { dirname } from "node:path";
import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { listOf } from "./samples/grade.ts";
import { createStore } from "./test-store.ts";

const INDEX = "~/.haru/index/memory.db";

afterEach(() => vi.restoreAllMocks());

/** Files that were just written are read again at each search. This makes their stamps count. */
function letFilesSettle() {
  vi.spyOn(Date, "now").mockReturnValue(Date.now() + 60_000);
}

function openHistory(store, skill) {
  const path = store.path(`~/.haru/skills/${skill}/data/history.db`);
  fs.mkdirSync(dirname(path), { recursive: true });
  const database = new DatabaseSync(path);
  database.exec("PRAGMA journal_mode = WAL; CREATE TABLE history (id INTEGER PRIMARY KEY, time, meta, content)");
  const insert = database.prepare("INSERT INTO history VALUES (?, '2026-01-01T00:00:00Z', ?, ?)");
  return { path, database, add: (id, content, meta = "{}") => insert.run(id, meta, content) };
}

describe("ranking", () => {
  test("a hit is an item with its line, best first, up to the limit", async () => {
    using store = createStore({ "a.md": "# Day\n\n- Dentist bill\n- Lunch\n\nThe dentist\nappointment moved.\n" });
    const hits = await store.index.search("dentist appointment", store.scope);
    expect(hits).toEqual([
      { path: store.path("a.md"), line: 6, text: "The dentist\nappointment moved.", score: expect.any(Number) },
      { path: store.path("a.md"), line: 3, text: "Dentist bill", score: expect.any(Number) },
    ]);
    expect(hits[0].score).toBeGreaterThan(hits[1].score);
    expect(await store.index.search("dentist appointment", store.scope, { limit: 1 })).toEqual([hits[0]]);
  });

  test("a word of one syllable comes before words that merely hold it", async () => {
    using store = createStore({ "a.md": "약을 먹었다", "b.md": "약속이 있다", "c.md": "식당 예약" });
    expect((await store.find("약"))[0]).toBe("약을 먹었다");
  });

  test("headings and the file's name find what is under them, after the text itself", async () => {
    using store = createStore({ "a.md": "Likes coffee", "b.md": "# Coffee\nBlack", "coffee.md": "No sugar" });
    expect(await store.find("coffee")).toEqual(["Likes coffee", "No sugar", "Black"]);
  });

  test("a neighbour's words raise an item, but not from another file", async () => {
    using store = createStore({ "a.md": "- Any pets?\n- Mina: a dog", "b.md": "- Mina: tea\n", "c.md": "- No pets" });
    const texts = await store.find("Mina pets");
    expect(texts.slice(0, 2)).toEqual(["Mina: a dog", "Any pets?"]);
  });

  test("words side by side come first", async () => {
    using store = createStore({ "2026-03-04.md": "March", "2026-04-03.md": "April" });
    expect(await store.find("2026-03-04")).toEqual(["March", "April"]);
  });

  test("no query is an error", async () => {
    using store = createStore({ "a.md": "near the text" });
    for (const query of ["", '"', "*", "text:", "NEAR(", "a AND", "\0", "\ud800", "\u0301", "x ".repeat(1e5)]) {
      await store.find(query);
      await store.index.recall(query, store.scope);
    }
    expect(await store.find('text : NEAR("')).toEqual(["near the text"]);
    expect(store.warnings).toEqual([]);
  });
});

describe("the files are the truth", () => {
  test("an edit that keeps the size and the time is seen", async () => {
    using store = createStore({ "a.md": "apple" });
    letFilesSettle();
    fs.utimesSync(store.path("a.md"), 1000, 1000);
    expect(await store.find("apple")).toEqual(["apple"]);
    const before = fs.statSync(store.path("a.md")).ctimeMs;
    await vi.waitUntil(() => {
      store.write({ "a.md": "mango" });
      fs.utimesSync(store.path("a.md"), 1000, 1000);
      return fs.statSync(store.path("a.md")).ctimeMs > before;
    });
    expect(await store.find("apple mango")).toEqual(["mango"]);
  });

  test("after any writes, renames and deletions, a search gives what the files hold", async () => {
    const name = fc.constantFrom("a.md", "b.md", "sub/c.md");
    const step = fc.oneof(
      fc.record({ name, lines: fc.array(fc.constantFrom("fig", "yam", "fig pie"), { maxLength: 3 }) }),
      fc.record({ name, to: fc.option(name) }),
    );
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 8 }), async (steps) => {
        using store = createStore({ "sub/.keep": "" });
        const files = new Map();
        for (const { name, lines, to } of steps) {
          const old = files.get(name);
          files.delete(name);
          if (lines) store.write({ [name]: listOf(lines) });
          else if (old && to) fs.renameSync(store.path(name), store.path(to));
          else fs.rmSync(store.path(name), { force: true });
          if (lines || (old && to)) files.set(to ?? name, lines ?? old);

          const held = [...files].flatMap(([file, all]) =>
            all.map((text, n) => `${store.path(file)}:${n + 1}:${text}`),
          );
          const hits = await store.index.search("fig", store.scope);
          expect(hits.map((hit) => `${hit.path}:${hit.line}:${hit.text}`).sort()).toEqual(
            held.filter((line) => /:fig/.test(line)).sort(),
          );
        }
      }),
      { seed: 1, numRuns: 15 },
    );
  });

  test.each([
    ["deleted", (path) => fs.rmSync(dirname(path), { recursive: true })],
    ["no database", (path) => fs.writeFileSync(path, "junk".repeat(2000))],
    ["emptied", (path) => fs.writeFileSync(path, "")],
    ["cut short", (path) => fs.truncateSync(path, 5000)],
    ["damaged inside", (path) => fs.writeFileSync(path, fs.readFileSync(path).fill(7, 4096))],
    ["missing a table", (path) => execute(path, "DROP TABLE terms")],
    ["of another version", (path) => execute(path, "UPDATE items SET text = 'other'; PRAGMA user_version = 99")],
  ])("an index that is %s is built again, for its owner alone", async (_, spoil) => {
    using store = createStore({ "a.md": "apple" });
    letFilesSettle();
    await store.find("apple");
    spoil(store.path(INDEX));
    expect(await store.find("apple")).toEqual(["apple"]);
    expect(store.warnings).toEqual([]);
    expect(fs.statSync(store.path(INDEX)).mode & 0o777).toBe(0o600);
  });

  function execute(path, sql) {
    const database = new DatabaseSync(path);
    database.exec(sql);
    database.close();
  }

  test("with no place for an index, a search still works and says so once", async () => {
    using store = createStore({ "a.md": "apple", "~/.haru/index": "a file" });
    expect([await store.find("apple"), await store.find("apple")]).toEqual([["apple"], ["apple"]]);
    expect(store.warnings).toEqual([expect.stringContaining("cannot be used")]);
  });

  test("with no memory, no index is made", async () => {
    using store = createStore({});
    expect(await store.find("apple")).toEqual([]);
    await store.index.purge();
    expect(fs.existsSync(store.path("~/.haru"))).toBe(false);
  });

  test("any encoding gives the same hit", async () => {
    const text = "# 일정\r\n\r\n- 내일 회의는 오후에 합니다\r\n";
    using store = createStore({
      "bom.md": `\ufeff${text}`,
      "nfd.MD": text.normalize("NFD"),
      "utf16.md": Buffer.from(`\ufeff${text}`, "utf16le"),
      "cp949.markdown": Buffer.from(
        "2320c0cfc1a40d0a0d0a2d20b3bbc0cf20c8b8c0c7b4c220bfc0c8c4bfa120c7d5b4cfb4d90d0a",
        "hex",
      ),
    });
    const hits = await store.index.search("회의를", store.scope);
    expect(hits.map((hit) => [hit.line, hit.text.normalize()])).toEqual(
      Array(4).fill([3, "내일 회의는 오후에 합니다"]),
    );
  });

  test("a file past the limit is left out, and named", async () => {
    using store = createStore({ "a.md": "apple", "huge.md": "apple" });
    fs.truncateSync(store.path("huge.md"), 33 * 2 ** 20);
    expect(await store.find("apple")).toEqual(["apple"]);
    expect(store.warnings).toEqual([expect.stringMatching(/huge\.md: it is over 32 MB/)]);
  });

  test("links are followed once each, and hidden folders and other files are skipped", async () => {
    using store = createStore({
      "z.md": "fig own",
      "~/vault/a.md": "fig folder",
      "~/vault/.obsidian/b.md": "fig",
      "~/vault/.trash/c.md": "fig",
      "~/one.md": "fig file",
      "data.json": "fig",
    });
    const links = {
      vault: "~/vault",
      "one.md": "~/one.md",
      "again.md": "z.md",
      loop: ".",
      self: "self",
      "x.md": "none",
    };
    for (const [name, target] of Object.entries(links)) fs.symlinkSync(store.path(target), store.path(name));
    const paths = (await store.index.search("fig", store.scope)).map(({ path }) => path);
    expect(paths.sort()).toEqual(["one.md", "vault/a.md", "z.md"].map(store.path));
    store.write({ "~/one.md": "plum" });
    expect(await store.find("plum")).toEqual(["plum"]);
  });
});

describe("scope", () => {
  test("what another scope indexed is neither found nor counted", async () => {
    using store = createStore({ "work/a.md": "fig work", "work-2/a.md": "fig other", "b.md": "fig personal" });
    openHistory(store, "diet").add(1, "fig history");
    const work = { folders: [store.path("work")], histories: false };
    const alone = await store.index.search("fig", work);
    expect(await store.find("fig")).toHaveLength(4);
    expect(await store.index.search("fig", work)).toEqual(alone);
    expect((await store.index.recall("fig", work)).map(({ text }) => text)).toEqual(["fig work"]);
    expect(await store.find("fig", { folders: [store.path("b.md")], histories: false })).toEqual(["fig personal"]);
    expect(await store.find("fig", { folders: [], histories: false })).toEqual([]);
  });

  test("a history's rows are found by content and meta, while its skill still has it open", async () => {
    using store = createStore({ "~/.haru/skills/broken/data/history.db": "junk".repeat(100) });
    letFilesSettle();
    const { path, database, add } = openHistory(store, "diet");
    add(7, "점심은 김치찌개", '{"place":{"name":"Mangwon"}}');
    expect(await store.index.search("김치", store.scope)).toMatchObject([{ path, line: 7, text: "점심은 김치찌개" }]);
    expect(await store.find("mangwon")).toEqual(["점심은 김치찌개"]);
    add(9, "", '{"food":"김치전"}');
    database.exec("DELETE FROM history WHERE id = 7");
    expect(await store.index.search("김치", store.scope)).toMatchObject([{ line: 9, text: '{"food":"김치전"}' }]);
    database.close();
    fs.rmSync(dirname(dirname(path)), { recursive: true });
    expect(await store.find("김치")).toEqual([]);
    expect(store.warnings).toEqual([expect.stringContaining("broken")]);
  });
});

test("a purge leaves no removed text on disk, from any scope, even while another process has the index open", async () => {
  const filler = listOf(Array.from({ length: 500 }, (_, n) => `line ${n}`));
  using store = createStore({ "a.md": `# qzheading\n- qzedited 비밀\n${filler}`, "qzname.md": "qzdeleted" });
  const { database, add } = openHistory(store, "diet");
  add(1, "qzrow");
  expect(await store.find("qzedited qzdeleted qzrow")).toHaveLength(3);
  const other = new DatabaseSync(store.path(INDEX));
  other.prepare("SELECT count(*) FROM items").get();
  const folder = dirname(store.path(INDEX));
  const bytes = () => fs.readdirSync(folder).map((name) => fs.readFileSync(`${folder}/${name}`, "utf8"));
  const secret = /heading|edit|delet[^e]|qz[a-z]{3}|비밀/;
  expect(bytes().join()).toMatch(secret);

  store.write({ "a.md": filler });
  fs.rmSync(store.path("qzname.md"));
  database.exec("DELETE FROM history");
  await store.index.purge();
  expect(secret.exec(bytes().join())?.[0]).toBeUndefined();
  expect((await store.find("line 499"))[0]).toBe("line 499");
  other.close();
  database.close();
});

test("a search can be stopped", async () => {
  using store = createStore({ "a.md": "- apple\n".repeat(3000), "b.md": "pear" });
  await expect(store.index.search("apple", store.scope, { signal: AbortSignal.abort() })).rejects.toThrow();
  expect(await store.find("pear")).toEqual(["pear"]);
});

test("a word is found with or without its hyphen", async () => {
  using store = createStore({ "a.md": "- Wi-Fi is slow\n", "b.md": "- 회사 email 주소\n", "c.md": "- Dr. O’Brien\n" });
  expect(await store.find("wifi")).toEqual(["Wi-Fi is slow"]);
  expect(await store.find("e-mail")).toEqual(["회사 email 주소"]);
  expect(await store.find("obrien")).toEqual(["Dr. O’Brien"]);
});

describe("a large file", () => {
  const long = (word) => listOf(Array.from({ length: 6000 }, (_, n) => `${word} ${n} ${"and so on ".repeat(10)}`));
  const recalled = async (store, prompt) => (await store.index.recall(prompt, store.scope)).map(({ text }) => text);

  test("holds up no prompt, gives no outdated text meanwhile, and is recalled once it is indexed", async () => {
    using store = createStore({
      "big.md": `- Accordion lessons in May\n${long("a")}`,
      "a.md": "- Accordion lessons cost 40\n",
    });
    letFilesSettle();
    await store.find("accordion");
    store.write({ "big.md": `${long("b")}\n- Accordion lessons in June\n` });
    const timeout = vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.abort());
    expect(await recalled(store, "accordion lessons")).toEqual(["Accordion lessons cost 40"]);
    timeout.mockRestore();
    await expect
      .poll(() => recalled(store, "accordion lessons"), { timeout: 20_000 })
      .toContain("Accordion lessons in June");
  });

  test("that is half indexed is finished by a search, and leaves nothing behind when it shrinks", async () => {
    using store = createStore({ "big.md": `${long("zebra")}\n- Accordion\n` });
    letFilesSettle();
    vi.spyOn(AbortSignal, "timeout").mockReturnValue(AbortSignal.abort());
    await recalled(store, "accordion");
    expect(await store.find("accordion")).toEqual(["Accordion"]);
    store.write({ "big.md": "- Short\n" });
    await store.index.purge();
    expect(fs.readFileSync(store.path(INDEX)).includes("zebra")).toBe(false);
  });
});

test("half of a Korean compound helps to recall a memory", async () => {
  using store = createStore({ "a.md": "- 민지는 땅콩 알레르기가 있다\n- 버터는 냉동실에\n" });
  const hits = await store.index.recall("민지 간식으로 땅콩버터 괜찮을까?", store.scope);
  expect(hits.map(({ text }) => text)).toEqual(["민지는 땅콩 알레르기가 있다"]);
});
