import { type Json, type JsonObject, objectOf } from "@haru/agent-sdk";
import { davRequest } from "tsdav";
import { type Call, type Reply, request } from "../../connections/http.ts";
import { CalendarError, reconnect, unexpected } from "./errors.ts";
import type { Visit } from "./types.ts";

export interface Login {
  url: string;
  user: string;
  password: string;
}

export interface Resource {
  url: string;
  /** By their camel-case names, without namespaces. */
  props: JsonObject;
}

export interface Dav {
  send(url: string, call: Omit<Call, "signal" | "headers"> & { headers?: Record<string, string> }): Promise<Reply>;
  /** A PROPFIND or a REPORT. In its XML, `d:` is WebDAV and `c:` is CalDAV. */
  query(url: string, root: "d:propfind" | "c:calendar-query", xml: string, depth: "0" | "1"): Promise<Resource[]>;
}

const MAX_BYTES = 50 * 1024 * 1024;
const NAMESPACES = 'xmlns:d="DAV:" xmlns:c="urn:ietf:params:xml:ns:caldav"';

export function openDav(login: Login, { account, signal }: Visit): Dav {
  const authorization = `Basic ${Buffer.from(`${login.user}:${login.password}`).toString("base64")}`;
  const send: Dav["send"] = async (url, call) => {
    checkHost(new URL(url), new URL(login.url));
    const headers = { ...call.headers, authorization };
    const reply = await request(url, { ...call, headers, signal, maxBytes: MAX_BYTES });
    if (reply.status !== 401) return reply;
    throw reconnect(account, "The server refused the user name or password.", "아이디나 비밀번호가 거부되었습니다.");
  };
  const query = async (...[url, root, xml, depth]: Parameters<Dav["query"]>): Promise<Resource[]> => {
    const method = root === "d:propfind" ? "PROPFIND" : "REPORT";
    const body = `<?xml version="1.0" encoding="utf-8"?><${root} ${NAMESPACES}>${xml}</${root}>`;
    const call = { method, body, headers: { depth, "content-type": "application/xml; charset=utf-8" } };
    let reply = await send(url, { ...call, isRepeatable: true });
    const elsewhere = reply.headers.get("location");
    if (reply.status !== 207 && elsewhere) {
      reply = await send(new URL(elsewhere, reply.url).href, { ...call, isRepeatable: true });
    }
    if (reply.status !== 207) throw unexpected(reply);
    return resourcesIn(reply);
  };
  return { send, query };
}

/** The text of an element, which may be CDATA, or may have been taken for a number. */
export function textIn(element: Json | undefined): string {
  const text = typeof element === "object" ? [objectOf(element)._cdata ?? ""].flat().join("") : element;
  return String(text ?? "");
}

/** tsdav only parses: its own calls read a failed listing as an empty one. */
async function resourcesIn(reply: Reply): Promise<Resource[]> {
  const response = new Response(new Uint8Array(reply.bytes), { status: 207, headers: { "content-type": "text/xml" } });
  const answer = Object.assign(async () => response, fetch);
  const parts = await davRequest({ url: reply.url, init: { method: "REPORT", body: undefined }, fetch: answer });
  if (!parts[0]?.raw?.multistatus) {
    throw new CalendarError("The server's answer is not CalDAV.", "서버의 응답이 CalDAV 형식이 아닙니다.");
  }
  // Some servers answer a search that finds nothing with a 404 for the calendar itself.
  return parts
    .filter(({ href, status }) => href && status !== 404)
    .map(({ href, props }) => ({ url: new URL(textIn(href), reply.url).href, props: props ?? {} }));
}

/** iCloud keeps each user on a host of its own, such as p42-caldav.icloud.com. No other host gets the password. */
function checkHost(target: URL, given: URL): void {
  const isICloud = ({ protocol, hostname }: URL): boolean => protocol === "https:" && hostname.endsWith(".icloud.com");
  if (target.origin === given.origin || (isICloud(given) && isICloud(target))) return;
  throw new CalendarError(
    `The server points to ${target.origin}, which was not sent the password. If you trust it, connect to that address.`,
    `서버가 ${target.origin}을(를) 가리켜 비밀번호를 보내지 않았습니다. 믿을 수 있다면 그 주소로 연결해 주세요.`,
  );
}
