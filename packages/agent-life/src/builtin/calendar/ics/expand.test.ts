import { describe, expect, test } from "vitest";
import { localAt, stampOf } from "../../../dates/calendar.ts";
import { vcalendar, vevent } from "../test-calendar.ts";
import { decodeDocument } from "./document.ts";
import { expand } from "./expand.ts";

const NY = "TZID=America/New_York";

/** Lines of `start end title` as the zone's clocks show them, and then the problems. */
async function listed(file, from, to, zone = "UTC") {
  const window = { start: Date.parse(from), end: Date.parse(to) };
  const { occurrences, problems } = expand(await decodeDocument(Buffer.from(file)), window, zone);
  const at = (instant) => stampOf(localAt(instant, zone)).slice(5);
  const lines = occurrences.map(({ span, title }) => `${at(span.start)} ${at(span.end)} ${title}`).sort();
  return [...lines, ...problems.map(({ title, cause }) => `${title}: ${cause.message}`)];
}

async function starts(lines, from, to, zone) {
  return (await listed(vcalendar(vevent("a", "A", ...lines)), from, to, zone)).map((line) => line.slice(0, 11));
}

describe("a series", () => {
  test("keeps its hour across a clock change", async () => {
    const lines = [`DTSTART;${NY}:20270308T090000`, "RRULE:FREQ=WEEKLY"];
    expect(await starts(lines, "2027-03-01", "2027-03-16")).toEqual(["03-08 14:00", "03-15 13:00"]);
  });

  test("has a skipped time an hour later, and a repeated one once", async () => {
    const daily = (time) => [`DTSTART;${NY}:20270101T${time}`, "RRULE:FREQ=DAILY"];
    expect(await starts(daily("023000"), "2027-03-14", "2027-03-16")).toEqual(["03-14 07:30", "03-15 06:30"]);
    expect(await starts(daily("013000"), "2027-11-07", "2027-11-09")).toEqual(["11-07 05:30", "11-08 06:30"]);
  });

  test.each([
    ["19700101", "FREQ=DAILY;INTERVAL=30", ["02-01", "03-03"]],
    ["19700101", "FREQ=DAILY;COUNT=20851", ["02-01"]],
    ["20200229", "FREQ=YEARLY", []],
    ["20200131", "FREQ=MONTHLY", ["03-31"]],
    ["20200131", "FREQ=MONTHLY;BYDAY=MO,TU,WE,TH,FR;BYSETPOS=-1", ["02-26", "03-31"]],
    ["20200114", "freq=monthly;byday=2tu;", ["02-09", "03-09"]],
    ["20200101", "FREQ=DAILY;BYMONTH=2;BYMONTHDAY=30", []],
    ["20270201", "FREQ=DAILY;UNTIL=20270202", ["02-01", "02-02"]],
    ["20270201", "FREQ=DAILY;UNTIL=20270202T000000Z", ["02-01", "02-02"]],
    ["20270201", "FREQ=DAILY;UNTIL=20270201T235959Z", ["02-01"]],
  ])("from %s at nine in Seoul with %s falls on %j", async (day, rule, days) => {
    const lines = [`DTSTART;TZID=Asia/Seoul:${day}T090000`, `RRULE:${rule}`];
    expect(await starts(lines, "2027-02-01", "2027-04-01")).toEqual(days.map((each) => `${each} 00:00`));
  });

  test("loses its EXDATEs and gains its RDATEs, in whatever form", async () => {
    const file = vcalendar(
      vevent(
        "a",
        "A",
        `DTSTART;${NY}:20270104T090000`,
        "DURATION:PT30M",
        "RRULE:FREQ=DAILY;COUNT=6",
        `EXDATE;${NY}:20270104T090000,20270105T090000`,
        "EXDATE:20270106T140000Z",
        "EXDATE;VALUE=DATE:20270107",
        "RDATE:20270108T140000Z,20270112T200000Z",
        "RDATE;VALUE=PERIOD:20270113T100000Z/PT2H",
      ),
    );
    expect(await listed(file, "2027-01-01", "2027-02-01")).toEqual([
      "01-08 14:00 01-08 14:30 A",
      "01-09 14:00 01-09 14:30 A",
      "01-12 20:00 01-12 20:30 A",
      "01-13 10:00 01-13 12:00 A",
    ]);
  });

  test("has occurrences moved in, moved out and cancelled, and leaves another series alone", async () => {
    const daily = ["DTSTART:20270101T090000Z", "RRULE:FREQ=DAILY"];
    const file = vcalendar(
      vevent("a", "In", "RECURRENCE-ID:20270301T090000Z", "DTSTART:20270105T120000Z"),
      vevent("a", "A", ...daily),
      vevent("a", "Out", "RECURRENCE-ID;TZID=Asia/Seoul:20270104T180000", "DTSTART:20270201T090000Z"),
      vevent("a", "A", "RECURRENCE-ID:20270105T090000Z", "STATUS:CANCELLED"),
      vevent("b", "B", ...daily),
      vevent("c", "Off", ...daily, "STATUS:CANCELLED"),
      vevent("d", "Invited once", "RECURRENCE-ID:20270104T100000Z", "DTSTART:20270104T100000Z"),
    );
    expect(await listed(file, "2027-01-04", "2027-01-06")).toEqual([
      "01-04 09:00 01-04 09:00 B",
      "01-04 10:00 01-04 10:00 Invited once",
      "01-05 09:00 01-05 09:00 B",
      "01-05 12:00 01-05 12:00 In",
    ]);
  });

  test("follows a change to this and future occurrences", async () => {
    const file = vcalendar(
      vevent("a", "Old", "DTSTART:20270104T090000Z", "RRULE:FREQ=WEEKLY"),
      vevent("a", "New", "RECURRENCE-ID;RANGE=THISANDFUTURE:20270111T090000Z", "DTSTART:20270115T100000Z"),
    );
    expect(await listed(file, "2027-01-22", "2027-01-26")).toEqual(["01-22 10:00 01-22 10:00 New"]);
  });
});

