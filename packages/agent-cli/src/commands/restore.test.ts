import { cpSync, rmSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import {
  createScratch,
  finished,
  runHaru,
  spawnHaru,
  startFakeClock,
  startModelServer,
  startTelegram,
} from "@haru/testkit";
import { expect, test } from "vitest";

const ID = "11111111-1111-4111-8111-111111111111";

function runnerIn(scratch, folder, env) {
  return async (...args) => {
    const { code, stdout, stderr } = await runHaru({ ...scratch, project: scratch.path(folder) }, args, { env });
    expect(code, stdout + stderr).toBe(0);
    return stdout + stderr;
  };
}

test("under another user's name, sessions, undo, memory, skills and plugins work, and trust is asked again", async () => {
  using from = createScratch({
    "~/app/.git/HEAD": "ref: refs/heads/main\n",
    "~/app/a": "old",
    "~/app/.haru/settings.json": JSON.stringify({ permissions: { allow: ["Bash"] } }),
    "~/notes/readme": "",
    "~/shop/.claude-plugin/marketplace.json": JSON.stringify({
      name: "shop",
      plugins: [{ name: "plain", source: "./plain" }],
    }),
    "~/shop/plain/SKILL.md": "Be plain.",
    "~/.haru/memory/topics/food.md": "- Likes naengmyeon\n",
  });
  using to = createScratch();
  const script = [
    { calls: [{ name: "Bash", input: { command: "printf new > a" } }] },
    { text: "ok" },
    { text: "again" },
  ];
  await using model = await startModelServer(script);
  const [before, after] = [runnerIn(from, "~/app", model.env), runnerIn(to, "~/app", model.env)];
  from.write({ "~/.haru/settings.json": JSON.stringify({ permissions: { deny: [`Read(/${from.home}/vault/**)`] } }) });
  await before("-p", "change it", "--session-id", ID, "--trust");
  await before("--memory", "-p", "/remember deploys use zeppelin");
  await runnerIn(from, "~/notes", model.env)("-r", ID, "-p", "/cost");
  await before("-r", ID, "-p", "/cost");
  await before("plugin", "marketplace", "add", from.path("~/shop"));
  await before("plugin", "install", "plain@shop");
  await before("skill", "new", "greet");
  await before("backup", from.path("b.tgz"));

  for (const folder of ["app", "notes", "shop"])
    cpSync(from.path(`~/${folder}`), to.path(`~/${folder}`), { recursive: true });
  expect(await after("restore", from.path("b.tgz"))).toContain(`now expected under ${to.home}`);
  // The old home is still there, as on one machine, and nothing may reach it.
  rmSync(from.path("~/.haru"), { recursive: true });
  rmSync(from.path("~/shop"), { recursive: true });

  expect(await runnerIn(to, "~/notes", model.env)("sessions", "list", "--json")).toContain(ID);
  expect(await after("-c", "-p", "/undo")).toContain("not trusted");
  expect([to.read("~/app/a"), from.read("~/app/a")]).toEqual(["old", "new"]);
  await after("-c", "-p", "go on");
  expect(model.requests.at(-1).text).toMatch(/change it.*go on/);
  expect(model.requests.at(-1).text).toContain(to.path("~/app"));
  expect(model.violations).toEqual([]);

  expect(await after("memory", "search", "zeppelin")).toContain("deploys use");
  expect(await runnerIn(to, ".", {})("memory", "search", "naengmyeon")).toContain("Likes");
  expect(await after("skill", "test", "greet")).toContain("passed");
  const plugins = await after("plugin", "list", "--json");
  expect(plugins).toContain(to.path("~/.haru/plugins/cache"));
  expect(plugins + (await after("plugin", "marketplace", "list", "--json"))).not.toContain(from.home);
  expect(JSON.parse(to.read("~/.haru/settings.json")).permissions.deny).toEqual([`Read(/${to.home}/vault/**)`]);
});

test("the service of a restored home replays nothing, and then keeps its schedules", async () => {
  using from = createScratch({ "~/work/readme": "" });
  using to = createScratch({ "~/work/readme": "" });
  await using telegram = await startTelegram();
  await using model = await startModelServer([{ text: "Today's report." }]);
  const clock = startFakeClock(from, "2031-05-06T06:00Z");
  const env = { ...clock.env, ...model.env, TZ: "UTC" };
  const [before, after] = [runnerIn(from, ".", env), runnerIn(to, ".", env)];
  const report = `{id: report, cron: "30 7 * * *", prompt: Report, folder: ${from.path("~/work")}}`;
  from.write({ "~/.haru/schedules.yaml": `# Mine\nschedules:\n  - ${report}\n` });
  await before("schedule", "list");
  await before("skill", "run", "todo", "--args", '{"text":"old errand","due":"7am"}');
  await before("skill", "run", "todo", "--args", '{"text":"new errand","due":"10am"}');
  const old = spawnHaru(from, ["serve"], { env });
  const oldEnded = finished(old);
  await new Promise((resolve) => old.stdout.on("data", (line) => /started/.test(line) && resolve()));
  const store = new DatabaseSync(from.path("~/.haru/serve/state.db"), { timeout: 5000 });
  store.exec(`INSERT INTO outbox (key, kind, text, format, hasOutsideText, wanted, channel, time)
              VALUES ('k', 'delivery', 'old news', 'plain', 0, 'telegram', 'telegram', ${clock.now()});
              INSERT INTO inbox (channel, id, chat, text, time) VALUES ('telegram', '1', '${telegram.userId}', 'old request', ${clock.now()})`);
  store.close();
  await before("backup", "b.tgz").finally(() => old.kill());
  await oldEnded;

  await after("restore", from.path("b.tgz"));
  expect(to.read("~/.haru/schedules.yaml")).toContain(`# Mine\n`);
  await after("schedule", "list");
  clock.set("2031-05-06T09:00Z");
  const service = spawnHaru(to, ["serve"], { env: { ...env, ...telegram.env } });
  const ended = finished(service);
  try {
    await expect.poll(() => telegram.isPolled, { timeout: 20_000 }).toBe(true);
    clock.set("2031-05-06T10:00Z", service);
    expect((await telegram.next()).text).toMatch(/^Reminder: .*new errand/);
    expect(model.requests).toEqual([]);
    clock.set("2031-05-07T07:30Z", service);
    expect((await telegram.next()).text).toContain("Today's report.");
  } finally {
    service.kill();
  }
  expect((await ended).stderr).toContain("already due: report");
  expect(telegram.sent).toHaveLength(2);
  expect(model.requests[0].text).toContain(to.path("~/work"));
});
