import { resolve } from "node:path";
import { ConfigError, expandHome } from "@haru/agent-core";
import type { PermissionMode } from "../permissions/modes.ts";
import { kindAt } from "../permissions/paths.ts";
import { ruleProblem } from "../permissions/rule.ts";
import type { WrittenRule } from "../permissions/types.ts";
import type { Configuration, ConfigurationOptions } from "./configuration-types.ts";
import { isLocked, type Merging } from "./merging.ts";

const KEYS = ["allow", "ask", "deny", "defaultMode", "additionalDirectories", "disableBypassPermissionsMode"];
const STRICTEST_FIRST: PermissionMode[] = ["plan", "dontAsk", "default", "acceptEdits", "bypassPermissions"];
const MODE_ALIASES = new Map<unknown, PermissionMode>([
  ["auto", "acceptEdits"],
  ["manual", "default"],
]);

type Permitted = Pick<Configuration, "rules" | "directories" | "defaultMode" | "isBypassDisabled">;

export async function mergePermissions(merging: Merging, options: ConfigurationOptions): Promise<Permitted> {
  for (const { path, values } of merging.layers) {
    const others = Object.keys(values.permissions ?? {}).filter((key) => !KEYS.includes(key));
    for (const key of others) merging.notices.unused(path, `permissions.${key}`);
  }
  const isBypassDisabled = merging.layers.some(({ values }) => values.permissions?.disableBypassPermissionsMode);
  const inherits = options.inheritsRights !== false;
  const inherited = (await fileRules(merging)).filter(({ behavior }) => inherits || behavior !== "allow");
  return {
    rules: [...inherited, ...flagRules(merging, options)],
    directories: await directoriesOf(inherits ? merging : { ...merging, layers: [] }, options),
    defaultMode: await modeOf(merging, isBypassDisabled),
    isBypassDisabled,
  };
}

async function fileRules(merging: Merging): Promise<WrittenRule[]> {
  const rules: WrittenRule[] = [];
  for (const layer of merging.layers) {
    const { path: source, anchor } = layer;
    const { deny = [], ask = [], allow = [] } = layer.values.permissions ?? {};
    for (const text of deny) rules.push({ behavior: "deny", text, source, anchor });
    for (const text of ask) rules.push({ behavior: "ask", text, source, anchor });
    for (const text of usableAllowRules(merging, allow, source, layer.owner === "managed")) {
      if (await merging.trust.admits(layer, { label: "allow", value: text })) {
        rules.push({ behavior: "allow", text, source, anchor });
      }
    }
  }
  return rules;
}

function flagRules(merging: Merging, { cwd, allowedTools, disallowedTools }: ConfigurationOptions): WrittenRule[] {
  const denied = splitRules(disallowedTools).map((text): WrittenRule => {
    const problem = ruleProblem(text);
    if (problem) throw new ConfigError(`--disallowedTools ${JSON.stringify(text)}: ${problem}`);
    return { behavior: "deny", text, source: "--disallowedTools", anchor: cwd };
  });
  const source = "--allowedTools";
  const allowed = usableAllowRules(merging, splitRules(allowedTools), source, false);
  return [...denied, ...allowed.map((text): WrittenRule => ({ behavior: "allow", text, source, anchor: cwd }))];
}

function usableAllowRules(merging: Merging, written: unknown[], source: string, isManaged: boolean): string[] {
  if (written.length > 0 && !isManaged && isLocked(merging, "allowManagedPermissionRulesOnly")) {
    merging.notices.unused(source, "allow rules, as the managed settings forbid them");
    return [];
  }
  return written.filter((text): text is string => {
    const problem = typeof text === "string" ? ruleProblem(text) : "a rule is a string";
    if (problem) merging.notices.warn(`${source}: the allow rule ${JSON.stringify(text)} is skipped: ${problem}`);
    return !problem;
  });
}

/** Splits at commas and spaces outside parentheses. */
function splitRules(lists: string[] = []): string[] {
  return lists.flatMap((list) => {
    const rules: string[] = [];
    let [rule, depth] = ["", 0];
    for (const piece of list.split(/(\s*\(|\)|[\s,])/)) {
      // A space before a parenthesis splits nothing: `Bash (rm *)` must not become a rule for all of Bash.
      if (piece.endsWith("(")) depth++;
      if (piece === ")") depth--;
      if (depth === 0 && /^[\s,]$/.test(piece)) {
        rules.push(rule);
        rule = "";
      } else rule += piece;
    }
    return [...rules, rule].filter(Boolean);
  });
}

async function directoriesOf({ layers, trust }: Merging, options: ConfigurationOptions): Promise<string[]> {
  const absolute = (path: string): string => resolve(options.cwd, expandHome(path, options.homes.userHome));
  const directories = new Set<string>();
  for (const layer of layers) {
    for (const value of (layer.values.permissions?.additionalDirectories ?? []).map(absolute)) {
      if (await trust.admits(layer, { label: "working directory", value })) directories.add(value);
    }
  }
  for (const path of (options.addDirs ?? []).map(absolute)) {
    if (kindAt(path) !== "folder") throw new ConfigError(`--add-dir: ${path} is not a folder.`);
    directories.add(path);
  }
  return [...directories];
}

async function modeOf(merging: Merging, isBypassDisabled: boolean): Promise<PermissionMode | undefined> {
  let current: PermissionMode | undefined;
  for (const layer of merging.layers) {
    const written = layer.values.permissions?.defaultMode;
    if (written === undefined || written === null) continue;
    const mode = MODE_ALIASES.get(written) ?? STRICTEST_FIRST.find((known) => known === written);
    if (!mode || (mode === "bypassPermissions" && isBypassDisabled)) {
      merging.notices.unused(layer.path, `defaultMode ${JSON.stringify(written)}`);
      continue;
    }
    const tightens = STRICTEST_FIRST.indexOf(mode) <= STRICTEST_FIRST.indexOf(current ?? "default");
    if (tightens || (await merging.trust.admits(layer, { label: "defaultMode", value: mode }))) current = mode;
  }
  return current;
}
