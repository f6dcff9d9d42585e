import { type Json, modelName } from "@haru/agent-core";
import type { Host } from "../host.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { CONFIG_KEYS, type ConfigKey } from "./config-keys.ts";
import { outputOf } from "./output.ts";
import { saveSetting, settingOf, userSettingsPath } from "./save-setting.ts";
import { shortPath, UNCHANGED } from "./wording.ts";

const DELAYS = { session: "It applies from the next /clear or start.", start: "It applies from the next start." };

const LANGUAGES = [
  { label: "English", value: "English", code: "en" },
  { label: "한국어", value: "Korean", code: "ko" },
  { label: "日本語", value: "Japanese", code: "ja" },
  { label: "中文", value: "Chinese", code: "zh" },
];

export async function config(args: string, context: CommandContext): Promise<CommandResult> {
  const { host, choose, signal } = context;
  if (args === "list" || (!args && !choose)) return listOf(CONFIG_KEYS, host);
  if (args) {
    const [, name = "", equals, written = ""] = /^([^=\s]*)\s*(=?)\s*(.*)$/s.exec(args) ?? [];
    const key = keyNamed(name, host);
    return equals || written ? set(key, written, context) : choose ? change(key, context) : listOf([key], host);
  }
  const options = CONFIG_KEYS.map((key) => ({ label: `${key.name}: ${shownValue(key, host)}`, hint: key.about }));
  const key = CONFIG_KEYS[(await choose?.({ title: "Change which setting?", options }, signal)) ?? -1];
  return key ? change(key, context) : UNCHANGED;
}

export async function theme(args: string, context: CommandContext): Promise<CommandResult> {
  return config(`theme ${args}`.trim(), context);
}

export async function language(args: string, { host, choose, ask, signal }: CommandContext): Promise<CommandResult> {
  const known = (name: unknown): number =>
    LANGUAGES.findIndex((entry) =>
      Object.values(entry).some((own) => own.toLowerCase() === String(name).toLowerCase()),
    );
  const present = settingOf("language", host);
  let written: string | undefined = args.normalize();
  if (!args) {
    if (!choose) return listOf([keyNamed("language", host)], host);
    const options = [
      { label: "Automatic", hint: "the interface follows your locale, and replies follow you" },
      ...LANGUAGES.map(({ label, value }) => ({ label, hint: label === value ? undefined : value })),
      ...(ask ? [{ label: "Another language" }] : []),
    ];
    const current = present === undefined ? 0 : known(present) + 1 || LANGUAGES.length + 1;
    const picked = await choose({ title: "Which language?", options, current }, signal);
    written = ["auto", ...LANGUAGES.map(({ value }) => value)][picked ?? -1];
    if (picked !== undefined) written ??= (await ask?.({ title: "Which language?", options: [] }, signal))?.[0];
  }
  if (!written) return UNCHANGED;
  const value = written.toLowerCase() === "auto" ? undefined : (LANGUAGES[known(written)]?.value ?? written);
  const done = value ? `The language is now ${value}.` : "The language is now automatic.";
  return { text: await saveSetting("language", value, done, host) };
}

function keyNamed(name: string, host: Host): ConfigKey {
  const key = CONFIG_KEYS.find((known) => known.name.toLowerCase() === name.toLowerCase());
  if (key) return key;
  const file = shortPath(userSettingsPath(host), host);
  throw new Error(`/config cannot set "${name}". /config list shows what it can; the rest is edited in ${file}.`);
}

async function change(key: ConfigKey, context: CommandContext): Promise<CommandResult> {
  const { host, choose, ask, signal } = context;
  const present = settingOf(key.name, host);
  if (key.name === "language") return language("", context);
  if (typeof key.values === "string") {
    const title = `Give ${key.name} a value, or leave it empty for the default.`;
    const answer = await ask?.({ title, options: [], initial: String(present ?? "") }, signal);
    return answer ? set(key, answer[0] ?? "", context) : UNCHANGED;
  }
  const options = key.values.map((value) => ({ label: String(value), isQuoted: true }));
  const current = options.findIndex(({ label }) => label === String(present ?? key.usual));
  const chosen = options[(await choose?.({ title: key.about, options, current }, signal)) ?? -1];
  return chosen ? set(key, chosen.label, context) : UNCHANGED;
}

async function set(key: ConfigKey, written: string, context: CommandContext): Promise<CommandResult> {
  const value = written === "" ? undefined : await parsed(key, written.replace(/^"(.*)"$/s, "$1"), context);
  const done = value === undefined ? `${key.name} is back to its default.` : `${key.name} is now ${value}.`;
  const lines = [done, ...(key.takesEffect ? [DELAYS[key.takesEffect]] : [])];
  return { text: await saveSetting(key.name, value, lines.join("\n"), context.host) };
}

/** The settings' own schema has the last word, when the file is saved. */
async function parsed({ name, values }: ConfigKey, written: string, { agent }: CommandContext): Promise<Json> {
  // A model that cannot be reached would stop the next start.
  if (name === "model") return modelName((await agent.models.find(written)).info);
  if (values === "text") return written;
  if (values === "number") {
    if (/^-?\d*\.?\d+$/.test(written)) return Number(written);
    throw new Error(`${name} is a number, not "${written}".`);
  }
  const value = values.find((known) => String(known).toLowerCase() === written.toLowerCase());
  if (value === undefined) throw new Error(`${name} is one of ${values.join(", ")}, not "${written}".`);
  return value;
}

function shownValue({ name, usual = "not set" }: ConfigKey, host: Host): string {
  return String(settingOf(name, host) ?? usual);
}

function listOf(keys: ConfigKey[], host: Host): CommandResult {
  const file = shortPath(userSettingsPath(host), host);
  const quoted = keys.map(({ name, usual = "" }) => String(settingOf(name, host) ?? usual));
  return outputOf([
    { type: "table", rows: keys.map((key) => [key.name, shownValue(key, host), key.about]), quoted },
    { type: "text", text: `/config KEY=VALUE saves one in ${file}, and /config KEY= removes it.` },
  ]);
}
