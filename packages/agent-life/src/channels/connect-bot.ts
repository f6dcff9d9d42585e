import { randomUUID } from "node:crypto";
import { ConfigError, counted, messageOf } from "@haru/agent-sdk";
import { saveConnection } from "../connections/store.ts";
import type { Connector, Dialog, Finding } from "../connections/types.ts";
import type { Home } from "../home.ts";
import { servingNow } from "../serve/status.ts";
import {
  BOTS,
  type Bot,
  type BotName,
  nobodyPaired,
  parseToken,
  parseUserIds,
  readBot,
  readBotParts,
  tokenRefused,
  variableOf,
} from "./bot.ts";
import { expectCode, newPairingCode } from "./pairing.ts";
import type { Channel } from "./types.ts";

/** A bot whose token has been accepted. */
export interface SignedIn {
  /** As its user knows it. */
  handle: string;
  /** Set if the service sends the bot's events to some other address. */
  diversion?: { problem: string; remove?(): Promise<unknown> };
  howToPair(code: string): string;
  /** Gives the id of whoever sends the code in a private chat. */
  waitForCode(code: string, signal: AbortSignal): Promise<string>;
  /** Called for a user who is new, before the hello. */
  welcome?(userId: string): Promise<void>;
}

/** What is particular to a service in connecting its bot. */
export interface BotSetUp {
  name: BotName;
  howToCreate: string;
  /** Whether a second reader of the bot's messages would take them from `haru serve`. */
  hasOneReader: boolean;
  signIn(bot: Bot, home: Home, signal: AbortSignal): Promise<SignedIn>;
  open(bot: Bot, haruHome: string): Channel;
}

export function botConnector(setUp: BotSetUp): Connector {
  return {
    async connect(dialog, home, account, signal) {
      if (account !== undefined)
        throw new ConfigError(`There is one bot for each home: run haru connect ${setUp.name}.`);
      await connect(setUp, dialog, home, signal);
    },
    check: (home, signal) =>
      check(setUp, home, signal).catch((error) => [{ verdict: "failed", text: messageOf(error) }]),
  };
}

async function check({ name, signIn }: BotSetUp, home: Home, signal: AbortSignal): Promise<Finding[]> {
  const bot = await readBot(name, home);
  if (!bot) return [];
  const { handle, diversion } = await signIn(bot, home, signal);
  const problems = [diversion?.problem, bot.userIds.length === 0 ? nobodyPaired(name) : undefined];
  const failed = problems.flatMap((text): Finding[] => (text ? [{ verdict: "failed", text }] : []));
  if (failed.length > 0) return failed;
  return [{ verdict: "ok", text: `${handle} accepts its token, and hears ${counted(bot.userIds.length, "user")}.` }];
}

