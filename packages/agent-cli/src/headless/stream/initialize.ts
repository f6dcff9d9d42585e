import {
  ConfigError,
  type ConfiguredHook,
  EVENTS,
  type HostedServer,
  type InteractiveSession,
  type JsonObject,
  modelName,
} from "@haru/agent-sdk";
import { objectIn, objectsIn, textIn, textsIn } from "../fields.ts";
import { report } from "../progress.ts";
import type { ScriptOptions } from "../script-session.ts";
import type { Requests } from "./requests.ts";

/** Each narrows what may happen, so the session must not start without it. */
const REFUSED = ["toolAliases", "managedSettings"];
const UNUSED = ["planModeInstructions", "appendSubagentSystemPrompt"];
/** The host ends the session unless it is told that what it sent has taken effect. */
const CONFIRMED = {
  hooks_applied: true,
  hook_on_failure_supported: true,
  settings_applied: true,
  disallowed_tools_applied: true,
  additional_directories_applied: true,
  mcp_servers_applied: true,
  plugins_applied: true,
};
/** Marks where a prompt's cached part ends. */
const BOUNDARY = "__SYSTEM_PROMPT_DYNAMIC_BOUNDARY__";

/** Adds what an `initialize` request asks for to what the flags said. */
export async function initialized(
  options: ScriptOptions,
  request: JsonObject,
  requests: Requests,
): Promise<ScriptOptions> {
  checkSupport(request);
  const settings = objectIn(request, "settings");
  if (settings && options.settings) throw new ConfigError("Give settings by --settings or in initialize, not both.");
  const parts = typeof request.systemPrompt === "string" ? [request.systemPrompt] : textsIn(request, "systemPrompt");
  const agents = objectIn(request, "agents") ?? {};
  const agentsByName = Object.keys(agents).map((name) => [name, objectIn(agents, name) ?? {}]);
  const mcpServers = objectIn(request, "mcpServers");
  const configs = (options.mcpConfig ?? []).map(splitHosted);
  const hosted = [...textsIn(request, "sdkMcpServers"), ...configs.flatMap(({ names }) => names)];
  const plugins = objectsIn(request, "plugins").flatMap((plugin) => textIn(plugin, "path") ?? []);
  return {
    ...options,
    settings: settings ? JSON.stringify(settings) : options.settings,
    systemPrompt: parts.filter((part) => part.trim() && part !== BOUNDARY).join("\n\n") || options.systemPrompt,
    appendSystemPrompt: textIn(request, "appendSystemPrompt") || options.appendSystemPrompt,
    jsonSchema: objectIn(request, "jsonSchema") ?? options.jsonSchema,
    name: textIn(request, "title") || options.name,
    skills: request.skills ? textsIn(request, "skills") : undefined,
    agents: { ...options.agents, ...Object.fromEntries(agentsByName) },
    disallowedTools: [...(options.disallowedTools ?? []), ...textsIn(request, "disallowedTools")],
    addDirs: [...(options.addDirs ?? []), ...textsIn(request, "additionalDirectories")],
    pluginDirs: [...(options.pluginDirs ?? []), ...plugins],
    mcpConfig: [...configs.map(({ rest }) => rest), ...(mcpServers ? [JSON.stringify({ mcpServers })] : [])],
    hostedServers: Object.fromEntries(hosted.map((name) => [name, hostedServer(name, requests)])),
    hooks: hooksOf(objectIn(request, "hooks") ?? {}, requests),
  };
}

function checkSupport(request: JsonObject): void {
  const isGiven = (name: string): boolean => (request[name] ?? null) !== null;
  const servers = { ...objectIn(request, "mcpServers"), ...objectIn(request, "sdkMcpServerConfigs") };
  const [refused] = [
    ...REFUSED.filter(isGiven),
    ...(objectsIn(request, "plugins").some((plugin) => plugin.skipMcpDiscovery) ? ["skipMcpDiscovery"] : []),
    ...Object.keys(servers).flatMap((name) => (objectIn(servers, name)?.tools ? `${name}.tools` : [])),
  ];
  if (refused) throw new ConfigError(`haru does not support "${refused}" in initialize.`);
  for (const name of UNUSED.filter(isGiven)) report(`"${name}" in initialize is not used.`);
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
    ...CONFIRMED,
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

/** The Python SDK names its own servers in `--mcp-config`, with the type `sdk`. */
function splitHosted(config: string): { names: string[]; rest: string } {
  try {
    const entries = Object.entries<JsonObject>(JSON.parse(config).mcpServers);
    const { hosted = [], other = [] } = Object.groupBy(entries, ([, { type }]) =>
      type === "sdk" ? "hosted" : "other",
    );
    return { names: hosted.map(([name]) => name), rest: JSON.stringify({ mcpServers: Object.fromEntries(other) }) };
  } catch {
    // A file's name, or something that the session will say is wrong.
    return { names: [], rest: config };
  }
}

function hostedServer(name: string, requests: Requests): HostedServer {
  return async (message, signal) =>
    (await requests.ask({ subtype: "mcp_message", server_name: name, message }, signal)).mcp_response;
}