test("whole days and floating times are the user's, wherever that is", async () => {
  const file = vcalendar(
    vevent("a", "Trip", "DTSTART;VALUE=DATE:20261220", "DTEND;VALUE=DATE:20270105"),
    vevent("b", "Over", "DTSTART;VALUE=DATE:20270103", "DTEND;VALUE=DATE:20270104"),
    vevent("c", "Birthday", "DTSTART:19900104", "RRULE:FREQ=YEARLY"),
    vevent("d", "Pill", "DTSTART:20270104T080000"),
  );
  const expected = ["01-04 00:00 01-05 00:00 Birthday", "01-04 08:00 01-04 08:00 Pill", "12-20 00:00 01-05 00:00 Trip"];
  expect(await listed(file, "2027-01-04T00:00+09:00", "2027-01-05T00:00+09:00", "Asia/Seoul")).toEqual(expected);
  expect(await listed(file, "2027-01-04T00:00-10:00", "2027-01-05T00:00-10:00", "Pacific/Honolulu")).toEqual(expected);
});

test.each([
  ["Europe/Berlin", "07:00"],
  ["Korea Standard Time", "00:00"],
  ['"Pacific Standard Time"', "16:00"],
  ["GMT Standard Time", "08:00"],
  ["/mozilla.org/20050126_1/America/New_York", "13:00"],
  ['"(UTC+01:00) Amsterdam, Berlin"', "07:00"],
])("nine on a summer day in %s is %s UTC", async (tzid, time) => {
  const rule = (name, from, to, month) => [
    `BEGIN:${name}\nDTSTART:16010101T020000\nTZOFFSETFROM:${from}\nTZOFFSETTO:${to}`,
    `RRULE:FREQ=YEARLY;BYDAY=-1SU;BYMONTH=${month}\nEND:${name}`,
  ];
  const file = vcalendar(
    vevent("a", "A", `DTSTART;TZID=${tzid}:20270701T090000`),
    ["BEGIN:VTIMEZONE", "TZID:(UTC+01:00) Amsterdam\\, Berlin"],
    [...rule("STANDARD", "+0200", "+0100", 10), ...rule("DAYLIGHT", "+0100", "+0200", 3), "END:VTIMEZONE"],
  );
  expect(await listed(file, "2027-07-01", "2027-07-02")).toEqual([`07-01 ${time} 07-01 ${time} A`]);
});

