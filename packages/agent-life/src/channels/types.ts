/** A private chat with a paired user. Ids are the service's own, as text. */
export type ChatId = string;

export interface Incoming {
  /** The same each time that the service delivers this message. */
  id: string;
  chat: ChatId;
  text: string;
  /** The text of the message that it answers or forwards, which may be anybody's words. */
  quoted?: string;
  /** What it also carries, and haru cannot read, such as `a photo`. */
  unreadable?: string;
}

/** Hears only of paired users in private chats. */
export interface Receiver {
  /** Resolves once the message is safely stored. Only then is the service told that it has arrived. */
  message(message: Incoming): Promise<void>;
  /** False if the button has expired. */
  press(chat: ChatId, data: string): boolean;
  /** For the service's log. It holds no secret. */
  log(line: string): void;
}

export interface Button {
  label: string;
  /** At most 64 bytes. */
  data: string;
}

/** One message, as `Channel.split` gave it. */
export interface Outgoing {
  text: string;
  /** Markdown is shown in the service's own formatting. Plain text is shown exactly as it is. */
  format: "markdown" | "plain";
  buttons?: Button[];
  /** The same for each attempt to send it, for a service that can then drop a repeat. */
  key: string;
}

/** `refused`: trying again is of no use. `unsent`: it surely did not arrive. `unknown`: it may have. */
export class SendError extends Error {
  readonly kind: "refused" | "unsent" | "unknown";
  /** Of the service's answer, if it gave one. */
  readonly status: number | undefined;

  constructor(kind: SendError["kind"], message: string, status?: number) {
    super(message);
    this.kind = kind;
    this.status = status;
  }
}

export interface Channel {
  name: string;
  /** Reconnects by itself until `signal` aborts. Throws only for what the user must mend, such as a bad token. */
  listen(receiver: Receiver, signal: AbortSignal): Promise<void>;
  /** Where the first paired user is reached. */
  ownerChat(signal: AbortSignal): Promise<ChatId>;
  /** Cuts a text into pieces that each fit in one message. */
  split(text: string, format: Outgoing["format"]): string[];
  /** Keeps to the service's rate limits. Gives the message's id, or throws a `SendError`. Works without `listen`. */
  send(chat: ChatId, message: Outgoing, signal: AbortSignal): Promise<string>;
  /** Takes the buttons off a message. Never throws. */
  removeButtons(chat: ChatId, messageId: string): Promise<void>;
  /** Shows that haru is working, for a few seconds. Never throws. */
  showTyping(chat: ChatId): Promise<void>;
}
