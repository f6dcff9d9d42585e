// Triage on a real Dovecot, with a model that answers at once. TRIAGE_MESSAGES sets the larger inbox, up to 5,000.
import { connect, verdictOn } from "../packages/agent-life/src/builtin/mail/test-mail.ts";
import {
  createScratch,
  HARU,
  type MailServers,
  startImapProxy,
  startMailServers,
  startModelServer,
  type TestMail,
} from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, peakMegabytes, timed } from "./measure.ts";

const MANY = Number(process.env.TRIAGE_MESSAGES ?? 5000);
const FEW = Math.ceil(MANY / 5);
const TEXT = "This week's offers, chosen for you. 이번 주 추천 상품입니다.\n".repeat(100);

/** Messages of 8 KB. One in ten asks a question, and one in three is HTML. */
function unread(count: number): TestMail[] {
  return Array.from({ length: count }, (_, n): TestMail => {
    const subject = n % 10 === 0 ? `Is ${n} right?` : `Offer ${n}`;
    if (n % 3 > 0) return { subject, text: TEXT };
    return { subject, text: TEXT.replace(/.+/g, "<p>$&</p>"), headers: { "Content-Type": "text/html; charset=utf-8" } };
  });
}

async function sorted(
  servers: MailServers,
  count: number,
): Promise<{ megabytes: number; ms: number; commands: number; requests: number }> {
  using scratch = createScratch();
  await using proxy = await startImapProxy(servers.imapPort);
  await using model = await startModelServer(
    ({ body }) => ({
      text: verdictOn((body as { messages: [{ content: [{ text: string }] }] }).messages[0].content[0].text),
    }),
    { strict: false },
  );
  const box = servers.account();
  const mail = unread(count);
  while (mail.length > 0) await box.put(mail.splice(0, 250));
  connect(scratch, { work: box }, { imap: proxy.url });
  const command = [HARU, "skill", "run", "mail-triage"];
  let megabytes = 0;
  const ms = await timed(async () => {
    megabytes = await peakMegabytes(command, { ...scratch, env: { ...scratch.env, ...model.env } });
  });
  const left = await box.messages();
  const isSorted = left.length === Math.ceil(count / 10) && left.every(({ flags }) => flags.includes("\\Flagged"));
  ensure(isSorted, `all ${count} messages to be sorted`);
  return { megabytes, ms, commands: proxy.commands.length, requests: model.requests.length };
}

export async function triage(): Promise<Comparison[]> {
  await using servers = await startMailServers();
  const [few, many] = [await sorted(servers, FEW), await sorted(servers, MANY)];
  const [subject, against] = [`triage of ${MANY.toLocaleString("en")} unread`, `of ${FEW.toLocaleString("en")}`];
  return [
    { what: `Peak memory, ${subject}`, measured: many.megabytes, against, baseline: few.megabytes, unit: "MB" },
    { what: `Time a message, ${subject}`, measured: many.ms / MANY, against, baseline: few.ms / FEW, unit: "ms" },
    {
      what: `IMAP commands a message, ${subject}`,
      measured: (100 * many.commands) / MANY,
      against,
      baseline: (100 * few.commands) / FEW,
      unit: "%",
    },
    {
      what: `Model requests a message, ${subject}`,
      measured: (100 * many.requests) / MANY,
      against: "one for each",
      baseline: 100,
      unit: "%",
    },
  ];
}
