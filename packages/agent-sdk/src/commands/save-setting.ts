import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { decodeText, isJsonObject, type Json, type JsonObject, objectOf, readVariable } from "@haru/agent-core";
import type { Settings } from "@haru/agent-sessions";
import type { Host } from "../host.ts";
import { shortPath } from "./wording.ts";

export function userSettingsPath({ setup }: Host): string {
  return join(setup.homes.haruHome, "settings.json");
}

/** The value in effect, from whichever file. `key` may have dots. */
export function settingOf(key: string, { setup, options }: Host): Json | undefined {
  const { settings, defaultMode } = setup.configuration;
  if (key === "permissions.defaultMode") return defaultMode;
  if (key !== "model") return valueAt(settings, key);
  const isAnthropic = settings.model === undefined || /^(anthropic\b|claude-)/i.test(settings.model);
  const preferred = readVariable(options.env, "ANTHROPIC_MODEL") ?? settings.anthropicModel;
  return (isAnthropic ? preferred : undefined) ?? settings.modelRole ?? settings.model;
}

/** Saves a value, or removes it, in the user's file. Gives `done`, or else says what outranks the change. */
export async function saveSetting(key: string, value: Json | undefined, done: string, host: Host): Promise<string> {
  await host.saveSettings((current) => withValue(current as JsonObject, key.split("."), value) as Settings);
  const effective = settingOf(key, host);
  if (effective === value) return done;
  const winner = await sourceOf(key, effective, host);
  const still = `${key} is still ${JSON.stringify(effective)}`;
  if (value === undefined) return `Removed from your settings, but ${still}: it is also set in ${winner}.`;
  return `Saved in your settings, but ${still} here: ${winner} outranks them.`;
}

async function sourceOf(key: string, value: Json | undefined, host: Host): Promise<string> {
  if (key === "model" && value === readVariable(host.options.env, "ANTHROPIC_MODEL")) return "ANTHROPIC_MODEL";
  for (const path of host.setup.configuration.files.toReversed()) {
    // The settings given for one run need not be a file.
    const text = path === host.setup.given?.path ? host.setup.given.text : await decodeText(await readFile(path));
    if (text.trim() && valueAt(JSON.parse(text), key) === value) return shortPath(path, host);
  }
  return "another file";
}

function valueAt(values: unknown, key: string): Json | undefined {
  return key
    .split(".")
    .reduce<Json | undefined>((at, name) => (isJsonObject(at) ? at[name] : undefined), values as Json);
}

function withValue(values: JsonObject, [name = "", ...rest]: string[], value: Json | undefined): JsonObject {
  const inner = values[name];
  const next = rest.length > 0 ? withValue(objectOf(inner), rest, value) : value;
  const isEmpty = next === undefined || (isJsonObject(next) && Object.keys(next).length === 0);
  const { [name]: _, ...others } = values;
  return isEmpty ? others : { ...values, [name]: next };
}
