import type { JsonObject } from "@haru/agent-core";
import { accessOf, type Rule } from "./rule.ts";
import { escapeWildcards, nameSource, wildcardPattern } from "./wildcards.ts";

const MAIN_FIELDS = new Set(["command", "file_path", "path", "notebook_path", "url"]);

/** Whether a rule for the tool covers this call. Commands and paths have matchers of their own. */
export function coversCall(rule: Rule, toolName: string, input: JsonObject, subject: string): boolean {
  const { content } = rule;
  if (content === undefined || coversField(rule, input)) return true;
  if (toolName === "Bash" || accessOf(toolName)) return false;
  if (content.startsWith("domain:")) return coversHost(content.slice("domain:".length), hostOf(input.url));
  // Adding an argument must not get a skill past a rule that restricts it.
  const bareSkill = rule.behavior !== "allow" && typeof input.skill === "string" ? [input.skill] : [];
  return [...subjectsOf(input, subject), ...bareSkill].some((text) => wildcardPattern(content).test(text));
}

/** `Tool(field:value)`, which only deny and ask rules may use. */
function coversField({ behavior, content = "" }: Rule, input: JsonObject): boolean {
  const [, field = "", pattern = ""] = /^([\w-]+):\s*(.*)$/s.exec(content) ?? [];
  if (behavior === "allow" || MAIN_FIELDS.has(field) || !Object.hasOwn(input, field)) return false;
  return typeof input[field] !== "object" && wildcardPattern(pattern).test(String(input[field]));
}

function subjectsOf({ subagent_type, skill, args }: JsonObject, subject: string): string[] {
  if (typeof subagent_type === "string") return [subagent_type];
  if (typeof skill === "string") return [typeof args === "string" && args ? `${skill} ${args}` : skill];
  return [subject];
}

export function hostOf(url: unknown): string | undefined {
  return typeof url === "string" ? URL.parse(url)?.hostname.replace(/\.+$/, "") : undefined;
}

/** A rule's host as a URL spells it, so that `한국.kr` and `[0::1]` match. */
function spelled(written: string): string {
  const pattern = written.trim().toLowerCase().replace(/\.$/, "");
  return /^(\[[\da-f.]*:[\da-f:.]*\]|[^/:?#@[\\]+)$/.test(pattern)
    ? (hostOf(`http://${pattern}`)?.replaceAll("%2A", "*") ?? pattern)
    : pattern;
}

/** Whether a rule is for this one host, with no wildcard. */
export function namesHost({ content = "" }: Rule, host: string): boolean {
  return content.startsWith("domain:") && spelled(content.slice("domain:".length)) === host;
}

function coversHost(written: string, host: string | undefined): boolean {
  const pattern = spelled(written);
  if (!host || pattern === "*") return host !== undefined;
  // The brackets of an IPv6 address are not a set of characters.
  if (pattern.includes(":")) return pattern === host;
  const labels = pattern.split(".").map((label, index) => {
    return label === "*" && index === 0 ? ".+" : nameSource(label).replaceAll("[^/]", "[^.]");
  });
  return new RegExp(`^${labels.join("\\.")}$`, "u").test(host);
}

/** Whether a rule says where to, as `Send(*@example.com)` does and `Send(*@*)` does not. */
export function namesDestination({ content = "" }: Rule): boolean {
  return /[\p{L}\p{N}]/u.test(content.replace(/^\w+:/, ""));
}

/** A rule for an outward tool is limited to the call's destination. */
export function ruleForCall(toolName: string, input: JsonObject, subject: string, isOutward: boolean): string {
  const host = hostOf(input.url);
  if (host && toolName === "WebFetch") return `WebFetch(domain:${escapeWildcards(host)})`;
  if (toolName === "WebSearch" || (!isOutward && toolName.startsWith("mcp__"))) return toolName;
  const [text = ""] = subjectsOf(input, subject);
  return text.trim() ? `${toolName}(${escapeWildcards(text)})` : toolName;
}
