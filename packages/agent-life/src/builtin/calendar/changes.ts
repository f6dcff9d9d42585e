import type { JsonObject } from "@haru/agent-sdk";
import { zoneOf } from "../../dates/zones.ts";
import type { Locale } from "../../locale.ts";
import { sayIn } from "../../locale.ts";
import type { Handler, Kit, Proposal } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { textArgument } from "../arguments.ts";
import { calendarsNamed, type Labelled, nameOf, type Setting } from "./accounts.ts";
import { readAccounts } from "./config.ts";
import { CalendarError, inUsersLanguage } from "./errors.ts";
import { type Editable, findEvent, type Search } from "./find.ts";
import { movedSpan, newSpan } from "./times.ts";
import { isSameSpan, type Writer } from "./types.ts";
import { failureText, spanText, titleOf } from "./wording.ts";
import { addOnce, changeOnce } from "./writes.ts";

/** A change with its event and its times settled. `carryOut` gives the receipt. */
interface Plan {
  text: string;
  mailsGuests?: boolean;
  carryOut(): Promise<string>;
}

export type Action = keyof typeof PLANNERS;

const PLANNERS = { add: planAdd, move: planMove, cancel: planCancel };
const MAX_TEXT = 500;

/** What the user approves is what is written, however long they take to answer. */
export async function propose(action: Action, args: JsonObject, locale: Locale, kit: Kit): Promise<Proposal> {
  // The plan outlives the call that made it, and must then stop with the run that carries it out.
  const running = new AbortController();
  const signal = AbortSignal.any([kit.signal, running.signal]);
  const setting = { ...kit, signal, locale, now: Date.now(), zone: zoneOf(kit.env) };
  const { text, mailsGuests, carryOut } = await inUsersLanguage(locale, () => PLANNERS[action](args, setting));
  const run: Handler = async (_ctx, _input, { signal: own }) => {
    own.addEventListener("abort", () => running.abort(own.reason));
    return { summary: await inUsersLanguage(locale, carryOut) };
  };
  return { text, run, reason: mailsGuests ? "it mails the event's guests, in your name" : undefined };
}

export function handlerOf(action: Action): Handler {
  return async (ctx, input, kit) => (await propose(action, input.args, input.sources.locale, kit)).run(ctx, input, kit);
}

async function planAdd(args: JsonObject, setting: Setting): Promise<Plan> {
  const say = sayIn(setting.locale);
  const [title = "", location = ""] = [args.title, args.location].map((text) =>
    textArgument(text)
      .replace(/[\s\p{Cc}]+/gu, " ")
      .trim(),
  );
  if (!title || Math.max(title.length, location.length) > MAX_TEXT) {
    throw new CalendarError(
      `An event needs a title. It and the place may have ${MAX_TEXT} characters each.`,
      `제목이 필요합니다. 제목과 장소는 ${MAX_TEXT}자까지 쓸 수 있습니다.`,
    );
  }
  const draft = { title, location, span: newSpan(textArgument(args.when), textArgument(args.end), setting) };
  const calendar = await calendarToAddTo(textArgument(args.calendar), setting);
  const what = `${spanText(draft.span, setting)} ${title}${location && ` @ ${location}`} [${oneLine(calendar.label)}]`;
  const past = draft.span.end < setting.now ? say("\nThat is in the past.", "\n이미 지난 시각입니다.") : "";
  return {
    text: say(`Add ${what}`, `추가: ${what}`) + past,
    carryOut: async () =>
      (await addOnce(calendar, calendar.writer, draft)) === "added"
        ? say(`Added ${what}`, `추가함: ${what}`)
        : say(`Already there, so nothing was added: ${what}`, `이미 있어 추가하지 않음: ${what}`),
  };
}

