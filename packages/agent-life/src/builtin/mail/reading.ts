import type { JsonObject } from "@haru/agent-sdk";
import type { SearchObject } from "imapflow";
import { localAt, stampOf } from "../../dates/calendar.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { textArgument } from "../arguments.ts";
import { bodiesIn } from "./body.ts";
import { Desk, type Report, usualFolders } from "./desk.ts";
import { type Imap, INBOX } from "./imap.ts";
import { type Message, messagesIn, namesOf } from "./messages.ts";

const SHOWN = 10;
const MAX_TERMS = 10;
const MAX_TEXT = 20_000;
const MAX_NAMED = 20;

export async function listMail(_: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  const { args, sources } = input;
  await using desk = await Desk.open(sources.locale, kit);
  return await desk.report(desk.chosen(args), "all", async (imap) => {
    const folder = (await folderIn(imap, args)) ?? INBOX;
    const uids = await imap.search(folder, args.unread ? { seen: false } : {});
    const none = args.unread
      ? desk.say("No unread mail.", "안 읽은 메일이 없습니다.")
      : desk.say("No mail.", "메일이 없습니다.");
    return newest(desk, imap, new Map([[folder, uids]]), input, none);
  });
}

export async function searchMail(_: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  const { args, sources } = input;
  await using desk = await Desk.open(sources.locale, kit);
  const query = oneLine(textArgument(args.query), Number.POSITIVE_INFINITY);
  if (!query) throw new Error(desk.say("There is nothing to search for.", "검색할 내용이 없습니다."));
  return await desk.report(desk.chosen(args), "all", async (imap) => {
    const named = await folderIn(imap, args);
    const terms = (await imap.isGmail()) ? [{ gmraw: query }] : termsOf(query, desk);
    const found = new Map<string, number[]>();
    for (const folder of named ? [named] : await usualFolders(imap)) {
      // imapflow takes each kind of term only once in a search.
      for (const term of terms) {
        const uids = new Set(await imap.search(folder, term));
        found.set(folder, found.get(folder)?.filter((uid) => uids.has(uid)) ?? [...uids]);
        if (found.get(folder)?.length === 0) break;
      }
    }
    return newest(
      desk,
      imap,
      found,
      input,
      desk.say(`No mail matches "${query}".`, `"${query}"에 맞는 메일이 없습니다.`),
    );
  });
}

export async function readMail(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  await using desk = await Desk.open(sources.locale, kit);
  const { say } = desk;
  const { imap, message } = await desk.resolve(textArgument(args.ref));
  const { folder, uid, envelope, arrived } = message;
  const { text = "", isCut = false, attachments = [] } = (await bodiesIn(imap, folder, [uid], MAX_TEXT)).get(uid) ?? {};
  const files = attachments.slice(0, MAX_NAMED).map(({ name, bytes }) => `${name} (${Math.ceil(bytes / 1024)} KB)`);
  const [from, replyTo] = [namesOf(envelope.from), namesOf(envelope.replyTo)];
  const fields = [
    [say("From", "보낸 사람"), from],
    [say("Reply to", "답장 주소"), replyTo === from ? "" : replyTo],
    [say("To", "받는 사람"), namesOf(envelope.to, MAX_NAMED)],
    [say("Cc", "참조"), namesOf(envelope.cc, MAX_NAMED)],
    [say("Date", "날짜"), stampOf(localAt(arrived, sources.timezone))],
    [say("Subject", "제목"), oneLine(envelope.subject, 500)],
    [
      say("Attached", "첨부"),
      files.join(", ") + (attachments.length > MAX_NAMED ? ` +${attachments.length - MAX_NAMED}` : ""),
    ],
  ];
  const head = fields.flatMap(([name, value]) => (value ? `${name}: ${value}` : [])).join("\n");
  const rest = isCut ? say("[The rest is left out.]", "[나머지는 생략했습니다.]") : "";
  return {
    summary: [head, text, rest].filter(Boolean).join("\n\n"),
    data: { account: imap.account.id, folder, cut: isCut },
  };
}

async function folderIn(imap: Imap, args: JsonObject): Promise<string | undefined> {
  const name = textArgument(args.folder);
  const path = name ? await imap.find(name) : undefined;
  if (path || !name) return path;
  const known = oneLine((await imap.folders()).map((each) => each.path).join(", "), 1000);
  throw new Error(
    imap.say(`There is no folder "${name}". There are: ${known}`, `"${name}" 폴더가 없습니다. 폴더: ${known}`),
  );
}

/** The part of Gmail's search language that any server can do. */
function termsOf(query: string, { say }: Desk): SearchObject[] {
  const terms = [...query.matchAll(/(?:(from|to|subject|is|after|before):)?(?:"([^"]+)"|(\S+))/gi)];
  if (terms.length > MAX_TERMS)
    throw new Error(say(`Search for ${MAX_TERMS} words at most.`, `검색어는 ${MAX_TERMS}개까지입니다.`));
  return terms.map(([whole, name = "text", phrase, word = ""]) => {
    const [field, value] = [name.toLowerCase(), phrase ?? word];
    if (!["is", "after", "before"].includes(field)) return { [field]: value };
    if (/^is:(?:un)?read$/i.test(whole)) return { seen: value.toLowerCase() === "read" };
    const day = value.replaceAll("/", "-");
    if (field !== "is" && new Date(day).toJSON()?.slice(0, 10) === day)
      return { [field === "after" ? "since" : "before"]: new Date(day) };
    const forms = "is:unread, is:read, after:YYYY-MM-DD, before:YYYY-MM-DD";
    throw new Error(
      say(`Cannot search for ${whole}. Use ${forms}`, `${whole}(으)로는 검색할 수 없습니다. 쓸 수 있는 꼴: ${forms}`),
    );
  });
}

async function newest(
  desk: Desk,
  imap: Imap,
  found: Map<string, number[]>,
  { args, sources }: SkillInput,
  none: string,
): Promise<Report> {
  const limit = Number(args.limit ?? SHOWN);
  const messages: Message[] = [];
  for (const [folder, uids] of found) messages.push(...(await messagesIn(imap, folder, uids.slice(0, limit))));
  const shown = messages.sort((a, b) => b.arrived - a.arrived).slice(0, limit);
  const count = [...found.values()].reduce((sum, uids) => sum + uids.length, 0);
  const { lines, refs } = desk.listed(imap, shown, sources.timezone);
  const left = count - shown.length;
  if (left > 0) lines.push(desk.say(`… and ${left} more`, `… 외 ${left}통`));
  return { lines: count > 0 ? lines : [none], data: { count, refs } };
}
