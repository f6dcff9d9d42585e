import type { Chooser } from "@haru/agent-core";
import { unlessAborted } from "@haru/agent-core";
import type { CommandContext, CommandResult } from "../commands/command.ts";
import { outputOf } from "../commands/output.ts";
import type { Fleet } from "./fleet.ts";
import { details, overview, statusWord, toolCount } from "./report.ts";
import type { Server } from "./server.ts";
import type { LoginPrompt } from "./types.ts";

const LABELS = { get: "Show its tools and status", reconnect: "Reconnect", login: "Log in", logout: "Log out" };

type Action = keyof typeof LABELS;

/** `/mcp`, `/mcp list`, `/mcp NAME` and `/mcp ACTION NAME`. */
export async function runMcp(args: string, fleet: Fleet, context: CommandContext): Promise<CommandResult> {
  const { choose, signal } = context;
  const [, action, name = ""] = /^(?:(get|reconnect|login|logout)(?:\s+|$))?(.*)$/s.exec(args.trim()) ?? [];
  if (name && (action || name !== "list")) return act((action ?? "get") as Action, fleet.named(name), fleet, context);
  if (action && !choose) throw new Error(`Usage: /mcp ${action} NAME`);

  const server = choose && !name ? await pickServer(fleet, choose, signal) : undefined;
  const picked = server && choose && ((action as Action | undefined) ?? (await pickAction(server, choose, signal)));
  return server && picked ? act(picked, server, fleet, context) : outputOf(overview(fleet));
}

async function pickServer(fleet: Fleet, choose: Chooser, signal: AbortSignal): Promise<Server | undefined> {
  const { servers } = fleet;
  const options = servers.map((server) => ({
    label: server.name,
    isQuoted: true,
    hint: server.status === "connected" ? toolCount(fleet, server) : statusWord(server),
  }));
  return servers.length > 0 ? servers[(await choose({ title: "MCP servers", options }, signal)) ?? -1] : undefined;
}

async function pickAction(server: Server, choose: Chooser, signal: AbortSignal): Promise<Action | undefined> {
  if (!server.target) return "get";
  const ofLogin: Action[] = "url" in server.target ? ["login", "logout"] : [];
  const actions: Action[] =
    server.status === "needs-auth" ? [...ofLogin, "get", "reconnect"] : ["get", "reconnect", ...ofLogin];
  const options = actions.map((action) => ({ label: LABELS[action] }));
  return actions[(await choose({ title: server.name, isQuoted: true, options }, signal)) ?? -1];
}

async function act(action: Action, server: Server, fleet: Fleet, context: CommandContext): Promise<CommandResult> {
  const { signal } = context;
  if (action === "get") return outputOf(details(fleet, server));
  if (action === "logout") {
    await unlessAborted(server.logOut(), signal);
    return { text: `Logged out of ${server.name}.` };
  }
  if (action === "login") await server.logIn(loginPrompt(server.name, context), signal);
  else await unlessAborted(server.reconnect(), signal);
  if (server.status !== "connected") throw new Error(server.describe());
  return { text: `Connected to ${server.name}.` };
}

function loginPrompt(name: string, { ask, host }: CommandContext): LoginPrompt {
  if (!ask) throw new Error(`A login needs somebody at the keyboard. Run: haru mcp login ${name}`);
  return async ({ address, isRetry }, signal) => {
    // In the transcript it can be copied whole, however small the dialog is.
    if (!isRetry) host.warn(`Log in at ${address}`);
    const hint = isRetry
      ? "That is not the address that this login ended at. Paste the whole of it."
      : "If your browser is on another machine, paste the address that it ends at.";
    return (
      await ask(
        { title: `Finish the login to ${name} in your browser`, details: [hint], options: [], isSecret: true },
        signal,
      )
    )?.[0];
  };
}
