import { shorten } from "@haru/agent-sdk";
import type { Questions } from "./questions.ts";
import type { Address } from "./store.ts";

/** One message from the user. */
export interface Said {
  address: Address;
  text: string;
  quoted?: string | null;
  unreadable?: string | null;
  style?: string;
}

export type Asker = Pick<Questions, "approve" | "choose" | "ask">;

/** A message, and the way back to the user. */
export interface Talk extends Said {
  signal: AbortSignal;
  /** Absent where nobody can be asked. */
  questions?: Asker;
  /** What this chat has been told or has declined already, since each turn opens its session afresh. */
  known: Set<string>;
  notice(text: string): void;
  /** Awaited just before anything is done that must not be done twice. */
  begin(session: string, firstEntry: number): Promise<void>;
}

const EXCERPT_LENGTH = 80;

export function excerptOf(text: string): string {
  const line = text.trim().replace(/\s+/g, " ");
  return shorten(line, EXCERPT_LENGTH);
}

/** `/stop@some_bot now` gives `stop` and `now`. */
export function commandIn(text: string): { name: string; args: string } | undefined {
  const [, name, args = ""] = /^\/([a-z]+)(?:@\w+)?(?:\s+(.*))?$/is.exec(text.trim()) ?? [];
  return name === undefined ? undefined : { name: name.toLowerCase(), args };
}
