import { createReadStream } from "node:fs";
import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { request } from "../../connections/http.ts";
import { CalendarError, reconnect, unexpected } from "./errors.ts";
import { decodeDocument } from "./ics/document.ts";
import { expand } from "./ics/expand.ts";
import type { Calendar, Visit } from "./types.ts";

const MAX_MEGABYTES = 50;
const MAX_BYTES = MAX_MEGABYTES * 1024 * 1024;

export function addressCalendar(address: string, { account, zone, signal }: Visit): Calendar {
  return readOnly(zone, async () => {
    const reply = await request(address.replace(/^webcals?:/i, "https:"), { signal, maxBytes: MAX_BYTES });
    if ([401, 403, 404, 410].includes(reply.status)) {
      throw reconnect(
        account,
        `The address was refused (${reply.status}); it may have been reset or turned off.`,
        `주소가 거부되었습니다 (${reply.status}). 재설정되었거나 꺼졌을 수 있습니다.`,
      );
    }
    if (reply.status !== 200) throw unexpected(reply);
    return reply.bytes;
  });
}

/** `~` is kept in the settings, so that the path holds on another machine. */
export function fileCalendar(path: string, userHome: string | undefined, { haruHome, zone, signal }: Visit): Calendar {
  return readOnly(zone, async () => {
    const full = userHome && path.startsWith("~/") ? resolve(userHome, path.slice(2)) : resolve(haruHome, path);
    const bytes = await buffer(createReadStream(full, { end: MAX_BYTES, signal })).catch(({ code }) => {
      throw new CalendarError(`${path} cannot be read (${code}).`, `${path}을(를) 읽을 수 없습니다 (${code}).`);
    });
    if (bytes.length <= MAX_BYTES) return bytes;
    throw new CalendarError(`${path} is over ${MAX_MEGABYTES} MB.`, `${path}이(가) ${MAX_MEGABYTES} MB를 넘습니다.`);
  });
}

function readOnly(zone: string, read: () => Promise<Buffer>): Calendar {
  return { name: "", list: async (window) => expand(await decodeDocument(await read()), window, zone) };
}
