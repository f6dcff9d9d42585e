import {
  type ApprovalAnswer,
  type ApprovalRequest,
  ConfigError,
  type Extension,
  type Host,
  isJsonObject,
  type JsonObject,
  messageOf,
  ruleProblem,
  type SessionOptions,
  toolInput,
  type WrittenRule,
} from "@haru/agent-sdk";
import type { Flags } from "../flags/flags.ts";
import { parseMode } from "../flags/values.ts";
import { objectIn, objectsIn, textIn } from "./fields.ts";

/** Puts a question in Claude Code's form to a program, and gives its answer. */
export type Decide = (question: JsonObject, signal: AbortSignal, host: Host) => Promise<JsonObject>;

const BEHAVIORS = ["allow", "ask", "deny"] as const;

/** Lets a program approve calls. Anything but a clear yes is a no. */
export function withApprovals<T extends SessionOptions>(options: T, flags: Flags, decide: Decide): T {
  let host: Host;
  let rules: WrittenRule[] = [];
  let dropRules = (): void => {};

  function lendRules(): void {
    dropRules();
    dropRules = host.agent.permissions.add(rules);
  }

  function apply(update: JsonObject): void {
    const { type, destination } = update;
    if (type === "setMode") setMode(host, textIn(update, "mode") ?? "", flags);
    else if (type === "addRules" || type === "replaceRules" || type === "removeRules") {
      rules = updatedRules(rules, update, host.setup.cwd);
      lendRules();
    } else if (type === "addDirectories") host.warn("The host's folders were not added. Use --add-dir.");
    else throw new Error(`haru does not support the permission update ${type}`);
    if (destination !== "session") host.warn("haru saves no change of permissions that a host makes.");
  }

  async function approve(request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    try {
      const answer = await decide(questionOf(request, host), signal, host);
      if (answer.behavior === "deny") {
        return { allow: false, comment: answer.interrupt ? undefined : textIn(answer, "message") || "Not allowed." };
      }
      if (answer.behavior !== "allow") throw new Error('its "behavior" is neither allow nor deny');
      const input = objectIn(answer, "updatedInput") ?? {};
      for (const update of objectsIn(answer, "updatedPermissions")) apply(update);
      return { allow: true, updatedInput: Object.keys(input).length > 0 ? input : undefined };
    } catch (error) {
      return { allow: false, comment: `The request for approval failed: ${messageOf(error)}` };
    }
  }

  const extension = (joined: Host): Extension => {
    host = joined;
    // `/clear` makes a new agent, which has none of the rules.
    return { ready: async () => lendRules() };
  };
  return { ...options, approve, extensions: [...(options.extensions ?? []), extension] };
}

/** An MCP tool approves calls. The model cannot call it. */
export function withApprovingTool(options: SessionOptions, flags: Flags, name: string): SessionOptions {
  const [, server, tool] = /^mcp__(.+?)__(.+)$/.exec(name) ?? [];
  if (!server || !tool)
    throw new ConfigError("--permission-prompt-tool takes stdio, or a name like mcp__server__tool.");
  const hidden = { ...options, disallowedTools: [...(options.disallowedTools ?? []), name] };
  return withApprovals(hidden, flags, async (question, signal, host) => {
    const { tool_name = "", input = {}, tool_use_id = "", is_exact } = question;
    if (is_exact) return { behavior: "deny", message: "Only a person who is shown what it sends can allow this." };
    const answer: unknown = JSON.parse(await host.mcp.call(server, tool, { tool_name, input, tool_use_id }, signal));
    return isJsonObject(answer) ? answer : {};
  });
}

/** Changes the mode on a program's word. Only the command line can open the way to `bypassPermissions`. */
export function setMode(host: Host, name: string, flags: Flags): void {
  const mode = parseMode(name);
  const mayBypass = flags.allowDangerouslySkipPermissions || host.setup.mode === "bypassPermissions";
  if (mode === "bypassPermissions" && !mayBypass) {
    throw new Error("bypassPermissions needs --allow-dangerously-skip-permissions at the start.");
  }
  host.setMode(mode);
}

function questionOf(request: ApprovalRequest, host: Host): JsonObject {
  const { call, subject, reason, always, isPlainEdit, agent, isExact, preview } = request;
  const rules = always?.map((text): JsonObject => {
    const [, toolName = text, ruleContent] = /^([^(]+)\((.*)\)$/s.exec(text) ?? [];
    return ruleContent === undefined ? { toolName } : { toolName, ruleContent };
  });
  return {
    tool_name: call.name,
    input: toolInput(call, { cwd: host.setup.cwd, env: host.agent.workspace.env }),
    tool_use_id: call.id,
    description: subject,
    ...(isExact && preview?.type === "summary" && { description: preview.text, is_exact: true }),
    decision_reason: reason,
    permission_suggestions: [
      ...(isPlainEdit ? [{ type: "setMode", mode: "acceptEdits", destination: "session" }] : []),
      ...(rules ? [{ type: "addRules", rules, behavior: "allow", destination: "session" }] : []),
    ],
    ...(agent && { agent_id: agent.id }),
  };
}

/** Only the rules that the program itself added can be replaced or removed. */
function updatedRules(rules: WrittenRule[], update: JsonObject, anchor: string): WrittenRule[] {
  const behavior = BEHAVIORS.find((known) => known === update.behavior);
  if (!behavior) throw new Error(`a rule's "behavior" must be one of ${BEHAVIORS.join(", ")}`);
  const texts = objectsIn(update, "rules").map((rule) => {
    const [name = "", content] = [textIn(rule, "toolName"), textIn(rule, "ruleContent")];
    const text = content === undefined ? name : `${name}(${content})`;
    const problem = ruleProblem(text);
    if (problem) throw new Error(`the rule ${text}: ${problem}`);
    return text;
  });
  const others = rules.filter(
    (rule) => rule.behavior !== behavior || (update.type !== "replaceRules" && !texts.includes(rule.text)),
  );
  if (update.type === "removeRules") return others;
  return [...others, ...texts.map((text) => ({ behavior, text, source: "the host", anchor }))];
}
