import { startGoogle, startTui } from "@haru/testkit";
import { expect, test } from "vitest";
import { calling } from "../../session/test-skills.ts";

test("haru shows the event and the time that it would write, and reads the agenda with no model", async () => {
  await using google = await startGoogle();
  const { config, secrets } = google.connection;
  await using tui = await startTui([calling("calendar-add", { title: "Dentist", when: "tomorrow 3pm" })], {
    settings: { connections: { "calendar/g": config } },
    files: {
      "~/.haru/credentials.json": JSON.stringify({ version: 1, keys: {}, connections: { "calendar/g": secrets } }),
    },
    env: { TZ: "Asia/Seoul" },
  });
  const { terminal, server, idleAfter } = tui;
  terminal.type("book the dentist for tomorrow at three\r");
  const [, day] = /Add (\S+) \(\w+\) 15:00–16:00 Dentist \[g\]/.exec(await terminal.waitFor("15:00–16:00"));
  expect(google.calendars[0].events).toEqual([]);
  terminal.type("y");
  await idleAfter(`Added ${day}`);
  expect(google.calendars[0].events).toMatchObject([{ start: { dateTime: `${day}T15:00:00+09:00` } }]);

  terminal.type("what's on my calendar tomorrow?\r");
  await idleAfter("- 15:00–16:00 Dentist");
  expect([server.requests.length, server.violations, google.violations]).toEqual([1, [], []]);
});
