import { relative, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { ConfigError, counted, isInside, isLoopback, type JsonObject, messageOf } from "@haru/agent-sdk";
import { saveConnection } from "../../connections/store.ts";
import type { Connector, Dialog, Finding } from "../../connections/types.ts";
import { DAY_MS } from "../../dates/calendar.ts";
import { zoneOf } from "../../dates/zones.ts";
import type { Home } from "../../home.ts";
import { oneLine } from "../../text/lines.ts";
import { calendarsOf, type Labelled, nameOf, type Setting } from "./accounts.ts";
import { type Account, CALDAV_PRESETS, type GoogleConfig, readAccounts, SERVICE } from "./config.ts";
import { signIn } from "./google/sign-in.ts";

type Answers = Omit<Account, "account">;

const KINDS = ["iCal", "Google", ...Object.keys(CALDAV_PRESETS), "CalDAV"];
const GOOGLE_STEPS = `haru signs in with an OAuth client of your own. At https://console.cloud.google.com:
  1. Make a project, and enable the Google Calendar API.
  2. Set up the OAuth consent screen, and publish the app. Left in "Testing", its sign-in ends after 7 days.
  3. Create an OAuth client of the type "Desktop app".`;

export const connector: Connector = {
  async connect(dialog, home, given, signal) {
    dialog.say("iCal is a read-only address or file, and the quickest to set up. The others can change events too.");
    const kind = await dialog.choose("Which kind of calendar?", KINDS);
    const account = given ?? kind.toLowerCase();
    const earlier = (await readAccounts(home.haruHome)).find((each) => each.account === account);
    if (earlier && !given) {
      dialog.say(`To add another, name it: haru connect calendar work`);
      if (!(await dialog.confirm(`Replace the account "${account}"?`))) throw new ConfigError("Nothing was changed.");
    }
    const { config, secrets } = await (kind === "iCal"
      ? askAddress(dialog, home)
      : kind === "Google"
        ? askGoogle(dialog, earlier, signal)
        : askLogin(dialog, CALDAV_PRESETS[kind], earlier));
    if (earlier?.config.kind === config.kind && earlier.config.hide) config.hide = earlier.config.hide;

    const { calendars, finding } = await tryOut({ account, config, secrets }, settingOf(home, signal)).catch(
      (error) => {
        throw new ConfigError(`${messageOf(error).replace(/ Run haru connect.*/, "")} Nothing was saved.`);
      },
    );
    const writable = calendars.filter(({ writer }) => writer);
    if (writable.length > 1 && !writable.some(({ isDefault }) => isDefault)) {
      const names = writable.map(({ name }) => name);
      config.default = await dialog.choose("Where should new events go?", names);
    }
    await saveConnection(home.haruHome, SERVICE, { account, config: { ...config } as JsonObject, secrets });
    dialog.say(`Connected ${finding.text}`);
  },

  async check(home, signal) {
    const findings = (await readAccounts(home.haruHome)).map((account) =>
      tryOut(account, settingOf(home, signal)).then(
        ({ finding }) => finding,
        (error): Finding => ({ verdict: "failed", text: `${nameOf(account)}: ${messageOf(error)}` }),
      ),
    );
    return Promise.all(findings);
  },
};

function settingOf(home: Home, signal: AbortSignal): Setting {
  return { ...home, signal, now: Date.now(), zone: zoneOf(home.env), locale: "en" };
}

async function tryOut(account: Account, setting: Setting): Promise<{ calendars: Labelled[]; finding: Finding }> {
  const calendars = await calendarsOf(account, setting);
  if (calendars.length === 0) throw new Error("The account has no calendar for events.");
  const week = { start: setting.now, end: setting.now + 7 * DAY_MS };
  const listings = await Promise.all(calendars.map((calendar) => calendar.list(week)));
  const events = counted(listings.flatMap(({ occurrences }) => occurrences).length, "event");
  const names = calendars.map(({ name }) => oneLine(name)).join(", ");
  const [problem] = listings.flatMap(({ problems }) => problems);
  const unread = problem ? ` Not read: ${oneLine(`${problem.title} (${messageOf(problem.cause)})`)}.` : "";
  const text = `${nameOf(account)}: ${events} in the next 7 days${names && `, in ${names}`}.${unread}`;
  return { calendars, finding: { verdict: problem ? "warning" : "ok", text } };
}

async function askAddress(dialog: Dialog, { env }: Home): Promise<Answers> {
  dialog.say('In Google Calendar it is under Settings, your calendar, "Secret address in iCal format".');
  const typed = await dialog.ask("The address, or the full path of an .ics file", { isSecret: true });
  const answer = typed.trim().replace(/^["'<](.*)["'>]$/, "$1");
  if (/^(?:webcals?|https?):\/\//i.test(answer)) {
    await confirmPlain(answer, dialog);
    return { config: { kind: "ical" }, secrets: { address: answer } };
  }
  const path = /^file:/i.test(answer) ? fileURLToPath(answer) : answer.replaceAll("\\ ", " ");
  // Anything else may be a secret address that lacks its beginning, so it is not repeated.
  if (!/^~?\//.test(path))
    throw new ConfigError(
      "Give an address that starts with https:// or webcal://, or a path that starts with / or ~/.",
    );
  const isOwn = env.HOME && path.startsWith("/") && isInside(env.HOME, resolve(path));
  return { config: { kind: "ical", file: isOwn ? `~/${relative(env.HOME ?? "", path)}` : path }, secrets: {} };
}

async function askLogin(dialog: Dialog, preset: string | undefined, earlier: Account | undefined): Promise<Answers> {
  const before = earlier?.config.kind === "caldav" ? earlier.config : undefined;
  const typed = preset ?? (await dialog.ask("The server's address", { initial: before?.url }));
  const url = URL.parse(typed.includes("://") ? typed : `https://${typed}`);
  if (!url || !/^https?:$/.test(url.protocol) || url.username || url.password) {
    throw new ConfigError("Give the server as https://host/path, with no user name or password in it.");
  }
  await confirmPlain(url.href, dialog);
  if (preset) dialog.say("Make an app password in the account's security settings, and use that.");
  const user = await dialog.ask("User name", { initial: before?.user });
  const password = await dialog.ask("Password", { isSecret: true });
  if (!user || !password) throw new ConfigError("It needs a user name and a password.");
  return { config: { kind: "caldav", url: url.href, user }, secrets: { password } };
}

async function askGoogle(dialog: Dialog, earlier: Account | undefined, signal: AbortSignal): Promise<Answers> {
  const before = earlier?.config.kind === "google" ? earlier.config : undefined;
  dialog.say(GOOGLE_STEPS);
  const clientId = await dialog.ask("Client ID", { initial: before?.clientId });
  const kept = clientId === before?.clientId ? earlier?.secrets.clientSecret : undefined;
  const secret = (await dialog.ask(`Client secret${kept ? " (Enter keeps it)" : ""}`, { isSecret: true })) || kept;
  if (!clientId || !secret) throw new ConfigError("It needs the client's ID and its secret.");
  const config: GoogleConfig = { ...before, kind: "google", clientId };
  return { config, secrets: await signIn(config, secret, dialog, signal) };
}

async function confirmPlain(address: string, dialog: Dialog): Promise<void> {
  if (!/^http:/i.test(address) || !URL.canParse(address) || isLoopback(address)) return;
  if (await dialog.confirm("This is http, so anybody on the way can read your calendar and its secret. Go on?")) return;
  throw new ConfigError("Nothing was saved. Try the address with https.");
}
