import type { JsonObject } from "@haru/agent-core";

export interface GoogleTime {
  date?: string;
  dateTime?: string;
  timeZone?: string;
}

/** A series is held as its occurrences, each with a `recurringEventId`. */
export interface GoogleEvent {
  id: string;
  start: GoogleTime;
  end: GoogleTime;
  status?: string;
  etag?: string;
  recurringEventId?: string;
  attendees?: JsonObject[];
  [field: string]: unknown;
}

export interface GoogleCalendar {
  id: string;
  summary: string;
  accessRole: "owner" | "writer" | "reader";
  primary?: boolean;
  selected?: boolean;
  events: GoogleEvent[];
}

export interface Answer {
  status: number;
  body?: unknown;
  headers?: Record<string, string>;
}

export interface EventCall {
  method: string;
  id: string | undefined;
  query: URLSearchParams;
  ifMatch: string | undefined;
  body: Partial<GoogleEvent>;
  mail(event: GoogleEvent): void;
}

const INSTANT = /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d(?:\.\d+)?(?:Z|[+-]\d\d:\d\d)$/;
/** Whole days are placed in the calendar's zone, which here is far from most users'. */
const CALENDAR_OFFSET = "-10:00";
const PAGE_SIZE = 2;

export function failure(status: number, reason: string, message = reason): Answer {
  return { status, body: { error: { code: status, message, errors: [{ reason, message }] } } };
}

/** Google may send fewer than were asked for, and the first page here is always empty. */
export function pageOf(items: unknown[], query: URLSearchParams, most: number): Answer {
  if (Number(query.get("maxResults")) > most) return failure(400, "invalid", "maxResults is too large");
  const token = query.get("pageToken");
  if (token === null) return { status: 200, body: { nextPageToken: "at/0+" } };
  const from = Number(/^at\/(\d+)\+$/.exec(token)?.[1]);
  if (Number.isNaN(from)) return failure(400, "invalid", "Invalid page token");
  const to = from + PAGE_SIZE;
  return {
    status: 200,
    body: { items: items.slice(from, to), ...(to < items.length && { nextPageToken: `at/${to}+` }) },
  };
}

export function answerEvents(calendar: GoogleCalendar, call: EventCall): Answer {
  const { method, id, query } = call;
  if (method === "GET" && !id) return list(calendar, query);
  if (method !== "GET" && calendar.accessRole === "reader") return failure(403, "requiredAccessLevel");
  if (method === "POST" && !id) return insert(calendar, call);

  const event = calendar.events.find((each) => each.id === id);
  const series = calendar.events.filter((each) => each.recurringEventId === id);
  const [first] = series;
  if (method === "DELETE" && first) {
    for (const each of series) revise(each, { status: "cancelled" });
    return mailed(first, call, { status: 204 });
  }
  if (!event) return failure(404, "notFound");
  if (method === "GET") return { status: 200, body: shown(event) };
  if (method === "DELETE" && event.status === "cancelled") return failure(410, "deleted");
  if (call.ifMatch && call.ifMatch !== shown(event).etag) return failure(412, "conditionNotMet");
  if (method === "DELETE") return mailed(revise(event, { status: "cancelled" }), call, { status: 204 });
  if (method !== "PATCH") return failure(400, "invalid", `${method} is not known`);

  const patched = { ...call.body, start: merged(event.start, call.body.start), end: merged(event.end, call.body.end) };
  return badTimes(patched) ?? mailed(revise(event, patched), call, { status: 200, body: event });
}

function list({ events }: GoogleCalendar, query: URLSearchParams): Answer {
  if (query.get("singleEvents") !== "true") return failure(400, "invalid", "This fake lists only single events");
  const [min = "", max = ""] = [query.get("timeMin") ?? "", query.get("timeMax") ?? ""];
  if (!INSTANT.test(min) || !INSTANT.test(max)) return failure(400, "badRequest", "A bound needs an offset");
  const found = events
    .filter(({ status }) => status !== "cancelled")
    .filter(({ start, end }) => !(instantOf(end) <= Date.parse(min) || instantOf(start) >= Date.parse(max)))
    .sort((a, b) => instantOf(a.start) - instantOf(b.start));
  return pageOf(found.map(shown), query, 2500);
}

function insert({ events }: GoogleCalendar, call: EventCall): Answer {
  const { id = `made${events.length}`, start = {}, end = {} } = call.body;
  if (!/^[a-v\d]{5,1024}$/.test(id)) return failure(400, "invalid", "Invalid resource id value.");
  // A cancelled event keeps its id.
  if (events.some((each) => each.id === id)) return failure(409, "duplicate");
  const event = { ...call.body, id, start, end };
  const refusal = badTimes(event);
  if (!refusal) events.push(event);
  return refusal ?? mailed(event, call, { status: 200, body: shown(event) });
}

function badTimes({ start, end }: Pick<GoogleEvent, "start" | "end">): Answer | undefined {
  const areDays = [start, end].every(({ date = "", dateTime }) => /^\d{4}-\d\d-\d\d$/.test(date) && !dateTime);
  const areTimes = [start, end].every(({ date, dateTime = "" }) => INSTANT.test(dateTime) && !date);
  if (!areDays && !areTimes) return failure(400, "invalid", "Invalid start time.");
  return instantOf(end) - instantOf(start) < Number(areDays) ? failure(400, "timeRangeEmpty") : undefined;
}

function instantOf({ date, dateTime }: GoogleTime): number {
  return Date.parse(dateTime ?? `${date}T00:00:00${CALENDAR_OFFSET}`);
}

/** In a patch, null removes a field. */
function merged(time: GoogleTime, patch: GoogleTime | undefined): GoogleTime {
  return Object.fromEntries(Object.entries({ ...time, ...patch }).filter(([, value]) => value !== null));
}

function shown(event: GoogleEvent): GoogleEvent {
  return { status: "confirmed", etag: '"0"', ...event };
}

function revise(event: GoogleEvent, fields: Partial<GoogleEvent>): GoogleEvent {
  return Object.assign(event, fields, { etag: `"${crypto.randomUUID()}"` });
}

/** Google's own default differs by method, so here whatever does not say `none` sends mail. */
function mailed(event: GoogleEvent, { query, mail }: EventCall, answer: Answer): Answer {
  if (query.get("sendUpdates") !== "none" && event.attendees) mail(event);
  return answer;
}
