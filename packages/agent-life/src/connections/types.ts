import type { JsonObject } from "@haru/agent-sdk";
import type { Home } from "../home.ts";

/** One account of one service. */
export interface Connection<Config = JsonObject> {
  /** Absent for a service that has no named accounts. */
  account?: string;
  /** Kept in `settings.json`. */
  config: Config;
  /** Kept in `credentials.json`. A home restored without secrets has none. */
  secrets: Record<string, string>;
}

/** The user, in a terminal that may have no browser. Each question throws if they back out. */
export interface Dialog {
  say(text: string): void;
  /** An empty answer gives `initial`. */
  ask(question: string, options?: { isSecret?: boolean; initial?: string; signal?: AbortSignal }): Promise<string>;
  choose<Choice extends string>(question: string, choices: readonly Choice[]): Promise<Choice>;
  confirm(question: string): Promise<boolean>;
}

export interface Finding {
  verdict: "ok" | "warning" | "failed";
  /** One line. If something is wrong, it says what to do. */
  text: string;
}

/** What `haru connect` and `haru doctor` know of a service. */
export interface Connector {
  /** Asks, tries the answers on the service, and only then saves them. */
  connect(dialog: Dialog, home: Home, account: string | undefined, signal: AbortSignal): Promise<void>;
  /** Tries each account, and changes nothing. */
  check(home: Home, signal: AbortSignal): Promise<Finding[]>;
}
