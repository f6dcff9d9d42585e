import type { Moment } from "../../dates/calendar.ts";
import type { Home } from "../../home.ts";
import { keyOf } from "../items.ts";
import { type Account, readAccounts } from "./config.ts";
import { CalendarError, reconnect } from "./errors.ts";
import type { Calendar, Occurrence, Problem, Visit, Window } from "./types.ts";

/** Where, when and for whom a skill runs. */
export interface Setting extends Home, Moment {
  signal: AbortSignal;
}

export interface Placed extends Occurrence {
  /** Its calendar's label. */
  place: string;
}

export interface Labelled extends Calendar {
  /** `work/Team`, or just `work` if the account has no other. */
  label: string;
  isDefault: boolean;
}

export interface Failure {
  place: string;
  cause: unknown;
}

export interface Gathered {
  occurrences: Placed[];
  problems: (Problem & Failure)[];
  /** The accounts and calendars that could not be read at all. */
  failures: Failure[];
  readCount: number;
}

export function nameOf({ account, config }: Account): string {
  return account ?? config.kind;
}

export async function calendarsOf(connection: Account, setting: Setting): Promise<Labelled[]> {
  const { config, account } = connection;
  const all = await open(connection, { ...setting, account }, setting.env.HOME);
  const shown = all.filter(({ name }) => !config.hide?.some((hidden) => isSameName(hidden, name)));
  return shown.map((calendar) => ({
    ...calendar,
    label: all.length > 1 ? `${nameOf(connection)}/${calendar.name}` : nameOf(connection),
    isDefault: config.default ? isSameName(config.default, calendar.name) : Boolean(calendar.isPrimary),
  }));
}

/** Every calendar, or those that a name means: an account's, a calendar's, or both as `work/Team`. */
export async function calendarsNamed(
  name: string,
  setting: Setting,
): Promise<{ calendars: Labelled[]; failures: Failure[] }> {
  const all = await readAccounts(setting.haruHome);
  const [head = "", ...rest] = name.split("/");
  const named = all.filter((account) => isSameName(nameOf(account), head));
  const wanted = named.length > 0 ? rest.join("/") : name;
  const failures: Failure[] = [];
  const opened = await Promise.all(
    (named.length > 0 ? named : all).map((account) =>
      calendarsOf(account, setting).catch((cause) => {
        failures.push({ place: nameOf(account), cause });
        return [];
      }),
    ),
  );
  setting.signal.throwIfAborted();
  const calendars = opened.flat().filter((calendar) => !wanted || isSameName(calendar.name, wanted));
  if (calendars.length > 0 || failures.length > 0) return { calendars, failures };
  const labels = opened.flatMap((each) => each.map(({ label }) => label)).join(", ") || "-";
  throw new CalendarError(
    `There is no calendar${name && ` "${name}"`}. There are: ${labels}.`,
    `${name && `"${name}" `}캘린더가 없습니다. 있는 캘린더: ${labels}.`,
  );
}

/** What the calendars hold, by time. One that fails does not hold up the others. */
export async function gather(name: string, window: Window, setting: Setting): Promise<Gathered> {
  const { calendars, failures } = await calendarsNamed(name, setting);
  const listings = await Promise.allSettled(calendars.map((calendar) => calendar.list(window)));
  setting.signal.throwIfAborted();
  const all: Gathered = { occurrences: [], problems: [], failures, readCount: 0 };
  for (const [index, listing] of listings.entries()) {
    const place = calendars[index]?.label ?? "";
    if (listing.status === "rejected") failures.push({ place, cause: listing.reason });
    else {
      all.readCount++;
      for (const occurrence of listing.value.occurrences) all.occurrences.push({ ...occurrence, place });
      for (const problem of listing.value.problems) all.problems.push({ ...problem, place });
    }
  }
  all.occurrences.sort(({ span: a }, { span: b }) => a.start - b.start || Number(b.isAllDay) - Number(a.isAllDay));
  return all;
}

function isSameName(a: string, b: string): boolean {
  return keyOf(a) === keyOf(b);
}

async function open({ config, secrets }: Account, visit: Visit, userHome: string | undefined): Promise<Calendar[]> {
  const needed = (secret: string | undefined): string => {
    if (secret) return secret;
    throw reconnect(visit.account, "Its secrets are not on this machine.", "이 컴퓨터에는 인증 정보가 없습니다.");
  };
  if (config.kind === "ical") {
    const { addressCalendar, fileCalendar } = await import("./ical.ts");
    return [config.file ? fileCalendar(config.file, userHome, visit) : addressCalendar(needed(secrets.address), visit)];
  }
  if (config.kind === "caldav") {
    const { caldavCalendars } = await import("./caldav.ts");
    return caldavCalendars({ ...config, password: needed(secrets.password) }, visit);
  }
  needed(secrets.clientSecret);
  const { googleCalendars } = await import("./google/calendars.ts");
  return googleCalendars(config, secrets, visit);
}
