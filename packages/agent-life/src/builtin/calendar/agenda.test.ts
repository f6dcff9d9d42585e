import { createScratch, scriptedDialog } from "@haru/testkit";
import { expect, test } from "vitest";
import { connector } from "./connector.ts";
import { serve, userWith, vcalendar, vevent } from "./test-calendar.ts";

const FILE = vcalendar(
  vevent("a", "Standup", "DTSTART:20261201T000000Z", "DURATION:PT15M", "RRULE:FREQ=WEEKLY;BYDAY=MO", "LOCATION:Room 2"),
  vevent("b", "Trip", "DTSTART;VALUE=DATE:20270103", "DTEND;VALUE=DATE:20270106"),
  vevent("c", "Flight\\n- 07:00 \x1b[31mFake", "DTSTART:20270104T140000Z", "DTEND:20270104T220000Z"),
);
const SECRET = "private-5ecre7/basic.ics";
const { signal } = new AbortController();
const file = { config: { kind: "ical", file: "~/a.ics" }, secrets: {} };
const address = (url) => ({ config: { kind: "ical" }, secrets: { address: url + SECRET } });

test("lists each day, with long events on every day that they touch", async () => {
  using user = userWith(createScratch(), { home: file });
  user.scratch.write({ "~/a.ics": FILE });
  const { summary, data } = await user.run("calendar", { when: "this week" });
  expect(summary.split("\n")).toEqual([
    "2027-01-04 (Mon)",
    "- All day Trip (day 2 of 3)",
    "- 09:00–09:15 Standup @ Room 2",
    "- From 23:00 Flight - 07:00 Fake (day 1 of 2)",
    "2027-01-05 (Tue)",
    "- All day Trip (day 3 of 3)",
    "- Until 07:00 Flight - 07:00 Fake (day 2 of 2)",
  ]);
  expect(data.events[0]).toEqual({ title: "Trip", start: "2027-01-03", end: "2027-01-05", calendar: "home" });
  expect((await user.run("calendar", { when: "모레" }, "ko")).summary).toBe("2027-01-06 (수): 일정 없음");
  expect((await user.run("calendar", { search: "trip" })).data.events).toHaveLength(1);
  expect(await user.run("calendar", { when: "next 3 years" })).toMatchObject({ status: "error" });
});

test("names each account that fails, without its secret, and shows the others", async () => {
  using good = await serve((_, response) => response.end(FILE));
  using reset = await serve(({ url }, response) => response.writeHead(404).end(url));
  using portal = await serve(({ url }, response) => response.end(`<html>Sign in to see ${url}</html>`));
  const restored = { config: { kind: "ical" }, secrets: {} };
  using user = userWith(createScratch(), {
    good: address(good.url),
    reset: address(reset.url),
    portal: address(portal.url),
    restored,
    file,
  });
  const outcome = await user.run("calendar");
  expect(outcome.status).toBe("ok");
  expect(outcome.summary).toContain("- 09:00–09:15 Standup");
  expect(outcome.data.unread).toEqual([
    "Could not read restored: Its secrets are not on this machine. Run haru connect calendar restored",
    "Could not read reset: The address was refused (404); it may have been reset or turned off. Run haru connect calendar reset",
    "Could not read portal: What it holds is not an iCalendar file.",
    "Could not read file: ~/a.ics cannot be read (ENOENT).",
  ]);
  const findings = await connector.check(user.home, signal);
  expect(findings.map(({ verdict }) => verdict)).toEqual(["ok", "failed", "failed", "failed", "failed"]);
  expect(JSON.stringify([outcome, findings])).not.toContain("5ecre7");

  expect((await user.run("calendar", { when: "friday" })).summary).toContain("no events in what could be read");
  expect((await user.run("calendar", { calendar: "Reset" })).status).toBe("error");
});

test("connects an address as a secret and a file by its place in the home, once they can be read", async () => {
  using server = await serve(({ url }, response) => response.writeHead(url.includes("wrong") ? 404 : 200).end(FILE));
  using user = userWith(createScratch(), {});
  user.scratch.write({ "~/My Events.ics": FILE });
  const connect = (account, answer) => connector.connect(scriptedDialog(["iCal", answer]), user.home, account, signal);
  await connect("web", server.url + SECRET);
  await connect("disk", `'${user.scratch.path("~/My Events.ics")}'`);
  await expect(connect("web", `${server.url}wrong`)).rejects.toThrow("Nothing was saved");
  await expect(connect("web", `calendar.example/${SECRET}`)).rejects.toThrow(/^Give an address/);

  expect(JSON.parse(user.scratch.read("~/.haru/settings.json")).connections).toEqual({
    "calendar/web": { kind: "ical" },
    "calendar/disk": { kind: "ical", file: "~/My Events.ics" },
  });
  expect(user.scratch.read("~/.haru/credentials.json")).toContain(SECRET);
  expect((await user.run("calendar")).data.events).toHaveLength(3);
});

test("takes webcal:// for https://", async () => {
  const firstBytes = [];
  const server = Bun.listen({
    hostname: "127.0.0.1",
    port: 0,
    socket: { data: (socket, bytes) => firstBytes.push(bytes[0]) && socket.end() },
  });
  using user = userWith(createScratch(), { web: address(`webcal://127.0.0.1:${server.port}/`) });
  await user.run("calendar");
  server.stop(true);
  const TLS_HANDSHAKE = 22;
  expect(firstBytes[0]).toBe(TLS_HANDSHAKE);
});

test("changes nothing in a read-only calendar", async () => {
  using user = userWith(createScratch(), { home: file });
  user.scratch.write({ "~/a.ics": FILE });
  expect((await user.run("calendar-add", { title: "A", when: "3pm" })).summary).toContain("read-only");
  expect((await user.run("calendar-cancel", { event: "trip" })).summary).toBe('"trip" is in home, which is read-only.');
});
