import { readFileSync, rmSync } from "node:fs";
import { rssOf, scriptedDialog, startNewsSite } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { saveConnection } from "../../connections/store.ts";
import { runByHand } from "../../schedules/by-hand.ts";
import { renewGrant, withPlace } from "../../schedules/manage.ts";
import { testHome } from "../../schedules/test-home.ts";
import { calling, outbox, skill } from "../../session/test-skills.ts";
import { openConnected } from "../test-session.ts";
import { connector } from "./connector.ts";

const FILE = "~/.haru/workflows/briefing.yaml";
const OWN_FIELDS = "    timeout: 5m\n    allow: [WebSearch]\n";

// Friday 8 January, 07:30 in Seoul, on a host that keeps UTC.
async function open(more = {}) {
  const opened = await openConnected({ connections: { briefing: {} }, now: "2027-01-07T22:30:00Z", ...more });
  const home = { haruHome: opened.haruHome, env: { ...opened.scratch.env, TZ: "UTC" } };
  const dialog = scriptedDialog(["", "Asia/Seoul"]);
  await connector.connect(dialog, home);
  const addStep = (step) =>
    opened.scratch.write({ [FILE]: opened.scratch.read(FILE).replace("steps:\n", `steps:\n  - ${step}\n`) });
  return { ...opened, home, dialog, addStep };
}

