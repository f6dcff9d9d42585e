import { hash } from "node:crypto";
import { sayIn } from "../../locale.ts";
import { oneLine } from "../../text/lines.ts";
import { namedBy } from "../items.ts";
import { gather, type Placed, type Setting } from "./accounts.ts";
import { CalendarError } from "./errors.ts";
import { searchedBy } from "./times.ts";
import { type Editor, isSameSpan } from "./types.ts";
import { failureText, spanText, titleOf } from "./wording.ts";

export interface Search {
  /** Words of its title, or the mark that a list of candidates gave it. */
  event: string;
  on: string;
  calendar: string;
  /** Every occurrence of one series is then the same answer. */
  isSeries?: boolean;
}

export type Editable = Placed & { editor: Editor };

const MAX_CANDIDATES = 10;

/** The one event that is meant. It throws, with the candidates, rather than guess. */
export async function findEvent({ event, on, calendar, isSeries }: Search, setting: Setting): Promise<Editable> {
  const say = sayIn(setting.locale);
  const window = searchedBy(on || "next 90 days", setting);
  const { occurrences, problems, failures } = await gather(calendar, window, setting);
  const doubts = [
    ...failures.map((failure) => failureText(failure, say)),
    ...problems
      .filter(({ title }) => !title || isTitled(title, event))
      .map(({ place }) => say(`Could not read all of ${place}.`, `${place} 캘린더의 일부를 읽지 못했습니다.`)),
  ];
  if (doubts.length > 0) {
    const advice = say(
      "The event might be there. Name the calendar to look in.",
      "그곳의 일정일 수도 있습니다. 찾을 캘린더를 정해 주세요.",
    );
    throw new Error([...doubts, advice].join("\n"));
  }

  const matches = occurrences
    .filter(({ span }) => (window.startsAt ?? span.start) === span.start)
    .filter((each) => markOf(each) === event.toLowerCase() || isTitled(each.title, event));
  const owned = matches.filter((each) => each.editor || !matches.some((other) => other.editor && isCopy(each, other)));
  const groups = Map.groupBy(owned, (each) => (isSeries && each.series ? `${each.place} ${each.series}` : each));
  const found = [...groups.values()].flatMap((group) => group.slice(0, 1));
  const [only, another] = found;
  const quoted = `"${oneLine(event)}"`;
  if (!only) {
    throw new CalendarError(
      `No event matches ${quoted} (${window.label}).`,
      `${quoted}에 맞는 일정이 없습니다 (${window.label}).`,
    );
  }
  if (another) {
    const heading = say(
      `${quoted} matches ${found.length} events. Name one by its day and time, or by its # mark:`,
      `${quoted}에 맞는 일정이 ${found.length}개입니다. 날짜와 시각이나 # 표시로 골라 주세요.`,
    );
    const lineOf = (each: Placed): string =>
      `${markOf(each)} ${spanText(each.span, setting)} ${titleOf(each, say)} [${oneLine(each.place)}]`;
    throw new Error([heading, ...found.slice(0, MAX_CANDIDATES).map(lineOf)].join("\n"));
  }
  if (only.editor) return { ...only, editor: only.editor };
  const place = oneLine(only.place);
  throw new CalendarError(
    `${quoted} is in ${place}, which is read-only.`,
    `${quoted} 일정이 있는 ${place} 캘린더는 읽기 전용입니다.`,
  );
}

function isTitled(text: string, words: string): boolean {
  return namedBy([{ text }], words).length > 0;
}

function markOf({ place, key }: Placed): string {
  return `#${hash("sha256", `${place}\n${key}`).slice(0, 6)}`;
}

/** One calendar may be connected both by its address and with a login. */
function isCopy(a: Placed, b: Placed): boolean {
  return a.title === b.title && isSameSpan(a.span, b.span);
}
