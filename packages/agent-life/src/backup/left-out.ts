import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { ConfigError, messageOf, objectOf } from "@haru/agent-sdk";
import { CHATS } from "./about.ts";
import { readJson, scrubFile } from "./scrub.ts";
import type { Survey } from "./survey.ts";

/** The files of haru's own that may hold a secret among other things. */
export const SETTINGS_FILES = [
  ...["settings.json", "plugins/known_marketplaces.json", "plugins/installed_plugins.json"],
  ...[".haru/settings.json", ".haru/settings.local.json", ".mcp.json"].map((name) => `../${CHATS}/${name}`),
];
const GIT_CONFIG = /(^|\/)\.git\/(config|FETCH_HEAD|logs\/.+)$/;

export interface Cleaning {
  /** By name, the text to pack in place of a file's own. */
  texts: Map<string, string>;
  /** Each says what was left out, and how to get it back. */
  notes: string[];
}

export async function withoutSecrets(haruHome: string, { items, secrets }: Survey): Promise<Cleaning> {
  const { texts, notes }: Cleaning = { texts: new Map(), notes: await credentialNotes(haruHome) };
  for (const { name, source } of items.filter(({ kind }) => kind === "file")) {
    if (SETTINGS_FILES.includes(name)) {
      const { value, taken } = await scrubFile(source).catch((error: unknown) => {
        throw new ConfigError(`${messageOf(error)}\nIts secrets cannot be left out until that is mended.`);
      });
      if (taken.length === 0) continue;
      texts.set(name, `${JSON.stringify(value, null, 2)}\n`);
      notes.push(`In ${name}, fill in again: ${taken.join(", ")}`);
    } else if (GIT_CONFIG.test(name)) {
      const text = await readFile(source, "utf8");
      const clean = text.replace(/(https?:\/\/)[^\s/]+@/g, "$1").replace(/^\s*extraheader\s*=.*\n/gim, "");
      if (clean === text) continue;
      texts.set(name, clean);
      if (name.endsWith("config")) notes.push(`In ${name}: the login for its remote`);
    }
  }
  if (secrets.includes("mcp-logins.json")) notes.push("The logins to MCP servers: haru mcp login NAME");
  const files = secrets.filter((name) => name !== "credentials.json" && name !== "mcp-logins.json");
  return { texts, notes: [...notes, ...files.map((name) => `The file ${name}`)] };
}

async function credentialNotes(haruHome: string): Promise<string[]> {
  const stored = objectOf(await readJson(join(haruHome, "credentials.json")));
  const owners = (part: string): [string, string[]][] =>
    Object.entries(objectOf(stored[part]))
      .map(([owner, values]): [string, string[]] => [owner, Object.keys(objectOf(values))])
      .filter(([, names]) => names.length > 0);
  const service = Object.keys(objectOf(stored.service));
  return [
    ...Object.keys(objectOf(stored.keys)).map((provider) => `The key for ${provider}: haru setup`),
    ...owners("connections").map(([key]) => `The login for ${key}: haru connect ${key.replace("/", " ")}`),
    ...owners("skills").flatMap(([id, names]) =>
      names.map((name) => `A skill's variable: haru skill env ${id} ${name}`),
    ),
    ...owners("plugins").map(([id, names]) => `The plugin ${id}'s ${names.join(", ")}: haru plugin configure ${id}`),
    ...(service.length > 0 ? [`The service's ${service.join(", ")}: export them before haru service install`] : []),
  ];
}
