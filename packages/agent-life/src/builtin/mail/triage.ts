import { join } from "node:path";
import { messageOf, withLock } from "@haru/agent-sdk";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { checkCanMove, hasMark, type Mark, move, setMark } from "./changes.ts";
import { Desk, holdingName, type Report } from "./desk.ts";
import { type Imap, INBOX } from "./imap.ts";
import { Judge, type Judged } from "./judge.ts";
import { type Message, Pile } from "./messages.ts";
import { type Action, mailFolder } from "./records.ts";

const MAX_SHOWN = 10;

export async function triage(ctx: SkillContext, input: SkillInput, kit: Kit): Promise<SkillResult> {
  await using desk = await Desk.open(input.sources.locale, kit);
  return await alone(kit, () => {
    const run = desk.records.nextRun();
    return desk.report(desk.chosen(input.args), "any", (imap) => new Sorting(ctx, input, desk, imap, run).report());
  });
}

/** One triage or undo at a time, in any process. */
export function alone<T>({ haruHome, signal }: Kit, work: () => Promise<T>): Promise<T> {
  return withLock(join(mailFolder(haruHome), "triage.lock"), work, signal);
}

/** One account's part of a run. */
class Sorting {
  readonly #desk: Desk;
  readonly #imap: Imap;
  readonly #judge: Judge;
  readonly #run: number;
  readonly #zone: string;
  readonly #isDry: boolean;
  readonly #marked = new Pile(MAX_SHOWN);
  readonly #moved = new Pile(MAX_SHOWN);
  #unclear = 0;
  #unjudged = 0;

  constructor(ctx: SkillContext, { args, sources }: SkillInput, desk: Desk, imap: Imap, run: number) {
    [this.#desk, this.#imap, this.#run] = [desk, imap, run];
    [this.#zone, this.#isDry] = [sources.timezone, args.dry_run === true];
    this.#judge = new Judge(ctx, desk, imap, typeof args.limit === "number" ? args.limit : undefined);
  }

  async report(): Promise<Report> {
    const imap = this.#imap;
    await checkCanMove(imap);
    const label = imap.account.config.label ?? imap.say("Needs reply", "답장 필요");
    const mark = (await imap.isGmail()) ? { name: label, isLabel: true } : { name: "\\Flagged", isLabel: false };
    // What the user has flagged or answered, they have sorted already.
    const uids = await imap.search(INBOX, { seen: false, flagged: false, answered: false });
    let failure: string | undefined;
    try {
      const isWanted = (message: Message): boolean => this.#isNew(message) && !hasMark(message, mark);
      for await (const judged of this.#judge.through(uids, isWanted)) await this.#sort(judged, mark);
    } catch (error) {
      this.#desk.signal.throwIfAborted();
      failure = messageOf(error);
    }
    const data = {
      marked: this.#marked.count,
      moved: this.#moved.count,
      unclear: this.#unclear,
      unjudged: this.#unjudged,
    };
    const cause = failure ?? this.#judge.failure;
    return {
      lines: this.#lines(mark),
      data,
      failure: cause && imap.say(`It did not finish: ${cause}`, `끝내지 못했습니다: ${cause}`),
    };
  }

  /** After a crash, a message that is still under its old UID was never moved. Under a new one, it was moved back. */
  #isNew({ key, validity, uid }: Message): boolean {
    const action = this.#desk.records.action(this.#imap.account, key);
    return !action || (action.state === "begun" && action.validity === validity && action.uid === uid);
  }

  async #sort({ reply = [], none = [], unclear = [], unjudged = [] }: Judged, mark: Mark): Promise<void> {
    const imap = this.#imap;
    this.#unclear += unclear.length;
    this.#unjudged += unjudged.length;
    if (this.#isDry) {
      this.#marked.add(reply);
      this.#moved.add(none);
      return;
    }
    await this.#act(reply, mark.isLabel ? "label" : "flag", mark.name, (uids) =>
      setMark(imap, INBOX, uids, mark, true),
    );
    this.#marked.add(reply);
    if (none.length === 0) return;
    const holding = (await imap.find(holdingName(imap))) ?? (await imap.create(holdingName(imap)));
    await checkKeeps(imap, holding);
    // The model takes a while, and the user may have read or flagged some meanwhile.
    const untouched = await imap.search(INBOX, { uid: none.map(({ uid }) => uid).join(), seen: false, flagged: false });
    const moving = none.filter(({ uid }) => untouched.includes(uid));
    await this.#act(moving, "move", holding, (uids) => move(imap, INBOX, uids, holding));
    this.#moved.add(moving);
  }

  async #act(
    messages: Message[],
    kind: Action["kind"],
    target: string,
    change: (uids: number[]) => Promise<void>,
  ): Promise<void> {
    const [{ records }, { account }] = [this.#desk, this.#imap];
    const actions = messages.map(({ key, validity, uid }) => ({ key, validity, uid, kind, target, run: this.#run }));
    records.saveActions(account, actions, "begun");
    await change(messages.map(({ uid }) => uid));
    records.saveActions(account, actions, "done");
  }

  #lines(mark: Mark): string[] {
    const { say } = this.#desk;
    const [marked, moved, holding] = [this.#marked.count, this.#moved.count, holdingName(this.#imap)];
    const listed = (pile: Pile): string[] => this.#desk.piled(this.#imap, pile, this.#zone).lines;
    const how = mark.isLabel ? say(`labelled "${mark.name}"`, `"${mark.name}" 라벨`) : say("flagged", "깃발 표시");
    const lines: string[] = [];
    if (this.#isDry) lines.push(say("Dry run: nothing was changed.", "미리 보기여서 아무것도 바꾸지 않았습니다."));
    const would = this.#isDry ? say("would be ", " 예정") : "";
    if (marked > 0)
      lines.push(
        say(`Needing a reply, ${would}${how}: ${marked}`, `답장 필요, ${how}${would}: ${marked}통`),
        ...listed(this.#marked),
      );
    if (moved > 0) {
      lines.push(
        say(
          `Needing none, ${would}moved to ${holding}: ${moved}`,
          `답장 불필요, ${holding} 폴더로 이동${would}: ${moved}통`,
        ),
      );
      if (this.#isDry) lines.push(...listed(this.#moved));
    }
    if (this.#unclear > 0)
      lines.push(
        say(
          `Left alone, with no clear verdict: ${this.#unclear}`,
          `판단이 분명하지 않아 그대로 둠: ${this.#unclear}통`,
        ),
      );
    if (this.#unjudged > 0)
      lines.push(say(`Left for the next run: ${this.#unjudged}`, `다음 실행으로 넘김: ${this.#unjudged}통`));
    if (marked + moved > 0 && !this.#isDry) lines.push(say("To take it back: /mail-undo", "되돌리려면: /mail-undo"));
    return marked + moved + this.#unclear + this.#unjudged > 0
      ? lines
      : [say("No mail was sorted.", "분류한 메일이 없습니다.")];
  }
}

/** Servers empty these folders by themselves, so holding mail there would delete it. */
async function checkKeeps(imap: Imap, folder: string): Promise<void> {
  if (folder !== (await imap.special("\\Trash")) && folder !== (await imap.special("\\Junk"))) return;
  throw new Error(
    imap.say(
      `${folder} cannot be the holding folder: the server empties it.`,
      `${folder} 폴더는 서버가 비우므로 보류 폴더로 쓸 수 없습니다.`,
    ),
  );
}
