import { createScratch, type FakeGoogle, type GoogleEvent, scriptedDialog, startGoogle } from "@haru/testkit";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { connector } from "../connector.ts";
import { type User, userWith } from "../test-calendar.ts";

const { signal } = new AbortController();
let google: FakeGoogle;
let user: User;
let events: GoogleEvent[];

beforeEach(async () => {
  google = await startGoogle();
  user = userWith(createScratch(), { g: google.connection });
  events = google.calendars[0].events;
});

afterEach(async () => {
  user[Symbol.dispose]();
  await google[Symbol.asyncDispose]();
  expect([google.violations, google.faults]).toEqual([[], []]);
});

function timed(id, day, more) {
  const at = (time) => ({ dateTime: `2027-01-${day}T${time}:00+09:00`, timeZone: "Asia/Seoul" });
  return { id, summary: id, start: at("10:00"), end: at("11:00"), ...more };
}

const sent = (pattern) => google.requests.filter((line) => pattern.test(line)).length;
const secrets = () => JSON.parse(user.scratch.read("~/.haru/credentials.json")).connections["calendar/g"];
const live = () => events.filter(({ status }) => status !== "cancelled");

test("reads every page of every calendar that is shown", async () => {
  const allDay = (id, date, end) => ({ id, summary: id, start: { date }, end: { date: end } });
  const declined = { attendees: [{ self: true, responseStatus: "declined" }] };
  events.push(timed("One", "04"), timed("Two", "04"), timed("No", "04", declined), timed("Later", "05"));
  events.push(timed("Broken", "04", { start: {} }), allDay("Yesterday", "2027-01-03", "2027-01-04"));
  const other = { accessRole: "reader", events: [allDay("Holiday", "2027-01-04", "2027-01-05")] };
  google.calendars.push({ ...other, id: "off", summary: "Off" });
  google.calendars.push({ ...other, id: "ko#holiday@group", summary: "Days", selected: true });
  expect((await user.run("calendar")).summary.split("\n")).toEqual([
    "2027-01-04 (Mon)",
    "- All day Holiday [g/Days]",
    "- 10:00–11:00 One [g/Mina]",
    "- 10:00–11:00 Two [g/Mina]",
    'Not shown: "Broken" [g/Mina]: its time cannot be read',
  ]);
});

test("waits out rate limits and a dropped connection, but not a refusal", async () => {
  events.push(timed("One", "04"));
  google.faults.push({ on: /calendarList/, does: { status: 403, reason: "userRateLimitExceeded" } });
  google.faults.push(
    { on: /events/, does: "drop" },
    { on: /^POST/, does: { status: 429, reason: "rateLimitExceeded" } },
  );
  expect((await user.run("calendar")).summary).toContain("One");
  expect((await user.run("calendar-add", { title: "Gym", when: "3pm" })).status).toBe("ok");
  for (const does of [
    { status: 403, reason: "forbidden" },
    { status: 400, reason: "bad" },
    { status: 429, reason: "slow", retryAfter: 3600 },
  ]) {
    google.faults.push({ on: /calendarList/, does });
    expect((await user.run("calendar")).summary).toBe(
      `Could not read g: The server answered ${does.status} (${does.reason}).`,
    );
  }
});

test("refreshes once for runs at the same time, and keeps the refresh token", async () => {
  google.accessTokens.clear();
  const outcomes = await Promise.all([1, 2, 3].map(() => user.run("calendar")));
  expect(outcomes.map(({ status }) => status)).toEqual(["ok", "ok", "ok"]);
  expect(sent(/token$/)).toBe(1);
  expect(secrets()).toEqual({ ...google.connection.secrets, accessToken: [...google.accessTokens][0] });
});

test("never retries invalid_grant, and names the likely cause", async () => {
  google.accessTokens.clear();
  google.refreshTokens.clear();
  for (const _ of [1, 2]) {
    expect((await user.run("calendar")).summary).toMatch(/7 days .*"Testing".* Run haru connect calendar g$/);
  }
  expect(sent(/token$/)).toBe(1);
});

test("adds once, and again after a cancel", async () => {
  const add = async () => (await user.run("calendar-add", { title: "Trip", when: "friday", end: "2 days" })).summary;
  expect((await Promise.all([add(), add()])).sort()).toEqual([
    "Added 2027-01-08 (Fri) – 2027-01-09 (Sat) all day Trip [g]",
    "Already there, so nothing was added: 2027-01-08 (Fri) – 2027-01-09 (Sat) all day Trip [g]",
  ]);
  await user.run("calendar-cancel", { event: "trip" });
  expect(await add()).toMatch(/^Added/);
  expect(live()).toMatchObject([{ start: { date: "2027-01-08" }, end: { date: "2027-01-10" } }]);
  await user.run("calendar-move", { event: "trip", to: "friday 9am" });
  expect(live()[0].start).toEqual({ dateTime: "2027-01-08T09:00:00+09:00" });
});

