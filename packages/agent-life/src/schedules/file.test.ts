import { readFileSync, statSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { describeProblem, readSchedules, removeEntry, saveEntry } from "./file.ts";

const FILE = "~/.haru/schedules.yaml";
const NEW = { id: "new", cron: "*/5 * * * *", skill: "todo-list" };
const BY_HAND = `# Mine
schedules:
  # mornings
  - id: morning
    cron: "30 7 * * 1-5" # weekdays
    skill: todo-list
    args: {show: today}
    approve: true
    description: 아침 할 일

  # - id: resting
  - id: night
    cron: 0 22 * * *
    skill: memo-list
    enabled: false

# the end
`;

function setUp(text) {
  const scratch = createScratch(text === undefined ? {} : { [FILE]: text });
  const home = scratch.path("~/.haru");
  const read = async () => {
    const { schedules, problems } = await readSchedules(home, "Asia/Seoul");
    return { schedules, ids: schedules.map(({ id }) => id), problems: problems.map(describeProblem) };
  };
  return { scratch, home, read };
}

test("no-break spaces from a web page read as plain ones", async () => {
  const { scratch, read } = setUp(BY_HAND.replace(/^ +/gm, (indent) => "\u00a0".repeat(indent.length)));
  using _ = scratch;
  expect(await read()).toMatchObject({ ids: ["morning", "night"], problems: [] });
});

test.each([
  ["as it is", BY_HAND],
  ["with a BOM and CRLF", `\ufeff${BY_HAND.replaceAll("\n", "\r\n")}`],
  ["in UTF-16", Buffer.from(`\ufeff${BY_HAND}`, "utf16le")],
  ["with its list not indented", BY_HAND.replace(/^ {2}/gm, "")],
])("Agent-Sin's format opens %s, and is the same after an entry has come and gone", async (_, text) => {
  const { scratch, home, read } = setUp(text);
  expect((await read()).schedules).toMatchObject([
    { id: "morning", cron: "30 7 * * 1-5", zone: "Asia/Seoul", args: { show: "today" }, enabled: true },
    { id: "night", enabled: false },
  ]);
  await saveEntry(home, NEW, false);
  expect(await read()).toMatchObject({ ids: ["morning", "night", "new"], problems: [] });
  await removeEntry(home, "NEW");
  expect(readFileSync(scratch.path(FILE)).toString("latin1")).toBe(Buffer.from(text).toString("latin1"));
});

test("comments outlast the entries that are replaced and removed", async () => {
  const { scratch, home, read } = setUp(BY_HAND);
  await saveEntry(home, { id: "morning", cron: "0 8 * * *", prompt: "Hi: #1\nthere" }, true);
  await removeEntry(home, "night");
  expect((await read()).schedules).toMatchObject([{ cron: "0 8 * * *", prompt: "Hi: #1\nthere", kind: "prompt" }]);
  expect(scratch.read(FILE).match(/# .*/g)).toEqual(BY_HAND.match(/# .*/g));
});

test.each([
  undefined,
  "",
  "# only this\n",
  "schedules:\n",
  "schedules: []\n",
  "schedules: # only this\n",
  '{"schedules": []}',
])("an entry can be added to %j", async (text) => {
  const { scratch, home, read } = setUp(text);
  await saveEntry(home, NEW, false);
  expect(await read()).toMatchObject({ ids: ["new"], problems: [] });
  expect(scratch.read(FILE).includes("# only this")).toBe(text?.includes("#") ?? false);
  if (!text) expect(statSync(scratch.path(FILE)).mode & 0o777).toBe(0o600);
});

test("entries added at the same time are all kept", async () => {
  const { home, read } = setUp();
  await Promise.all(["a", "b", "c"].map((id) => saveEntry(home, { ...NEW, id }, false)));
  expect((await read()).ids.sort()).toEqual(["a", "b", "c"]);
});

test.each([
  ["cron: 0 25 * * *\n    skill: a", "cron: "],
  ["cron: */5 * * * *\n    skill: a", "Put a cron line in quotes"],
  ["cron: 0 7 * * *\n    skill: a\n    enable: false", '"enable"'],
  ["cron: 0 7 * * *\n    skill: a\n    timezone: UTC", "The fields are: id, description, cron, at, zone,"],
  ["cron: 0 7 * * *\n    skill: a\n   enabled: false", "not valid YAML"],
  ["cron: 0 7 * * *\n    skill: a\n    zone: Seoul", "not an IANA zone"],
  ["cron: 0 7 * * *\n    skill: a\n    prompt: b", "one of skill, workflow and prompt"],
  ["skill: a", "cron or at"],
  ["cron: 0 7 * * *\n    prompt: a\n    allow: [RunSkill]", "name one skill"],
  ["cron: 0 7 * * *\n    prompt: a\n    folder: here", "must start with /"],
])("an entry with %j is named, and the others stand", async (fields, cause) => {
  const good = (id) => `  - id: ${id}\n    cron: 0 7 * * *\n    skill: a\n`;
  const { ids, problems } = await setUp(
    `schedules:\n${good("first")}  - id: bad\n    ${fields}\n${good("last")}`,
  ).read();
  expect(ids).toEqual(["first", "last"]);
  expect(problems).toEqual([expect.stringMatching(/^schedules.yaml:\d+: bad: /)]);
  expect(problems[0]).toContain(cause);
});

test.each([
  ["schedules:\n  - id: [\n", "Mend this first"],
  ["schedule:\n  - id: a\n", 'must have "schedules:"'],
  ["version: 2\nschedules: []\n", "newer haru"],
  ["schedules:\n  - id: New\n", "already a schedule"],
])("%j is left as it is", async (text, cause) => {
  const { scratch, home } = setUp(text);
  await expect(saveEntry(home, NEW, false)).rejects.toThrow(cause);
  expect(scratch.read(FILE)).toBe(text);
});

test("other spellings are read, but not a zone that would miss daylight saving", async () => {
  const entries = ["enabled: 0", "enabled: Off", "enabled: 1, zone: america/new_york", "zone: EST", "enabled: maybe"];
  const lines = entries.map((fields, index) => `  - { id: s${index}, cron: "@Daily", skill: a, ${fields} }`);
  const { scratch, read } = setUp(["schedules:", ...lines].join("\n"));
  using _ = scratch;
  expect(await read()).toMatchObject({
    schedules: [{ enabled: false }, { enabled: false }, { enabled: true, zone: "America/New_York" }],
    problems: [expect.stringContaining("zone: EST is not"), expect.stringContaining("enabled: must be true or false")],
  });
});
