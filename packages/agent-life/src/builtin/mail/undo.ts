import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { hasMark, move, setMark } from "./changes.ts";
import { Desk, type Report } from "./desk.ts";
import { type Imap, INBOX } from "./imap.ts";
import { inBatches, type Message } from "./messages.ts";
import type { Action } from "./records.ts";
import { alone } from "./triage.ts";

/** Takes back the latest triage. Messages are found by their keys, since a move gives them new UIDs. */
export async function undoTriage(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  await using desk = await Desk.open(sources.locale, kit);
  return await alone(kit, async () => {
    const { records, say } = desk;
    const accounts = desk.chosen(args);
    const run = Math.max(...accounts.map((account) => records.lastRun(account)));
    if (run === 0) throw new Error(say("There is no triage to undo.", "되돌릴 메일 분류가 없습니다."));
    const sorted = accounts.filter((account) => records.lastRun(account) === run);
    return desk.report(sorted, "any", (imap) => undo(desk, imap, records.actionsOf(imap.account, run)));
  });
}

async function undo({ records, say }: Desk, imap: Imap, actions: Action[]): Promise<Report> {
  const data = { moved: 0, unmarked: 0 };
  for (const group of Map.groupBy(actions, ({ kind, target }) => `${kind} ${target}`).values()) {
    const { kind, target = "" } = group[0] ?? {};
    const mark = { name: target, isLabel: kind === "label" };
    const folder = kind === "move" ? await imap.find(target) : INBOX;
    if (!folder) continue;
    for await (const found of matching(imap, folder, group)) {
      const uids = found.filter((message) => kind === "move" || hasMark(message, mark)).map(({ uid }) => uid);
      await (kind === "move" ? move(imap, folder, uids, INBOX) : setMark(imap, folder, uids, mark, false));
      data[kind === "move" ? "moved" : "unmarked"] += uids.length;
    }
  }
  records.saveActions(imap.account, actions, "undone");
  const { moved, unmarked } = data;
  const lines = [
    say(
      `Moved back to the inbox: ${moved}. Marks removed: ${unmarked}.`,
      `받은 편지함으로 되돌림: ${moved}통. 표시 지움: ${unmarked}통.`,
    ),
  ];
  const rest = actions.length - moved - unmarked;
  if (rest > 0)
    lines.push(say(`No longer as triage left them, so left alone: ${rest}`, `분류한 뒤 달라져서 그대로 둠: ${rest}통`));
  return { lines, data };
}

/** Newest first, and no further than it takes to find them all. */
async function* matching(imap: Imap, folder: string, actions: Action[]): AsyncGenerator<Message[]> {
  const wanted = new Set(actions.map(({ key }) => key));
  const missing = new Set(wanted);
  for await (const batch of inBatches(imap, folder, await imap.search(folder, {}))) {
    yield batch.filter(({ key }) => wanted.has(key));
    for (const { key } of batch) missing.delete(key);
    if (missing.size === 0) return;
  }
}
