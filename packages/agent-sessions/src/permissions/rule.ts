import { ConfigError } from "@haru/agent-core";
import type { WrittenRule } from "./types.ts";
import { wildcardPattern } from "./wildcards.ts";

export interface Rule extends WrittenRule {
  /** In lower case, and possibly with `*`. */
  tool: string;
  /** What stands in the parentheses. Undefined when the rule covers every call. */
  content: string | undefined;
}

export type Access = "read" | "edit";

const SHAPE = /^([\w*.-]+)\s*(?:\((.*)\))?$/s;
/** Twice the longest path, which is what it takes with every character escaped. */
const MAX_GLOB = 8192;
const ACCESS = new Map<string, Access>([
  ["read", "read"],
  ["grep", "read"],
  ["glob", "read"],
  ["edit", "edit"],
  ["write", "edit"],
  ["multiedit", "edit"],
  ["notebookedit", "edit"],
]);

/** What is wrong with a rule's text, if anything. */
export function ruleProblem(text: string): string | undefined {
  const [, name, content] = SHAPE.exec(text.trim()) ?? [];
  if (!name) {
    const isUnclosed = text.includes("(") && !text.trim().endsWith(")");
    return isUnclosed ? "it must end with a closing parenthesis" : "write it as Tool or Tool(pattern)";
  }
  if (content?.trim() === "") return `the parentheses are empty; write ${name} to cover every call`;
  if (accessOf(name) && content?.startsWith("!")) return "a path cannot be negated with !";
  if (content && content.length > MAX_GLOB && (accessOf(name) || content.startsWith("domain:"))) {
    return `its pattern is over ${MAX_GLOB} characters long`;
  }
  if (name.toLowerCase() === "webfetch" && content && !/^(\*$|\w+:(?!\/\/))/.test(content)) {
    return "name a host, as in WebFetch(domain:example.com)";
  }
  return undefined;
}

export function parseRule(written: WrittenRule): Rule {
  const problem = ruleProblem(written.text);
  if (problem) throw new ConfigError(`${written.source}: the rule ${written.text} is malformed: ${problem}.`);
  const [, name = "", inside] = SHAPE.exec(written.text.trim()) ?? [];
  // A dot in the name of an MCP server or tool becomes an underscore.
  const tool = /^mcp__/i.test(name) ? name.toLowerCase().replaceAll(".", "_") : name.toLowerCase();
  const content = inside?.trim();
  return {
    ...written,
    tool: tool === "task" ? "agent" : tool,
    content: content === "*" && !accessOf(tool) ? undefined : content,
  };
}

/** Which kind of path rule governs a file tool. */
export function accessOf(toolName: string): Access | undefined {
  return ACCESS.get(toolName.toLowerCase());
}

export function namesTool(rule: Rule, toolName: string): boolean {
  const name = toolName.toLowerCase();
  if (rule.tool === name || rule.tool === accessOf(name)) return true;
  if (!rule.tool.includes("*")) return /^mcp__(?!.*__)/.test(rule.tool) && name.startsWith(`${rule.tool}__`);
  if (rule.behavior === "allow" && !/^mcp__[^*]+__/.test(rule.tool)) return false;
  return wildcardPattern(rule.tool).test(name);
}

export function describeRule({ text, source }: WrittenRule): string {
  return `${text} in ${source}`;
}