test.each([
  ["drop after", 1],
  ["drop", 2],
  [{ status: 503, reason: "backendError" }, 2],
])("a write that meets %j is looked up, and sent %i times in all", async (does, times) => {
  google.faults.push(...[/^POST/, /^PATCH/, /^DELETE/].map((on) => ({ on, does })));
  expect((await user.run("calendar-add", { title: "Gym", when: "3pm" })).summary).toMatch(/^Added/);
  expect((await user.run("calendar-move", { event: "gym", to: "4pm" })).summary).toMatch(/^Moved/);
  expect((await user.run("calendar-cancel", { event: "gym" })).summary).toMatch(/^Cancelled/);
  expect([/^POST/, /^PATCH/, /^DELETE/].map(sent)).toEqual([times, times, times]);
  expect(events).toMatchObject([{ status: "cancelled", start: { dateTime: "2027-01-04T16:00:00+09:00" } }]);
});

test("a write that cannot be looked up is unknown", async () => {
  google.faults.push(
    { on: /^POST/, does: "drop after" },
    { on: /^GET .*events\//, does: { status: 403, reason: "no" } },
  );
  expect((await user.run("calendar-add", { title: "Gym", when: "3pm" })).status).toBe("unknown");
  expect(sent(/^POST/)).toBe(1);
});

test("changes one occurrence, and mails guests only when asked", async () => {
  const more = { summary: "Sync", recurringEventId: "sync", attendees: [{ email: "bo@example.com" }], colorId: "5" };
  events.push(...["05", "06", "07"].map((day) => timed(`sync_${day}`, day, more)));
  expect((await user.run("calendar-move", { event: "sync", to: "3pm" })).summary).toContain("matches 3 events");
  await user.run("calendar-move", { event: "sync", on: "tomorrow", to: "3pm" });
  expect(events[0]).toMatchObject({
    ...more,
    start: { dateTime: "2027-01-05T15:00:00+09:00", timeZone: "Asia/Seoul" },
  });
  await user.run("calendar-cancel", { event: "sync", on: "wednesday", notify: true });
  expect(live().map(({ id }) => id)).toEqual(["sync_05", "sync_07"]);
  await user.run("calendar-cancel", { event: "sync", series: true });
  expect([live(), google.mailed]).toEqual([[], ["sync_06"]]);
});

test("does not cancel an event that was moved meanwhile", async () => {
  events.push(timed("gym", "05"));
  google.faults.push({ on: /^DELETE/, does: () => Object.assign(events[0], timed("gym", "06", { etag: '"new"' })) });
  expect((await user.run("calendar-cancel", { event: "gym" })).summary).toContain("changed elsewhere");
  expect(live()).toHaveLength(1);
});

describe("signing in", () => {
  const consent = (said, scopes) => google.consent(/http\S+/.exec(said.split("on any machine")[1])[0], scopes);
  async function connect(...answers) {
    const dialog = scriptedDialog(["Google", "", google.connection.secrets.clientSecret, ...answers]);
    await connector.connect(dialog, user.home, "g", signal);
    return dialog.said.join("\n");
  }

  test("works with the address pasted back, and takes none from another sign-in", async () => {
    const said = await connect(
      (so) => consent(so).replace("state=", "state=x"),
      (so) => ` ${consent(so).slice("http://".length)} `,
    );
    expect(said).toMatch(/"Testing".*7 days.*That is not where this sign-in ended.*Connected g/s);
    expect(secrets().refreshToken).toBe([...google.refreshTokens][1]);
    expect(said + user.scratch.read("~/.haru/settings.json")).not.toMatch(/token-|test-client-secret/);
  });

  test("works with a browser on this machine", async () => {
    await connect((so) => fetch(consent(so)).then(() => new Promise(() => {})));
    expect(secrets().refreshToken).toBe([...google.refreshTokens][1]);
  });

  test("saves nothing if access is denied, or only partly granted", async () => {
    await expect(connect((so) => consent(so).replace(/code=.*/, "error=access_denied"))).rejects.toThrow(
      "access_denied",
    );
    await expect(connect((so) => consent(so, "openid"))).rejects.toThrow("tick every box");
    expect(secrets()).toEqual(google.connection.secrets);
  });
});
