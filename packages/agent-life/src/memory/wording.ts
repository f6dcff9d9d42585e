import { hash } from "node:crypto";
import { type Environment, printable } from "@haru/agent-sdk";

/** The form in which texts are compared: case, Unicode form, spacing and the style of quotes do not count. */
export function fold(text: string): string {
  return flat(text.normalize("NFKC")).toLowerCase().replaceAll("ς", "σ").replace(/[‘’]/g, "'");
}

/** One line, without the marks that give a diary line its structure or that would hide the lines after it. */
export function flat(text: string): string {
  return printable(text.replace(/[\r\v\f\u0085]/g, " "))
    .replace(/\s+/g, " ")
    .replace(/[“”]/g, '"')
    .replaceAll("→", "->")
    .replaceAll("<!--", "<! --")
    .trim();
}

export function withoutMarker(item: string): string {
  return item.replace(/^\s*(?:(?:[-*+]|\d+[.)])\s+|[•・･·ㆍ]\s*)/, "");
}

/** `2027-01-31` and `09:05`, in the zone that `TZ` names, or else the machine's. */
export function localMoment(now: Date, env: Environment = {}): { day: string; time: string } {
  const format = (timeZone?: string): string => now.toLocaleString("sv-SE", { timeZone });
  let text: string;
  try {
    text = format(env.TZ?.replace(/^:/, "") || undefined);
  } catch {
    // A POSIX rule such as KST-9, which only the system can read.
    text = format();
  }
  return { day: text.slice(0, 10), time: text.slice(11, 16) };
}

/** Stored text for a model, which cannot close the tags around it. */
export function asData(text: string): string {
  return `<memory>\n${text.replace(/<(?=\s*\/?\s*(memory|system-reminder))/gi, "&lt;")}\n</memory>`;
}

export function shortPath(path: string, userHome: string): string {
  return path.startsWith(`${userHome}/`) ? `~${path.slice(userHome.length)}` : path;
}

/** Names a memory by its words, so that it is known again wherever it moves. */
export function keyOf(item: string): string {
  return hash("sha256", fold(withoutMarker(item))).slice(0, 12);
}
