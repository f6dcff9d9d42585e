import { hash } from "node:crypto";
import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { UnknownOutcomeError } from "../../connections/http.ts";
import type { Locale } from "../../locale.ts";
import type { Handler, Kit, Proposal } from "../../programs/types.ts";
import { textArgument } from "../arguments.ts";
import { type Account, loginOf } from "./accounts.ts";
import { appendOnce, move, setMark } from "./changes.ts";
import { Desk } from "./desk.ts";
import type { Imap } from "./imap.ts";
import { type Composed, compose, describeLetter, type Letter } from "./letter.ts";
import type { Message } from "./messages.ts";
import type { Send } from "./records.ts";
import { type Delivery, Smtp } from "./smtp.ts";
import { letterFrom, letterInDraft, type Written } from "./writing.ts";

/** What the user is asked about. Nothing of it is read again afterwards, not even the account's settings. */
interface Settled extends Omit<Written, "imap"> {
  account: Account;
  /** What was known then of an earlier send of the same letter. */
  earlier: Send | undefined;
}

export async function proposeSend(args: JsonObject, locale: Locale, kit: Kit): Promise<Proposal> {
  await using desk = await Desk.open(locale, kit);
  const { say } = desk;
  const { imap, ...written } = await (textArgument(args.draft) ? letterInDraft : letterFrom)(desk, args);
  const [{ account }, { letter }] = [imap, written];
  if (recipientsOf(letter).length === 0) throw new Error(say("The message has no recipient.", "받는 사람이 없습니다."));
  loginOf(account, say);
  const earlier = desk.records.send(digestOf(account, letter));
  const warnings = {
    sent: say("This same message has been sent before.", "같은 메일을 이미 보낸 적이 있습니다."),
    unknown: say(
      "An earlier send of this same message was cut off, and may have arrived.",
      "같은 메일을 보내다 끊긴 적이 있어, 이미 도착했을 수 있습니다.",
    ),
  };
  const text = [earlier && warnings[earlier.state], describeLetter(account, letter, say)].filter(Boolean).join("\n\n");
  return { text, reason: "it sends exactly this, in your name", run: sender({ ...written, account, earlier }) };
}

function sender(settled: Settled): Handler {
  const { account, letter } = settled;
  return async (ctx, { sources }, kit) => {
    await using desk = new Desk([account], sources.locale, kit);
    const { say } = desk;
    const composed = await compose(account, letter, new Date(ctx.now()));
    const { accepted, refused } = await deliver(desk, settled, composed, ctx.now());
    const lines = [say(`Sent to ${accepted.join(", ")}`, `보냈습니다: ${accepted.join(", ")}`)];
    if (refused.length > 0) lines.push(say(`NOT sent to ${refused.join(", ")}`, `보내지 못함: ${refused.join(", ")}`));
    lines.push(...(await fileAway(desk.imap(account), settled, composed)));
    return { summary: lines.join("\n"), data: { accepted, refused } };
  };
}

async function deliver(
  { records, say, signal }: Desk,
  { account, letter, earlier }: Settled,
  { wire }: Composed,
  time: string,
): Promise<Delivery> {
  using smtp = new Smtp(account, say, signal);
  await smtp.logIn();
  const digest = digestOf(account, letter);
  if (records.send(digest)?.time !== earlier?.time) {
    throw new Error(
      say(
        "Not sent: another session sent this same message meanwhile.",
        "그사이 다른 세션이 같은 메일을 보내서, 보내지 않았습니다.",
      ),
    );
  }
  records.saveSend(digest, { state: "unknown", time });
  const delivery = await smtp.send(recipientsOf(letter), wire).catch((error) => {
    if (!(error instanceof UnknownOutcomeError)) records.saveSend(digest, earlier);
    throw error;
  });
  records.saveSend(digest, { state: "sent", time });
  return delivery;
}

/** The message has gone, so what fails now is only noted. */
async function fileAway(imap: Imap, { answers, draft }: Settled, composed: Composed): Promise<string[]> {
  const { say } = imap;
  const isInPlace = async ({ folder, validity }: Message): Promise<boolean> =>
    (await imap.validityOf(folder)) === validity;
  let step = say("No copy was saved in Sent", "보낸 편지함에 사본을 저장하지 못했습니다");
  try {
    // Gmail keeps a copy by itself.
    if (!(await imap.isGmail())) {
      await appendOnce(imap, (await imap.special("\\Sent")) ?? (await imap.create("Sent")), composed, ["\\Seen"]);
    }
    step = say("The original was not marked as answered", "원본에 답장 표시를 하지 못했습니다");
    if (answers && (await isInPlace(answers))) {
      await setMark(imap, answers.folder, [answers.uid], { name: "\\Answered", isLabel: false }, true);
    }
    step = say("The draft is still there", "임시 보관 메일은 그대로 있습니다");
    if (!draft) return [];
    // An edited draft has a new UID, so only the one that was sent can go.
    const trash = await imap.special("\\Trash");
    if (!trash || !(await isInPlace(draft))) return [`${step}.`];
    await move(imap, draft.folder, [draft.uid], trash);
    return [];
  } catch (error) {
    return [`${step}: ${messageOf(error)}`];
  }
}

function recipientsOf({ to, cc, bcc }: Letter): string[] {
  return [...to, ...cc, ...bcc];
}

function digestOf({ config }: Account, letter: Letter): string {
  return hash("sha256", JSON.stringify([config.address, recipientsOf(letter).sort(), letter.subject, letter.text]));
}
