import { setTimeout as sleep } from "node:timers/promises";
import { verdictOn } from "../packages/agent-life/src/builtin/mail/test-mail.ts";
import { saveConnection } from "../packages/agent-life/src/connections/store.ts";
import {
  createServeWorld,
  runHaru,
  startDiscord,
  startMailServers,
  startRadicale,
} from "../packages/testkit/src/index.ts";
import { type Comparison, ensure } from "./measure.ts";
import { cpuMeter, residentMegabytes } from "./processes.ts";

/** The runtime tidies up for half a minute after a start. The idle time covers one look at the schedules. */
const [START_MS, IDLE_MS, SETTLE_MS] = [40_000, 60_000, 5000];
const [TURNS, UNREAD] = [25, 30];
const DAILY_EVENT = [
  "UID:a",
  "DTSTAMP:20200101T000000Z",
  "DTSTART:20200101T100000Z",
  "RRULE:FREQ=DAILY",
  "SUMMARY:Gym",
];

/** The service with both chats, mail and a calendar connected, beside the runtime doing nothing. */
export async function serve(): Promise<Comparison[]> {
  await using world = await createServeWorld(({ body }) => {
    const { tools, messages } = body as { tools?: unknown; messages: [{ content: [{ text: string }] }] };
    return { text: tools ? "**Hello.**" : verdictOn(messages[0].content[0].text) };
  });
  await using discord = await startDiscord();
  await using mail = await startMailServers();
  await using radicale = await startRadicale();
  const { haruHome, scratch, telegram } = world;
  const account = mail.account();
  await account.put(Array.from({ length: UNREAD }, (_, index) => ({ subject: `Question ${index}?` })));
  await radicale.put("home", "gym", ["BEGIN:VEVENT", ...DAILY_EVENT, "END:VEVENT"]);
  await saveConnection(haruHome, "mail", { account: "main", config: account.config, secrets: account.secrets });
  await saveConnection(haruHome, "calendar", { account: "main", ...radicale.connection });

  await using bare = Bun.spawn([process.execPath, "-e", "setInterval(() => {}, 1e9)"], { env: scratch.env });
  const { child } = await world.start({ ...world.env, ...discord.env });
  const { pid = 0 } = child;
  await sleep(START_MS);
  const cpuSince = cpuMeter(pid);
  await sleep(IDLE_MS);
  const [cpu, fresh] = [cpuSince(), residentMegabytes(pid)];
  const isListening = telegram.isPolled && discord.gateway.isConnected;
  ensure(isListening && world.model.requests.length === 0, "an idle service that listens");

  const nextMinute = new Date(Date.now() + 65_000).toISOString().slice(11, 16);
  await runHaru(scratch, ["connect", "briefing"], { env: world.env, stdin: `${nextMinute}\nUTC\n` });
  const { text } = await telegram.next("Briefing");
  ensure(text.includes("Gym") && text.includes("Question"), "a briefing of the calendar and the mail");
  for (let turn = 0; turn < TURNS; turn++) {
    for (const chat of [telegram, discord]) chat.say(`Message ${turn}.`);
    await Promise.all([telegram.next("Hello."), discord.next("Hello.")]);
  }
  await sleep(SETTLE_MS);
  const memory = { against: "an idle Bun", baseline: residentMegabytes(bare.pid), unit: "MB" } as const;
  return [
    { what: "CPU of an idle `serve`", measured: cpu, against: "the time that passed", baseline: IDLE_MS, unit: "ms" },
    { what: "Memory of an idle `serve`", measured: fresh, ...memory },
    { what: `The same, after a briefing and ${2 * TURNS} turns`, measured: residentMegabytes(pid), ...memory },
  ];
}
