import { createServer, type IncomingMessage, type Server, type ServerResponse } from "node:http";
import { text } from "node:stream/consumers";
import { listenOnLoopback, sendJson } from "./loopback.ts";

/** A message from the bot. */
export interface BotMessage {
  id: string;
  chat: string;
  /** As the user reads it, without markup. */
  text: string;
  /** As it was sent, with Discord's markup and escapes. */
  raw: string;
  /** Empty once they have been removed. */
  buttons: { label: string; data: string }[];
}

/** `drop` cuts the connection before the service acts, and `lose-reply` after it has. */
export type ChatFault = "drop" | "lose-reply" | { status: number; description?: string; retryAfter?: number };

export interface Sender {
  /** By default, the paired user. */
  from?: string;
  isGroup?: boolean;
}

export type Fields = Record<string, unknown>;

/** What the fake Telegram and the fake Discord have in common. Declare one with `await using`. */
export interface ChatService extends AsyncDisposable {
  url: string;
  token: string;
  /** The paired user, and the bot's private chat with them. */
  userId: string;
  chat: string;
  /** Makes haru use this service, with that user paired. */
  env: Record<string, string>;
  /** What the real service would refuse, or a careful bot would not do. Assert that it is empty. */
  violations: string[];
  sent: BotMessage[];
  calls: { method: string; body: Fields }[];
  /** What the bot answered to each press of a button. */
  answers: string[];
  /** `fields` are added to the service's own message object. */
  say(text: string, options?: Sender & { fields?: Fields }): void;
  press(message: BotMessage, label: string | RegExp, options?: Sender): void;
  /** The first message, matching if asked, that `next` has not yet given. */
  next(match?: string | RegExp): Promise<BotMessage>;
  /** Waits for a condition on this service's state. */
  until(isDone: () => unknown): Promise<void>;
  /** Each of the coming calls of a method meets one of these. */
  fail(method: string, ...faults: ChatFault[]): void;
}

export function buttonOf({ buttons }: BotMessage, label: string | RegExp): string {
  const button = buttons.find((each) => (typeof label === "string" ? each.label === label : label.test(each.label)));
  if (!button) throw new Error(`No button ${label} among: ${buttons.map((each) => each.label).join(", ")}`);
  return button.data;
}

/** What a fake has seen, and who waits for it to see more. */
export class ChatRecord {
  readonly violations: string[] = [];
  readonly sent: BotMessage[] = [];
  readonly calls: ChatService["calls"] = [];
  readonly answers: string[] = [];
  readonly #faults = new Map<string, ChatFault[]>();
  readonly #taken = new Set<BotMessage>();
  readonly #waiting = new Set<() => void>();

  changed(): void {
    for (const look of [...this.#waiting]) look();
  }

  /** Records a call, and gives the fault that it is to meet. */
  called(method: string, body: Fields): ChatFault | undefined {
    this.calls.push({ method, body });
    queueMicrotask(() => this.changed());
    return this.#faults.get(method)?.shift();
  }

  readonly fail: ChatService["fail"] = (method, ...faults) => {
    this.#faults.set(method, [...(this.#faults.get(method) ?? []), ...faults]);
  };

  readonly until: ChatService["until"] = (isDone) =>
    new Promise((resolve) => {
      const look = (): void => {
        if (!isDone()) return;
        this.#waiting.delete(look);
        resolve();
      };
      this.#waiting.add(look);
      look();
    });

  readonly next: ChatService["next"] = async (match = "") => {
    const fits = ({ text }: BotMessage): boolean =>
      typeof match === "string" ? text.includes(match) : match.test(text);
    let found: BotMessage | undefined;
    await this.until(() => {
      found = this.sent.find((message) => !this.#taken.has(message) && fits(message));
      return found && this.#taken.add(found);
    });
    return found as BotMessage;
  };
}

/** Serves JSON calls on loopback. A call that `handle` cannot make sense of is a violation. */
export async function serveCalls(
  record: ChatRecord,
  handle: (request: IncomingMessage, body: Fields, response: ServerResponse) => Promise<void> | void,
): Promise<{ server: Server; url: string; close(): void }> {
  const server = createServer(async (request, response) => {
    const body = await text(request).catch(() => undefined);
    try {
      if (body !== undefined) await handle(request, JSON.parse(body || "{}"), response);
    } catch (error) {
      record.violations.push(`a malformed call: ${error}`);
      sendJson(response, 400, {});
    }
    record.changed();
  });
  const url = `http://127.0.0.1:${await listenOnLoopback(server)}`;
  const close = (): void => {
    server.closeAllConnections();
    server.close();
  };
  return { server, url, close };
}
