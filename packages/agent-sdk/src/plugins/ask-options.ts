import { ConfigError, messageOf } from "@haru/agent-core";
import type { PluginContext } from "./context.ts";
import { type OptionValues, parseOption } from "./options.ts";
import type { Contents } from "./read-plugin.ts";
import { plainLine } from "./text.ts";

/** Reads `KEY=VALUE` words. */
export function givenOptions(context: PluginContext, { about }: Contents, pairs: string[]): OptionValues {
  const options = new Map(Object.entries(about.userConfig ?? {}));
  const values: OptionValues = new Map();
  for (const pair of pairs) {
    const [, key, typed = ""] = /^(\w+)=(.*)$/s.exec(pair) ?? [];
    if (key === undefined) throw new ConfigError("Give an option as KEY=VALUE.");
    const option = options.get(key);
    if (!option)
      throw new ConfigError(`There is no option ${key}. It has: ${[...options.keys()].join(", ") || "none"}.`);
    values.set(key, parseOption(key, option, typed, context));
  }
  return values;
}

/** Asks for these options, until the user backs out. An empty answer leaves one as it is. */
export async function askOptions(
  context: PluginContext,
  { about }: Contents,
  keys: string[],
  current: OptionValues,
): Promise<OptionValues> {
  const values: OptionValues = new Map();
  for (const [key, option] of Object.entries(about.userConfig ?? {}).filter(([each]) => keys.includes(each))) {
    const isSecret = option.sensitive;
    const initial = isSecret ? undefined : current.get(key)?.toString();
    let complaint = "";
    do {
      const details = [plainLine(option.description ?? ""), complaint].filter(Boolean);
      const question = { title: plainLine(option.title ?? key), details, options: [], isSecret, initial };
      const answer = await context.ask?.(question, context.signal);
      if (!answer) return values;
      try {
        complaint = "";
        if (answer[0]) values.set(key, parseOption(key, option, answer[0], context));
      } catch (error) {
        complaint = messageOf(error);
      }
    } while (complaint);
  }
  return values;
}
