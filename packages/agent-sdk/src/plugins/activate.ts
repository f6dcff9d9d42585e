import { isJsonObject, type Json, type JsonObject } from "@haru/agent-core";
import type { ConfiguredHook } from "@haru/agent-sessions";
import { missingOptions, type OptionValues } from "./options.ts";
import type { Contents } from "./read-plugin.ts";
import type { Plugin } from "./types.ts";

const PLACEHOLDER = /\$\{(?:(CLAUDE_PLUGIN_ROOT|CLAUDE_PLUGIN_DATA|CLAUDE_PROJECT_DIR)|user_config\.(\w+))\}/g;
const OPTION = /\$\{user_config\.(\w+)\}/g;

interface Surroundings {
  id: string;
  cwd: string;
  data: string;
  values: OptionValues;
  warn(text: string): void;
}

/** Fills in a plugin's placeholders. A hook or server that cannot be filled in safely is named and left out. */
export function activate(contents: Contents, { id, cwd, data, values, warn }: Surroundings): Plugin {
  const { name, root, skillFolders, commandPaths, agentPaths, binFolder } = contents;
  const declared = new Map(Object.entries(contents.about.userConfig ?? {}));
  const missing = missingOptions(contents, values);
  const textOf = (key: string): string => String(values.get(key) ?? "");
  const folders = { CLAUDE_PLUGIN_ROOT: root, CLAUDE_PLUGIN_DATA: data };
  const variables: Record<string, string> = { ...folders };
  for (const key of declared.keys()) variables[variableOf(key)] = textOf(key);

  const filler = (option: (key: string) => string) => (text: string) =>
    text.replace(PLACEHOLDER, (whole, folder: string | undefined, key: string) => {
      if (folder) return variables[folder] ?? cwd;
      return declared.has(key) ? option(key) : whole;
    });
  const forProgram = filler(textOf);
  const forPrompt = filler((key) => (declared.get(key)?.sensitive ? `[${key} is secret]` : textOf(key)));

  function isUsable(what: string, entry: JsonObject, shellText: Json | undefined): boolean {
    const [unsafe] = optionsIn(shellText);
    if (unsafe) warn(`${what} is left out: a shell would parse its option ${unsafe}. Use $${variableOf(unsafe)}.`);
    return !unsafe && !optionsIn(entry).some((key) => missing.includes(key));
  }

  function filledHandler(handler: JsonObject): JsonObject {
    // A command's values are put in as it starts, so that none shows in /hooks or in the timeline.
    if (handler.type === "command") {
      return mapStrings(handler, (text) => text.replace(OPTION, (_, key: string) => `\${${variableOf(key)}}`));
    }
    const filled = mapStrings(handler, forPrompt);
    return isJsonObject(handler.headers) ? { ...filled, headers: mapStrings(handler.headers, forProgram) } : filled;
  }

  const hooks = contents.hooks
    .filter(({ event, handler }) => isUsable(`A ${event} hook`, handler, handler.args ? undefined : handler.command))
    .map((hook): ConfiguredHook => ({ ...hook, handler: filledHandler(hook.handler), variables }));
  const servers = Object.entries(contents.servers)
    .filter(([server, entry]) => isUsable(`The server ${server}`, entry, entry.headersHelper))
    .map(([server, entry]) => [server, mapStrings(entry, forProgram)]);
  if (missing.length > 0) warn(`It needs a value for ${missing.join(", ")}. Run /plugin configure ${id}.`);

  const paths = { root, skillFolders, commandPaths, agentPaths, binFolder };
  return { id, name, ...paths, variables, substitute: forPrompt, hooks, servers: Object.fromEntries(servers) };
}

function variableOf(key: string): string {
  return `CLAUDE_PLUGIN_OPTION_${key.toUpperCase()}`;
}

function optionsIn(value: Json | undefined): string[] {
  return [...JSON.stringify(value ?? "").matchAll(OPTION)].map(([, key = ""]) => key);
}

function mapStrings(object: JsonObject, change: (text: string) => string): JsonObject {
  return JSON.parse(JSON.stringify(object), (_, value: unknown) => (typeof value === "string" ? change(value) : value));
}
