import { ConfigError } from "@haru/agent-sdk";
import * as z from "zod";
import { readConnections } from "../connections/store.ts";
import type { Home } from "../home.ts";
import { localeAt, type Say, sayIn } from "../locale.ts";

export const BOTS = {
  telegram: { title: "Telegram", apiRoot: "https://api.telegram.org" },
  discord: { title: "Discord", apiRoot: "https://discord.com/api" },
};

export type BotName = keyof typeof BOTS;

export interface Bot {
  name: BotName;
  token: string;
  /** The first is the owner. */
  userIds: string[];
  apiRoot: string;
  say: Say;
}

const USER_ID = /^[1-9]\d{0,19}$/;

export function variableOf(name: BotName, part: "BOT_TOKEN" | "ALLOWED_USER_IDS" | "API_ROOT"): string {
  return `${name.toUpperCase()}_${part}`;
}

// None of these errors quotes the value, which may be a token put in the wrong place.

export function parseToken(written: string, source: string): string {
  if (/^[\w:.-]+$/.test(written.trim())) return written.trim();
  throw new ConfigError(`${source} is not a bot token. Copy it whole, with no spaces or quotes.`);
}

export function parseUserIds(written: string, source: string): string[] {
  const ids = written.match(/[^\s,]+/g) ?? [];
  if (ids.every((id) => USER_ID.test(id))) return [...new Set(ids)];
  throw new ConfigError(`${source} must be numeric user ids with commas between them, not names.`);
}

function parseApiRoot(written: string, source: string): string {
  const url = URL.parse(written);
  if (url && /^https?:$/.test(url.protocol)) return url.href.replace(/\/+$/, "");
  throw new ConfigError(`${source} must be an http or https address.`);
}

/** What is set, each part by the environment or else by the connection. */
export async function readBotParts(
  name: BotName,
  { haruHome, env }: Home,
): Promise<Omit<Bot, "token"> & { token?: string; isSetUp: boolean }> {
  const error = "must be a numeric user id, in quotes";
  // JSON has already rounded a long id that was written as a number, to somebody else's.
  const id = z.union([z.string().regex(USER_ID, { error }), z.int({ error }).positive({ error })], { error });
  const schema = z.strictObject({ allowedUserIds: z.array(id).optional(), apiRoot: z.string().optional() });
  const saved = (await readConnections(haruHome, name, schema)).find(({ account }) => account === undefined);
  const read = <T>(variable: string, key: string, stored: string | undefined, parse: (a: string, b: string) => T) => {
    const exported = env[variable]?.trim();
    if (exported) return parse(exported, variable);
    return stored ? parse(stored, `connections.${name}.${key}`) : undefined;
  };
  const { allowedUserIds, apiRoot } = saved?.config ?? {};
  const token = read(variableOf(name, "BOT_TOKEN"), "token", saved?.secrets.token, parseToken);
  return {
    name,
    token,
    isSetUp: token !== undefined || saved !== undefined,
    userIds: read(variableOf(name, "ALLOWED_USER_IDS"), "allowedUserIds", allowedUserIds?.join(), parseUserIds) ?? [],
    apiRoot: read(variableOf(name, "API_ROOT"), "apiRoot", apiRoot, parseApiRoot) ?? BOTS[name].apiRoot,
    say: sayIn(await localeAt({ haruHome, env })),
  };
}

/** Nothing if it is not set up. Throws if it is set up wrongly. */
export async function readBot(name: BotName, home: Home): Promise<Bot | undefined> {
  const { token, isSetUp, ...rest } = await readBotParts(name, home);
  if (token) return { ...rest, token };
  if (isSetUp) throw new ConfigError(`${BOTS[name].title} has no bot token here: run haru connect ${name}.`);
}

export function nobodyPaired(name: BotName): string {
  const variable = variableOf(name, "ALLOWED_USER_IDS");
  return `Nobody is paired on ${BOTS[name].title}, so nobody is heard: run haru connect ${name}, or set ${variable}.`;
}

export function tokenRefused(name: BotName): string {
  return `${BOTS[name].title} does not accept the bot's token: run haru connect ${name}.`;
}

export function expiredNotice({ say }: Bot): string {
  return say("This button has expired.", "만료된 버튼입니다.");
}
