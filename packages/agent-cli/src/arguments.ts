import {
  DEFAULT_MAX_TURNS,
  EFFORTS,
  type Effort,
  type JsonObject,
  messageOf,
  PERMISSION_MODES,
  type PermissionMode,
} from "@haru/agent-sdk";
import { Command, InvalidArgumentError, Option } from "commander";
import manifest from "../../../package.json" with { type: "json" };
import { EXIT } from "./exit-codes.ts";

export interface Flags {
  print?: boolean;
  outputFormat: "text" | "json";
  stdin?: boolean;
  model?: string;
  effort?: Effort;
  permissionMode?: PermissionMode;
  maxTurns?: number;
  maxBudgetUsd?: number;
  allowedTools?: string[];
  disallowedTools?: string[];
  addDir?: string[];
  trust?: boolean;
  continue?: boolean;
  /** True when no session is named, so that the user picks one. */
  resume?: string | true;
  forkSession?: boolean;
  name?: string;
  sessionId?: string;
  sessionPersistence?: boolean;
  demo?: boolean;
  inline?: boolean;
  pluginDir?: string[];
  mcpConfig?: string[];
  strictMcpConfig?: boolean;
  agents?: Record<string, JsonObject>;
  agent?: string;
  bare?: boolean;
}

type Subcommand = "sessions" | "plugin" | "mcp";

export type Invocation =
  { command: "setup" } | { command: Subcommand; args: string[] } | { command: "run"; prompt: string; flags: Flags };

const SUBCOMMANDS = new Map<string | undefined, Subcommand>([
  ["sessions", "sessions"],
  ["plugin", "plugin"],
  ["plugins", "plugin"],
  ["mcp", "mcp"],
]);

const MODE_ALIASES = new Map<string, PermissionMode>([
  ["manual", "default"],
  ["auto", "acceptEdits"],
]);

const USAGE = `[options] [prompt]
       haru setup                              choose a provider and store its key
       haru sessions list|show|export|delete   manage saved sessions
       haru plugin ...                         install and manage plugins
       haru mcp ...                            add and manage MCP servers`;

const MORE_HELP = `
Examples:
  haru                                   work in this folder
  haru --demo                            watch a scripted bug fix; needs no key
  git diff | haru -p "Review this"       answer once, for a script

Exit codes:
  0  the turn completed      2      bad flags, input or settings, or no model is set up
  1  the turn failed         128+N  stopped by signal N`;

/** Exits by itself for `--help`, `--version` and bad flags. */
export function parseArguments(args: string[]): Invocation {
  const command = SUBCOMMANDS.get(args[0]);
  if (command) return { command, args: args.slice(1) };
  const program = new Command("haru")
    .description("One terminal agent for your code and your life.")
    .usage(USAGE)
    .argument("[prompt...]", "what to do; piped input is added to it")
    .option("-p, --print", "run one turn without the interface, and print the reply")
    .addOption(new Option("--output-format <format>", "with -p").choices(["text", "json"]).default("text"))
    .option("--stdin", "with -p, wait for piped input however long it takes to begin")
    .option("--model <provider/id>", "such as anthropic/claude-sonnet-5-6 or ollama/qwen3")
    .addOption(new Option("--effort <level>", "how hard the model thinks").choices(EFFORTS))
    .option("--permission-mode <mode>", `what runs without asking: ${PERMISSION_MODES.join(", ")}`, parseMode)
    .addOption(
      new Option("--dangerously-skip-permissions", "the same as --permission-mode bypassPermissions").implies({
        permissionMode: "bypassPermissions",
      }),
    )
    .option("--allowedTools, --allowed-tools <rules...>", 'allow without asking, such as "Bash(make *)"')
    .option("--disallowedTools, --disallowed-tools <rules...>", "deny, in every mode")
    .option("--add-dir <folders...>", "more folders to work in")
    .option("--trust", "use this folder's hooks, allow rules and environment for this run")
    .option("-c, --continue", "go on with this folder's latest session")
    .addOption(new Option("-r, --resume [id or name]", "go on with a session, or pick one").conflicts("continue"))
    .option("--fork-session", "with -c or -r, go on in a copy")
    .option("-n, --name <name>", "name the session")
    .option("--session-id <uuid>", "the id of the new session")
    .option("--no-session-persistence", "keep nothing of this session")
    .option("--max-budget-usd <dollars>", "stop once this run has spent this much", parseDollars)
    .option("--max-turns <count>", `requests to the model for one prompt (default: ${DEFAULT_MAX_TURNS})`, parseCount)
    .option("--agent <name>", "run the conversation as this agent")
    .option("--agents <json>", 'define subagents, as {"name": {"description": "…", "prompt": "…"}}', parseAgents)
    .option("--plugin-dir <folder>", "load a plugin without installing it; can be repeated", collect)
    .option("--mcp-config <files or json...>", "more MCP servers, in the form of .mcp.json")
    .option("--strict-mcp-config", "use only the servers of --mcp-config")
    .option("--bare", "look for no hooks, skills, agents, plugins, servers or instruction files")
    .option("--inline", "draw in the terminal's own scrollback instead of full-screen")
    .option("--demo", "fix a bug in a temporary folder with a scripted model")
    .version(`${manifest.version} (haru)`, "-v, --version", "print the version")
    .helpOption("-h, --help", "print this help")
    .addHelpText("after", MORE_HELP)
    .showHelpAfterError('See haru --help. A prompt that begins with a dash goes after "--".')
    .exitOverride((error) => process.exit(error.exitCode === 0 ? EXIT.ok : EXIT.usage))
    .parse(args, { from: "user" });

  const flags = program.opts<Flags>();
  const prompt = program.args.join(" ");
  return prompt === "setup" && !flags.print ? { command: "setup" } : { command: "run", prompt, flags };
}

function parseMode(value: string): PermissionMode {
  const mode = MODE_ALIASES.get(value) ?? PERMISSION_MODES.find((known) => known === value);
  if (!mode) throw new InvalidArgumentError(`Choose one of ${PERMISSION_MODES.join(", ")}.`);
  return mode;
}

function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

function parseAgents(value: string): Record<string, JsonObject> {
  const isObject = (json: unknown): json is object => typeof json === "object" && json !== null && !Array.isArray(json);
  let agents: unknown;
  try {
    agents = JSON.parse(value);
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}`);
  }
  if (isObject(agents) && Object.values(agents).every(isObject)) return agents as Record<string, JsonObject>;
  throw new InvalidArgumentError("Give an object that holds one object for each agent.");
}

function parseCount(value: string): number {
  if (!/^[1-9]\d*$/.test(value)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(value);
}

function parseDollars(value: string): number {
  if (!/^\d*\.?\d+$/.test(value) || Number(value) === 0) throw new InvalidArgumentError("Give an amount such as 2.50.");
  return Number(value);
}
