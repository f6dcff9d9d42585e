import { basename, dirname } from "node:path";
import type { CommandResult } from "../commands/command.ts";
import { outputOf } from "../commands/output.ts";
import { folderOf } from "./marketplaces.ts";
import type { Offer } from "./offers.ts";
import { markdownOf, programsOf } from "./programs.ts";
import { type Contents, readPlugin } from "./read-plugin.ts";
import { describeSource } from "./sources.ts";
import type { Surveyed } from "./survey.ts";
import { harmless, plainLine } from "./text.ts";

export function linesOutput(lines: string[]): CommandResult {
  return { text: lines.map(harmless).join("\n") };
}

export function tableOutput(rows: string[][]): CommandResult {
  return outputOf([{ type: "table", rows: rows.map((row) => row.map(harmless)) }]);
}

/** With every character that a terminal could act on escaped. */
export function jsonOutput(value: unknown): CommandResult {
  const escaped = (hidden: string): string => `\\u${hidden.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return { text: JSON.stringify(value, null, 2).replace(/[\u007f-\u009f\u202a-\u202e\u2066-\u2069]/g, escaped) };
}

export function stateOf({ isEnabled, failure }: Surveyed): string {
  if (failure) return "broken";
  return isEnabled ? "enabled" : "disabled";
}

export function scopeOf({ owner, record }: Surveyed): string {
  return owner === "claude" ? "Claude Code" : (record.scope ?? "user");
}

/** What is known of a plugin without fetching it, as pairs of a label and a text. */
export async function detailsOf(offer: Offer | undefined, plugin: Surveyed | undefined): Promise<string[][]> {
  const contents = plugin ? plugin.contents : offer && (await peek(offer));
  const about = contents?.about ?? offer?.entry;
  const author = typeof about?.author === "string" ? about.author : about?.author?.name;
  const files = contents && (await markdownOf(contents));
  const names = (paths?: string[]): string | undefined => paths?.map((path) => basename(path, ".md")).join(", ");
  const facts = [
    ["Description", about?.description],
    ["Version", plugin?.record.version ?? about?.version],
    ["Author", author],
    ["Homepage", about?.homepage],
    ["Source", offer && describeSource(offer.entry.source)],
    ["State", plugin ? stateOf(plugin) : "not installed"],
    ["Scope", plugin && scopeOf(plugin)],
    ["Folder", plugin?.record.installPath],
    ["Skills", names(files?.skills.map(dirname))],
    ["Commands", names(files?.commands)],
    ["Agents", names(files?.agents)],
    ["Options", Object.keys(about?.userConfig ?? {}).join(", ")],
    ["Not supported", contents?.unsupported.join(", ")],
    ["Problems", plugin?.failure ?? contents?.problems.join(" ")],
  ];
  const programs = contents ? await programsOf(contents) : [];
  return [
    ...facts.flatMap(([label = "", text]) => (text ? [[label, plainLine(text)]] : [])),
    ...programs.map((line) => ["Runs", line]),
  ];
}

/** Installing says why, if it cannot be read. */
async function peek({ catalogue, entry }: Offer): Promise<Contents | undefined> {
  try {
    return typeof entry.source === "string" ? await readPlugin(folderOf(catalogue, entry.source), entry) : undefined;
  } catch {
    return undefined;
  }
}
