import { ConfigError } from "@haru/agent-sdk";
import { zoneOf } from "../dates/zones.ts";
import type { Home } from "../home.ts";
import { installedSkills, openHome } from "../manage/installed.ts";
import { readSchedules, removeEntry } from "../schedules/file.ts";
import { forgetVariables } from "../service/variables.ts";
import { isSetByShell, SERVICES, type Service } from "./services.ts";
import { skillsOf } from "./skill-owner.ts";
import { ACCOUNT_NAME, connectedServices, connectionKeys, removeConnection, serviceOf } from "./store.ts";
import type { Dialog } from "./types.ts";

export interface ListedService {
  name: string;
  about: string;
  isConnected: boolean;
  accounts: string[];
}

export async function listServices({ haruHome, env }: Home): Promise<ListedService[]> {
  const keys = await connectionKeys(haruHome);
  return Object.entries(SERVICES).map(([name, { about }]) => {
    const own = keys.filter((key) => serviceOf(key) === name);
    const isConnected = own.length > 0 || isSetByShell(name, env);
    return { name, about, isConnected, accounts: own.flatMap((key) => accountOf(key) ?? []) };
  });
}

export async function connect(
  home: Home,
  { name, account }: { name: string; account?: string },
  dialog: Dialog,
  signal: AbortSignal,
): Promise<void> {
  const service = serviceNamed(name);
  if (account !== undefined && !ACCOUNT_NAME.test(account.normalize())) {
    throw new ConfigError("An account's name is one short word of your choice, such as work.");
  }
  // Reading them now also finds broken settings before anything is typed.
  const keys = await matching(home.haruHome, name, account);
  const known = account === undefined ? undefined : keys[0];
  const { connector } = await service.connector();
  await connector.connect(dialog, home, known === undefined ? account?.normalize() : accountOf(known), signal);
  await forgetOverrides(home.haruHome, name);
  for (const line of await displacedSkills(home, name)) dialog.say(line);
}

async function displacedSkills({ env }: Home, service: string): Promise<string[]> {
  const ids = (await skillsOf(service)).map(({ manifest }) => manifest.id);
  return (await installedSkills(await openHome(env)))
    .filter(({ id, reading }) => ids.includes(id) && reading?.isEnabled && !reading.overrides)
    .map(({ id, folder }) => `${id} now means the built-in skill. To keep yours, add override: true in ${folder}`);
}

/** Removes one connection with its secrets, and gives what to tell the user. */
export async function disconnect(home: Home, name: string, account: string | undefined): Promise<string[]> {
  const { haruHome } = home;
  serviceNamed(name);
  const keys = await matching(haruHome, name, account);
  const key = keys.length === 1 ? keys[0] : keys.find((each) => accountOf(each) === account);
  if (key === undefined) {
    const named = [name, account].filter(Boolean).join(" ");
    if (keys.length === 0) throw new ConfigError(`${named} is not connected. See haru connect.`);
    throw new ConfigError(`Name the account to remove: ${keys.map(accountOf).join(", ")}.`);
  }
  await removeConnection(haruHome, key.replace(/\/.*/s, ""), accountOf(key));
  await forgetOverrides(haruHome, name);
  const isGone = !(await connectedServices(haruHome)).has(name);
  return [
    `Disconnected ${key.replace("/", " ")}, and deleted its secrets.`,
    ...(isGone ? await unschedule(home, name) : []),
  ];
}

/** Removes the schedule that connecting made. The user's own are theirs to remove, so they are only named. */
async function unschedule({ haruHome, env }: Home, service: string): Promise<string[]> {
  const { schedules } = await readSchedules(haruHome, zoneOf(env));
  const skills = (await skillsOf(service)).map(({ manifest }) => manifest.id);
  const lines = schedules
    .filter(({ skill, channel }) => channel === service || skills.includes(skill))
    .map(({ id }) => `The schedule ${id} needs it. Change that, or run: haru schedule remove ${id}`);
  if (!schedules.some(({ id, workflow }) => id === service && workflow === service)) return lines;
  await removeEntry(haruHome, service);
  return [`Removed the schedule ${service}.`, ...lines];
}

/** The service's copy of an older token, such as `TELEGRAM_BOT_TOKEN`, would win over the connection. */
async function forgetOverrides(haruHome: string, name: string): Promise<void> {
  const variables = ["BOT_TOKEN", "ALLOWED_USER_IDS", "API_ROOT"].map((part) => `${name.toUpperCase()}_${part}`);
  await forgetVariables(haruHome, (variable) => variables.includes(variable));
}

function serviceNamed(name: string): Service {
  const service = Object.hasOwn(SERVICES, name) ? SERVICES[name] : undefined;
  if (!service) throw new ConfigError(`There is no such service. There are: ${Object.keys(SERVICES).join(", ")}.`);
  return service;
}

/** `Work` means the account that is there as `work`. */
async function matching(haruHome: string, name: string, account: string | undefined): Promise<string[]> {
  const fold = (text: string | undefined): string | undefined => text?.normalize().toLowerCase();
  const own = (await connectionKeys(haruHome)).filter((key) => serviceOf(key) === name);
  return own.filter((key) => account === undefined || fold(accountOf(key)) === fold(account));
}

function accountOf(key: string): string | undefined {
  return /\/(.+)/s.exec(key)?.[1];
}
