import { randomInt } from "node:crypto";
import { closeSync, existsSync, mkdirSync, openSync } from "node:fs";
import { join } from "node:path";
import { DatabaseSync, type SQLInputValue, type StatementSync } from "node:sqlite";
import type { Account } from "./accounts.ts";
import type { Message } from "./messages.ts";

const VERSION = 1;
const SCHEMA = `
  CREATE TABLE IF NOT EXISTS refs (
    ref TEXT PRIMARY KEY, address TEXT, key TEXT, folder TEXT, validity TEXT, uid INTEGER, messageId TEXT,
    UNIQUE (address, key));
  CREATE TABLE IF NOT EXISTS verdicts (address TEXT, key TEXT, verdict TEXT, time INTEGER, PRIMARY KEY (address, key));
  CREATE TABLE IF NOT EXISTS actions (
    address TEXT, key TEXT, run INTEGER, kind TEXT, target TEXT, validity TEXT, uid INTEGER, state TEXT,
    PRIMARY KEY (address, key));
  CREATE TABLE IF NOT EXISTS sends (digest TEXT PRIMARY KEY, state TEXT, time TEXT);
  PRAGMA user_version = ${VERSION};`;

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
export class Records implements Disposable {
  readonly #database: DatabaseSync;
  readonly #statements = new Map<string, StatementSync>();

  constructor(haruHome: string) {
    const path = join(mailFolder(haruHome), "mail.db");
    mkdirSync(mailFolder(haruHome), { recursive: true, mode: 0o700 });
    // Closing any handle to the file would drop this process's locks on it, so it is opened only to be made.
    if (!existsSync(path)) closeSync(openSync(path, "a", 0o600));
    this.#database = new DatabaseSync(path);
    this.#database.exec("PRAGMA busy_timeout = 10000");
    const version = this.#get<{ user_version: number }>("PRAGMA user_version")?.user_version ?? 0;
    if (version === 0) this.#together(() => this.#database.exec(SCHEMA));
    if (version <= VERSION) return;
    this.#database.close();
    throw new Error(`${path} was written by a newer haru.`);
  }

  /** A short name for the message, which it keeps. It is random, so that a made-up one names nothing. */
  refer(account: Account, { key, folder, validity, uid, envelope }: Message): string {
    for (;;) {
      const row = this.#get<{ ref: string }>(
        `INSERT INTO refs VALUES (?, ?, ?, ?, ?, ?, ?)
         ON CONFLICT (address, key) DO UPDATE SET folder = excluded.folder, validity = excluded.validity, uid = excluded.uid
         ON CONFLICT DO NOTHING RETURNING ref`,
        ...[newRef(), ownerOf(account), key, folder, validity, uid, envelope.messageId ?? ""],
      );
      if (row) return row.ref;
    }
  }

  reference(ref: string): Reference | undefined {
    return this.#get("SELECT * FROM refs WHERE ref = ?", ref);
  }

  verdict(account: Account, key: string): { verdict: Verdict; time: number } | undefined {
    return this.#get("SELECT verdict, time FROM verdicts WHERE address = ? AND key = ?", ownerOf(account), key);
  }

  saveVerdicts(account: Account, verdicts: [key: string, Verdict][], time: number): void {
    this.#together(() => {
      for (const row of verdicts)
        this.#get("REPLACE INTO verdicts VALUES (?, ?, ?, ?)", ownerOf(account), ...row, time);
    });
  }

  action(account: Account, key: string): Action | undefined {
    return this.#get("SELECT * FROM actions WHERE address = ? AND key = ?", ownerOf(account), key);
  }

  saveActions(account: Account, actions: Omit<Action, "state">[], state: Action["state"]): void {
    this.#together(() => {
      for (const { key, run, kind, target, validity, uid } of actions) {
        const row = [ownerOf(account), key, run, kind, target, validity, uid, state];
        this.#get("REPLACE INTO actions VALUES (?, ?, ?, ?, ?, ?, ?, ?)", ...row);
      }
    });
  }

  nextRun(): number {
    return (this.#get<{ run: number | null }>("SELECT max(run) AS run FROM actions")?.run ?? 0) + 1;
  }

  /** The account's latest run that has not been undone, or 0. */
  lastRun(account: Account): number {
    const sql = "SELECT max(run) AS run FROM actions WHERE address = ? AND state != 'undone'";
    return this.#get<{ run: number | null }>(sql, ownerOf(account))?.run ?? 0;
  }

  actionsOf(account: Account, run: number): Action[] {
    const sql = "SELECT * FROM actions WHERE address = ? AND run = ? AND state != 'undone'";
    return this.#statement(sql).all(ownerOf(account), run) as unknown as Action[];
  }

  send(digest: string): Send | undefined {
    return this.#get("SELECT state, time FROM sends WHERE digest = ?", digest);
  }

  saveSend(digest: string, send: Send | undefined): void {
    if (send) this.#get("REPLACE INTO sends VALUES (?, ?, ?)", digest, send.state, send.time);
    else this.#get("DELETE FROM sends WHERE digest = ?", digest);
  }

  [Symbol.dispose](): void {
    this.#database.close();
  }

  #get<Row>(sql: string, ...values: SQLInputValue[]): Row | undefined {
    return this.#statement(sql).all(...values)[0] as Row | undefined;
  }

  #statement(sql: string): StatementSync {
    const statement = this.#statements.get(sql) ?? this.#database.prepare(sql);
    this.#statements.set(sql, statement);
    return statement;
  }

  #together(work: () => void): void {
    this.#database.exec("BEGIN IMMEDIATE");
    try {
      work();
      this.#database.exec("COMMIT");
    } catch (error) {
      this.#database.exec("ROLLBACK");
      throw error;
    }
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
