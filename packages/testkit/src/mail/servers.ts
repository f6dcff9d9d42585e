import { spawnSync } from "node:child_process";
import type { JsonObject } from "@haru/agent-core";
import { DOVECOT, type Mailbox, startDovecot } from "./dovecot.ts";
import { MAIL_PASSWORD } from "./message.ts";
import { type SentMail, SYSTEM_PYTHON, startSmtp } from "./smtp.ts";

export interface MailAccount extends Mailbox {
  address: string;
  /** For `connections["mail/NAME"]` in settings.json. */
  config: JsonObject;
  /** For the same key in credentials.json. */
  secrets: Record<string, string>;
  /** What the SMTP server has taken from this address. */
  sent(): SentMail[];
}

/** Dovecot and aiosmtpd on loopback. Declare it with `await using`, which stops them. */
export interface MailServers extends AsyncDisposable {
  imapPort: number;
  smtpPort: number;
  /** With a certificate, these speak TLS from the first byte. */
  imapsPort: number;
  smtpsPort: number;
  /** A new account, with no mail. */
  account(): MailAccount;
}

/** For `describe.skipIf`. It says what is missing, and throws in CI, where nothing may be skipped. */
export function lacksMailServers(): boolean {
  const hasDovecot = spawnSync(DOVECOT, ["--version"], { encoding: "utf8" }).stdout?.startsWith("2.3");
  const finding = 'import importlib.util as u, sys; sys.exit(not u.find_spec("aiosmtpd"))';
  if (hasDovecot && spawnSync(SYSTEM_PYTHON, ["-I", "-c", finding]).status === 0) return false;
  const need = "The mail tests need Dovecot 2.3 and aiosmtpd: apt-get install dovecot-imapd python3-aiosmtpd";
  if (process.env.CI === "true") throw new Error(need);
  process.stderr.write(`Skipped. ${need}\n`);
  return true;
}

/**
 * `folders` gives each folder's special use. By default there are Drafts, Sent and Trash.
 * With `pem`, a file with a key and a certificate, both offer STARTTLS.
 */
export async function startMailServers(folders?: Record<string, string>, pem?: string): Promise<MailServers> {
  const [imap, smtp] = await Promise.all([startDovecot(folders, pem), startSmtp(pem)]);
  let count = 0;
  return {
    imapPort: imap.port,
    smtpPort: smtp.port,
    imapsPort: imap.tlsPort,
    smtpsPort: smtp.tlsPort,
    account() {
      const address = `me${++count}@example.com`;
      return {
        ...imap.mailboxOf(address),
        address,
        config: { address, imap: `imap://127.0.0.1:${imap.port}`, smtp: `smtp://127.0.0.1:${smtp.port}` },
        secrets: { password: MAIL_PASSWORD },
        sent: () => smtp.received().filter(({ from }) => from === address),
      };
    },
    async [Symbol.asyncDispose]() {
      await Promise.all([imap[Symbol.asyncDispose](), smtp[Symbol.asyncDispose]()]);
    },
  };
}
