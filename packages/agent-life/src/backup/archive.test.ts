import { lstatSync, mkdirSync, readdirSync, readFileSync, readlinkSync, statSync, symlinkSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { buffer } from "node:stream/consumers";
import { gunzipSync, gzipSync } from "node:zlib";
import { SessionLock } from "@haru/agent-sdk";
import { createScratch } from "@haru/testkit";
import { Pack, WriteEntry } from "tar";
import { expect, test } from "vitest";
import { backUp } from "./backup.ts";
import { restore } from "./restore.ts";

const { signal } = new AbortController();
const homeOf = (scratch) => ({ haruHome: scratch.path("~/.haru"), env: scratch.env });
const pack = (scratch, more) =>
  backUp(homeOf(scratch), { target: scratch.path("b.tgz"), withSecrets: false, overwrites: true, ...more }, signal);
const textOf = (scratch) => gunzipSync(readFileSync(scratch.path("b.tgz"))).toString();

test("secrets travel only on request, and each that stays says how to get it back", async () => {
  const credentials = {
    version: 1,
    keys: { openai: "SECRET-1" },
    connections: { "mail/work": { password: "SECRET-2" }, meals: {} },
    skills: { weather: { KEY: "SECRET-3" } },
    plugins: { "a@b": { token: "SECRET-4" } },
    service: { TELEGRAM_BOT_TOKEN: "SECRET-5" },
  };
  using from = createScratch({
    "~/.haru/credentials.json": JSON.stringify(credentials),
    "~/.haru/credentials.json.bak": "SECRET-6",
    "~/.haru/mcp-logins.json": "SECRET-7",
    ...Object.fromEntries(
      [
        ...["settings.backup.json", "credentials-old.json", "../haru-chats/.env"],
        ...["client_secret_1.json", "token.pickle", "deploy.pem", "id_ed25519", ".git-credentials"].map(
          (name) => `skills/weather/${name}`,
        ),
      ].map((name) => [`~/.haru/${name}`, "SECRET-file"]),
    ),
    "~/haru-chats/.mcp.json": '{"mcpServers": {"a": {"headers": {"X-Team": "SECRET-header"}}}}',
    "~/.haru/skills/weather/cacert.pem": "public",
    "~/.haru/skills/weather/.env": "SECRET-8",
    "~/.haru/plugins/marketplaces/b/.git/config": "url = https://me:SECRET-9@example.com/b.git",
    "~/.haru/settings.json": Buffer.from('\ufeff{"env": {"A_TOKEN": "SECRET-0"}, "theme": "dark"}', "utf16le"),
  });
  const said = (await pack(from)).join("\n");
  expect(said + textOf(from).replaceAll("\0", "")).not.toContain("SECRET-");
  expect(statSync(from.path("b.tgz")).mode & 0o777).toBe(0o600);
  using to = createScratch();
  const restored = (await restore(homeOf(to), from.path("b.tgz"), signal)).join("\n");
  for (const advice of ["haru connect mail work", "haru skill env weather KEY", "env.A_TOKEN", "weather/.env"]) {
    expect([said, restored]).toEqual([expect.stringContaining(advice), expect.stringContaining(advice)]);
  }
  expect(said).not.toMatch(/meals|cacert/);
  expect(JSON.parse(to.read("~/.haru/settings.json"))).toEqual({ env: {}, theme: "dark" });

  await pack(from, { withSecrets: true });
  await restore(homeOf(to), from.path("b.tgz"), signal);
  expect(JSON.parse(to.read("~/.haru/credentials.json"))).toEqual(credentials);
  expect(statSync(to.path("~/.haru/credentials.json")).mode & 0o777).toBe(0o600);
  expect(to.read("~/.haru.before-restore/settings.json")).toContain("dark");
});

test("a database in use is copied whole, linked memory comes along, and locks and caches stay", async () => {
  const long = `skills/log/${"아주 긴 이름 ".repeat(12)}.md`;
  using from = createScratch({
    "~/synced/profile.md": "Lives in Busan",
    "~/private/key": "not haru's",
    [`~/.haru/${long}`]: "long",
    "~/.haru/skills/log/uv.lock": "kept",
    ...Object.fromEntries(
      ["index/memory.db", "locks/x", "settings.lock", "trust.json"].map((name) => [`~/.haru/${name}`, ""]),
    ),
  });
  mkdirSync(from.path("~/.haru/workspace"));
  symlinkSync(from.path("~/synced"), from.path("~/.haru/memory"));
  symlinkSync(from.path("~/synced/profile.md"), from.path("~/.haru/workspace/me"));
  symlinkSync(from.home, from.path("~/synced/loop"));
  symlinkSync(from.path("~/private"), from.path("~/.haru/workspace/out"));
  const live = new DatabaseSync(from.path("~/.haru/skills/log/history.db"));
  live.exec("PRAGMA journal_mode = WAL; CREATE TABLE t (n); INSERT INTO t VALUES (1); BEGIN; INSERT INTO t VALUES (2)");
  const said = await pack(from).finally(() => live.close());
  expect(said.join("\n")).toMatch(/copied:\n {2}memory\n.*memory\/loop\n {2}workspace\/out/s);

  using to = createScratch();
  await restore(homeOf(to), from.path("b.tgz"), signal);
  expect(readdirSync(to.path("~/.haru")).sort()).toEqual(["memory", "serve", "skills", "workspace"]);
  expect(readdirSync(to.path("~/.haru/skills/log")).sort()).toEqual(["history.db", "uv.lock", long.slice(11)]);
  expect(lstatSync(to.path("~/.haru/memory")).isDirectory()).toBe(true);
  expect(readlinkSync(to.path("~/.haru/workspace/me"))).toBe("../memory/profile.md");
  const copy = new DatabaseSync(to.path("~/.haru/skills/log/history.db"));
  expect(copy.prepare("SELECT n FROM t").all()).toEqual([{ n: 1 }]);
  copy.close();
});

test("the chats' files come along, and never over those that are there", async () => {
  using from = createScratch({
    "~/.haru/settings.json": "{}",
    "~/haru-chats/AGENTS.md": "Be brief",
    "~/haru-chats/index/trip.md": "Jeju",
    "~/private/key": "not haru's",
  });
  symlinkSync("index/trip.md", from.path("~/haru-chats/next"));
  symlinkSync(from.path("~/private"), from.path("~/haru-chats/out"));
  await expect(pack(from, { target: from.path("~/haru-chats") })).rejects.toThrow("which it would hold");
  await pack(from);
  expect(textOf(from)).not.toContain("not haru's");

  using to = createScratch();
  await restore(homeOf(to), from.path("b.tgz"), signal);
  expect([to.read("~/haru-chats/AGENTS.md"), to.read("~/haru-chats/next")]).toEqual(["Be brief", "Jeju"]);
  expect(statSync(to.path("~/haru-chats")).mode & 0o777).toBe(0o700);
  to.write({ "~/haru-chats/AGENTS.md": "Newer" });
  expect((await restore(homeOf(to), from.path("b.tgz"), signal)).join()).toContain("haru-chats.restored");
  expect(["", ".restored"].map((end) => to.read(`~/haru-chats${end}/AGENTS.md`))).toEqual(["Newer", "Be brief"]);
});

test("a damaged database is named, and stops neither the backup nor the restore", async () => {
  const damaged = `SQLite format 3\0${"junk".repeat(300)}`;
  using from = createScratch({ "~/.haru/skills/log/x.db": damaged, "~/.haru/serve/state.db": damaged });
  expect((await pack(from)).join("\n")).toMatch(/damaged.*\n {2}serve\/state.db\n {2}skills\/log\/x.db/);
  using to = createScratch();
  await restore(homeOf(to), from.path("b.tgz"), signal);
  expect(to.read("~/.haru/skills/log/x.db")).toBe(damaged);
});

test("a backup goes neither into the home nor over a file, and needs settings that it can clean", async () => {
  using from = createScratch({ "~/.haru/settings.json": "{,}", "b.tgz": "mine" });
  await expect(pack(from, { target: from.path("~/.haru") })).rejects.toThrow("which it would hold");
  await expect(pack(from, { overwrites: false })).rejects.toThrow("exists");
  await expect(pack(from)).rejects.toThrow("settings.json:1");
  expect([readdirSync(from.project), from.read("b.tgz")]).toEqual([["b.tgz"], "mine"]);
});

const ABOUT = {
  version: 1,
  created: "2027-01-01T00:00:00Z",
  haruHome: ["/a/.haru", "/a/.haru"],
  userHome: ["/a", "/a"],
  zone: "UTC",
  repositories: [],
  notes: [],
};
const link = (path, linkpath, type = "SymbolicLink") => new WriteEntry({ path, linkpath, type });
const file = (path) => new WriteEntry({ path }, "text");
async function archiveOf(entries, about = ABOUT) {
  const first = new WriteEntry({ path: "haru-backup.json" }, JSON.stringify(about));
  return gzipSync(await buffer(new Pack().add([first, ...entries]).end()), { level: 0 });
}

test.each([
  ["is not a backup", async () => "some text"],
  ["is not a backup", async () => gzipSync(await buffer(new Pack().add(file("x")).end()))],
  ["newer haru", () => archiveOf([], { version: 2 })],
  ["is damaged", async () => (await archiveOf([file("home/a")])).subarray(0, -4)],
  ["is damaged", async () => (await archiveOf([file("home/a")])).subarray(0, 1200)],
  [
    "is damaged",
    async () => Buffer.from((await archiveOf([file("home/a")])).toString("latin1").replace("text", "next"), "latin1"),
  ],
  ["is damaged", () => archiveOf([link("home/a", "b"), file("home/a/c")])],
  ["outside the home", () => archiveOf([file("home/../../escaped")])],
  ["leads out", () => archiveOf([link("home/a", "../..")])],
  ["leads out", () => archiveOf([link("home/a", "/")])],
  ["leads out", () => archiveOf([link("home/a", "."), link("home/b", "a/..")])],
  ["leads out", () => archiveOf([link("haru-chats/a", "../home")])],
  ["not a file", () => archiveOf([link("home/a", "home/b", "Link")])],
])("an archive that %s changes nothing (%#)", async (cause, make) => {
  using to = createScratch({ "~/.haru/settings.json": "{}", "b.tgz": await make() });
  await expect(restore(homeOf(to), to.path("b.tgz"), signal)).rejects.toThrow(cause);
  expect(readdirSync(to.home, { recursive: true }).sort()).toEqual([".haru", ".haru/settings.json"]);
});

test("a home that is in use is not replaced", async () => {
  using to = createScratch({ "b.tgz": await archiveOf([file("home/a")]) });
  const lock = new SessionLock(to.path("~/.haru/locks/session"));
  lock.take();
  await expect(restore(homeOf(to), to.path("b.tgz"), signal)).rejects.toThrow("another haru is using");
  lock.release();
  await restore(homeOf(to), to.path("b.tgz"), signal);
  expect(to.read("~/.haru/a")).toBe("text");
});
