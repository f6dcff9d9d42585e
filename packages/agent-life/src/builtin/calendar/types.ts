/** Epoch milliseconds. `end` is not in it. */
export interface Window {
  start: number;
  end: number;
}

/** An all-day one runs between two midnights of the user's zone. */
export interface Span extends Window {
  isAllDay: boolean;
}

export interface Draft {
  title: string;
  location: string;
  span: Span;
}

/** A single event, or one of a series. */
export interface Occurrence extends Draft {
  /** Names it within its calendar, and stays the same when it is moved. */
  key: string;
  /** Names its series, if it has one. */
  series?: string;
  hasGuests: boolean;
  /** Absent if the calendar is read-only. */
  editor?: Editor;
}

export type Change = { tellsGuests: boolean } & ({ kind: "move"; to: Span } | { kind: "cancel"; isSeries: boolean });

/** `conflict`: the id is taken, or the event has changed since it was read. Nothing was written. */
export type Written = "done" | "conflict";

export interface Editor {
  apply(change: Change): Promise<Written>;
  /** As the server has it now, unless it is gone. */
  reload(): Promise<Occurrence | undefined>;
}

/** An event, or a part of a calendar, that could not be read. */
export interface Problem {
  title: string;
  cause: unknown;
}

export interface Listing<T = Occurrence> {
  occurrences: T[];
  problems: Problem[];
}

export interface Calendar {
  name: string;
  /** The service's own choice for new events. */
  isPrimary?: boolean;
  list(window: Window): Promise<Listing>;
  /** Absent if it is read-only. */
  writer?: Writer;
}

export interface Writer {
  insert(id: string, draft: Draft): Promise<Written>;
  /** What holds an id, if it is not cancelled and lies near the window. */
  find(id: string, near: Window): Promise<Occurrence | undefined>;
}

/** What reading or changing one account needs. */
export interface Visit {
  haruHome: string;
  account: string | undefined;
  /** The user's. Floating times and whole days are read in it. */
  zone: string;
  now: number;
  signal: AbortSignal;
}

export function overlaps({ start, end }: Window, window: Window): boolean {
  return start < window.end && (end > window.start || start === window.start);
}

export function widened({ start, end }: Window, ms: number): Window {
  return { start: start - ms, end: end + ms };
}

export function isSameSpan(a: Span, b: Span): boolean {
  return a.start === b.start && a.end === b.end && a.isAllDay === b.isAllDay;
}
