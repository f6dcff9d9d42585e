import type { Outgoing } from "../channels/types.ts";
import type { Home } from "../home.ts";

/** Something for the user that they did not just ask for: a schedule's result, a reminder, a failure. */
export interface Delivery {
  /** Posting a key again does nothing. */
  key: string;
  text: string;
  format: "markdown" | "plain";
  /** A channel's name, or `desktop`. By default, the first that is connected. */
  channel?: string;
  /** It holds mail, events or feeds, so the conversation that goes on from it does too. */
  hasOutsideText: boolean;
}

export interface DeliveryState {
  /** `unknown`: haru was cut off in the middle of sending it. */
  status: "waiting" | "sent" | "failed" | "unknown";
  channel?: string;
  detail?: string;
}

/** What `haru serve` gives each of its parts. A part runs until `signal` aborts, and then ends cleanly. */
export interface Serving extends Home {
  signal: AbortSignal;
  log(line: string): void;
  /** Stores it at once, and sends it when the channel can be reached. The chat's conversation learns of it. */
  post(delivery: Delivery): void;
}

/** One turn of the conversation that a chat has. */
export interface ChatTurn {
  channel: string;
  chat: string;
  text: string;
  /** Added to what the model is told of the channel, such as to keep replies short. */
  style?: string;
  signal: AbortSignal;
}

/** Waits for the chat's earlier turns. Whatever needs approval is denied. Never throws: a failure is said in the reply. */
export type Converse = (turn: ChatTurn) => Promise<Pick<Outgoing, "text" | "format">[]>;
