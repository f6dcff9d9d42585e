import { type Flags, VERBS, type Verb } from "./verbs.ts";

export const FLAGS = {
  scope: { type: "string", short: "s" },
  config: { type: "string", multiple: true },
  yes: { type: "boolean", short: "y" },
  all: { type: "boolean", short: "a" },
  json: { type: "boolean" },
  available: { type: "boolean" },
  strict: { type: "boolean" },
  "keep-data": { type: "boolean" },
  help: { type: "boolean", short: "h" },
} as const;

export const FLAG_HELP: Record<keyof Flags, string> = {
  scope: "user, project or local: whose settings turn the plugin on",
  yes: "Agree to the plugin's hooks, servers and programs",
  config: "With install: set an option",
  "keep-data": "With uninstall: keep its data and options",
  all: "With disable: every plugin",
  available: "With list: what the marketplaces offer",
  json: "With list: print JSON",
  strict: "With validate: a warning fails too",
};

const VALUES: Record<string, string> = { scope: " <scope>", config: " <KEY=VALUE>" };

/** Such as `-s, --scope <scope>`. */
export function flagTerm(name: string): string {
  const flag = FLAGS[name as keyof Flags];
  return `${"short" in flag ? `-${flag.short}, ` : ""}--${name}${VALUES[name] ?? ""}`;
}

export interface VerbUsage extends Pick<Verb, "names" | "operands" | "about"> {
  flags: { usage: string; about: string; choices?: string[] }[];
}

export function verbUsages(): VerbUsage[] {
  return VERBS.map(({ names, operands, about, flags = [] }) => ({
    names,
    operands,
    about,
    flags: flags.map((name) => ({
      usage: flagTerm(name),
      about: FLAG_HELP[name],
      choices: name === "scope" ? ["user", "project", "local"] : undefined,
    })),
  }));
}
