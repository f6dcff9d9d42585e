import { createScratch, scriptedDialog } from "@haru/testkit";
import { expect, test, vi } from "vitest";
import { historyTraces } from "../../memory/forget/skill-data.ts";
import { passagesOf, sourcesIn } from "../../memory/search/sources.ts";
import { openConnected } from "../test-session.ts";
import { readMealsConfig } from "./config.ts";
import { connector } from "./connector.ts";

const guess = (kcal, protein) => ({ text: `\`\`\`json\n${JSON.stringify({ kcal, protein })}\n\`\`\`` });
// Friday 8 January, 00:30 in Seoul.
const open = (steps = [], more = {}) =>
  openConnected({
    connections: { meals: { kcal: 2000, protein: 100 } },
    now: "2027-01-07T15:30:00Z",
    zone: "Asia/Seoul",
    steps,
    ...more,
  });

test("an estimate is labelled, also in totals, and never replaces the user's figure", async () => {
  const { send, model } = await open([guess(999, 18)]);
  expect(await send("/meal oats 300 kcal, 12 g protein")).toBe(
    "Logged #1 oats · 300 kcal · protein 12 g · Fri, Jan 8\nCalories 300 of 2,000 kcal\nProtein 12 of 100 g",
  );
  expect(model.requests).toEqual([]);
  await send("log lunch: bibimbap 550 kcal");
  expect(model.requests).toMatchObject([{ tools: [] }]);
  expect((await send("/meals")).split("\n")).toEqual([
    "Fri, Jan 8",
    "Calories 850 of 2,000 kcal",
    "Protein 30 of 100 g (est.)",
    "#1 oats · 300 kcal · protein 12 g",
    "#2 bibimbap · 550 kcal · protein 18 g (est.)",
  ]);
});

test.each([
  ["fails", []],
  ["is prose", [{ text: "About five hundred." }]],
  ["is absurd", [guess(-5, 99_999)]],
])("a meal is kept when its estimate %s", async (_, steps) => {
  const { send } = await open(steps);
  expect(await send("/meal stew")).toMatch(
    /^Logged #1 stew · kcal unknown.*\nNo estimate \(.+\). Try again: \/meal-fix 1/,
  );
  expect(await send("/meal toast 100 kcal 3 g protein")).toContain("Calories 100 of 2,000 kcal, 1 not counted");
});

test("a meal is kept when the turn is stopped during its estimate, which can be made later", async () => {
  async function* hang(signal) {
    await new Promise((done) => signal.addEventListener("abort", done));
    yield { type: "error", error: { kind: "request", message: "Stopped." } };
  }
  const { send, session, model } = await open([hang, guess(600, 30)]);
  const sending = send("/meal stew");
  await vi.waitFor(() => expect(model.requests).toHaveLength(1));
  session.interrupt();
  await sending;
  expect(await send("/meal-fix stew")).toContain("#1 stew · 600 kcal (est.) · protein 30 g (est.)");
});

test("entries are corrected, moved and removed", async () => {
  const { send } = await open([guess(500, 20), guess(1, 35)]);
  await send("/meal ramen");
  expect(await send("fix meal 1: 650 kcal")).toContain("#1 ramen · 650 kcal · protein 20 g (est.)");
  expect(await send("/meal-fix entry=last text=pork ramen when=last night")).toContain(
    "#1 pork ramen · 650 kcal · protein 35 g (est.) · Thu, Jan 7",
  );
  expect(await send("/meal-fix entry=1 kcal=1 when=tomorrow")).toBe("failed: 2027-01-09 has not come yet.");
  await send("/weigh-in 80");
  expect(await send("/meal-fix entry=2 text=70")).toContain("#2 Weight 70 kg");
  expect(await send("/meal-fix entry=2 kcal=5")).toBe("failed: #2 is not a meal.");
  expect(await send("delete meal 1")).toContain("Removed #1 pork ramen · 650 kcal");
  expect(await send("/meals yesterday")).toBe("Thu, Jan 7\nNothing was logged.");
  expect(await send("/workout swim")).toContain("#3 Workout: swim");
});

