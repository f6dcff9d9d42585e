import { ConfigError, type JsonObject, messageOf } from "@haru/agent-core";
import { removeServer, type SettingSource, savedServers, saveServer, serverFileOf } from "@haru/agent-sessions";
import { outputOf } from "../commands/output.ts";
import { configure } from "../configure.ts";
import type { SessionOptions } from "../session-types.ts";
import { type Definition, definitionsOf, type Surroundings } from "./definitions.ts";
import { Fleet } from "./fleet.ts";
import { details, overview } from "./report.ts";
import { forgetLogin, targetOrProblem } from "./server.ts";
import { checkEntry } from "./target.ts";
import type { LoginPrompt, McpAdmin } from "./types.ts";

const SCOPES: SettingSource[] = ["local", "project", "user"];

/** What `haru mcp` does. It needs no session, and so no model. */
export async function createAdmin(options: SessionOptions, warn: (text: string) => void): Promise<McpAdmin> {
  // No tool runs here, so a project's untrusted guard is no reason to stop.
  const setup = await configure({ ...options, permissionMode: "plan" });
  const place = { cwd: setup.cwd, env: options.env, homes: setup.homes };
  // A failure is part of the report, so it is no warning as well.
  const around: Surroundings = { options, setup, warn() {}, emit() {} };
  const definitions = definitionsOf(around);

  function named(name: string): Definition {
    const definition = definitions.find((one) => one.name === name);
    if (definition) return definition;
    for (const warning of setup.warnings) warn(warning);
    throw new ConfigError(`There is no MCP server named ${name}. haru mcp list shows them.`);
  }

  async function connected<T>(chosen: Definition[], work: (fleet: Fleet) => Promise<T> | T): Promise<T> {
    const fleet = new Fleet(chosen, around, () => setup.homes.haruHome);
    try {
      for (const { name, target } of fleet.servers) {
        for (const warning of new Set(target?.warnings)) warn(`MCP server ${name}: ${warning}.`);
      }
      await fleet.started();
      return await work(fleet);
    } finally {
      await fleet.close();
    }
  }

  async function forget(definition: Definition): Promise<boolean> {
    const target = targetOrProblem({ ...definition, isDisabled: false }, around);
    const isRemote = typeof target === "object" && "url" in target;
    if (isRemote) await forgetLogin(target, around);
    return isRemote;
  }

  return {
    async add(request) {
      if (!/^[\w-]+$/.test(request.name) || request.name.includes("__")) {
        throw new ConfigError("A server's name takes letters, digits, hyphens and single underscores.");
      }
      try {
        checkEntry(request.entry);
      } catch (error) {
        throw new ConfigError(`Not saved: ${messageOf(error)}.`);
      }
      await saveServer(request, place);
      return `Added ${request.name} to ${serverFileOf(request.scope, place)}.`;
    },
    async remove(name, only) {
      const found: { scope: SettingSource; entry: JsonObject }[] = [];
      for (const scope of only ? [only] : SCOPES) {
        const saved = await savedServers(scope, place);
        if (Object.hasOwn(saved, name)) found.push({ scope, entry: saved[name] as JsonObject });
      }
      const [first, second] = found;
      if (!first) throw new ConfigError(`${name} comes from ${named(name).source}, so remove it there.`);
      if (second)
        throw new ConfigError(
          `${name} is in the scopes ${found.map(({ scope }) => scope).join(" and ")}. Pass --scope.`,
        );
      await removeServer(first.scope, name, place);
      await forget({ name, entry: first.entry, source: "" });
      return `Removed ${name} from ${serverFileOf(first.scope, place)}.`;
    },
    list() {
      for (const warning of setup.warnings) warn(warning);
      return connected(definitions, (fleet) => outputOf(overview(fleet)).text);
    },
    get: (name) => connected([named(name)], (fleet) => outputOf(details(fleet, fleet.named(name))).text),
    logIn: (name, prompt: LoginPrompt, signal) =>
      connected([named(name)], async (fleet) => {
        const server = fleet.named(name);
        await server.logIn(prompt, signal);
        if (server.status !== "connected") throw new Error(server.describe());
        return `Logged in to ${name}.`;
      }),
    async logOut(name) {
      if (!(await forget(named(name)))) throw new ConfigError(`${name} has no login.`);
      return `Logged out of ${name}.`;
    },
  };
}
