// What haru changes in a mailbox. imapflow answers a refusal with `false`, so each change is read back.
import type { Imap } from "./imap.ts";

/** A flag such as `\Flagged`, or one of Gmail's labels. */
export interface Mark {
  name: string;
  isLabel: boolean;
}

export function hasMark({ flags, labels }: { flags?: Set<string>; labels?: Set<string> }, mark: Mark): boolean {
  const all = (mark.isLabel ? labels : flags) ?? [];
  return [...all].some((each) => each.toLowerCase() === mark.name.toLowerCase());
}

export async function setMark(imap: Imap, folder: string, uids: number[], mark: Mark, isOn: boolean): Promise<void> {
  if (uids.length === 0) return;
  const options = { uid: true, useLabels: mark.isLabel };
  await imap.within(folder, "write", (client) =>
    client[isOn ? "messageFlagsAdd" : "messageFlagsRemove"](uids.join(), [mark.name], options),
  );
  const now = await imap.fetch(folder, uids, { flags: true, labels: true });
  if (now.every((each) => hasMark(each, mark) === isOn)) return;
  const verb = isOn ? "set" : "remove";
  throw new Error(
    imap.say(`The server did not ${verb} ${mark.name}.`, `서버가 ${mark.name} 표시를 바꾸지 않았습니다.`),
  );
}

/** With neither extension, a move ends in an EXPUNGE of all that any program has marked as deleted. */
export async function checkCanMove(imap: Imap): Promise<void> {
  if ((await imap.offers("MOVE")) || (await imap.offers("UIDPLUS"))) return;
  throw new Error(
    imap.say(
      "The server cannot move mail safely: it has neither MOVE nor UIDPLUS.",
      "서버에 MOVE와 UIDPLUS가 모두 없어 메일을 안전하게 옮길 수 없습니다.",
    ),
  );
}

export async function move(imap: Imap, from: string, uids: number[], to: string): Promise<void> {
  if (uids.length === 0) return;
  await checkCanMove(imap);
  await imap.within(from, "write", (client) => client.messageMove(uids.join(), to, { uid: true }));
  if ((await imap.search(from, { uid: uids.join() })).length === 0) return;
  throw new Error(
    imap.say(`The server did not move the mail to ${to}.`, `서버가 메일을 ${to}(으)로 옮기지 않았습니다.`),
  );
}

/** Stores a message unless the folder has it already, and gives its UID if the server tells. */
export function appendOnce(
  imap: Imap,
  folder: string,
  { source, messageId }: { source: Buffer; messageId: string },
  flags: string[],
): Promise<number | undefined> {
  return imap.within(folder, "write", async (client) => {
    const find = async (): Promise<number | undefined> =>
      ((await client.search({ header: { "message-id": messageId } }, { uid: true })) || [])[0];
    const known = await find();
    if (known) return known;
    const stored = await client.append(folder, source, flags);
    if (!stored) throw new Error(imap.say("The server did not store it.", "서버가 저장하지 않았습니다."));
    return stored.uid ?? find();
  });
}
