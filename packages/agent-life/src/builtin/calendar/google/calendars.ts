import { type Json, type JsonObject, listOf, objectOf } from "@haru/agent-sdk";
import type { Reply } from "../../../connections/http.ts";
import { DAY_MS, dayOf, stampOf, startOfDay } from "../../../dates/calendar.ts";
import { isoOf } from "../../../dates/describe.ts";
import type { GoogleConfig } from "../config.ts";
import { CalendarError, writeFailure } from "../errors.ts";
import {
  type Calendar,
  type Change,
  type Listing,
  type Occurrence,
  overlaps,
  type Span,
  type Visit,
  type Window,
  type Writer,
  type Written,
  widened,
} from "../types.ts";
import { type Api, bodyOf, detailOf, openApi } from "./api.ts";

/** One calendar's events. */
interface Events {
  api: Api;
  path: string;
  zone: string;
  isWritable: boolean;
}

export async function googleCalendars(
  config: GoogleConfig,
  secrets: Record<string, string>,
  visit: Visit,
): Promise<Calendar[]> {
  const api = openApi(config, secrets.accessToken, visit);
  const entries = await api.list("users/me/calendarList", { maxResults: "250" });
  return entries
    .filter(({ selected, primary }) => selected || primary)
    .map(({ id, summary, summaryOverride, primary, accessRole }) => {
      const isWritable = accessRole === "owner" || accessRole === "writer";
      const events = { api, path: `calendars/${encodeURIComponent(String(id))}/events`, zone: visit.zone, isWritable };
      return {
        name: String(summaryOverride ?? summary ?? id),
        isPrimary: primary === true,
        list: (window) => list(events, window),
        writer: isWritable ? writerOf(events) : undefined,
      };
    });
}

async function list(events: Events, window: Window): Promise<Listing> {
  // Google places a whole day in the calendar's zone, which need not be the user's.
  const { start, end } = widened(window, DAY_MS);
  const [timeMin, timeMax] = [new Date(start).toISOString(), new Date(end).toISOString()];
  const query = { timeMin, timeMax, singleEvents: "true", orderBy: "startTime", maxResults: "2500" };
  const listing: Listing = { occurrences: [], problems: [] };
  for (const event of (await events.api.list(events.path, query)).filter(isShown)) {
    try {
      const occurrence = occurrenceOf(event, events);
      if (overlaps(occurrence.span, window)) listing.occurrences.push(occurrence);
    } catch (cause) {
      listing.problems.push({ title: String(event.summary ?? "?"), cause });
    }
  }
  return listing;
}

function isShown({ status, eventType, attendees }: JsonObject): boolean {
  const own = listOf(attendees)
    .map(objectOf)
    .find(({ self }) => self);
  return status !== "cancelled" && eventType !== "workingLocation" && own?.responseStatus !== "declined";
}

function writerOf(events: Events): Writer {
  return {
    async insert(id, { title, location, span }) {
      const body = { id, summary: title, ...(location && { location }), ...timesOf(span, events.zone) };
      const reply = await events.api.send(events.path, { method: "POST", body, query: { sendUpdates: "none" } });
      return writtenBy(reply, [409]);
    },
    find: (id) => find(id, events),
  };
}

async function find(id: string, events: Events): Promise<Occurrence | undefined> {
  const reply = await events.api.send(`${events.path}/${encodeURIComponent(id)}`);
  if (reply.status === 404 || reply.status === 410) return undefined;
  const event = bodyOf(reply);
  return event.status === "cancelled" ? undefined : occurrenceOf(event, events);
}

function occurrenceOf(event: JsonObject, events: Events): Occurrence {
  const key = String(event.id);
  const [start, end] = [instantIn(event.start, events.zone), instantIn(event.end, events.zone)];
  const editor = { apply: (change: Change) => apply(event, change, events), reload: () => find(key, events) };
  return {
    key,
    title: String(event.summary ?? ""),
    location: String(event.location ?? ""),
    span: { start, end, isAllDay: Boolean(objectOf(event.start).date) },
    series: event.recurringEventId ? String(event.recurringEventId) : undefined,
    hasGuests: listOf(event.attendees).some((each) => !objectOf(each).self),
    editor: events.isWritable ? editor : undefined,
  };
}

/** An occurrence has an id of its own, and a patch leaves alone the fields that it does not name. */
async function apply(event: JsonObject, change: Change, { api, path, zone }: Events): Promise<Written> {
  const at = (id: Json | undefined): string => `${path}/${encodeURIComponent(String(id))}`;
  const query = { sendUpdates: change.tellsGuests ? "all" : "none" };
  const etag = String(event.etag);
  const stale = [404, 409, 410, 412];
  if (change.kind === "cancel") {
    const series = change.isSeries ? event.recurringEventId : undefined;
    const call = { method: "DELETE", query, etag: series ? undefined : etag } as const;
    return writtenBy(await api.send(at(series ?? event.id), call), stale);
  }
  if (event.organizer && !objectOf(event.organizer).self && !event.guestsCanModify) {
    throw new CalendarError("Only its organiser can move it.", "주최자만 옮길 수 있는 일정입니다.");
  }
  const { start, end } = timesOf(change.to, zone);
  const cleared = { date: null, dateTime: null };
  const body = { start: { ...cleared, ...start }, end: { ...cleared, ...end } };
  return writtenBy(await api.send(at(event.id), { method: "PATCH", query, body, etag }), stale);
}

function writtenBy(reply: Reply, conflicts: number[]): Written {
  if (reply.status < 300) return "done";
  if (conflicts.includes(reply.status)) return "conflict";
  throw writeFailure(reply, detailOf(reply));
}

function instantIn(time: Json | undefined, zone: string): number {
  const { date, dateTime } = objectOf(time);
  const parsed = Date.parse(String(date ?? dateTime));
  if (Number.isNaN(parsed)) throw new CalendarError("its time cannot be read", "시각을 읽을 수 없습니다");
  return date ? startOfDay({ number: parsed / DAY_MS }, zone) : parsed;
}

function timesOf({ start, end, isAllDay }: Span, zone: string): Record<"start" | "end", JsonObject> {
  const timeOf = (instant: number): JsonObject => {
    const day = dayOf(instant, zone);
    return isAllDay ? { date: stampOf(day) } : { dateTime: isoOf({ day, instant }, zone) };
  };
  return { start: timeOf(start), end: timeOf(end) };
}
