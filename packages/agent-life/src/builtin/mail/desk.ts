import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { localAt, stampOf } from "../../dates/calendar.ts";
import type { Locale } from "../../locale.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { Kit, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { textArgument } from "../arguments.ts";
import { type Account, chosen, readAccounts } from "./accounts.ts";
import { Imap, INBOX } from "./imap.ts";
import { type Message, messagesIn, namesOf, type Pile } from "./messages.ts";
import { ownerOf, Records } from "./records.ts";

export const HOLDING = ["Held", "보류"] as const;
const MAX_NAMESAKES = 50;

/** What one account has to say. */
export interface Report {
  lines: string[];
  data: JsonObject;
  /** It did not finish. */
  failure?: string;
}

/** What one run of a mail skill works with. */
export class Desk implements AsyncDisposable {
  readonly accounts: Account[];
  readonly records: Records;
  readonly say: Say;
  readonly signal: AbortSignal;
  readonly #connections = new Map<Account, Imap>();

  static async open(locale: Locale, kit: Kit): Promise<Desk> {
    return new Desk(await readAccounts(kit.haruHome), locale, kit);
  }

  constructor(accounts: Account[], locale: Locale, { haruHome, signal }: Kit) {
    [this.accounts, this.say, this.signal] = [accounts, sayIn(locale), signal];
    this.records = new Records(haruHome);
  }

  imap(account: Account): Imap {
    const imap = this.#connections.get(account) ?? new Imap(account, this.say, this.signal);
    this.#connections.set(account, imap);
    return imap;
  }

  chosen(args: JsonObject): Account[] {
    return chosen(this.accounts, textArgument(args.account), this.say);
  }

  /** An account that fails is named, and the others still report. `fails` says how many make the run an error. */
  async report(accounts: Account[], fails: "any" | "all", work: (imap: Imap) => Promise<Report>): Promise<SkillResult> {
    const reports: (Report & { id: string })[] = [];
    for (const account of accounts) {
      const report = await work(this.imap(account)).catch((error): Report => {
        this.signal.throwIfAborted();
        return { lines: [], data: {}, failure: messageOf(error) };
      });
      reports.push({ ...report, id: account.id });
    }
    const texts = reports.map(({ id, lines, failure }) =>
      [...(this.accounts.length > 1 ? [`[${id}]`] : []), ...lines, ...(failure ? [failure] : [])].join("\n"),
    );
    return {
      status: reports[fails === "any" ? "some" : "every"](({ failure }) => failure) ? "error" : "ok",
      summary: texts.join("\n\n"),
      data: {
        accounts: reports.map(({ id, data, failure }) => ({ account: id, ...data, ...(failure && { failure }) })),
      },
    };
  }

  /** Two lines for each, with the reference by which it can be read or answered. */
  listed({ account }: Imap, messages: Message[], zone: string): { lines: string[]; refs: string[] } {
    const refs = messages.map((message) => this.records.refer(account, message));
    const lines = messages.flatMap(({ envelope, flags, arrived }, index) => {
      const isOwn = envelope.from?.[0]?.address?.toLowerCase() === ownerOf(account);
      const who = isOwn ? `→ ${namesOf(envelope.to)}` : namesOf(envelope.from);
      const unread = flags.has("\\Seen") ? [] : [this.say("unread", "안 읽음")];
      const facts = [who, stampOf(localAt(arrived, zone)), ...unread].filter(Boolean);
      return [`${refs[index]} ${this.subjectOf(envelope.subject)}`, `  ${facts.join(" · ")}`];
    });
    return { lines, refs };
  }

  piled(imap: Imap, { top, count }: Pile, zone: string): { lines: string[]; refs: string[] } {
    const [{ lines, refs }, left] = [this.listed(imap, top, zone), count - top.length];
    return { lines: left > 0 ? [...lines, this.say(`… and ${left} more`, `… 외 ${left}통`)] : lines, refs };
  }

  subjectOf(subject: string | undefined): string {
    return oneLine(subject, 120) || this.say("(no subject)", "(제목 없음)");
  }

  /** The very message that a reference was given for, though it has been moved or its folder renumbered. */
  async resolve(typed: string): Promise<{ imap: Imap; message: Message }> {
    const ref = oneLine(typed.toLowerCase().replace(/^#/, ""), 40);
    const known = this.records.reference(ref);
    const account = this.accounts.find((each) => ownerOf(each) === known?.address);
    if (!known || !account) {
      throw new Error(
        this.say(
          `No message has the reference "${ref}". List or search mail to get one.`,
          `"${ref}" 메일이 없습니다. 메일 목록이나 검색에서 참조를 확인하세요.`,
        ),
      );
    }
    const imap = this.imap(account);
    const among = async (folder: string, uids: number[]): Promise<Message | undefined> =>
      (await messagesIn(imap, folder, uids)).find(({ key, flags }) => key === known.key && !flags.has("\\Deleted"));
    const last = await imap.find(known.folder);
    let message = last && (await imap.validityOf(last)) === known.validity ? await among(last, [known.uid]) : undefined;
    const query = (await imap.isGmail())
      ? { emailId: known.key }
      : known.messageId && { header: { "message-id": known.messageId } };
    for (const folder of new Set([last, ...(await usualFolders(imap))])) {
      if (message || !query) break;
      if (folder) message = await among(folder, (await imap.search(folder, query)).slice(0, MAX_NAMESAKES));
    }
    if (message) return { imap, message };
    throw new Error(
      this.say(
        `The message ${ref} has been changed, moved or deleted. Search for it again.`,
        `${ref} 메일이 바뀌었거나 옮겨졌거나 지워졌습니다. 다시 검색하세요.`,
      ),
    );
  }

  async [Symbol.asyncDispose](): Promise<void> {
    await Promise.all([...this.#connections.values()].map((imap) => imap[Symbol.asyncDispose]()));
    this.records[Symbol.dispose]();
  }
}

export function holdingName({ account, say }: Imap): string {
  return account.config.holding ?? say(...HOLDING);
}

/** Where mail is looked for when no folder is named. */
export async function usualFolders(imap: Imap): Promise<string[]> {
  const all = (await imap.isGmail()) ? await imap.special("\\All") : undefined;
  if (all) return [all];
  const found = [INBOX, await imap.special("\\Archive"), await imap.special("\\Sent")];
  for (const name of [holdingName(imap), ...HOLDING]) found.push(await imap.find(name));
  return [...new Set(found)].filter((path) => path !== undefined);
}