test("a broken event is named, and the rest are shown", async () => {
  const at = "DTSTART:20270104T090000Z";
  const file = vcalendar(
    vevent("a", "No start"),
    vevent("b", "Bad day", "DTSTART:20270230T090000Z"),
    vevent("c", "Bad zone", "DTSTART;TZID=BST:20270104T090000"),
    vevent("d", "Bad rule", at, "RRULE:FREQ=SOMETIMES"),
    vevent("e", "Endless", at, "RRULE:FREQ=SECONDLY"),
    vevent("f", "Long ago", "DTSTART;TZID=Nowhere:20100104T090000"),
    vevent("g", "Unclosed", at, "a stray line").slice(0, -1),
    vevent("h", "Fine", at, "BEGIN:VALARM", "SUMMARY:Alarm", "DURATION:PT5M", "END:VALARM"),
    vevent("h", "Same UID", at),
  );
  expect(await listed(file.replace("END:VCALENDAR", ""), "2027-01-04", "2027-01-05")).toEqual([
    "01-04 09:00 01-04 09:00 Fine",
    "01-04 09:00 01-04 09:00 Same UID",
    "01-04 09:00 01-04 09:00 Unclosed",
    "No start: it has no start",
    'Bad day: its DTSTART "20270230T090000Z" cannot be read',
    'Bad zone: its time zone "BST" is not known',
    'Bad rule: its RRULE "FREQ=SOMETIMES" cannot be read',
    "Endless: it repeats too often to list",
    ": the file is cut short, so events may be missing",
  ]);
});

test("stops at a calendar with more events than could be shown", async () => {
  const hourly = (_, index) => vevent(`${index}`, "A", "DTSTART:20270101T000000Z", "RRULE:FREQ=HOURLY");
  const file = vcalendar(...Array.from({ length: 20 }, hourly));
  await expect(listed(file, "2027-01-01", "2027-07-01")).rejects.toThrow("Ask for fewer days");
});

describe("a file as people save it", () => {
  const clean = vcalendar(
    vevent("a", "치과\\, 예\r\n 약", "DTSTART;TZID=Asia/Seoul:20261228T180000", "DURATION:PT1H", "RRULE:FREQ=WEEKLY"),
  );
  const bytes = Buffer.from(clean);
  const middle = bytes.indexOf("치") + 1;

  test.each([
    ["clean", clean],
    ["with a BOM", `\ufeff${clean}`],
    ["with LF", clean.replaceAll("\r", "")],
    ["with CR", clean.replaceAll("\n", "")],
    ["with blank lines", `\n${clean.replaceAll("\r\n", "\r\n\r\n")}`],
    ["in lower case", clean.toLowerCase()],
    ["in UTF-16LE", Buffer.from(`\ufeff${clean}`, "utf16le")],
    ["in UTF-16BE", Buffer.from(`\ufeff${clean}`, "utf16le").swap16()],
    [
      "folded in a character",
      Buffer.concat([bytes.subarray(0, middle), Buffer.from("\r\n\t"), bytes.subarray(middle)]),
    ],
  ])("%s", async (_, file) => {
    expect(await listed(file, "2027-01-04", "2027-01-05")).toEqual(["01-04 09:00 01-04 10:00 치과, 예약"]);
  });
});
