import type { Json } from "@haru/agent-core";

const RETIRED_TOOLS = new Map([
  ["Task", "Agent"],
  ["MultiEdit", "Edit"],
  ["KillShell", "TaskStop"],
  ["KillBash", "TaskStop"],
]);

/** The tools or rules in a field: a list, or text with commas or spaces between them. Empty is not absent. */
export function toolList(value: Json | undefined): string[] | undefined {
  if (value === undefined) return undefined;
  const current = (rule: string): string => rule.replace(/^\w+(?=\(|$)/, (name) => RETIRED_TOOLS.get(name) ?? name);
  return [...new Set(itemsOf(value).map(current))];
}

function itemsOf(value: Json): string[] {
  if (value === null) return [];
  if (typeof value === "object" && !Array.isArray(value)) {
    // `{Read: true, Bash: false}` is how other agents write it, and YAML makes a map of `- Bash(make: *)`.
    return Object.entries(value).flatMap(([key, rest]) => {
      if (typeof rest === "string" && key.includes("(")) return itemsOf(`${key}: ${rest}`);
      return flag(rest) ? [key] : [];
    });
  }
  if (!Array.isArray(value)) return split(String(value));
  // In `[Agent(a, b), Read]`, YAML splits at the comma inside the rule too.
  return split(value.map((item) => (typeof item === "string" ? item : itemsOf(item).join(","))).join(", "));
}

/** Splits outside parentheses. Brackets, quotes, dashes and comments are what is left of a list that was not YAML. */
function split(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const line of text.replace(/(?<=\w) +\(/g, "(").split("\n")) {
    for (const character of `${line} `) {
      if (depth === 0 && character === "#") break;
      if (depth === 0 && /[\s,[\]"'“”‘’]/.test(character)) items.push("");
      else items[items.length - 1] += character;
      if (character === "(") depth++;
      if (character === ")" && depth > 0) depth--;
    }
  }
  return items.map((item) => item.trim()).filter((item) => item !== "" && item !== "-");
}

/** Also takes `yes`, `no`, `on`, `off`, `1` and `0`, in any case. Undefined for anything else. */
export function flag(value: Json | undefined): boolean | undefined {
  if (value === undefined) return undefined;
  const word = withoutCurlyQuotes(String(value).replace(/\s#.*/, "")).toLowerCase();
  if (["true", "yes", "on", "1"].includes(word)) return true;
  return ["false", "no", "off", "0"].includes(word) ? false : undefined;
}

/** A field as text. Undefined when it is absent, blank or a map. */
export function textField(value: Json | undefined): string | undefined {
  if (Array.isArray(value)) return value.flatMap((item) => textField(item) ?? []).join(" ") || undefined;
  return value === undefined || typeof value === "object" ? undefined : withoutCurlyQuotes(String(value)) || undefined;
}

/** An editor that curls quotes leaves them in the value, since YAML knows only straight ones. */
function withoutCurlyQuotes(text: string): string {
  return text.trim().replace(/^[“‘]([^“”‘’]*)[”’]$/, "$1");
}
