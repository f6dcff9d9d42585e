import { buffer } from "node:stream/consumers";
import { createScratch, hasRadicale, type Radicale, scriptedDialog, startRadicale } from "@haru/testkit";
import { afterAll, afterEach, beforeAll, describe, expect, test } from "vitest";
import { connector } from "./connector.ts";
import { serve, userWith, vevent } from "./test-calendar.ts";

const { signal } = new AbortController();
const DENTIST = vevent("d", "Dentist", "DTSTART:20270105T060000Z", "DTEND:20270105T063000Z");
const BERLIN = [
  "BEGIN:VTIMEZONE\r\nTZID:Europe/Berlin\r\nBEGIN:STANDARD\r\nDTSTART:19700101T000000",
  "TZOFFSETFROM:+0100\r\nTZOFFSETTO:+0100\r\nEND:STANDARD\r\nEND:VTIMEZONE",
];
const STANDUP = vevent(
  "s",
  "Standup",
  "DTSTART;TZID=Europe/Berlin:20261201T090000",
  "DURATION:PT15M",
  "RRULE:FREQ=DAILY",
  "X-TEAM;X-KIND=odd:kept",
  ...["BEGIN:VALARM", "ACTION:DISPLAY", "DESCRIPTION:Soon", "TRIGGER:-PT5M", "END:VALARM"],
);

