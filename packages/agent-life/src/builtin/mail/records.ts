import { randomInt } from "node:crypto";
import { join } from "node:path";
import { PrivateDatabase } from "../../files/private-database.ts";
import type { Account } from "./accounts.ts";
import type { Message } from "./messages.ts";

const VERSION = 1;
const TABLES = `
  CREATE TABLE IF NOT EXISTS refs (
    ref TEXT PRIMARY KEY, address TEXT, key TEXT, folder TEXT, validity TEXT, uid INTEGER, messageId TEXT,
    UNIQUE (address, key));
  CREATE TABLE IF NOT EXISTS verdicts (address TEXT, key TEXT, verdict TEXT, time INTEGER, PRIMARY KEY (address, key));
  CREATE TABLE IF NOT EXISTS actions (
    address TEXT, key TEXT, run INTEGER, kind TEXT, target TEXT, validity TEXT, uid INTEGER, state TEXT,
    PRIMARY KEY (address, key));
  CREATE TABLE IF NOT EXISTS sends (digest TEXT PRIMARY KEY, state TEXT, time TEXT);`;

export type Verdict = "reply" | "none" | "unclear";

/** Where a message was when it was last shown. */
export interface Reference extends Pick<Message, "key" | "folder" | "validity" | "uid"> {
  address: string;
  messageId: string;
}

/** What triage did to a message. It is stored as `begun` before the server is told. */
export interface Action extends Pick<Message, "key" | "validity" | "uid"> {
  run: number;
  kind: "move" | "label" | "flag";
  /** The folder, label or flag. */
  target: string;
  state: "begun" | "done" | "undone";
}

export interface Send {
  state: "sent" | "unknown";
  time: string;
}

export function mailFolder(haruHome: string): string {
  return join(haruHome, "skills", "mail", "data");
}

/** What the mail skills remember between them. It holds no subject and no text. */
export class Records extends PrivateDatabase {
  constructor(haruHome: string) {
    super(join(mailFolder(haruHome), "mail.db"), VERSION, TABLES);
  }

  /** A short name for the message, which it keeps. It is random, so that a made-up one names nothing. */
  refer(account: Account, { key, folder, validity, uid, envelope }: Message): string {
    for (;;) {
      const row = this.first<{ ref: string }>(
        `INSERT INTO refs VALUES (?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (address, key) DO UPDATE SET folder = excluded.folder, validity = excluded.validity, uid = excluded.uid
         ON CONFLICT DO NOTHING RETURNING ref`,
        ...[newRef(), ownerOf(account), key, folder, validity, uid, envelope.messageId ?? ""],
      );
      if (row) return row.ref;
    }
  }

  reference(ref: string): Reference | undefined {
    return this.first("SELECT * FROM refs WHERE ref = ?", ref);
  }

  verdict(account: Account, key: string): { verdict: Verdict; time: number } | undefined {
    return this.first("SELECT verdict, time FROM verdicts WHERE address = ? AND key = ?", ownerOf(account), key);
  }

  saveVerdicts(account: Account, verdicts: [key: string, Verdict][], time: number): void {
    this.atomically(() => {
      for (const row of verdicts) this.run("REPLACE INTO verdicts VALUES (?, ?, ?, ?)", ownerOf(account), ...row, time);
    });
  }

  action(account: Account, key: string): Action | undefined {
    return this.first("SELECT * FROM actions WHERE address = ? AND key = ?", ownerOf(account), key);
  }

  saveActions(account: Account, actions: Omit<Action, "state">[], state: Action["state"]): void {
    this.atomically(() => {
      for (const { key, run, kind, target, validity, uid } of actions) {
        const row = [ownerOf(account), key, run, kind, target, validity, uid, state];
        this.run("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
      }
    });
  }

  nextRun(): number {
    return (this.first<{ run: number | null }>("SELECT max(run) AS run FROM actions")?.run ?? 0) + 1;
  }

  /** The account's latest run that has not been undone, or 0. */
  lastRun(account: Account): number {
    const sql = "SELECT max(run) AS run FROM actions WHERE address = ? AND state != 'undone'";
    return this.first<{ run: number | null }>(sql, ownerOf(account))?.run ?? 0;
  }

  actionsOf(account: Account, run: number): Action[] {
    const sql = "SELECT * FROM actions WHERE address = ? AND run = ? AND state != 'undone'";
    return this.all(sql, ownerOf(account), run);
  }

  send(digest: string): Send | undefined {
    return this.first("SELECT state, time FROM sends WHERE digest = ?", digest);
  }

  saveSend(digest: string, send: Send | undefined): void {
    if (send) this.run("REPLACE INTO sends VALUES (?, ?, ?)", digest, send.state, send.time);
    else this.run("DELETE FROM sends WHERE digest = ?", digest);
  }
}

/** An account's name may be given to another mailbox, so records go by its address. */
export function ownerOf({ config }: Account): string {
  return config.address.toLowerCase();
}

/** Such as `k4d72m`. With digits in it, it is no word. */
function newRef(): string {
  const any = (choices: string): string => choices.charAt(randomInt(choices.length));
  return [..."a0a00a"].map((kind) => any(kind === "a" ? "abcdefghjkmnpqrstuvwxyz" : "23456789")).join("");
}
