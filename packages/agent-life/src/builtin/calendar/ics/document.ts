import { decodeText } from "@haru/agent-sdk";
import ICAL from "ical.js";
import { CalendarError } from "../errors.ts";

// ical.js rejects a whole file for one bad line, and rewrites the values that it reads.
// So the file is kept as its own lines, and the library is given one line at a time.

export interface Component {
  name: string;
  /** Its properties, unfolded and otherwise as they were written. */
  lines: string[];
  children: Component[];
}

export interface Document {
  calendar: Component;
  isCutShort: boolean;
}

export interface Property {
  /** By upper-case name, without quotes. */
  parameters: Record<string, string>;
  value: string;
}

const FOLD = /[\r\n]+[ \t]/g;
const TOP_LEVEL = ["VEVENT", "VTODO", "VJOURNAL", "VTIMEZONE"];
const PROPERTY = /^[\w-]+((?:;(?:"[^"]*"|[^";:])*)*):(.*)$/s;

export async function decodeDocument(bytes: Buffer): Promise<Document> {
  // A fold may fall inside a character, so the bytes are joined first. In UTF-16 that would tear the pairs apart.
  const isWide = bytes.subarray(0, 8).includes(0);
  const joined = isWide ? bytes : Buffer.from(bytes.toString("latin1").replace(FOLD, ""), "latin1");
  return parseDocument(await decodeText(joined));
}

/** Several calendars in one file read as one. */
export function parseDocument(text: string): Document {
  const calendar: Component = { name: "VCALENDAR", lines: [], children: [] };
  const open: Component[] = [];
  let state: "unseen" | "open" | "closed" = "unseen";
  for (const line of text.replace(FOLD, "").split(/[\r\n]+/)) {
    const [, edge, written = ""] = /^\s*(BEGIN|END):\s*([\w-]+)\s*$/i.exec(line) ?? [];
    const [isBegin, name] = [edge?.toUpperCase() === "BEGIN", written.toUpperCase()];
    if (name === "VCALENDAR") {
      state = isBegin ? "open" : "closed";
      open.length = 0;
    } else if (isBegin) {
      // An event that was never closed does not swallow the next.
      if (TOP_LEVEL.includes(name)) open.length = 0;
      const component: Component = { name, lines: [], children: [] };
      (open.at(-1) ?? calendar).children.push(component);
      open.push(component);
    } else if (edge) {
      const depth = open.findLastIndex((component) => component.name === name);
      if (depth >= 0) open.length = depth;
    } else if (line.trim()) (open.at(-1) ?? calendar).lines.push(line);
  }
  if (state === "unseen") {
    throw new CalendarError("What it holds is not an iCalendar file.", "iCalendar 파일이 아닙니다.");
  }
  return { calendar, isCutShort: state === "open" };
}

export function writeComponent({ name, lines, children }: Component): string {
  const own = lines.map((line) => `${ICAL.helpers.foldline(line)}\r\n`).join("");
  return `BEGIN:${name}\r\n${own}${children.map(writeComponent).join("")}END:${name}\r\n`;
}

export function childrenOf({ children }: Component, name: string): Component[] {
  return children.filter((child) => child.name === name);
}

export function propertiesOf({ lines }: Component, name: string): Property[] {
  return lines.filter((line) => isNamed(line, name)).map(propertyOf);
}

export function plainOf(component: Component, name: string): string {
  return propertiesOf(component, name)[0]?.value ?? "";
}

export function textOf(component: Component, name: string): string {
  // Some programs put commas and colons in parameters without quoting them, so only the value is given.
  return String(ICAL.parse.property(`SUMMARY:${plainOf(component, name)}`)[3]);
}

export function textLine(name: string, text: string): string {
  return ICAL.stringify.property([name.toLowerCase(), {}, "text", text], ICAL.design.icalendar, true);
}

export function without({ lines }: Component, ...names: string[]): string[] {
  return lines.filter((line) => !names.some((name) => isNamed(line, name)));
}

function isNamed(line: string, name: string): boolean {
  const next = line[name.length];
  return (next === ":" || next === ";") && line.slice(0, name.length).toUpperCase() === name;
}

function propertyOf(line: string): Property {
  const [, written = "", value = ""] = PROPERTY.exec(line) ?? [];
  const pairs = [...written.matchAll(/;([\w-]+)=((?:"[^"]*"|[^";])*)/g)];
  const parameters = pairs.map(([, name = "", text = ""]) => [name.toUpperCase(), text.replaceAll('"', "")]);
  return { parameters: Object.fromEntries(parameters), value: value.trim() };
}
