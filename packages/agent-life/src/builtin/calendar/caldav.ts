import { type Json, objectOf } from "@haru/agent-sdk";
import type { Reply } from "../../connections/http.ts";
import { DAY_MS } from "../../dates/calendar.ts";
import { type Dav, type Login, openDav, type Resource, textIn } from "./dav.ts";
import { CalendarError, LoginError, unexpected, writeFailure } from "./errors.ts";
import {
  type Component,
  type Document,
  decodeDocument,
  parseDocument,
  propertiesOf,
  writeComponent,
} from "./ics/document.ts";
import { changed, newCalendar } from "./ics/edit.ts";
import { expand, type Instance } from "./ics/expand.ts";
import { wallText } from "./ics/stamps.ts";
import { type Calendar, type Change, type Listing, type Visit, type Window, type Written, widened } from "./types.ts";

interface Server extends Visit {
  dav: Dav;
}

/** One event or series, as the server had it. */
interface Stored {
  url: string;
  etag: string;
  document: Document;
}

const ABOUT =
  "<d:prop><d:resourcetype/><d:displayname/><d:current-user-privilege-set/><c:supported-calendar-component-set/></d:prop>";
/** How far from its old time an event is looked for, once somebody else has changed it. */
const NEAR_MS = 366 * DAY_MS;

export async function caldavCalendars(login: Login, visit: Visit): Promise<Calendar[]> {
  const dav = openDav(login, visit);
  const collections = await dav.query(await homeOf(dav, login.url), "d:propfind", ABOUT, "1");
  return collections.filter(holdsEvents).map((collection) => calendarOf(collection, { ...visit, dav }));
}

async function homeOf(dav: Dav, given: string): Promise<string> {
  const link = async (url: string, element: string, name: string): Promise<string> => {
    const [found] = await dav.query(url, "d:propfind", `<d:prop><${element}/></d:prop>`, "0");
    const href = textIn([objectOf(found?.props[name]).href].flat()[0]);
    if (found && href) return new URL(href, found.url).href;
    throw new CalendarError(
      "No CalDAV account was found at that address.",
      "그 주소에서 CalDAV 계정을 찾지 못했습니다.",
    );
  };
  const principalAt = (url: string): Promise<string> => link(url, "d:current-user-principal", "currentUserPrincipal");
  const principal = await principalAt(given).catch((error) => {
    // Neither a dead server nor a wrong password is worth a second try.
    if (!(error instanceof CalendarError) || error instanceof LoginError) throw error;
    return principalAt(new URL("/.well-known/caldav", given).href);
  });
  return link(principal, "c:calendar-home-set", "calendarHomeSet");
}

function holdsEvents({ props }: Resource): boolean {
  const kinds = manyOf(objectOf(props.supportedCalendarComponentSet).comp);
  const takesEvents = kinds.some((kind) => objectOf(objectOf(kind)._attributes).name === "VEVENT");
  return "calendar" in objectOf(props.resourcetype) && (takesEvents || kinds.length === 0);
}

function manyOf(elements: Json | undefined): Json[] {
  return Array.isArray(elements) ? elements : elements ? [elements] : [];
}

function calendarOf({ url, props }: Resource, server: Server): Calendar {
  const folder = url.replace(/\/?$/, "/");
  const rights = manyOf(objectOf(props.currentUserPrivilegeSet).privilege).flatMap((it) => Object.keys(objectOf(it)));
  const isWritable = rights.length === 0 || rights.some((right) => ["all", "write", "writeContent"].includes(right));
  const name = textIn(props.displayname) || (folder.split("/").at(-2) ?? "");
  if (!isWritable) {
    const list = async (window: Window): Promise<Listing> => {
      const { occurrences, problems } = await search(folder, window, server);
      return { occurrences: occurrences.map((each) => ({ ...each, editor: undefined })), problems };
    };
    return { name, list };
  }
  return {
    name,
    list: (window) => search(folder, window, server),
    writer: {
      insert: (uid, draft) =>
        store(`${folder}${uid}.ics`, newCalendar(uid, draft, server), { "if-none-match": "*" }, server),
      find: async (uid, near) => (await fetchListing(`${folder}${uid}.ics`, near, server)).occurrences[0],
    },
  };
}

