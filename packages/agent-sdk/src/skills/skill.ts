import { headOf, type Json, type JsonObject, shorten } from "@haru/agent-core";
import { type FrontMatter, globsOf } from "@haru/agent-sessions";
import type { Plugin } from "../plugins/types.ts";
import { flag, textField, toolList } from "./fields.ts";
import type { Place } from "./places.ts";

/** What the listing and the command menu need of a file. A start reads no more than this. */
export interface Heading {
  label: string | undefined;
  description: string;
  argumentHint: string | undefined;
  isForModel: boolean;
  isForUser: boolean;
  paths: string[];
}

/** The rest of a file, which is read when the skill is used. */
export interface Instructions {
  body: string;
  argumentNames: string[];
  allowedTools: string[];
  disallowedTools: string[];
  model: string | undefined;
  effort: string | undefined;
  isForked: boolean;
  agent: string | undefined;
  hooks: Json | undefined;
  shell: string | undefined;
}

export interface Skill extends Heading {
  name: string;
  aliases: string[];
  /** Empty for a bundled skill. */
  path: string;
  read(): Promise<FrontMatter>;
  kind: "skills" | "commands";
  scope: Place["scope"] | "plugin" | "bundled";
  plugin?: Plugin;
  /** The folder that `paths` start from. */
  base: string;
  /** The model is shown its name alone. */
  isNameOnly?: boolean;
}

export type OpenSkill = Skill & Instructions;

export const HEADING_KEY: RegExp =
  /^(name|description|when.?to.?use|argument.?hint|disable.?model.?invocation|user.?invocable|paths)$/i;

const MAX_DESCRIPTION = 1536;

export function headingOf({ data, body }: FrontMatter): Heading {
  const fields = byPlainKey(data);
  const summary = textField(fields.description) ?? firstParagraph(body);
  const when = textField(fields.whentouse);
  const description = when === undefined ? summary : `${summary} ${when}`.trim();
  return {
    label: textField(fields.name),
    description: shorten(description.replace(/\s\s+|[^\S ]/g, " "), MAX_DESCRIPTION),
    argumentHint: textField(fields.argumenthint),
    // A value that cannot be read counts as the stricter one.
    isForModel: fields.disablemodelinvocation == null || flag(fields.disablemodelinvocation) === false,
    isForUser: flag(fields.userinvocable) !== false,
    paths: globsOf(fields.paths),
  };
}

export function instructionsOf({ data, body }: FrontMatter): Instructions {
  const fields = byPlainKey(data);
  const model = textField(fields.model);
  return {
    body,
    argumentNames: textField(fields.arguments)?.split(/[\s,]+/) ?? [],
    allowedTools: toolList(fields.allowedtools) ?? [],
    disallowedTools: toolList(fields.disallowedtools) ?? [],
    model: model?.toLowerCase() === "inherit" ? undefined : model,
    effort: textField(fields.effort)?.toLowerCase(),
    isForked: textField(fields.context)?.toLowerCase() === "fork",
    agent: textField(fields.agent),
    hooks: fields.hooks ?? undefined,
    shell: textField(fields.shell)?.toLowerCase(),
  };
}

/** The text and the fields that govern it come from one reading of the file. */
export async function opened(skill: Skill): Promise<OpenSkill> {
  return { ...skill, ...instructionsOf(await skill.read()) };
}

/** `Allowed-Tools`, `allowed_tools` and `allowedTools` are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[-_]/g, "");
}

export function byPlainKey(data: JsonObject): Partial<JsonObject> {
  const fields: JsonObject = Object.create(null);
  for (const key in data) fields[plainKey(key)] = data[key] ?? null;
  return fields;
}

function firstParagraph(body: string): string {
  const start = headOf(body.trimStart(), 2 * MAX_DESCRIPTION);
  return (/^#+\s+(.*)/.exec(start)?.[1] ?? start.split(/\n\s*\n/)[0] ?? "").trim();
}

export function originOf({ plugin, scope }: Skill): string {
  return plugin?.name ?? scope;
}
