import { hash } from "node:crypto";
import type { FetchMessageObject, MessageAddressObject, MessageEnvelopeObject } from "imapflow";
import { oneLine } from "../../text/lines.ts";
import type { Imap } from "./imap.ts";

/** How many messages are held at once. */
const BATCH = 100;

/** A message, less its body. */
export interface Message {
  /** The same in any folder, and under any UID. */
  key: string;
  folder: string;
  validity: string;
  uid: number;
  envelope: MessageEnvelopeObject;
  arrived: number;
  flags: Set<string>;
  labels: Set<string>;
}

/** How many messages there are, and the first few. */
export class Pile {
  count = 0;
  readonly top: Message[] = [];
  readonly #most: number;

  constructor(most: number) {
    this.#most = most;
  }

  add(messages: Message[]): void {
    this.count += messages.length;
    this.top.push(...messages.slice(0, this.#most - this.top.length));
  }
}

export async function messagesIn(imap: Imap, folder: string, uids: number[]): Promise<Message[]> {
  const query = { envelope: true, flags: true, labels: true, internalDate: true, size: true, emailId: true };
  const rows = (await imap.fetch(folder, uids, query)).filter(({ envelope }) => envelope);
  const [validity, isGmail] = [await imap.validityOf(folder), await imap.isGmail()];
  return rows.map((row) => ({
    key: (isGmail && row.emailId) || keyOf(row),
    folder,
    validity,
    uid: row.uid,
    envelope: row.envelope ?? {},
    arrived: new Date(row.internalDate ?? 0).getTime() || 0,
    flags: row.flags ?? new Set(),
    labels: row.labels ?? new Set(),
  }));
}

export async function* inBatches(imap: Imap, folder: string, uids: number[]): AsyncGenerator<Message[]> {
  for (let at = 0; at < uids.length; at += BATCH) yield messagesIn(imap, folder, uids.slice(at, at + BATCH));
}

/** A sender chooses the Message-ID, and may leave it out or use another's, so it is only a part of the key. */
function keyOf({ envelope = {}, size, internalDate }: FetchMessageObject): string {
  const { messageId, from, to, subject, date } = envelope;
  const addresses = [from, to].map((list) => list?.map(({ address }) => address));
  return hash("sha256", JSON.stringify([messageId || internalDate, addresses, subject, date, size]), "base64url");
}

/** The address is always shown, since a name can be anybody's. */
export function namesOf(people: MessageAddressObject[] = [], most = 1): string {
  const shown = people.slice(0, most).map(({ name, address }) => {
    const [who, where] = [oneLine(name?.replace(/[<>]/g, ""), 40), oneLine(address, 100)];
    return who && who !== where ? `${who} <${where}>` : where;
  });
  return shown.join(", ") + (people.length > most ? ` +${people.length - most}` : "");
}
