import type { Json } from "@haru/agent-core";

const QUOTED = /^(?:"[^"\\\n]*"|'[^'\n]*')$/;
const NUMBER = /^\d+(?:\.\d+)?$/;
const PLAIN = /^(?:[A-Za-z가-힣]|\d+\.\d+\.)/;
const NOT_PLAIN = /[\n#]|:\s|:$|^(?:true|false|null)$/i;
const ITEM = /^(?:- +|([A-Za-z][\w-]*): +)(.*)$/;

/**
 * Reads what follows a key's colon, if it has one of the shapes that nearly all fields have. The YAML parser reads these
 * the same way, but loading it and warming it up would cost more than all the rest of a start with hundreds of skills.
 */
export function readSimple(rest: string): Json | undefined {
  const others = rest.split("\n");
  const head = others.shift()?.trim() ?? "";
  while (others.at(-1) === "") others.pop();
  if (others.length === 0) return head.startsWith("[") ? flowList(head) : scalar(head);

  const indent = others[0]?.search(/[^ ]/) ?? 0;
  if (others.some((line) => line.search(/[^ ]/) !== indent || line.trim() === "")) return undefined;
  const lines = others.map((line) => line.slice(indent));
  if (head === "") return collection(lines, indent);
  if (indent < 1 || !/^[|>]-?$/.test(head) || rest.includes("\t")) return undefined;
  return lines.join(head.startsWith("|") ? "\n" : " ") + (head.endsWith("-") ? "" : "\n");
}

function scalar(text: string): Json | undefined {
  if (PLAIN.test(text) && !NOT_PLAIN.test(text)) return text;
  if (QUOTED.test(text)) return text.slice(1, -1);
  if (text === "true" || text === "false") return text === "true";
  return NUMBER.test(text) ? Number(text) : undefined;
}

function flowList(text: string): Json | undefined {
  const inside = /^\[([^[\]{}]+)\]$/.exec(text)?.[1];
  const items = inside?.split(",").map((item) => scalar(item.trim()));
  return items?.every((item) => item !== undefined) ? items : undefined;
}

function collection(lines: string[], indent: number): Json | undefined {
  const list: Json[] = [];
  const map = new Map<string, Json>();
  for (const line of lines) {
    const [, key, text = ""] = ITEM.exec(line) ?? [];
    const value = scalar(text.trim());
    if (value === undefined) return undefined;
    if (key === undefined) list.push(value);
    else if (!NOT_PLAIN.test(key)) map.set(key, value);
  }
  if (list.length === lines.length) return list;
  return map.size === lines.length && indent > 0 ? Object.fromEntries(map) : undefined;
}