async function connect(setUp: BotSetUp, dialog: Dialog, home: Home, signal: AbortSignal): Promise<void> {
  const { name } = setUp;
  const before = await readBotParts(name, home);
  const keepsToken = before.token !== undefined && (await dialog.confirm("Keep the bot token that is set?"));
  if (!keepsToken) dialog.say(setUp.howToCreate);
  const token = (keepsToken && before.token) || parseToken(await dialog.ask("Bot token", { isSecret: true }), "That");
  const bot: Bot = { ...before, token };

  const signedIn = await setUp.signIn(bot, home, signal).catch((error) => {
    const isRefused = messageOf(error) === tokenRefused(name);
    throw new ConfigError(isRefused ? `${BOTS[name].title} does not accept that token.` : messageOf(error));
  });
  dialog.say(`The token is ${signedIn.handle}'s.`);
  await endDiversion(signedIn, dialog);

  const isServing = (await servingNow(home.haruHome)) !== undefined;
  const isServed = isServing && token === before.token && before.userIds.length > 0 && !signedIn.diversion;
  const pairOne = async (): Promise<string[]> => {
    const code = newPairingCode();
    await using handover = setUp.hasOneReader && isServed ? await expectCode(home.haruHome, name, code) : undefined;
    dialog.say(signedIn.howToPair(code));
    return await pair(handover?.wait ?? ((waiting) => signedIn.waitForCode(code, waiting)), dialog, signal);
  };
  const plan =
    before.userIds.length === 0
      ? "add"
      : await dialog.choose(`Paired now: ${before.userIds.join(", ")}`, ["keep", "add", "replace"]);
  const added = plan === "keep" ? [] : await pairOne();
  const userIds = [...new Set(plan === "replace" ? added : [...before.userIds, ...added])];

  for (const userId of plan === "keep" ? userIds.slice(0, 1) : added) {
    const channel = setUp.open({ ...bot, userIds: [userId] }, home.haruHome);
    const text = bot.say("Hello from haru. This chat is now paired.", "haru입니다. 이 대화가 연결되었습니다.");
    await untilItWorks(dialog, async () => {
      if (!before.userIds.includes(userId)) await signedIn.welcome?.(userId);
      await channel.send(await channel.ownerChat(signal), { text, format: "plain", key: randomUUID() }, signal);
    });
  }

  const config = { allowedUserIds: userIds, ...(bot.apiRoot !== BOTS[name].apiRoot && { apiRoot: bot.apiRoot }) };
  await saveConnection(home.haruHome, name, { config, secrets: { token } });
  dialog.say(`Paired with ${userIds.join(", ")}, and a hello was sent. Nobody else is heard.`);
  const now = await readBotParts(name, home);
  const overriding = (variable: string): void => dialog.say(`${variable} is set, and wins over this. Unset it.`);
  if (now.token !== token) overriding(variableOf(name, "BOT_TOKEN"));
  if (now.userIds.join() !== userIds.join()) overriding(variableOf(name, "ALLOWED_USER_IDS"));
  dialog.say(
    isServing
      ? "haru serve is running, and takes this up by itself."
      : "Start haru serve, or keep it running with haru service install.",
  );
  dialog.say("A sleeping laptop sends and answers nothing. To be reached at any hour, use a machine that stays on.");
}

async function endDiversion({ diversion }: SignedIn, dialog: Dialog): Promise<void> {
  if (!diversion) return;
  if (!diversion.remove) throw new ConfigError(diversion.problem);
  const question = "This bot has a webhook, so haru would get no messages. Remove it? Whatever uses it will stop.";
  if (!(await dialog.confirm(question))) throw new ConfigError("The webhook stays. Make another bot for haru.");
  await diversion.remove();
}

/** Whichever comes first: the code arrives, or an id is typed. */
async function pair(
  waitForCode: (signal: AbortSignal) => Promise<string>,
  dialog: Dialog,
  stop: AbortSignal,
): Promise<string[]> {
  const done = new AbortController();
  const signal = AbortSignal.any([stop, done.signal]);
  const typed = askIds(dialog, signal);
  const heard = waitForCode(signal).then(
    (userId) => [userId],
    (error) => {
      if (!signal.aborted) dialog.say(`${messageOf(error)} The code cannot arrive, so type the id.`);
      return typed;
    },
  );
  try {
    return await Promise.race([typed, heard]);
  } finally {
    done.abort();
    await Promise.allSettled([typed, heard]);
  }
}

async function askIds(dialog: Dialog, signal: AbortSignal): Promise<string[]> {
  for (;;) {
    const answer = await dialog.ask("Waiting for the code. Or type the numeric user id", { signal });
    try {
      const ids = parseUserIds(answer, "The answer");
      if (ids.length > 0) return ids;
    } catch (error) {
      dialog.say(messageOf(error));
    }
  }
}

async function untilItWorks(dialog: Dialog, sendHello: () => Promise<void>): Promise<void> {
  for (;;) {
    try {
      return await sendHello();
    } catch (error) {
      dialog.say(`The hello was not sent. ${messageOf(error)}`);
      if (!(await dialog.confirm("Try again?"))) throw new ConfigError("The bot cannot write to that user.");
    }
  }
}
