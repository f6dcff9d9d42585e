import { basename, dirname, join } from "node:path";
import { type JsonObject, objectOf } from "@haru/agent-core";
import { GUARD_KEYS, ruleProblem, updateJsonFile, type WrittenRule } from "@haru/agent-sessions";
import * as z from "zod";
import type { Host } from "../host.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { outputOf } from "./output.ts";
import { userSettingsPath } from "./save-setting.ts";
import { shortPath, UNCHANGED } from "./wording.ts";

type Behavior = WrittenRule["behavior"];

const BEHAVIORS: Behavior[] = ["deny", "ask", "allow"];
const USAGE = "/permissions allow|ask|deny RULE adds a rule, and /permissions remove RULE takes one of yours out.";
const ADDITIONS = [
  { behavior: "allow", label: "Add an allow rule", hint: "for this project" },
  { behavior: "ask", label: "Add an ask rule", hint: "for every project" },
  { behavior: "deny", label: "Add a deny rule", hint: "for every project" },
] as const;

export async function permissions(args: string, context: CommandContext): Promise<CommandResult> {
  const { host } = context;
  if (!args && context.choose) return browse(context);
  if (!args || args === "list") return listOf(host);
  const [, word = "", text = ""] = /^(\S+)\s*(.*)$/s.exec(args) ?? [];
  const behavior = BEHAVIORS.find((known) => known === word.toLowerCase());
  if (behavior && text) return add(behavior, text, host);
  if (word.toLowerCase() !== "remove" || !text) throw new Error(USAGE);
  const named = rulesOf(host).filter((rule) => rule.text.trim() === text);
  if (named.length === 0) throw new Error(`There is no rule ${text}. /permissions list shows them.`);
  return remove(named, host);
}

async function browse({ host, choose, ask, signal }: CommandContext): Promise<CommandResult> {
  const rules = rulesOf(host);
  const additions = ask ? ADDITIONS : [];
  const listed = rules.map(({ behavior, text, source }) => ({
    label: `${behavior.padEnd(5)} ${text}`,
    hint: shortPath(source, host),
  }));
  const title =
    rules.length > 0 ? "Add a permission rule, or choose one to remove." : "There are no permission rules yet.";
  const picked = await choose?.({ title, options: [...additions, ...listed] }, signal);
  if (picked === undefined) return UNCHANGED;
  const addition = additions[picked];
  if (addition) {
    const title = "Write the rule, such as Bash(npm test *) or Read(.env).";
    const [text] = (await ask?.({ title, options: [] }, signal)) ?? [];
    return text ? add(addition.behavior, text, host) : UNCHANGED;
  }
  const rule = rules[picked - additions.length];
  if (!rule) return UNCHANGED;
  if (!isOwn(rule, host)) return { text: notOwn(rule, host) };
  const options = [{ label: "No, keep it" }, { label: "Yes, remove it" }];
  const answer = await choose?.({ title: `Remove the ${rule.behavior} rule ${rule.text}?`, options }, signal);
  return answer === 1 ? remove([rule], host) : UNCHANGED;
}

/** What loosens holds for this project alone, as "always" does. What tightens holds everywhere. */
async function add(behavior: Behavior, text: string, host: Host): Promise<CommandResult> {
  const problem = ruleProblem(text);
  if (problem) throw new Error(`The rule ${text} is malformed: ${problem}.`);
  let path = userSettingsPath(host);
  if (behavior === "allow") path = (await host.setup.configuration.saveAllowRules([text]))[0]?.source ?? path;
  else await changeRules(path, behavior, (rules) => [...new Set([...rules, text])], host);
  await host.reload();
  const first = rulesOf(host).find((rule) => rule.text === text);
  const lines = [`Added the ${behavior} rule ${text} to ${shortPath(path, host)}.`];
  if (first && first.behavior !== behavior) {
    lines.push(`The ${first.behavior} rule in ${shortPath(first.source, host)} outranks it.`);
  }
  return { text: lines.join("\n") };
}

async function remove(rules: WrittenRule[], host: Host): Promise<CommandResult> {
  const own = rules.filter((rule) => isOwn(rule, host));
  const others = rules.filter((rule) => !own.includes(rule)).map((rule) => notOwn(rule, host));
  if (own.length === 0) throw new Error(others.join("\n"));
  for (const { source, behavior, text } of own) {
    await changeRules(source, behavior, (written) => written.filter((other) => other !== text), host);
  }
  await host.reload();
  const done = own.map(
    (rule) => `Removed the ${rule.behavior} rule ${rule.text} from ${shortPath(rule.source, host)}.`,
  );
  return { text: [...done, ...others].join("\n") };
}

function changeRules(
  path: string,
  behavior: Behavior,
  change: (rules: string[]) => string[],
  host: Host,
): Promise<void> {
  const lock = join(host.setup.homes.haruHome, "settings.lock");
  const schema = async (): Promise<z.ZodType<JsonObject>> => z.record(z.string(), z.json());
  return updateJsonFile<JsonObject>({ path, empty: {}, singleKeys: GUARD_KEYS, schema, lock }, (values) => {
    const lists = objectOf(values.permissions);
    const rules = lists[behavior];
    return {
      ...values,
      permissions: { ...lists, [behavior]: change(Array.isArray(rules) ? (rules as string[]) : []) },
    };
  });
}

function isOwn({ source }: WrittenRule, host: Host): boolean {
  const isLocal = basename(source) === "settings.local.json" && basename(dirname(source)) === ".haru";
  return isLocal || source === userSettingsPath(host);
}

function notOwn({ behavior, text, source }: WrittenRule, host: Host): string {
  return `The ${behavior} rule ${text} comes from ${shortPath(source, host)}, which haru does not edit.`;
}

/** In the order in which they count. */
function rulesOf({ setup }: Host): WrittenRule[] {
  return BEHAVIORS.flatMap((behavior) => setup.configuration.rules.filter((rule) => rule.behavior === behavior));
}

function listOf(host: Host): CommandResult {
  const rules = rulesOf(host);
  const bySource = [...Map.groupBy(rules, ({ source }) => source)].flatMap(([source, own]) => [
    { type: "heading", text: shortPath(source, host) } as const,
    { type: "table" as const, rows: own.map(({ behavior, text }) => [behavior, text]) },
  ]);
  const summary = rules.length > 0 ? "Deny comes before ask, and ask before allow." : "There are no rules.";
  return outputOf([...bySource, { type: "text", text: [`The mode is ${host.mode()}.`, summary, USAGE].join("\n") }]);
}
