import {
  type Action,
  type Circumstances,
  type Permission,
  type Permissions,
  wildcardPattern,
} from "@haru/agent-sessions";
import type { SessionOptions } from "../session-types.ts";

/** What an agent may use at most, whatever the rules and the mode would allow. */
export interface Bound {
  /** Such as `the agent Explore`. */
  owner: string;
  /** Names of tools or servers, or rules. Absent means every tool. */
  tools?: string[];
  disallowedTools: string[];
  isReadOnly?: boolean;
}

/** Judges with nothing but these allow rules. */
export type PermissionsFor = (rules: string[]) => Permissions;

export const BUILT_IN_TOOLS: readonly string[] = [
  ...["Bash", "TaskOutput", "TaskStop", "Read", "Write", "Edit", "Glob", "Grep", "History", "ExitPlanMode"],
  ...["TodoWrite", "AskUserQuestion", "Agent", "Skill", "WebFetch", "WebSearch"],
];

export function sessionBounds({ builtInTools, tools = [] }: SessionOptions): Bound[] {
  if (!builtInTools) return [];
  const kept = [...builtInTools.map((name) => name.replace(/^Task$/i, "Agent")), ...tools.map(({ name }) => name)];
  const disallowedTools = BUILT_IN_TOOLS.filter((name) => !kept.some((entry) => namesTool(entry, name)));
  return [{ owner: "this session", disallowedTools }];
}

/** Whether a name, a server, a wildcard or a rule is about this tool. */
export function namesTool(entry: string, toolName: string): boolean {
  const [written, name] = [entry.replace(/\(.*/s, "").trim().toLowerCase(), toolName.toLowerCase()];
  const isServer = /^mcp__(?!.*__)/.test(written);
  return wildcardPattern(written).test(name) || (isServer && name.startsWith(`${written}__`));
}

/** The types that `Agent(a, b)` names. Undefined when no such entry limits them. */
export function agentTypesIn({ tools = [] }: Bound): string[] | undefined {
  const entries = tools.filter((entry) => namesTool(entry, "Agent"));
  if (entries.length === 0 || !entries.every(hasPattern)) return undefined;
  return entries.flatMap((entry) => entry.slice(entry.indexOf("(") + 1, -1).split(",")).map((type) => type.trim());
}

export function offers(bounds: Bound[], toolName: string): boolean {
  // It does nothing but carry the answer that the user asked for.
  if (toolName === "StructuredOutput") return true;
  return bounds.every(({ tools, disallowedTools }) => {
    if (disallowedTools.some((entry) => !hasPattern(entry) && namesTool(entry, toolName))) return false;
    // History is the only way back to what a compaction removed, and ToolSearch the only way to a deferred tool.
    if (!tools || (toolName === "History" && tools.length > 0)) return true;
    return tools.some((entry) => namesTool(entry, toolName) || (toolName === "ToolSearch" && /^mcp__/i.test(entry)));
  });
}

/** `within` leaves the bounds behind: a subagent is given those that hold for it. */
export function bounded(permissions: Permissions, bounds: Bound[], permissionsFor: PermissionsFor): Permissions {
  if (bounds.length === 0) return permissions;

  async function breachOf(bound: Bound, action: Action, circumstances: Circumstances): Promise<string | undefined> {
    const { name } = action.tool;
    if (!offers([bound], name)) return `does not have the tool ${name}`;
    for (const rule of bound.disallowedTools.filter(hasPattern)) {
      if (await permissions.matches(rule, name, action.input)) return `may not use ${rule}`;
    }
    const entries = bound.tools?.filter((entry) => namesTool(entry, name)) ?? [];
    if (entries.length === 0 || !entries.every(hasPattern)) return undefined;
    const isCovered =
      name === "Agent"
        ? agentTypesIn(bound)?.some((type) => wildcardPattern(type).test(String(action.input.subagent_type)))
        : await covers(entries, action, circumstances);
    return isCovered ? undefined : `may use only ${entries.join(", ")}`;
  }

  async function covers(rules: string[], action: Action, circumstances: Circumstances): Promise<boolean> {
    const { tool, input } = action;
    const plain: Circumstances = { ...circumstances, mode: "default", hasOutsideText: false };
    if ((await permissionsFor(rules).judge(action, plain)).verdict !== "allow") return false;
    // Much is allowed with no rule at all. Of that, only read-only commands stay.
    const matched = await Promise.all(rules.map((rule) => permissions.matches(rule, tool.name, input)));
    return tool.name === "Bash" || matched.includes(true);
  }

  return {
    ...permissions,
    hides: (toolName) => permissions.hides(toolName) || !offers(bounds, toolName),
    async judge(action: Action, circumstances: Circumstances): Promise<Permission> {
      const permission = await permissions.judge(action, circumstances);
      if (permission.verdict === "deny") return permission;
      const { isReadOnly } = permission;
      for (const bound of bounds) {
        const breach =
          bound.isReadOnly && !isReadOnly
            ? "is read-only, and this call could change something"
            : await breachOf(bound, action, circumstances);
        if (breach) return { verdict: "deny", reason: `${bound.owner} ${breach}`, rule: bound.owner, isReadOnly };
      }
      return permission;
    },
  };
}

function hasPattern(entry: string): boolean {
  return /\((?!\*\)$)/.test(entry);
}
