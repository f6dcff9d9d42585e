import { parseArgs } from "node:util";
import { ConfigError, messageOf, onceEach } from "@haru/agent-core";
import type { CommandResult } from "../commands/command.ts";
import { outputOf } from "../commands/output.ts";
import { browse } from "./browser.ts";
import type { PluginContext } from "./context.ts";
import { printableFailure } from "./failures.ts";
import { FLAG_HELP, FLAGS, flagTerm } from "./flags.ts";
import { plainLine } from "./text.ts";
import { type Flags, VERBS, type Verb } from "./verbs.ts";

const FLAG_USAGE: Partial<Record<keyof Flags, string>> = { scope: "-s SCOPE", config: "--config KEY=VALUE", yes: "-y" };

/** `/plugin …` and `haru plugin …`. Bad usage throws a `ConfigError`. */
export async function runPlugin(args: string[], given: PluginContext): Promise<CommandResult> {
  const context: PluginContext = {
    ...given,
    get configuration() {
      return given.configuration;
    },
    progress: (text) => given.progress(plainLine(text)),
    warn: onceEach((text) => given.warn(plainLine(text))),
  };
  try {
    return await dispatch(args, context);
  } catch (error) {
    throw printableFailure(error);
  }
}

function dispatch(args: string[], context: PluginContext): Promise<CommandResult> | CommandResult {
  const { command, choose } = context;
  const { positionals, values } = parse(args);
  if (values.help || positionals[0] === "help") return help(context);
  if (args.length === 0 && command === "/plugin" && choose) return browse(context, choose);

  const isMarketplace = /^market(places?)?$/.test(positionals[0] ?? "");
  const [word = "list", ...words] = positionals.slice(isMarketplace ? 1 : 0);
  const name = isMarketplace ? `marketplace ${word}` : word;
  const verb = VERBS.find(({ names }) => names.includes(name));
  if (!verb) throw new ConfigError(`There is no ${command} ${name}. ${command} help lists what there is.`);

  const operands = verb.operands?.split(" ") ?? [];
  const fewest = operands.filter((operand) => operand.startsWith("<")).length;
  const isTooMany = words.length > operands.length && !verb.operands?.includes("...");
  const hasStrayFlag = Object.keys(values).some((flag) => !verb.flags?.some((known) => known === flag));
  if (words.length < fewest || isTooMany || hasStrayFlag) throw new ConfigError(`Usage: ${command} ${usageOf(verb)}`);
  const { scope } = values;
  if (scope !== undefined && scope !== "user" && scope !== "project" && scope !== "local") {
    throw new ConfigError("The scope is user, project or local.");
  }
  return verb.run(context, words, { ...values, scope });
}

function parse(args: string[]): ReturnType<typeof parseArgs<{ options: typeof FLAGS; allowPositionals: true }>> {
  try {
    return parseArgs({ args, options: FLAGS, allowPositionals: true });
  } catch (error) {
    throw new ConfigError(`${messageOf(error).split(/\.\s/)[0]}.`);
  }
}

function usageOf({ names: [name], operands, flags = [] }: Verb): string {
  return [name, operands, ...flags.map((flag) => `[${FLAG_USAGE[flag] ?? `--${flag}`}]`)].filter(Boolean).join(" ");
}

function help({ command }: PluginContext): CommandResult {
  return outputOf([
    { type: "heading", text: command },
    {
      type: "table",
      rows: VERBS.map(({ names: [name], operands = "", about }) => [`${name} ${operands}`.trim(), about]),
    },
    { type: "table", rows: Object.entries(FLAG_HELP).map(([name, about]) => [flagTerm(name), about]) },
  ]);
}
