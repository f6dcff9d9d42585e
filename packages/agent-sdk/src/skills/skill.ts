import { headOf, type Json, type JsonObject } from "@haru/agent-core";
import { type FrontMatter, globsOf } from "@haru/agent-sessions";
import type { Plugin } from "../plugins/types.ts";
import { flag, textField, toolList } from "./fields.ts";
import type { Place } from "./places.ts";

/** What the fields of a skill's or a command's file say. */
export interface Definition {
  label: string | undefined;
  description: string;
  argumentHint: string | undefined;
  argumentNames: string[];
  isForModel: boolean;
  isForUser: boolean;
  allowedTools: string[];
  disallowedTools: string[];
  model: string | undefined;
  effort: string | undefined;
  isForked: boolean;
  agent: string | undefined;
  hooks: Json | undefined;
  paths: string[];
  shell: string | undefined;
}

export interface Skill extends Definition {
  name: string;
  aliases: string[];
  /** Empty for a bundled skill. */
  path: string;
  readBody(): Promise<string>;
  kind: "skills" | "commands";
  scope: Place["scope"] | "plugin" | "bundled";
  plugin?: Plugin;
  /** The folder that `paths` start from. */
  base: string;
  /** The model is shown its name alone. */
  isNameOnly?: boolean;
}

const MAX_DESCRIPTION = 1536;

export function definitionOf({ data, body }: FrontMatter): Definition {
  const fields = byPlainKey(data);
  const summary = textField(fields.description) ?? firstParagraph(body);
  const description = [summary, textField(fields.whentouse)].filter(Boolean).join(" ");
  const model = textField(fields.model);
  return {
    label: textField(fields.name),
    description: shorten(description.replace(/\s\s+|[^\S ]/g, " "), MAX_DESCRIPTION),
    argumentHint: textField(fields.argumenthint),
    argumentNames: textField(fields.arguments)?.split(/[\s,]+/) ?? [],
    // A value that cannot be read counts as the stricter one.
    isForModel: fields.disablemodelinvocation == null || flag(fields.disablemodelinvocation) === false,
    isForUser: flag(fields.userinvocable) !== false,
    allowedTools: toolList(fields.allowedtools) ?? [],
    disallowedTools: toolList(fields.disallowedtools) ?? [],
    model: model?.toLowerCase() === "inherit" ? undefined : model,
    effort: textField(fields.effort)?.toLowerCase(),
    isForked: textField(fields.context)?.toLowerCase() === "fork",
    agent: textField(fields.agent),
    hooks: fields.hooks ?? undefined,
    paths: globsOf(fields.paths),
    shell: textField(fields.shell)?.toLowerCase(),
  };
}

/** `Allowed-Tools`, `allowed_tools` and `allowedTools` are one key. */
export function byPlainKey(data: JsonObject): Partial<JsonObject> {
  return Object.fromEntries(
    Object.entries(data).map(([key, value]) => [key.toLowerCase().replace(/[-_]/g, ""), value]),
  );
}

function firstParagraph(body: string): string {
  const start = headOf(body.trimStart(), 2 * MAX_DESCRIPTION);
  return (/^#+\s+(.*)/.exec(start)?.[1] ?? start.split(/\n\s*\n/)[0] ?? "").trim();
}

export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${headOf(text, length - 1).trimEnd()}…`;
}

export function originOf({ plugin, scope }: Skill): string {
  return plugin?.name ?? scope;
}