async function search(folder: string, window: Window, server: Server): Promise<Listing> {
  // The server has its own idea of when a whole day or a floating time begins.
  const { start, end } = widened(window, DAY_MS);
  const range = `<c:time-range start="${wallText(start)}Z" end="${wallText(end)}Z"/>`;
  const filter = `<c:comp-filter name="VCALENDAR"><c:comp-filter name="VEVENT">${range}</c:comp-filter></c:comp-filter>`;
  const xml = `<d:prop><d:getetag/><c:calendar-data/></d:prop><c:filter>${filter}</c:filter>`;
  const all: Listing = { occurrences: [], problems: [] };
  for (const { url, props } of await server.dav.query(folder, "c:calendar-query", xml, "1")) {
    if (url.replace(/\/?$/, "/") === folder) continue;
    try {
      const [data, etag] = [textIn(props.calendarData), textIn(props.getetag)];
      // Some servers give only the addresses.
      const { occurrences, problems } = data
        ? listingOf({ url, etag, document: parseDocument(data) }, window, server)
        : await fetchListing(url, window, server);
      all.occurrences.push(...occurrences);
      all.problems.push(...problems);
    } catch (cause) {
      server.signal.throwIfAborted();
      all.problems.push({ title: url.split("/").at(-1) ?? "", cause });
    }
  }
  return all;
}

async function fetchListing(url: string, window: Window, server: Server): Promise<Listing> {
  const reply = await server.dav.send(url, {});
  if (reply.status === 404 || reply.status === 410) return { occurrences: [], problems: [] };
  if (reply.status !== 200) throw unexpected(reply);
  const stored = { url, etag: reply.headers.get("etag") ?? "", document: await decodeDocument(reply.bytes) };
  return listingOf(stored, window, server);
}

function listingOf(stored: Stored, window: Window, server: Server): Listing {
  const { occurrences, problems } = expand(stored.document, window, server.zone);
  const editable = occurrences.map((instance) => ({
    ...instance,
    editor: {
      apply: (change: Change) => apply(stored, instance, change, server),
      async reload() {
        const now = await fetchListing(stored.url, widened(instance.span, NEAR_MS), server);
        const found = now.occurrences.find(({ key }) => key === instance.key);
        if (!found && now.problems[0]) throw now.problems[0].cause;
        return found;
      },
    },
  }));
  return { occurrences: editable, problems };
}

async function apply(stored: Stored, instance: Instance, change: Change, server: Server): Promise<Written> {
  const { url, etag, document } = stored;
  if (!etag || document.isCutShort) {
    throw new CalendarError(
      "The server did not give the whole event with its version, so it cannot be changed safely.",
      "서버가 일정의 전체 내용과 버전을 주지 않아 안전하게 바꿀 수 없습니다.",
    );
  }
  const calendar = changed(document.calendar, instance, change, server);
  const hasGuests = document.calendar.children.some((event) => propertiesOf(event, "ATTENDEE").length > 0);
  if (hasGuests) await checkMail(url, change, server);
  if (calendar) return store(url, calendar, { "if-match": etag }, server);
  return writtenBy(await server.dav.send(url, { method: "DELETE", headers: { "if-match": etag } }));
}

/** CalDAV has no switch for it: a server that sends invitations tells the guests of every change. */
async function checkMail(url: string, { tellsGuests }: Change, { dav }: Server): Promise<void> {
  const reply = await dav.send(new URL(".", url).href, { method: "OPTIONS", isRepeatable: true });
  if (reply.status >= 300) throw unexpected(reply);
  const sendsMail = /calendar-auto-schedule/i.test(reply.headers.get("dav") ?? "");
  if (sendsMail === tellsGuests) return;
  throw sendsMail
    ? new CalendarError(
        "The event has guests, and this server would mail them. Ask to notify the guests if that is what you want.",
        "참석자가 있는 일정이라 서버가 메일을 보냅니다. 그래도 된다면 참석자에게 알리라고 해 주세요.",
      )
    : new CalendarError(
        "This server cannot mail the guests. Ask again without notifying them.",
        "이 서버는 참석자에게 메일을 보내지 못합니다. 알리지 말고 바꾸라고 해 주세요.",
      );
}

async function store(
  url: string,
  calendar: Component,
  condition: Record<string, string>,
  { dav }: Server,
): Promise<Written> {
  const headers = { ...condition, "content-type": "text/calendar; charset=utf-8" };
  return writtenBy(await dav.send(url, { method: "PUT", headers, body: writeComponent(calendar) }));
}

function writtenBy(reply: Reply): Written {
  if (reply.status < 300) return "done";
  // Some servers keep the UID of a deleted event in their bin.
  if ([404, 409, 412].includes(reply.status) || reply.bytes.includes("no-uid-conflict")) return "conflict";
  throw writeFailure(reply);
}
