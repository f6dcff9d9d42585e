import {
  ConfigError,
  type ConfiguredHook,
  EVENTS,
  type HostedServer,
  type InteractiveSession,
  type JsonObject,
  modelName,
} from "@haru/agent-sdk";
import { refuseSandbox } from "../../flags/session-options.ts";
import { objectIn, objectsIn, textIn, textsIn } from "../fields.ts";
import { report } from "../progress.ts";
import type { ScriptOptions } from "../script-session.ts";
import type { Requests } from "./requests.ts";

/** Each narrows what may happen, so the session must not start without it. */
const REFUSED = ["skills", "toolAliases", "managedSettings", "disallowedTools"];
const UNUSED = ["planModeInstructions", "appendSubagentSystemPrompt", "plugins", "mcpServers", "additionalDirectories"];
/** Marks where a prompt's cached part ends. */
const BOUNDARY = "__SYSTEM_PROMPT_DYNAMIC_BOUNDARY__";

/** Adds what an `initialize` request asks for to what the flags said. */
export async function initialized(
  options: ScriptOptions,
  request: JsonObject,
  requests: Requests,
): Promise<ScriptOptions> {
  const isGiven = (name: string): boolean => (request[name] ?? null) !== null;
  const refused = REFUSED.find(isGiven);
  if (refused) throw new ConfigError(`haru does not support "${refused}" in initialize.`);
  for (const name of UNUSED.filter(isGiven)) report(`"${name}" in initialize is not used.`);

  const parts = typeof request.systemPrompt === "string" ? [request.systemPrompt] : textsIn(request, "systemPrompt");
  const agents = objectIn(request, "agents") ?? {};
  const agentsByName = Object.keys(agents).map((name) => [name, objectIn(agents, name) ?? {}]);
  const servers = textsIn(request, "sdkMcpServers").map((name) => [name, hostedServer(name, requests)]);
  const settings = typeof request.settings === "object" && request.settings ? JSON.stringify(request.settings) : "";
  const given = settings || textIn(request, "settings");
  if (given && options.settings) throw new ConfigError("Give settings by --settings or in initialize, not both.");
  if (given) await refuseSandbox(given);
  return {
    ...options,
    settings: given ?? options.settings,
    systemPrompt: parts.filter((part) => part.trim() && part !== BOUNDARY).join("\n\n") || options.systemPrompt,
    appendSystemPrompt: textIn(request, "appendSystemPrompt") || options.appendSystemPrompt,
    jsonSchema: objectIn(request, "jsonSchema") ?? options.jsonSchema,
    name: textIn(request, "title") || options.name,
    agents: { ...options.agents, ...Object.fromEntries(agentsByName) },
    hooks: hooksOf(objectIn(request, "hooks") ?? {}, requests),
    hostedServers: Object.fromEntries(servers),
  };
}

export async function initializeResponse(session: InteractiveSession): Promise<object> {
  const { skills, subagents } = session.host;
  const { signal } = new AbortController();
  await Promise.all([skills.ready?.(signal), subagents.ready?.(signal)]);
  const { model } = session;
  return {
    commands: session.commands.map(({ name, description, argumentHint = "" }) => ({ name, description, argumentHint })),
    agents: subagents.list().map(({ name, description, model }) => ({ name, description, model })),
    models: [{ value: modelName(model), displayName: model.id, description: "The model in use" }],
    account: {},
    output_style: "default",
    available_output_styles: ["default"],
  };
}

function hooksOf(byEvent: JsonObject, requests: Requests): ConfiguredHook[] {
  return Object.keys(byEvent).flatMap((event) => {
    if (!EVENTS.some((known) => known === event)) {
      report(`The host's ${event} hooks never run: haru has no such event.`);
      return [];
    }
    return objectsIn(byEvent, event).flatMap((group) =>
      textsIn(group, "hookCallbackIds").map(
        (id): ConfiguredHook => ({
          event,
          matcher: textIn(group, "matcher"),
          source: "the host",
          handler: {
            type: "callback",
            ...(typeof group.timeout === "number" && { timeout: group.timeout }),
            ...(typeof group.onFailure === "string" && { onFailure: group.onFailure }),
          },
          callback: (input, signal) =>
            requests.ask(
              { subtype: "hook_callback", callback_id: id, input, tool_use_id: input.tool_use_id ?? null },
              signal,
            ),
        }),
      ),
    );
  });
}

function hostedServer(name: string, requests: Requests): HostedServer {
  return async (message, signal) =>
    (await requests.ask({ subtype: "mcp_message", server_name: name, message }, signal)).mcp_response;
}
