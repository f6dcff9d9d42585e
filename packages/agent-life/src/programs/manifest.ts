import { isJsonObject, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import type { Locale } from "../locale.ts";
import { Fields } from "./fields.ts";
import { readInputSchema } from "./input-schema.ts";
import { refuseLostFlags } from "./lost-flags.ts";
import { durationOf } from "./time-limit.ts";
import type { Example, Manifest } from "./types.ts";

const DEFAULT_TIMEOUT_MS = 120_000;
/** These would have an interpreter load code that the skill's hash does not cover. */
const LOADS_CODE =
  /^(BUN_(OPTIONS|BE_BUN|INSPECT\w*)|NODE_(OPTIONS|PATH)|PYTHON(PATH|HOME|USERBASE)|(LD|DYLD)_(PRELOAD|AUDIT|LIBRARY_PATH|INSERT_LIBRARIES))$/;

export interface Reading {
  /** Not to be used if there are problems. */
  manifest: Manifest;
  isEnabled: boolean;
  overrides: boolean;
  /** Each is `field: cause`. */
  problems: string[];
}

export function readManifest(written: JsonObject, locale: Locale): Reading {
  const problems: string[] = [];
  const fields = new Fields(localized(written, locale), "", problems);
  const id = fields.required("id");
  if (id && !/^[a-z][a-z0-9-]{0,99}$/.test(id)) {
    fields.refuse("id", `must be a-z, 0-9 and hyphens, beginning with a letter, not ${JSON.stringify(id)}`);
  }
  const runtime = fields.required("runtime") ? fields.oneOf("runtime", ["python", "typescript"]) : undefined;
  const retry = fields.map("retry");
  refuseLostFlags(fields);
  const manifest: Manifest = {
    id,
    name: fields.text("name") ?? id,
    description: fields.text("description") ?? "",
    runtime: runtime ?? "typescript",
    entry: fields.text("entry") ?? (runtime === "python" ? "main.py" : "main.ts"),
    handler: fields.text("handler") ?? "run",
    invocation: invocationOf(fields.map("invocation")),
    inputSchema: readInputSchema(fields.map("input")),
    outputs: distinct(fields, "outputs", fields.maps("outputs").map(outputOf)),
    aiSteps: distinct(fields, "ai_steps", fields.maps("ai_steps").map(aiStepOf)),
    memory: memoryOf(fields.map("memory"), id),
    retry: { maxAttempts: retry.count("max_attempts", 100) ?? 0, delayMs: retry.count("delay_ms", 3_600_000) ?? 0 },
    requiredEnv: fields
      .list("required_env")
      .map((item, index) => fields.within(`required_env[${index}]`, typeof item === "string" ? { name: item } : item))
      .map(variableOf),
    timeoutMs: timeoutOf(fields),
    isRaw: fields.text("output_mode")?.toLowerCase() === "raw",
    hasSideEffect: fields.flag("side_effect") ?? false,
    bringsOutsideText: fields.flag("outside_text") ?? false,
    examples: fields.maps("examples").map(exampleOf),
  };
  const [isEnabled, overrides] = [fields.flag("enabled") ?? true, fields.flag("override") ?? false];
  return { manifest, isEnabled, overrides, problems: [...new Set(problems)] };
}

function localized(value: Json, locale: Locale): Json {
  if (Array.isArray(value)) return value.map((item) => localized(item, locale));
  if (!isJsonObject(value)) return value;
  const plain: [string, Json][] = [];
  const translated: [string, Json][] = [];
  for (const [key, item] of Object.entries(value)) {
    if (!key.endsWith("_i18n") || !isJsonObject(item)) plain.push([key, item]);
    else {
      const chosen = item[locale] ?? item.en;
      if (chosen != null) translated.push([key.slice(0, -"_i18n".length), chosen]);
    }
  }
  return Object.fromEntries([...plain, ...translated].map(([key, item]) => [key, localized(item, locale)]));
}

function invocationOf(fields: Fields): Manifest["invocation"] {
  // Python spells a named group with a P.
  const patterns = fields.texts("patterns").map((pattern) => pattern.replaceAll("(?P<", "(?<"));
  for (const [index, pattern] of patterns.entries()) {
    try {
      new RegExp(pattern, "iu");
    } catch (error) {
      fields.refuse(`patterns[${index}]`, messageOf(error));
    }
  }
  return { command: fields.text("command"), phrases: fields.texts("phrases"), patterns, hints: fields.texts("hints") };
}

function outputOf(fields: Fields): Manifest["outputs"][number] {
  const place = { path: fields.text("path") ?? "", filename: fields.required("filename") };
  for (const [key, text] of Object.entries(place)) {
    if (/^[/~]|(^|\/)\.\.(\/|$)/.test(text)) fields.refuse(key, "must be a relative path with no .. in it");
    const unknown = /\{\{(?!\s*(yyyy|MM|dd|date|datetime)\s*\}\}).*?\}\}/.exec(text);
    if (unknown) fields.refuse(key, `${unknown[0]} is none of {{yyyy}}, {{MM}}, {{dd}}, {{date}} and {{datetime}}`);
  }
  fields.oneOf("type", ["markdown"]);
  const [append, showSaved] = [fields.flag("append") ?? false, fields.flag("show_saved") ?? true];
  return { id: fields.required("id"), ...place, append, showSaved };
}