describe.skipIf(!hasRadicale())("with Radicale", () => {
  let radicale: Radicale;
  beforeAll(async () => {
    radicale = await startRadicale();
  });
  afterEach(async () => {
    await radicale.send("DELETE", "home/");
    await radicale.addCalendar("home", "Home");
  });
  afterAll(() => radicale[Symbol.asyncDispose]());

  const count = async (text) => (await radicale.read("home")).split(text).length - 1;
  const agenda = async (user, when) =>
    (await user.run("calendar", { when })).data.events.map(({ start, title }) => `${start.slice(5, 16)} ${title}`);

  /** Stands between haru and Radicale. `meddle` is given each request, and the way to pass it on. */
  async function proxied(meddle) {
    const proxy = await serve(async (request, response) => {
      const { method, url, headers } = request;
      const body = method === "GET" ? undefined : await buffer(request);
      const reply = await meddle(request, () => fetch(new URL(url, radicale.url), { method, headers, body }));
      if (!reply) return request.socket.destroy();
      const kept = [...reply.headers].filter(([name]) => ["etag", "dav", "location"].includes(name));
      response.writeHead(reply.status, Object.fromEntries(kept)).end(Buffer.from(await reply.arrayBuffer()));
    });
    const { config, secrets } = radicale.connection;
    return { ...proxy, account: { config: { ...config, url: proxy.url }, secrets } };
  }

  test("connects, asks where new events go, and saves nothing for a wrong password", async () => {
    await radicale.addCalendar("work", "회사");
    await radicale.addCalendar("tasks", "Tasks", "VTODO");
    using user = userWith(createScratch(), {});
    const connect = (...answers) =>
      connector.connect(scriptedDialog(["CalDAV", radicale.url, radicale.user, ...answers]), user.home, "dav", signal);
    await expect(connect("wrong")).rejects.toThrow("The server refused the user name or password. Nothing was saved.");
    await connect(radicale.password, "회사");
    expect(user.scratch.read("~/.haru/settings.json")).not.toContain(radicale.password);
    expect((await user.run("calendar-add", { title: "A", when: "3pm" })).summary).toContain("[dav/회사]");
    expect((await user.run("calendar-add", { title: "B", when: "3pm", calendar: "home" })).summary).toContain(
      "[dav/Home]",
    );
    expect((await user.run("calendar-add", { title: "C", when: "3pm", calendar: "Tasks" })).status).toBe("error");
    expect(await radicale.read("work")).toContain("SUMMARY:A");
    await radicale.send("DELETE", "work/");
  });

  test("adds once, keeps text as text, and adds again after a cancel or a move", async () => {
    using user = userWith(createScratch(), { dav: radicale.connection });
    const title = `${"치과; 예약, ".repeat(8)}\\ <b> ATTENDEE:x`;
    const add = async () =>
      (await user.run("calendar-add", { title: title.replace(" ATT", "\nATT"), when: "tomorrow 3pm" })).summary;
    expect(await add()).toBe(`Added 2027-01-05 (Tue) 15:00–16:00 ${title} [dav]`);
    expect(await add()).toMatch(/^Already there/);
    expect(await agenda(user, "tomorrow")).toEqual([`01-05T15:00 ${title}`]);
    expect((await user.run("calendar-cancel", { event: "치과" })).status).toBe("ok");
    expect(await count("BEGIN:VEVENT")).toBe(0);
    expect(await add()).toMatch(/^Added/);
    await user.run("calendar-move", { event: "치과", to: "friday" });
    expect(await add()).toMatch(/^Added/);
    expect(await add()).toMatch(/^Already there/);
    expect(await agenda(user, "this week")).toEqual([`01-05T15:00 ${title}`, `01-08T15:00 ${title}`]);
  });

  test("moves and cancels one occurrence, and leaves the rest and what it does not know", async () => {
    await radicale.put("home", "s", [...BERLIN, ...STANDUP]);
    using user = userWith(createScratch(), { dav: radicale.connection });
    const move = async (on, to) => (await user.run("calendar-move", { event: "standup", on, to })).summary;
    expect(await move("tomorrow", "7pm")).toBe(
      "Moved Standup [dav]: 2027-01-05 (Tue) 17:00–17:15 → 2027-01-05 (Tue) 19:00–19:15\nThis occurrence only.",
    );
    expect(await move("tomorrow", "7pm")).toContain("is already at");
    await move("tomorrow 7pm", "thursday 8pm");
    await user.run("calendar-cancel", { event: "standup", on: "wednesday" });
    expect(await agenda(user, "next 4 days")).toEqual([
      "01-04T17:00 Standup",
      "01-07T17:00 Standup",
      "01-07T20:00 Standup",
    ]);
    expect([await count("X-TEAM;X-KIND=odd:kept"), await count("TRIGGER:-PT5M")]).toEqual([2, 2]);
    expect(await count("RECURRENCE-ID;TZID=Europe/Berlin:20270105T090000")).toBe(1);

    await user.run("calendar-cancel", { event: "standup", on: "thursday 8pm" });
    expect(await agenda(user, "next 4 days")).toEqual(["01-04T17:00 Standup", "01-07T17:00 Standup"]);
    expect((await user.run("calendar-cancel", { event: "standup", series: true })).summary).toContain("whole series");
    expect(await count("BEGIN:VEVENT")).toBe(0);
  });

  test("adds whole days, and changes one day of an all-day series", async () => {
    await radicale.put("home", "b", vevent("b", "Bins", "DTSTART;VALUE=DATE:20261228", "RRULE:FREQ=WEEKLY"));
    using user = userWith(createScratch(), { dav: radicale.connection });
    await user.run("calendar-add", { title: "Trip", when: "friday", end: "sunday" });
    expect(await count("DTEND;VALUE=DATE:20270111")).toBe(1);
    await user.run("calendar-move", { event: "bins", on: "today", to: "tomorrow" });
    await user.run("calendar-cancel", { event: "bins", on: "next week" });
    expect(await agenda(user, "next 15 days")).toEqual(["01-05 Bins", "01-08 Trip", "01-18 Bins"]);
  });

  test("never guesses between events, or while an account is down", async () => {
    await radicale.put("home", "d", DENTIST);
    await radicale.put("home", "e", vevent("e", "Dentist bill", "DTSTART:20270105T060000Z"));
    using user = userWith(createScratch(), {
      dav: radicale.connection,
      down: { config: { kind: "ical" }, secrets: {} },
    });
    expect((await user.run("calendar-cancel", { event: "bill" })).summary).toContain("The event might be there");
    const { status, summary } = await user.run("calendar-cancel", { event: "dentist", calendar: "dav" });
    expect([status, await count("BEGIN:VEVENT")]).toEqual(["error", 2]);
    expect(summary).toContain("15:00 Dentist bill [dav]");
    await user.run("calendar-cancel", { event: /(#\w+) .* Dentist \[/.exec(summary)[1], calendar: "dav" });
    expect(await agenda(user, "tomorrow")).toEqual(["01-05T15:00 Dentist bill"]);
  });

  test.each([
    ["a note is kept", DENTIST.toSpliced(3, 0, "DESCRIPTION:Bring card"), "ok", "01-05T18:00"],
    [
      "a new time stops the move",
      vevent("d", "Dentist", "DTSTART:20270105T020000Z", "DESCRIPTION:Bring card"),
      "error",
      "01-05T11:00",
    ],
  ])("when somebody edits the event meanwhile, %s", async (_, edited, status, start) => {
    await radicale.put("home", "d", DENTIST);
    const edits = [edited];
    using proxy = await proxied(async ({ method }, pass) => {
      if (method === "PUT" && edits.length > 0) await radicale.put("home", "d", edits.pop());
      return pass();
    });
    using user = userWith(createScratch(), { dav: proxy.account });
    expect((await user.run("calendar-move", { event: "dentist", to: "6pm" })).status).toBe(status);
    expect([await agenda(user, "tomorrow"), await count("Bring card")]).toEqual([[`${start} Dentist`], 1]);
  });

  test("looks up a write whose answer was lost, and does not repeat it", async () => {
    const writes = [];
    using proxy = await proxied(async ({ method }, pass) => {
      const reply = await pass();
      return /PUT|DELETE/.test(method) && writes.push(method) ? undefined : reply;
    });
    using user = userWith(createScratch(), { dav: proxy.account });
    expect((await user.run("calendar-add", { title: "Gym", when: "3pm" })).summary).toMatch(/^Added/);
    expect((await user.run("calendar-move", { event: "gym", to: "4pm" })).summary).toMatch(/^Moved/);
    expect((await user.run("calendar-cancel", { event: "gym" })).summary).toMatch(/^Cancelled/);
    expect([writes, await count("BEGIN:VEVENT")]).toEqual([["PUT", "PUT", "DELETE"], 0]);
  });

  test("leaves an event with guests alone if the server would mail them unasked", async () => {
    await radicale.put("home", "d", DENTIST.toSpliced(3, 0, "ATTENDEE:mailto:bo@example.com"));
    using proxy = await proxied(({ method }, pass) =>
      method === "OPTIONS" ? new Response("", { headers: { dav: "1, calendar-auto-schedule" } }) : pass(),
    );
    using user = userWith(createScratch(), { plain: radicale.connection, mailing: proxy.account });
    const move = async (calendar, to, notify) =>
      (await user.run("calendar-move", { event: "dentist", calendar, to, notify })).summary;
    expect(await move("mailing", "4pm", false)).toContain("would mail them");
    expect(await move("plain", "4pm", true)).toContain("cannot mail");
    expect(await count("DTSTART:20270105T060000Z")).toBe(1);
    expect(await move("mailing", "4pm", true)).toContain("Its guests get mail.");
    expect(await move("plain", "5pm", false)).toContain("Its guests get no mail.");
  });

  test("reports a failed listing, and sends the password to no other server", async () => {
    const asked = [];
    using other = await serve(({ url }, response) => asked.push(url) && response.end());
    using broken = await proxied(({ method }, pass) =>
      method === "REPORT" ? new Response("<html>", { status: 207 }) : pass(),
    );
    using moved = await proxied(() => Response.redirect(other.url, 301));
    using user = userWith(createScratch(), { broken: broken.account, moved: moved.account });
    const { status, summary } = await user.run("calendar");
    expect([status, asked]).toEqual(["error", []]);
    expect(summary).toContain("Could not read broken: The server's answer is not CalDAV.");
    expect(summary).toContain("which was not sent the password");
  });
});