test("sources that are not connected are left out, and days are the user's", async () => {
  const { send, model, session } = await open();
  await send("/todo text=Pay rent due=2027-01-08");
  const briefing = await send("/briefing");
  expect(briefing).toMatch(/^Briefing for Friday, January 8\n\n✅ To-dos\nToday\n {2}#1 Pay rent[^\n]*$/);
  expect(await send("give me my morning briefing")).toBe(briefing);
  expect(await send("/workflow briefing")).toBe(briefing);
  expect(model.requests).toEqual([]);
  expect(session.host.agent.hasOutsideText()).toBe(true);
});

test("the model's call of it ends the turn with the briefing as it is", async () => {
  const { send } = await open({ steps: [{ ...calling("briefing"), text: "" }], language: "ko" });
  expect(await send("하루가 어떨까")).toBe("1월 8일 금요일 브리핑\n\n✅ 할 일\n남은 할 일이 없습니다.");
});

test("a step that fails, hangs or is refused is named with its cause, and the rest arrives", async () => {
  const files = {
    ...skill("down", { name: "Weather" }, `throw new Error("The server\\nis down.");`),
    ...skill("stuck", {}, "await new Promise((done) => setTimeout(done, 60_000));"),
    ...skill("unasked", {}, `note("ran");`),
    ...skill("long", {}, `return { summary: Array.from({ length: 30 }, (_, n) => "line " + n).join("\\n") };`),
  };
  const permissions = { allow: ["down", "stuck", "long"].map((id) => `RunSkill(${id})`) };
  files["~/.haru/settings.json"] = JSON.stringify({ permissions, connections: { briefing: {} } });
  const { send, addStep } = await open({ files });
  for (const step of ["long", "unasked", "stuck, timeout: 200ms", "down"])
    addStep(`{ skill: ${step}, optional: true }`);
  const [, long, todos, failures] = (await send("/briefing")).split("\n\n");
  expect(long).toMatch(/^🔹 long\nline 0\n.*line 7\n… the rest: \/long$/s);
  expect(todos).toContain("To-dos");
  expect(failures.split("\n")).toEqual([
    "⚠️ Could not be read",
    expect.stringContaining("Weather: "),
    "stuck: No answer within 0.2 s.",
    expect.stringMatching(/^unasked: .*needs approval/),
  ]);
  expect(failures).toContain("The server is down.");
});

test("a file that is broken, gone or runs itself says so", async () => {
  const { send, addStep, scratch, home } = await open();
  addStep("{ skill: briefing }");
  expect(await send("/briefing")).toContain("briefing is already running");
  addStep("{ skill: news, needs: nwes }");
  expect(await send("/briefing")).toContain("step 1: needs: must be a service");
  rmSync(scratch.path(FILE));
  expect(await send("/briefing")).toContain("Run haru connect briefing");
  expect(await connector.check(home)).toMatchObject([{ verdict: "failed" }]);
});

test("set-up schedules it and warns of sleep; again, it keeps the user's steps, days and rules", async () => {
  const { dialog, scratch, home, addStep } = await open();
  const schedules = () => readFileSync(`${home.haruHome}/schedules.yaml`, "utf8");
  expect(schedules()).toMatch(/30 7 \* \* \*.*Asia\/Seoul/s);
  expect(dialog.said.join("\n")).toMatch(/2027-01-09 07:30.*sleeping laptop sends nothing.*not running/s);
  expect(await connector.check(home)).toMatchObject([{ verdict: "warning" }]);

  addStep("memo-list");
  scratch.write({ "~/.haru/schedules.yaml": `${schedules().replace("* * *", "* * 1-5")}${OWN_FIELDS}` });
  await connector.connect(scriptedDialog(["25:00", "오후 6시 반", "UTC"]), home);
  expect(schedules()).toMatch(/30 18 \* \* 1-5.*UTC/s);
  expect(schedules()).toMatch(/timeout: 5m.*WebSearch/s);
  expect(scratch.read(FILE)).toContain("memo-list");
  expect(scratch.read(FILE)).not.toContain("zone:");
});

test("sources that are connected later join the scheduled briefing, with nobody to ask", async () => {
  const { scratch, haruHome, send } = await open();
  await using site = await startNewsSite();
  const service = testHome(scratch, { TZ: "UTC" });
  const address = site.publish("/feed", rssOf("Town", ["Bridge opens"]));
  await saveConnection(haruHome, "news", { account: "town", config: { site: "town" }, secrets: { address } });
  await saveConnection(haruHome, "meals", { config: { zone: "Asia/Seoul" }, secrets: {} });
  await saveConnection(haruHome, "github", { config: { apiUrl: site.url }, secrets: {} });
  await send("log lunch: oats 300 kcal 12 g protein");

  vi.setSystemTime("2027-01-08T22:30:00Z");
  const posted = await service.look();
  expect(posted).toHaveLength(1);
  expect(posted[0].split("\n\n")).toEqual([
    "Briefing for Saturday, January 9",
    "✅ To-dos\nNo open to-dos.",
    expect.stringMatching(/^📰 News\nTown\n• Bridge opens/),
    expect.stringMatching(/^🍚 Meals\nFri, Jan 8\nCalories 300 kcal/),
    expect.stringMatching(/^⚠️ Could not be read\nGitHub: .*haru connect github/),
  ]);
  expect(service.posted[0]).toMatchObject({ format: "plain", hasOutsideText: true });
  expect(site.violations).toEqual([]);
});

test("one that is stopped after its news says how to get it, and then has that news, once", async () => {
  const files = skill("stuck", {}, `note("begun"); await new Promise((done) => setTimeout(done, 60_000));`);
  const { scratch, home, haruHome, send } = await open({ files });
  await using site = await startNewsSite();
  const address = site.publish("/feed", rssOf("Town", ["Bridge opens", "Fair starts"]));
  await saveConnection(haruHome, "news", { account: "town", config: { site: "town" }, secrets: { address } });
  const usual = scratch.read(FILE);
  scratch.write({ [FILE]: usual.replace("  - skill: briefing-text", "  - stuck\n$&") });
  await withPlace(home, (place) => renewGrant(place, "briefing"));

  const stop = new AbortController();
  const running = withPlace(home, (place) => runByHand(place, "briefing", { signal: stop.signal, isWatched: true }));
  await expect.poll(() => outbox(scratch), { timeout: 20_000 }).toEqual(["begun"]);
  stop.abort();
  expect((await running).cause).toContain("To run it now: haru schedule run briefing");

  scratch.write({ [FILE]: usual });
  expect((await send("/briefing")).match(/^• .*/gm).sort()).toEqual(["• Bridge opens", "• Fair starts"]);
  expect(await send("/briefing")).toContain("No new items");
});

test("once the session holds outside text, the news still needs no approval, unless a rule asks for one", async () => {
  await using site = await startNewsSite();
  for (const [ask, expected] of [
    [[], "• Bridge opens"],
    [["RunSkill(news)"], "News: this needs approval"],
  ]) {
    const files = { "~/.haru/settings.json": JSON.stringify({ permissions: { ask }, connections: { briefing: {} } }) };
    const { haruHome, send } = await open({ files });
    await send("/briefing");
    const address = site.publish("/feed", rssOf("Town", ["Bridge opens"]));
    await saveConnection(haruHome, "news", { account: "town", config: { site: "town" }, secrets: { address } });
    expect(await send("/briefing")).toContain(expected);
  }
});

test("set-up takes a city, and says when the machine's zone is another", async () => {
  const { scratch } = await open();
  const dialog = scriptedDialog(["아침 7시 반", "new york"]);
  await connector.connect(dialog, testHome(scratch, { TZ: "UTC" }));
  expect(scratch.read("~/.haru/schedules.yaml")).toMatch(/30 7 \* \* \*.*America\/New_York/s);
  expect(dialog.said.join("\n")).toContain("zone, UTC. To change that, export TZ=America/New_York");
});