test.each([
  ["yesterday pizza", "pizza", "Thu, Jan 7"],
  ["pizza last night,", "pizza", "Thu, Jan 7"],
  ["어제 저녁 김밥", "저녁 김밥", "Thu, Jan 7"],
  ["soup from yesterday", "soup from yesterday", "Fri, Jan 8"],
  ["어제 남은 피자", "어제 남은 피자", "Fri, Jan 8"],
  ["when=Monday dinner food=pie", "pie", "Mon, Jan 4"],
  ["when=그저께 저녁에 food=국수", "국수", "Wed, Jan 6"],
  ["when=this morning food=pie", "pie", "Fri, Jan 8"],
  ["when=2026-12-31 food=pie", "pie", "Thu, Dec 31, 2026"],
])("%s is logged on its day", async (typed, food, day) => {
  const { send } = await open();
  expect(await send(`/meal ${typed} 1 kcal 1 g protein`)).toContain(`#1 ${food} · 1 kcal · protein 1 g · ${day}\n`);
});

test("the connection's zone cuts the days on a host in another, across a change of clocks", async () => {
  const connections = { meals: { zone: "America/New_York" } };
  const { send } = await open([], { connections, zone: "UTC", now: "2027-03-15T03:59:00Z" });
  expect(await send("/workout run")).toContain("Sun, Mar 14");
  vi.setSystemTime("2027-03-15T04:00:00Z");
  expect(await send("/meals yesterday")).toBe("Sun, Mar 14\n#1 Workout: run");
});

test("a week is a chart whose bars line up, and days with no log do not lower the average", async () => {
  const { send } = await open([guess(2400, 80)]);
  await send("/meal when=monday food=a 1200 kcal 60 g protein");
  await send("/meal when=wednesday food=feast");
  await send("/meal when=thursday food=mystery");
  await send("/weigh-in weight=70킬로 when=monday");
  expect(await send("I weigh 152 lb")).toBe("Logged #5 Weight 152 lb · Fri, Jan 8\n-2.3 lb since Mon, Jan 4");
  await send("log my workout: 5 km run");
  expect((await send("/meals this week")).split("\n")).toEqual([
    "Mon, Jan 4 – Fri, Jan 8",
    "■■■■■□□□□□ Mon 1,200",
    "□□□□□□□□□□ Tue –",
    "■■■■■■■■■■ Wed 2,400 (est.)",
    "□□□□□□□□□□ Thu ?",
    "□□□□□□□□□□ Fri –",
    "■ = 240 kcal",
    "Daily average of the days logged",
    "Calories 1,800 of 2,000 kcal (est.), 1 not counted",
    "Protein 70 of 100 g (est.), 1 not counted",
    "Weight 70.0 → 68.9 kg",
    "1 workout",
  ]);
});

test("in Korean", async () => {
  const { send } = await open([guess(480, 14)], { language: "ko" });
  expect(await send("어제 점심 기록: 김밥")).toBe(
    "기록함: #1 김밥 · 480 kcal (추정) · 단백질 14 g (추정) · 1월 7일 (목)\n열량 480 / 2,000 kcal (추정)\n단백질 14 / 100 g (추정)",
  );
  expect(await send("몸무게 70.5킬로")).toContain("몸무게 70.5 kg");
  expect(await send("이번 주 식단 기록 보여줘")).toContain("■■□□□□□□□□ 목 480 (추정)");
});

test("memory search reads the log with its labels, and forgetting a meal takes it out of the totals", async () => {
  const { send, haruHome } = await open([guess(700, 25)]);
  await send("/meal durian cake");
  await send("/meal oats 300 kcal 12 g protein");
  const [source] = sourcesIn({ folders: [], histories: true }, haruHome);
  expect((await passagesOf(source.path))[0]).toMatchObject({
    text: "durian cake · 700 kcal (est.) · protein 25 g (est.)",
    context: expect.stringContaining("meals 2027-01-08"),
  });
  const [trace] = await historyTraces(
    haruHome,
    (text) => text.includes("durian"),
    (step) => step(),
  );
  await trace.erase();
  expect(await send("/meals")).toContain("Calories 300 of 2,000 kcal\n");
});

test("set-up asks again for what it cannot use, and keeps earlier answers", async () => {
  using scratch = createScratch();
  const home = { haruHome: scratch.path("~/.haru"), env: { TZ: "UTC" } };
  await connector.connect(scriptedDialog(["lots", "2,200 kcal", "", "stone", "파운드", "KST", "asia/seoul"]), home);
  await connector.connect(scriptedDialog(["", "120", "", ""]), home);
  expect(await readMealsConfig(home.haruHome)).toEqual({ kcal: 2200, protein: 120, unit: "lb", zone: "Asia/Seoul" });
});
