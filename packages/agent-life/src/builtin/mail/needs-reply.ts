import { counted } from "@haru/agent-sdk";
import { DAY_MS } from "../../dates/calendar.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { Desk, type Report } from "./desk.ts";
import { type Imap, INBOX } from "./imap.ts";
import { Judge } from "./judge.ts";
import { messageIdsIn } from "./letter.ts";
import { inBatches, type Message, Pile } from "./messages.ts";
import { ownerOf } from "./records.ts";

const DAYS = 7;
const MAX_SHOWN = 15;
const MAX_UNJUDGED_SHOWN = 5;

export async function needsReply(ctx: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  await using desk = await Desk.open(input.sources.locale, kit);
  return await desk.report(desk.chosen(input.args), "all", (imap) => report(ctx, input, desk, imap));
}

async function report(ctx: SkillContext, { args, sources }: SkillInput, desk: Desk, imap: Imap): Promise<Report> {
  const { say } = desk;
  const days = Number(args.days ?? DAYS);
  const since = new Date(Date.parse(ctx.now()) - days * DAY_MS);
  const answered = await answeredSince(imap, since);
  const isOpen = ({ envelope: { messageId = "", from } }: Message): boolean =>
    !answered.has(messageId) && from?.[0]?.address?.toLowerCase() !== ownerOf(imap.account);
  const judge = new Judge(ctx, desk, imap);
  const [wanting, doubtful] = [new Pile(MAX_SHOWN), new Pile(MAX_UNJUDGED_SHOWN)];
  const uids = await imap.search(INBOX, { answered: false, since });
  for await (const { reply = [], unclear = [], unjudged = [] } of judge.through(uids, isOpen)) {
    wanting.add(reply);
    doubtful.add([...unclear, ...unjudged]);
  }

  const { lines, refs } = desk.piled(imap, wanting, sources.timezone);
  if (doubtful.count > 0) {
    const why = judge.failure ? ` (${judge.failure})` : "";
    lines.push(
      say(`Not judged, so these may need a reply${why}:`, `판단하지 못해, 답장이 필요할 수도 있는 메일${why}:`),
    );
    lines.push(...desk.piled(imap, doubtful, sources.timezone).lines);
  }
  const none = say(
    `No mail of the last ${counted(days, "day")} needs a reply.`,
    `최근 ${days}일 동안 답장이 필요한 메일이 없습니다.`,
  );
  return { lines: lines.length > 0 ? lines : [none], data: { count: wanting.count, unjudged: doubtful.count, refs } };
}

/** Webmail often leaves the answered flag unset, so the replies in Sent count too. */
async function answeredSince(imap: Imap, since: Date): Promise<Set<string>> {
  const answered = new Set<string>();
  const sent = await imap.special("\\Sent");
  if (!sent) return answered;
  for await (const batch of inBatches(imap, sent, await imap.search(sent, { since }))) {
    for (const id of batch.flatMap(({ envelope }) => messageIdsIn(envelope.inReplyTo ?? ""))) answered.add(id);
  }
  return answered;
}
