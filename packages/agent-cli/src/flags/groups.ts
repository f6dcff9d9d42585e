import { DEFAULT_MAX_TURNS, EFFORTS, PERMISSION_MODES } from "@haru/agent-sdk";
import { type Command, Option } from "commander";
import {
  collect,
  parseAgents,
  parseCount,
  parseDollars,
  parseMode,
  parseNames,
  parseObject,
  parseSources,
} from "./values.ts";

/** Declares haru's flags, in the groups and the order of `--help`. */
export function addFlags(program: Command): void {
  program
    .optionsGroup("Model:")
    .option("--model <provider/id>", "such as anthropic/claude-sonnet-5-6 or ollama/qwen3")
    .addOption(new Option("--effort <level>", "how hard the model thinks").choices(EFFORTS))
    .option("--max-budget-usd <dollars>", "stop once this run has spent this much", parseDollars)
    .option("--max-turns <count>", `requests to the model for one prompt (default: ${DEFAULT_MAX_TURNS})`, parseCount)
    .option("--system-prompt <text>", "use this in place of haru's own")
    .addOption(new Option("--system-prompt-file <file>", "the same, from a file").conflicts("systemPrompt"))
    .option("--append-system-prompt <text>", "add this to the system prompt")
    .addOption(
      new Option("--append-system-prompt-file <file>", "the same, from a file").conflicts("appendSystemPrompt"),
    );

  program
    .optionsGroup("Permissions:")
    .addOption(
      new Option("--permission-mode <mode>", "what runs without asking").choices(PERMISSION_MODES).argParser(parseMode),
    )
    .addOption(
      new Option("--dangerously-skip-permissions", "the same as --permission-mode bypassPermissions").implies({
        permissionMode: "bypassPermissions",
      }),
    )
    .option("--allowedTools, --allowed-tools <rules...>", 'allow without asking, such as "Bash(make *)"')
    .option("--disallowedTools, --disallowed-tools <rules...>", "deny, in every mode")
    .option("--tools <names...>", 'the only built-in tools to offer; "" for none', parseNames)
    .option("--add-dir <folders...>", "more folders to work in")
    .option("--trust", "use this folder's hooks, allow rules and environment for this run");

  program
    .optionsGroup("Sessions:")
    .option("-c, --continue", "go on with this folder's latest session")
    .addOption(new Option("-r, --resume [id or name]", "go on with a session, or pick one").conflicts("continue"))
    .option("--fork-session", "with -c or -r, go on in a copy")
    .option("-n, --name <name>", "name the session")
    .option("--session-id <uuid>", "the id of the new session")
    .option("--no-session-persistence", "keep nothing of this session");

  program
    .optionsGroup("Settings and extensions:")
    .option("--settings <file or json>", "settings for this run")
    .option("--setting-sources <levels>", "read only these of user,project,local", parseSources)
    .option("--agent <name>", "run the conversation as this agent")
    .option("--agents <json>", 'define subagents, as {"name": {"description": "…", "prompt": "…"}}', parseAgents)
    .option("--plugin-dir <folder>", "load a plugin without installing it; can be repeated", collect)
    .option("--mcp-config <files or json...>", "more MCP servers, in the form of .mcp.json")
    .option("--strict-mcp-config", "use only the servers of --mcp-config")
    .option("--disable-slash-commands", "use no commands or skills")
    .option("--memory", "with -p, recall and write memory as the terminal interface does")
    .option("--no-memory", "neither recall nor write memory")
    .option("--bare", "look for no hooks, skills, agents, plugins, servers or instruction files");

  program
    .optionsGroup("Scripts:")
    .option("-p, --print", "run one turn without the interface, and print the reply")
    .option("--stdin", "wait for piped input however long it takes to begin")
    .addOption(
      new Option("--output-format <format>", "what to print").choices(["text", "json", "stream-json"]).default("text"),
    )
    .option("--verbose", "with json, print every message in an array")
    .option("--json-schema <json>", "answer with a value that fits this schema", parseObject)
    .addOption(new Option("--input-format <format>", "what to read").choices(["text", "stream-json"]))
    .option("--include-partial-messages", "with stream-json, print replies as they are written")
    .option("--replay-user-messages", "with stream-json, print each prompt too")
    .option("--forward-subagent-text", "with stream-json, print what subagents say")
    .option("--permission-prompt-tool <tool>", "who approves calls: stdio, or an MCP tool")
    .addOption(new Option("--permission-prompts <who>").choices(["host", "none"]).hideHelp())
    .addOption(new Option("--allow-dangerously-skip-permissions").hideHelp());

  program
    .optionsGroup("Other:")
    .option("--inline", "draw in the terminal's own scrollback instead of full-screen")
    .option("--demo", "fix a bug in a temporary folder with a scripted model");
}
