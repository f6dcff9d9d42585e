import type { Channel } from "../channels/types.ts";
import type { Home } from "../home.ts";
import type { Say, Translate } from "../locale.ts";
import type { Letter } from "./outbox.ts";
import type { Store } from "./store.ts";

/** What the pieces of one running `haru serve` share. */
export interface Service extends Home {
  signal: AbortSignal;
  store: Store;
  /** Those that are set up now, the default first. */
  channels: Map<string, Channel>;
  say: Say;
  /** Never given what anybody wrote. */
  log(line: string): void;
  /** Stores it at once, and sends it when it can. */
  send(letter: Letter): void;
  /** Waits until what can be sent on a channel now has been. */
  flush(channel: string): Promise<void>;
}

/** What a turn has of it, in its own process. */
export type Desk = Pick<Service, "haruHome" | "env" | "store" | "say"> & { translate: Translate };

/** What haru says in answer to one message. */
export interface Reply {
  parts: Pick<Letter, "text" | "format">[];
  /** For the log: why the turn ended. */
  end: string;
}

export function plainReply(text: string, end = "completed"): Reply {
  return { parts: [{ text, format: "plain" }], end };
}
