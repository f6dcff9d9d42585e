import {
  createServeWorld,
  hasRadicale,
  lacksMailServers,
  rssOf,
  runHaru,
  startFakeClock,
  startMailServers,
  startNewsSite,
  startRadicale,
  startTerminal,
} from "@haru/testkit";
import { expect, onTestFinished, test } from "vitest";
import { verdictOn } from "./builtin/mail/test-mail.ts";

const event = (title, start, ...more) => [
  ...["BEGIN:VEVENT", `UID:${title}`, "DTSTAMP:20540301T000000Z", `SUMMARY:${title}`],
  ...[`DTSTART:${start}`, "DURATION:PT30M", ...more, "END:VEVENT"],
];

/** Unlike `await using`, this also stops a server when the test times out. */
async function untilTheEnd(starting) {
  const server = await starting;
  onTestFinished(() => server[Symbol.asyncDispose]());
  return server;
}

const skip = lacksMailServers() || !hasRadicale();

test("a whole day, from the briefing to the night", { skip, timeout: 90_000 }, async () => {
  // The model says only what the story has just given it. Any other request fails the test.
  const coming = [];
  const [world, mail, radicale, site] = await Promise.all(
    [createServeWorld((request) => coming.shift()(request)), startMailServers(), startRadicale(), startNewsSite()].map(
      untilTheEnd,
    ),
  );
  const { scratch, telegram, model } = world;
  const willSay = (reply) => coming.push(() => reply);
  const lastRequest = () => model.requests.at(-1).text;

  // Years ahead, since the times of files stay real, and none may lie in haru's future.
  const clock = startFakeClock(scratch, "2054-03-09T20:00+09:00");
  const env = { ...model.env, ...clock.env, TZ: "Asia/Seoul", TELEGRAM_API_ROOT: telegram.url };
  const haru = async (args, ...answers) => {
    const { code, stdout, stderr } = await runHaru(scratch, args, { env, stdin: `${answers.join("\n")}\n` });
    expect(code, stdout + stderr).toBe(0);
    return stdout + stderr;
  };

  const inbox = mail.account();
  await inbox.put([
    { from: "Jun <jun@example.com>", subject: "Can you sign the lease by Friday?" },
    { from: "Shop <shop@example.com>", subject: "Spring sale" },
  ]);
  await radicale.put("home", "weekly", event("Standup", "20540303T010000Z", "RRULE:FREQ=WEEKLY"));
  await radicale.put("home", "once", event("Dentist", "20540311T050000Z"));
  const feed = site.publish("/feed", rssOf("Town", ["Bridge opens"]));

  // Monday evening. Mina connects her services, and tries the bot.
  const { imap, smtp } = inbox.config;
  await Promise.all([
    haru(["connect", "telegram"], telegram.token, telegram.userId),
    haru(["connect", "mail"], "Other", inbox.address, "Mina", imap, smtp, "", inbox.secrets.password),
    haru(["connect", "calendar"], "CalDAV", radicale.url, radicale.user, radicale.password),
    haru(["connect", "news"], feed),
    haru(["connect", "meals"], "2000", "90", "kg", ""),
  ]);
  expect(await haru(["connect", "briefing"], "07:30", "")).toContain("A sleeping laptop sends nothing");
  await telegram.next("This chat is now paired");
  let serve = await world.start(env);
  await world.say("log dinner: bibimbap 650 kcal 24 g protein", "bibimbap");
  await world.say("remind me to call the bank tomorrow at 11am", "reminder set");
  expect(model.requests).toEqual([]);

  // Tuesday, 07:30. The laptop has slept through 03:00, so Monday's words are reviewed as it wakes.
  willSay({ text: '{"facts": []}' });
  clock.set("2054-03-10T07:29+09:00", serve.child);
  await serve.logged("schedule memory-promotion: ok");
  coming.push(({ body }) => ({ text: verdictOn(body.messages[0].content[0].text) }));
  clock.set("2054-03-10T07:30+09:00", serve.child);
  const briefing = (await telegram.next("Briefing")).text;
  expect(briefing.split("\n\n")).toEqual([
    "Briefing for Tuesday, March 10",
    expect.stringMatching(/^📅 Events\n.*10:00.*Standup/s),
    expect.stringMatching(/^📨 Mail to answer\n.*Can you sign the lease by Friday\?/s),
    expect.stringMatching(/^✅ To-dos\nToday\n.*call the bank/s),
    expect.stringMatching(/^📰 News\n.*Bridge opens/s),
    expect.stringMatching(/^🍚 Meals\nMon, Mar 9\n.*650/s),
  ]);
  expect(briefing).not.toMatch(/Dentist|Spring sale/);
  expect(model.requests.at(-1).body.tools ?? []).toEqual([]);

  // 08:10, on the train.
  clock.set("2054-03-10T08:10+09:00", serve.child);
  willSay({ text: "Jun needs your signature by Friday." });
  await world.say("What does Jun want? I am moving to Mapo in April.", "signature by Friday");
  expect(lastRequest()).toContain("Can you sign the lease by Friday?");

  // The service is killed while the model thinks. She writes again, and Telegram redelivers the first message too.
  const { promise: isThinking, resolve } = Promise.withResolvers();
  coming.push(() => resolve() ?? { after: new Promise(() => {}) });
  telegram.say("What should I check in a lease?");
  const redelivered = [...telegram.unconfirmed];
  await isThinking;
  await serve.stop("SIGKILL");
  telegram.unconfirmed.splice(0, Infinity, ...redelivered);
  telegram.say("Are you there?");
  willSay({ text: "Yes. Check the deposit first." });
  serve = await world.start(env);
  await telegram.next("cut off in the middle of “What should I check in a lease?”");
  await telegram.next("Check the deposit first");
  expect(lastRequest()).toMatch(/Standup.*signature by Friday.*What should I check in a lease.*Are you there/s);

  // 11:00.
  clock.set("2054-03-10T11:00+09:00", serve.child);
  await telegram.next(/^Reminder: .*call the bank/);

  // 11:30, at her desk. The morning's conversation goes on in the terminal.
  clock.set("2054-03-10T11:30+09:00", serve.child);
  {
    await using tui = startTerminal(scratch, ["-r"], { env });
    await tui.waitFor("telegram: What does Jun want?");
    tui.type("\r");
    await tui.waitFor("Check the deposit first");
    willSay({ text: "Ten months of rent is usual." });
    tui.type("How large is a usual deposit?");
    await tui.waitFor("How large is a usual deposit?");
    tui.type("\r");
    await tui.waitFor((screen) => screen.includes("Ten months of rent") && !screen.includes("esc to stop"));
    expect(lastRequest()).toMatch(/Standup.*Are you there.*How large/s);

    // She leaves it open, and writes from lunch.
    willSay({ text: "Bring your ID." });
    await world.say("What do I bring to the signing?", "goes on in a copy");
    await telegram.next("Bring your ID.");
    expect(lastRequest()).toContain("Ten months of rent");
    const channelsOf = (timeline) => timeline.flatMap(({ channel }) => channel ?? []).join(" ");
    expect(world.timelines().map(channelsOf)).toEqual([
      "telegram telegram telegram terminal telegram",
      "telegram telegram telegram terminal",
      "telegram telegram",
    ]);
  }

  // Wednesday, 03:00. What she said of herself is kept.
  const fact = { fact: "Moves to Mapo in April", quote: "I am moving to Mapo in April", topic: "profile" };
  willSay({ text: JSON.stringify({ facts: [fact] }) });
  clock.set("2054-03-11T03:00+09:00", serve.child);
  await serve.logged("schedule memory-promotion: ok");
  expect(scratch.read("~/.haru/memory/profile.md")).toContain("Moves to Mapo in April (2054-03-10");
  expect(await serve.stop()).toBe(0);

  // Nothing happened twice, and no model was asked in between.
  const runs = JSON.parse(await haru(["schedule", "history", "--json"]));
  expect(runs.map(({ id, status, delivery }) => [id, status, delivery?.status])).toEqual([
    ["memory-promotion", "ok", undefined],
    ["briefing", "ok", "sent"],
    ["memory-promotion", "ok", undefined],
  ]);
  const texts = telegram.sent.map(({ text }) => text);
  expect([texts.length, new Set(texts).size]).toEqual([11, 11]);
  expect([model.requests.length, coming, site.violations]).toEqual([8, [], []]);
  expect(await inbox.messages()).toMatchObject([{ flags: [] }, { flags: [] }]);
});
