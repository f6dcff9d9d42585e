import { messageOf } from "@haru/agent-sdk";
import { saveConnection } from "../../connections/store.ts";
import type { Connector, Dialog, Finding } from "../../connections/types.ts";
import { sayIn } from "../../locale.ts";
import { type Account, configSchema, DEFAULT_ACCOUNT, readAccounts } from "./accounts.ts";

export const PRESETS = {
  Gmail: {
    imap: "imaps://imap.gmail.com:993",
    smtp: "smtps://smtp.gmail.com:465",
    help: "Turn on 2-Step Verification, and make an app password at https://myaccount.google.com/apppasswords on any device. A Workspace administrator may have forbidden them.",
  },
  Naver: {
    imap: "imaps://imap.naver.com:993",
    smtp: "smtp://smtp.naver.com:587",
    help: "In Naver Mail, turn on IMAP/SMTP under 환경설정 > POP3/IMAP 설정. Then turn on two-step verification, and make an application password.",
  },
  iCloud: {
    imap: "imaps://imap.mail.me.com:993",
    smtp: "smtp://smtp.mail.me.com:587",
    help: "Make an app-specific password at https://account.apple.com on any device.",
  },
};

export const connector: Connector = {
  async connect(dialog, { haruHome }, id = DEFAULT_ACCOUNT, signal) {
    const earlier = (await readAccounts(haruHome).catch(() => [])).find((each) => each.id === id)?.config;
    const provider = await dialog.choose("Where is your mail?", ["Gmail", "Naver", "iCloud", "Other"]);
    const preset = provider === "Other" ? undefined : PRESETS[provider];
    const address = await field(dialog, "address", "Mail address", earlier?.address);
    const name = (await dialog.ask("Your name, as recipients see it (optional)", { initial: earlier?.name })).trim();
    const imap =
      preset?.imap ??
      (await field(dialog, "imap", "IMAP server (imaps://host, or imap://host for STARTTLS)", earlier?.imap));
    const smtp =
      preset?.smtp ??
      (await field(dialog, "smtp", "SMTP server (smtps://host, or smtp://host for STARTTLS)", earlier?.smtp));
    const user = preset ? address : await field(dialog, "user", "User name", earlier?.user ?? address);
    if (preset) dialog.say(preset.help);
    dialog.say(
      "The password opens the whole mailbox. To judge what needs a reply, haru sends the start of each message to your model.",
    );
    const typed = await dialog.ask(preset ? "App password" : "Password", { isSecret: true });
    // Google shows an app password in groups of four.
    const password = provider === "Gmail" ? typed.replace(/\s/g, "") : typed;
    if (!password) throw new Error("No password was given.");

    const written = {
      ...earlier,
      address,
      name: name || undefined,
      user: user === address ? undefined : user,
      imap,
      smtp,
    };
    const config = configSchema.parse(written);
    const { verdict, text } = await tried({ id, config, password }, signal);
    // The advice to connect again is for an account that used to work.
    if (verdict === "failed") throw new Error(`${text.replace(/(: run haru connect .*|\.)$/, "")}. Nothing was saved.`);
    await saveConnection(haruHome, "mail", {
      account: id,
      config: JSON.parse(JSON.stringify(config)),
      secrets: { password },
    });
    dialog.say(text);
    dialog.say("Try /mail, /mail-needs-reply, or /mail-triage dry_run=true.");
  },

  async check({ haruHome }, signal) {
    return Promise.all((await readAccounts(haruHome)).map((account) => tried(account, signal)));
  },
};

async function field(
  dialog: Dialog,
  name: "address" | "imap" | "smtp" | "user",
  question: string,
  initial?: string,
): Promise<string> {
  for (;;) {
    const answer = (await dialog.ask(question, { initial })).trim();
    const isBareHost = (name === "imap" || name === "smtp") && !answer.includes("://");
    const value = isBareHost ? `${name}${/:(?:25|143|587)$/.test(answer) ? "" : "s"}://${answer}` : answer;
    const issue = configSchema.shape[name].safeParse(value).error?.issues[0];
    if (!issue) return value;
    dialog.say(`That ${issue.message}.`);
  }
}

/** Logs in to both servers, and sends nothing. */
async function tried(account: Account, signal: AbortSignal): Promise<Finding> {
  const [{ Imap, INBOX }, { Smtp }, { checkCanMove }] = await Promise.all([
    import("./imap.ts"),
    import("./smtp.ts"),
    import("./changes.ts"),
  ]);
  const say = sayIn("en");
  const who = `${account.id} (${account.config.address})`;
  await using imap = new Imap(account, say, signal);
  using smtp = new Smtp(account, say, signal);
  let protocol = "IMAP";
  try {
    const unread = (await imap.search(INBOX, { seen: false })).length;
    const limit = await checkCanMove(imap).catch((error) => `Triage will not work. ${messageOf(error)}`);
    protocol = "SMTP";
    await smtp.logIn();
    const text = `${who}: IMAP and SMTP work; ${unread} unread.`;
    return limit ? { verdict: "warning", text: `${text} ${limit}` } : { verdict: "ok", text };
  } catch (error) {
    signal.throwIfAborted();
    return { verdict: "failed", text: `${who}, ${protocol}: ${messageOf(error)}` };
  }
}
