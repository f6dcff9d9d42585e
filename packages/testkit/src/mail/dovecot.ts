import { execFileSync } from "node:child_process";
import { chmodSync, chownSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { connect } from "node:net";
import { join } from "node:path";
import { startDaemon } from "./daemon.ts";
import { MAIL_PASSWORD, sourceOf, subjectOf, type TestMail } from "./message.ts";
import { splitImap, toUtf7 } from "./wire.ts";

export const DOVECOT = "/usr/sbin/dovecot";
const FOLDERS = { Drafts: "\\Drafts", Sent: "\\Sent", Trash: "\\Trash" };

export interface StoredMail {
  uid: number;
  flags: string[];
  subject: string;
  source: string;
}

/** One user's mail, as their own mail program would reach it. */
export interface Mailbox {
  put(mail: TestMail | TestMail[], folder?: string): Promise<void>;
  /** Oldest first. A folder that does not exist has none. */
  messages(folder?: string): Promise<StoredMail[]>;
  subjects(folder?: string): Promise<string[]>;
  move(subject: string, from: string, to: string): Promise<void>;
  /** Gives a folder a new UIDVALIDITY, and numbers its messages from 1 in reverse order. */
  renumber(folder?: string): Promise<void>;
  /** Runs IMAP commands, and gives every response. Throws if one is refused. */
  command(...commands: string[]): Promise<string[]>;
}

export interface Dovecot extends AsyncDisposable {
  port: number;
  tlsPort: number;
  /** Every user name exists, with mail of its own and `MAIL_PASSWORD`. */
  mailboxOf(user: string): Mailbox;
}

/** `folders` gives each folder's special use. `pem` is a file with a key and a certificate, for TLS. */
export async function startDovecot(folders: Record<string, string> = FOLDERS, pem?: string): Promise<Dovecot> {
  // Not TMPDIR: the path of a socket must be short, and Dovecot's own users must reach it.
  const base = mkdtempSync("/tmp/haru-imap-");
  const isRoot = process.getuid?.() === 0;
  const id = (flag: string): string =>
    execFileSync("id", isRoot ? [flag, "nobody"] : [flag], { encoding: "utf8" }).trim();
  const owner = { user: id("-un"), group: id("-gn"), uid: Number(id("-u")), gid: Number(id("-g")) };
  chmodSync(base, 0o755);
  mkdirSync(join(base, "mail"), 0o700);
  chownSync(join(base, "mail"), owner.uid, owner.gid);
  const { port, tlsPort, stop } = await startDaemon((free, freeForTls) => {
    const tls = pem ? `ssl = yes\nssl_cert = <${pem}\nssl_key = <${pem}\n` : "ssl = no\n";
    writeFileSync(join(base, "dovecot.conf"), tls + configOf(base, [free, pem ? freeForTls : 0], owner, folders));
    return [DOVECOT, "-F", "-c", join(base, "dovecot.conf")];
  });
  return {
    port,
    tlsPort,
    mailboxOf: (user) => mailboxOf(port, user, join(base, "mail", user)),
    async [Symbol.asyncDispose]() {
      await stop();
      rmSync(base, { recursive: true, force: true, maxRetries: 3 });
    },
  };
}

function configOf(
  base: string,
  [port, tlsPort]: [number, number],
  { user, group, uid, gid }: { user: string; group: string; uid: number; gid: number },
  folders: Record<string, string>,
): string {
  const boxes = Object.entries(folders).map(
    ([name, use]) => `mailbox "${name}" {\nauto = subscribe\nspecial_use = ${use}\n}`,
  );
  return `base_dir = ${base}/run
state_dir = ${base}/state
log_path = ${base}/log
protocols = imap
listen = 127.0.0.1
disable_plaintext_auth = no
auth_failure_delay = 0
default_internal_user = ${user}
default_internal_group = ${group}
default_login_user = ${user}
first_valid_uid = 1
first_valid_gid = 0
mail_location = maildir:~/Maildir:LAYOUT=fs
mail_fsync = never
mail_max_keyword_length = 200
mail_max_userip_connections = 15
passdb {\ndriver = static\nargs = password=${MAIL_PASSWORD}\n}
userdb {\ndriver = static\nargs = uid=${uid} gid=${gid} home=${base}/mail/%u\n}
namespace inbox {\ninbox = yes\nseparator = /\n${boxes.join("\n")}\n}
service anvil {\nchroot =\nunix_listener anvil-auth-penalty {\nmode = 0\n}\n}
service imap {\nservice_count = 0\n}
service imap-login {
chroot =
service_count = 0
inet_listener imap {\nport = ${port}\n}
inet_listener imaps {\nport = ${tlsPort}\n}
}
`;
}

function mailboxOf(port: number, user: string, home: string): Mailbox {
  const command = (...commands: string[]): Promise<string[]> =>
    converse(port, [`LOGIN "${user}" "${MAIL_PASSWORD}"`, ...commands]);
  const named = (folder: string): string => `"${toUtf7(folder)}"`;
  const put = async (mail: TestMail | TestMail[], folder = "INBOX"): Promise<void> => {
    const parts = [mail].flat().map((each) => {
      const source = sourceOf(each).toString("latin1");
      const date = (each.date ?? new Date()).toUTCString().replace(/^\w+, (\d+) (\w+) (.*) GMT/, "$1-$2-$3 +0000");
      return `(${each.flags?.join(" ") ?? ""}) "${date}" {${source.length}+}\r\n${source}`;
    });
    await command(`APPEND ${named(folder)} ${parts.join(" ")}`);
  };
  const messages = async (folder = "INBOX"): Promise<StoredMail[]> => {
    if (!(await command(`LIST "" ${named(folder)}`)).some((line) => line.startsWith("* LIST"))) return [];
    const lines = await command(`EXAMINE ${named(folder)}`, "UID FETCH 1:* (FLAGS BODY.PEEK[])");
    return lines.flatMap((line) => {
      const [, uid, flags = "", body = ""] =
        /^\* \d+ FETCH \(UID (\d+) FLAGS \((.*?)\) .*?\}\r\n(.*)\)\r\n$/s.exec(line) ?? [];
      const source = Buffer.from(body, "latin1").toString();
      const kept = flags.split(" ").filter((flag) => flag && flag !== "\\Recent");
      return uid ? [{ uid: Number(uid), flags: kept, subject: subjectOf(source), source }] : [];
    });
  };
  return {
    command,
    put,
    messages,
    subjects: async (folder) => (await messages(folder)).map(({ subject }) => subject),
    async move(subject, from, to) {
      const uid = (await messages(from)).find((each) => each.subject === subject)?.uid;
      await command(`SELECT ${named(from)}`, `UID MOVE ${uid} ${named(to)}`);
    },
    async renumber(folder = "INBOX") {
      const all = await messages(folder);
      await command(`SELECT ${named(folder)}`, "UID STORE 1:* +FLAGS (\\Deleted)", "EXPUNGE");
      const path = join(home, "Maildir", folder === "INBOX" ? "" : toUtf7(folder));
      for (const file of ["-uidlist", ".index", ".index.log", ".index.cache"]) {
        rmSync(join(path, `dovecot${file}`), { force: true });
      }
      await put(
        all.toReversed().map(({ source, flags }) => ({ raw: source, flags })),
        folder,
      );
    },
  };
}

async function converse(port: number, commands: string[]): Promise<string[]> {
  const socket = connect(port, "127.0.0.1").setEncoding("latin1").setNoDelay();
  const waiting = [...commands, "LOGOUT"];
  const heard: string[] = [];
  let pending = "";
  socket.write(`a ${waiting.shift()}\r\n`, "latin1");
  for await (const chunk of socket) {
    const { whole, rest } = splitImap(pending + chunk);
    pending = rest;
    for (const line of whole) {
      heard.push(line);
      if (/^a (?:NO|BAD)/.test(line)) throw new Error(`Dovecot refused: ${line}`);
      if (line.startsWith("a OK") && waiting.length > 0) socket.write(`a ${waiting.shift()}\r\n`, "latin1");
    }
  }
  if (waiting.length > 0) throw new Error(`Dovecot hung up: ${heard.at(-1)}`);
  return heard;
}
