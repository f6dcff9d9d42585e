import type { JsonObject } from "@haru/agent-sdk";
import type { MessageAddressObject } from "imapflow";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { textArgument } from "../arguments.ts";
import { bodiesIn } from "./body.ts";
import { appendOnce } from "./changes.ts";
import { Desk } from "./desk.ts";
import type { Imap } from "./imap.ts";
import {
  addressesIn,
  checkedAddress,
  checkedLetter,
  compose,
  describeLetter,
  type Letter,
  MAX_LETTER,
  messageIdsIn,
} from "./letter.ts";
import { type Message, messagesIn } from "./messages.ts";
import { ownerOf } from "./records.ts";

/** A letter, the account that it goes from, and the stored messages that it came of. */
export interface Written {
  imap: Imap;
  letter: Letter;
  answers?: Message;
  draft?: Message;
}

export async function draftMail(ctx: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  await using desk = await Desk.open(sources.locale, kit);
  const { say } = desk;
  const { imap, letter } = await letterFrom(desk, args);
  const folder = (await imap.special("\\Drafts")) ?? (await imap.create("Drafts"));
  const uid = await appendOnce(imap, folder, await compose(imap.account, letter, new Date(ctx.now())), [
    "\\Draft",
    "\\Seen",
  ]);
  const [ref = ""] = desk.listed(imap, await messagesIn(imap, folder, uid ? [uid] : []), sources.timezone).refs;
  const saved = say(`Saved in ${folder}, and not sent.`, `${folder}에 저장했고, 보내지는 않았습니다.`);
  const next = ref && say(` To send it: /mail-send draft=${ref}`, ` 보내려면: /mail-send draft=${ref}`);
  return { summary: `${saved}${next}\n\n${describeLetter(imap.account, letter, say)}`, data: { ref } };
}

export async function letterFrom(desk: Desk, args: JsonObject): Promise<Written> {
  const { say } = desk;
  const [to = [], cc = [], bcc = []] = [args.to, args.cc, args.bcc].map((list) => addressesIn(textArgument(list), say));
  const given = { to, cc, bcc, subject: textArgument(args.subject), text: String(args.text ?? ""), thread: [] };
  const accounts = desk.chosen(args);
  if (textArgument(args.reply_to)) {
    const { imap, message } = await storedIn(desk, args, textArgument(args.reply_to));
    const letter = await replyTo(imap, message, given, args.reply_all === true);
    return { imap, letter: checkedLetter(letter, say), answers: message };
  }
  const [account, another] = accounts;
  if (account && !another) return { imap: desk.imap(account), letter: checkedLetter(given, say) };
  const known = accounts.map(({ id }) => id).join(", ");
  throw new Error(say(`Say which account it is from: ${known}`, `어느 계정에서 보낼지 알려 주세요: ${known}`));
}

/** Only a draft that can be shown in full as text can be approved. */
export async function letterInDraft(desk: Desk, args: JsonObject): Promise<Written> {
  const refuse = (en: string, ko: string): never => {
    throw new Error(desk.say(en, ko));
  };
  if (Object.entries(args).some(([name, value]) => value && name !== "draft" && name !== "account")) {
    refuse("Give either a draft or a new message, not both.", "임시 보관 메일과 새 내용 중 하나만 주세요.");
  }
  const { imap, message } = await storedIn(desk, args, textArgument(args.draft));
  const { folder, uid, envelope, flags, labels } = message;
  const isDraft = flags.has("\\Draft") || labels.has("\\Draft") || folder === (await imap.special("\\Drafts"));
  if (!isDraft) refuse("That message is not a draft.", "임시 보관 메일이 아닙니다.");
  const body = (await bodiesIn(imap, folder, [uid], MAX_LETTER)).get(uid);
  if (!body || body.isCut || body.isHtml || body.attachments.length > 0) {
    return refuse(
      "That draft has attachments, only HTML or too much text to show. Send it from your mail app.",
      "첨부가 있거나 HTML뿐이거나 너무 길어 그대로 보여 줄 수 없습니다. 메일 앱에서 보내 주세요.",
    );
  }
  const [to = [], cc = [], bcc = []] = [envelope.to, envelope.cc, envelope.bcc].map((people) =>
    addressesOf(imap, people),
  );
  const thread = await threadOf(imap, message);
  const letter = { to, cc, bcc, subject: envelope.subject ?? "", text: body.text, thread };
  return { imap, letter: checkedLetter(letter, desk.say), draft: message };
}

async function storedIn(desk: Desk, args: JsonObject, ref: string): Promise<{ imap: Imap; message: Message }> {
  const found = await desk.resolve(ref);
  const { account } = found.imap;
  if (desk.chosen(args).includes(account)) return found;
  throw new Error(
    desk.say(`That message is in the account ${account.id}.`, `그 메일은 ${account.id} 계정에 있습니다.`),
  );
}

async function replyTo(imap: Imap, message: Message, given: Letter, isToAll: boolean): Promise<Letter> {
  const { from, replyTo, to = [], cc = [], subject, messageId = "" } = message.envelope;
  const isOther = ({ address }: MessageAddressObject): boolean => address?.toLowerCase() !== ownerOf(imap.account);
  // A reply to one's own message goes to those whom it went to.
  const senders = from?.some(isOther) ? (replyTo?.length ? replyTo : from) : to;
  const topic = oneLine(subject, 400);
  return {
    ...given,
    to: given.to.length > 0 ? given.to : addressesOf(imap, senders),
    cc: [...given.cc, ...(isToAll ? addressesOf(imap, [...to, ...cc].filter(isOther)) : [])],
    subject: given.subject || (/^re ?:/i.test(topic) ? topic : `Re: ${topic}`),
    thread: [...(await threadOf(imap, message)), ...messageIdsIn(messageId).slice(0, 1)],
  };
}

/** The Message-IDs that came before this message. */
async function threadOf(imap: Imap, { folder, uid, envelope }: Message): Promise<string[]> {
  const [row] = await imap.fetch(folder, [uid], { headers: ["references"] });
  return [...new Set(messageIdsIn(`${row?.headers ?? ""} ${envelope.inReplyTo ?? ""}`))];
}

/** The name of a group, such as "undisclosed-recipients", has no address. */
function addressesOf({ say }: Imap, people: MessageAddressObject[] = []): string[] {
  const found = people.filter(({ address }) => address).map(({ address }) => checkedAddress(address));
  if (found.every((each) => each !== undefined)) return found;
  throw new Error(
    say(
      "That message has an address that cannot be used. Name the recipients.",
      "그 메일에 쓸 수 없는 주소가 있습니다. 받는 사람을 직접 적어 주세요.",
    ),
  );
}
