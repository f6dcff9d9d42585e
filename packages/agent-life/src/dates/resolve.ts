import type { Due } from "./calendar.ts";
import {
  addDays,
  addMonths,
  DAY_MINUTES,
  type Day,
  dayFrom,
  dayOf,
  endOfMonth,
  fieldsOf,
  instantOf,
  type Local,
  localAt,
  MINUTE_MS,
  stampOf,
} from "./calendar.ts";
import { DateError, type DayPart, impossible, type Meaning, notUnderstood } from "./pieces.ts";

/** For each part of the day: its usual hour, and the twelve hours from which a bare hour is taken. */
const PARTS: Record<DayPart, { usual: number; from: number }> = {
  dawn: { usual: 5, from: 0 },
  am: { usual: 9, from: 0 },
  morning: { usual: 9, from: 0 },
  lunch: { usual: 12, from: 7 },
  afternoon: { usual: 15, from: 12 },
  evening: { usual: 18, from: 13 },
  night: { usual: 21, from: 18 },
};
/** A bare hour before this is in the afternoon. */
const FIRST_WAKING_HOUR = 7;
const LAST_YEAR = 2999;

export function resolve(words: string, meaning: Meaning, now: number, home: string): Due {
  // Which day of March is "in March at three"?
  if (meaning.isWholeMonth && Object.keys(meaning).length > 2) notUnderstood(words);
  const due =
    meaning.minutes === undefined ? onCalendar(words, meaning, now, home) : fromNow(words, meaning, now, home);
  const { year } = fieldsOf(due.day);
  return year >= 1970 && year <= LAST_YEAR ? due : impossible(words);
}

function fromNow(words: string, { minutes = 0, ...rest }: Meaning, now: number, zone: string): Due {
  if (Object.keys(rest).length > 0) notUnderstood(words);
  const instant = (Math.floor(now / MINUTE_MS) + minutes) * MINUTE_MS;
  return { day: dayOf(instant, zone), instant };
}

function onCalendar(words: string, meaning: Meaning, now: number, home: string): Due {
  const zone = meaning.zone ?? home;
  const present = presentIn(words, now, zone);
  const days = daysOf(words, meaning, { number: present.number });
  const [first] = days;
  if (!first) return notUnderstood(words);
  if (!meaning.clock && !meaning.part) return { day: first };

  const [usual, other] = readingsOf(words, meaning);
  const candidates = days.flatMap(({ number }): Local[] => {
    const isToday = number === present.number;
    // Said just after midnight, "tonight at 1" is within the hour.
    const sameNight = isToday && usual > DAY_MINUTES ? [usual - DAY_MINUTES] : [];
    return [...sameNight, usual, ...(isToday && other ? [other] : [])].map((minutes) => ({ number, minutes }));
  });
  const coming = candidates.find(
    ({ number, minutes }) => (number - present.number) * DAY_MINUTES + minutes >= present.minutes,
  );
  // At ten in the evening, "tonight" has not passed.
  if (
    !meaning.clock &&
    first.number === present.number &&
    present.minutes > usual &&
    (!coming || present.minutes < (PARTS[meaning.part ?? "am"].from + 12) * 60)
  ) {
    return { day: first };
  }
  const local = coming ?? { number: first.number, minutes: usual };
  const instant = instantOf(local, zone) ?? skipped(local, zone);
  return { day: dayOf(instant, home), instant };
}

function presentIn(words: string, now: number, zone: string): Local {
  try {
    return localAt(now, zone);
  } catch {
    return notUnderstood(words);
  }
}

/** The days that the words may mean, the likeliest first. A later one is taken when the time has passed. */
function daysOf(words: string, meaning: Meaning, today: Day): Day[] {
  const { day, week, month, weekday, date } = meaning;
  if (day || date !== undefined || month !== undefined) {
    const named = day ?? dayOfMonth(words, meaning, today);
    if (day && (date !== undefined || month !== undefined)) notUnderstood(words);
    const actual = fieldsOf(named).weekday;
    const weeksOn = Math.floor((named.number - today.number + fieldsOf(today).weekday) / 7);
    const fits = weekday === undefined || (weekday === "weekend" ? actual > 4 : actual === weekday);
    if (!day && date === undefined && weekday !== undefined) notUnderstood(words);
    if (fits && (week ?? weeksOn) === weeksOn) return [named];
    throw new DateError(
      `In "${words}", the weekday does not fit ${stampOf(named)}.`,
      `"${words}": 요일이 ${stampOf(named)}과 맞지 않습니다.`,
    );
  }
  const now = fieldsOf(today).weekday;
  if (weekday === undefined) {
    if (week === undefined) return [today, addDays(today, 1)];
    return [addDays(today, week === 0 ? 6 - now : week * 7)];
  }
  const index = weekday !== "weekend" ? weekday : now === 6 && !week ? 6 : 5;
  if (week !== undefined) return [addDays(today, week * 7 + index - now)];
  const next = addDays(today, (index - now + 7) % 7);
  return [next, addDays(next, weekday === "weekend" && now === 5 ? 1 : 7)];
}

function dayOfMonth(words: string, { month, date }: Meaning, today: Day): Day {
  if (date === "last" || (date === undefined && !month)) return endOfMonth(today, month);
  if (date === undefined) return addMonths(today, month ?? 0);
  const within = fieldsOf(endOfMonth(today, month ?? Number(date < fieldsOf(today).date)));
  return dayFrom(within.year, within.month, date) ?? impossible(words);
}

/** Minutes from the start of the day, which a night runs past. The second is for when today's first has gone by. */
function readingsOf(words: string, { clock, part }: Meaning): [usual: number, other?: number] {
  if (!clock) return [PARTS[part ?? "am"].usual * 60];
  const { hour, minute, isExact, early = 0 } = clock;
  const at = (hours: number): number => hours * 60 + minute - early;
  if (part) {
    const { from } = PARTS[part];
    const within = from + ((hour - from + 24) % 12);
    // 오전 15시 and "9am in the evening" contradict themselves.
    if (isExact && within % 24 !== hour % 24) impossible(words);
    return [at(within)];
  }
  if (isExact || hour === 12) return [at(hour)];
  return hour < FIRST_WAKING_HOUR ? [at(hour + 12)] : [at(hour), at(hour + 12)];
}

function skipped(local: Local, zone: string): never {
  const stamp = stampOf({
    number: local.number + Math.floor(local.minutes / DAY_MINUTES),
    minutes: local.minutes % DAY_MINUTES,
  });
  throw new DateError(
    `The clocks skip ${stamp} in ${zone}.`,
    `${zone}에서 ${stamp}은 서머타임으로 건너뛰는 시각입니다.`,
  );
}