async function planMove(args: JsonObject, setting: Setting): Promise<Plan> {
  const say = sayIn(setting.locale);
  const event = await findEvent(searchOf(args), setting);
  const to = movedSpan(event.span, textArgument(args.to), textArgument(args.end), setting);
  const name = `${titleOf(event, say)} [${oneLine(event.place)}]`;
  if (isSameSpan(event.span, to)) {
    const text = say(`${name} is already at ${spanText(to, setting)}`, `이미 ${spanText(to, setting)}입니다: ${name}`);
    return { text, carryOut: async () => text };
  }
  const tellsGuests = mailsGuestsOf(event, args);
  const notes = notesOn(event, { tellsGuests, isSeries: false }, setting);
  const what = `${name}: ${spanText(event.span, setting)} → ${spanText(to, setting)}${notes}`;
  return {
    text: say(`Move ${what}`, `옮기기: ${what}`),
    mailsGuests: tellsGuests,
    async carryOut() {
      await changeOnce(event, { kind: "move", to, tellsGuests });
      return say(`Moved ${what}`, `옮김: ${what}`);
    },
  };
}

async function planCancel(args: JsonObject, setting: Setting): Promise<Plan> {
  const say = sayIn(setting.locale);
  const isSeries = args.series === true;
  const event = await findEvent({ ...searchOf(args), isSeries }, setting);
  const choices = { tellsGuests: mailsGuestsOf(event, args), isSeries };
  const name = `${titleOf(event, say)} [${oneLine(event.place)}]`;
  const what = `${spanText(event.span, setting)} ${name}${notesOn(event, choices, setting)}`;
  return {
    text: say(`Cancel ${what}`, `취소: ${what}`),
    mailsGuests: choices.tellsGuests,
    async carryOut() {
      await changeOnce(event, { kind: "cancel", ...choices });
      return say(`Cancelled ${what}`, `취소함: ${what}`);
    },
  };
}

function searchOf({ event, on, calendar }: JsonObject): Search {
  return { event: textArgument(event), on: textArgument(on), calendar: textArgument(calendar) };
}

/** Another occurrence of a series may have guests though this one has none. */
function mailsGuestsOf({ hasGuests, series }: Editable, { notify }: JsonObject): boolean {
  return notify === true && (hasGuests || series !== undefined);
}

function notesOn(event: Editable, choices: { tellsGuests: boolean; isSeries: boolean }, { locale }: Setting): string {
  const say = sayIn(locale);
  const reach = choices.isSeries
    ? say("The whole series, past occurrences too.", "지난 일정을 포함한 반복 일정 전체.")
    : say("This occurrence only.", "반복 일정 중 이번만.");
  const guests = choices.tellsGuests
    ? say("Its guests get mail.", "참석자에게 메일을 보냅니다.")
    : say("Its guests get no mail.", "참석자에게 메일을 보내지 않습니다.");
  return (event.series ? `\n${reach}` : "") + (event.hasGuests ? `\n${guests}` : "");
}

/** With no name, it is the first account's that can be written to. One that is down is not passed over. */
async function calendarToAddTo(name: string, setting: Setting): Promise<Labelled & { writer: Writer }> {
  const { calendars, failures } = await (name ? calendarsNamed(name, setting) : firstWritable(setting));
  if (failures[0]) throw new Error(failureText(failures[0], sayIn(setting.locale)));
  const writable = calendars.flatMap(({ writer, ...rest }) => (writer ? [{ ...rest, writer }] : []));
  const [only, another] = writable.length > 1 ? writable.filter(({ isDefault }) => isDefault) : writable;
  if (only && !another) return only;
  const labels = writable.map(({ label }) => oneLine(label)).join(", ");
  throw labels
    ? new CalendarError(`Name the calendar: ${labels}.`, `캘린더를 골라 주세요: ${labels}.`)
    : new CalendarError(
        "That calendar is read-only. To change events, connect Google or CalDAV: haru connect calendar",
        "읽기 전용 캘린더입니다. 일정을 바꾸려면 Google이나 CalDAV를 연결해 주세요: haru connect calendar",
      );
}

async function firstWritable(setting: Setting): ReturnType<typeof calendarsNamed> {
  const account = (await readAccounts(setting.haruHome)).find(({ config }) => config.kind !== "ical");
  return account ? calendarsNamed(nameOf(account), setting) : { calendars: [], failures: [] };
}