function aiStepOf(fields: Fields): Manifest["aiSteps"][number] {
  return {
    id: fields.required("id"),
    purpose: fields.required("purpose"),
    model: fields.text("model"),
    optional: fields.flag("optional") ?? false,
  };
}

function distinct<T extends { id: string }>(fields: Fields, key: string, items: T[]): T[] {
  const repeated = items.find(({ id }, index) => id && items.findIndex((other) => other.id === id) < index);
  if (repeated) fields.refuse(key, `two have the id ${repeated.id}`);
  return items;
}

function memoryOf(fields: Fields, id: string): Manifest["memory"] {
  const namespace = fields.text("namespace")?.normalize();
  if (namespace !== undefined && !/^[\p{L}\p{N}_][\p{L}\p{N}_.-]{0,63}$/u.test(namespace)) {
    fields.refuse("namespace", "must be up to 64 letters, digits, dots, hyphens and underscores");
  }
  return { namespace: namespace ?? id, read: fields.flag("read") ?? false, write: fields.flag("write") ?? false };
}

function variableOf(fields: Fields): Manifest["requiredEnv"][number] {
  const name = fields.required("name");
  if (name && !/^[A-Za-z_]\w*$/.test(name)) fields.refuse("name", `${JSON.stringify(name)} is not a variable's name`);
  if (LOADS_CODE.test(name)) fields.refuse("name", `${name} changes which code runs, so a skill cannot be given it`);
  const variable = { name, description: fields.text("description"), optional: fields.flag("optional") ?? false };
  return fields.flag("secret") === false ? { ...variable, isPlain: true } : variable;
}

function timeoutOf(fields: Fields): number {
  const text = fields.text("timeout");
  if (text === undefined) return DEFAULT_TIMEOUT_MS;
  const ms = durationOf(text);
  if (ms === undefined) {
    fields.refuse("timeout", `must be seconds, or a time such as 90s or 5m, up to 24h, not ${JSON.stringify(text)}`);
  }
  return ms ?? DEFAULT_TIMEOUT_MS;
}

function exampleOf(fields: Fields, index: number): Example {
  const expect = fields.map("expect");
  const answers = Object.entries(fields.map("ai").value);
  const data = expect.get("data");
  return {
    name: fields.text("name") ?? `example ${index + 1}`,
    args: fields.map("args").value,
    ai: Object.fromEntries(answers.map(([id, text]) => [id, typeof text === "string" ? text : JSON.stringify(text)])),
    expect: {
      status: expect.oneOf("status", ["ok", "skipped", "error", "denied", "unknown"]) ?? "ok",
      summaryIncludes: expect.texts("summary_includes"),
      ...(data !== undefined && { data }),
    },
  };
}
