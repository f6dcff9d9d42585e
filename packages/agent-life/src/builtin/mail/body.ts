import { headOf, loadHtmlToMarkdown, printable } from "@haru/agent-sdk";
import type { MessageStructureObject as Part } from "imapflow";
import PostalMime from "postal-mime";
import { oneLine } from "../../text/lines.ts";
import type { Imap } from "./imap.ts";

/** Room for a character in any encoding, and for the markup around it. */
const BYTES_PER_CHARACTER = { "text/plain": 10, "text/html": 32 };

export interface Body {
  text: string;
  isCut: boolean;
  isHtml: boolean;
  attachments: { name: string; bytes: number }[];
}

/**
 * Fetches only as much of each message's text as is wanted, and no attachment. Nothing is marked as read.
 * What `tidy` takes out of the text does not count towards its length.
 */
export async function bodiesIn(
  imap: Imap,
  folder: string,
  uids: number[],
  length: number,
  tidy = (text: string): string => text,
): Promise<Map<number, Body>> {
  const plans = (await imap.fetch(folder, uids, { bodyStructure: true })).map(({ uid, bodyStructure }) => {
    const texts = bodyStructure ? textsOf(bodyStructure) : [];
    return { uid, texts, attachments: bodyStructure ? leavesOf(bodyStructure).filter(isAttachment) : [] };
  });
  const bodies = new Map<number, Body>(
    plans.map(({ uid, attachments }) => [
      uid,
      { text: "", isCut: false, isHtml: false, attachments: attachments.map(named) },
    ]),
  );
  // A message's parts come in order, and the like parts of all messages in one command.
  for (let nth = 0; ; nth++) {
    const wanted = plans.flatMap(({ uid, texts }) => {
      const [part, body] = [texts[nth], bodies.get(uid)];
      return part && body && !body.isCut ? [{ uid, part, body }] : [];
    });
    if (wanted.length === 0) return bodies;
    for (const group of Map.groupBy(wanted, ({ part }) => `${part.part} ${part.type}`).values()) {
      await addTexts(imap, folder, group, length, tidy);
    }
  }
}

async function addTexts(
  imap: Imap,
  folder: string,
  group: { uid: number; part: Part; body: Body }[],
  length: number,
  tidy: (text: string) => string,
): Promise<void> {
  const { part: key = "1", type } = group[0]?.part ?? {};
  const maxLength = length * BYTES_PER_CHARACTER[type === "text/html" ? type : "text/plain"];
  const rows = await imap.fetch(
    folder,
    group.map(({ uid }) => uid),
    { bodyParts: [{ key, start: 0, maxLength }] },
  );
  for (const { uid, part, body } of group) {
    const bytes = rows.find((row) => row.uid === uid)?.bodyParts?.get(key) ?? Buffer.alloc(0);
    const text = [body.text, tidy(await decoded(part, bytes))].filter(Boolean).join("\n\n");
    body.text = headOf(text, length);
    body.isCut = text.length > length || (part.size ?? 0) > maxLength;
    body.isHtml ||= type === "text/html";
  }
}

async function decoded({ type, parameters = {}, encoding = "7bit" }: Part, bytes: Buffer): Promise<string> {
  const token = (text = ""): string => text.replace(/[^\w.:-]/g, "");
  const traits = ["charset", "format", "delsp"].filter((name) => parameters[name]);
  const kind = [type, ...traits.map((name) => `${name}=${token(parameters[name])}`)].join("; ");
  const head = `Content-Type: ${kind}\r\nContent-Transfer-Encoding: ${token(encoding)}\r\n\r\n`;
  const { text = "", html } = await PostalMime.parse(Buffer.concat([Buffer.from(head), bytes]));
  const words = html ? (await loadHtmlToMarkdown())(html, "about:blank") : text;
  return printable(words.replace(/\r\n?/g, "\n")).trimEnd();
}

/** The parts that a reader sees. Of alternatives, that is the plain one, unless it is empty. */
function textsOf(part: Part): Part[] {
  if (!part.type.startsWith("multipart/")) return isAttachment(part) ? [] : [part];
  const children = (part.childNodes ?? []).map(textsOf).filter((texts) => texts.length > 0);
  if (part.type !== "multipart/alternative") return children.flat().slice(0, 10);
  return children.find(([first]) => first?.type === "text/plain" && (first.size ?? 0) > 4) ?? children.at(-1) ?? [];
}

function leavesOf(part: Part): Part[] {
  return part.type.startsWith("multipart/") ? (part.childNodes ?? []).flatMap(leavesOf) : [part];
}

function isAttachment(part: Part): boolean {
  return (
    part.disposition === "attachment" || Boolean(filenameOf(part)) || !Object.hasOwn(BYTES_PER_CHARACTER, part.type)
  );
}

function filenameOf({ dispositionParameters, parameters }: Part): string | undefined {
  return dispositionParameters?.filename ?? parameters?.name;
}

function named(part: Part): Body["attachments"][number] {
  const bytes = Math.round((part.size ?? 0) * (part.encoding === "base64" ? 57 / 78 : 1));
  return { name: oneLine(filenameOf(part) ?? part.envelope?.subject ?? part.type, 100), bytes };
}
