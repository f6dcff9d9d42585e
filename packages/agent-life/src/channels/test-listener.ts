import { join } from "node:path";
import type { Home } from "../home.ts";
import { openChannels } from "./open.ts";
import type { Channel, Incoming, Outgoing, Receiver } from "./types.ts";

/** A channel that is listening, and what it has passed on. Declare it with `await using`. */
export interface TestListener extends AsyncDisposable {
  heard: Incoming[];
  presses: string[];
  logs: string[];
  /** What `listen` threw, if anything. */
  ended: Promise<unknown>;
  stop(): Promise<unknown>;
}

export function homeOf(scratch: { home: string }, env: Home["env"]): Home {
  return { haruHome: join(scratch.home, ".haru"), env };
}

export async function channelOf(scratch: { home: string }, env: Home["env"]): Promise<Channel> {
  const [channel] = await openChannels(homeOf(scratch, env));
  if (!channel) throw new Error("No channel is set up.");
  return channel;
}

/** `store` runs before a message counts as heard. A button whose data is `old` has expired. */
export function listenTo(channel: Channel, store?: Receiver["message"]): TestListener {
  const [heard, presses, logs]: [Incoming[], string[], string[]] = [[], [], []];
  const stopping = new AbortController();
  const receiver: Receiver = {
    async message(message) {
      await store?.(message);
      heard.push(message);
    },
    press: (chat, data) => presses.push(`${chat} ${data}`) > 0 && data !== "old",
    log: (line) => void logs.push(line),
  };
  const ended = channel.listen(receiver, stopping.signal).catch((error: unknown) => error);
  const stop = (): Promise<unknown> => {
    stopping.abort();
    return ended;
  };
  return { heard, presses, logs, ended, stop, [Symbol.asyncDispose]: async () => void (await stop()) };
}

/** Sends a text to the owner, in as many messages as it takes. */
export async function tell(channel: Channel, text: string, options: Partial<Outgoing> = {}): Promise<void> {
  const { signal } = new AbortController();
  const { format = "plain" } = options;
  for (const piece of channel.split(text, format)) {
    const message = { key: crypto.randomUUID(), ...options, text: piece, format };
    await channel.send(await channel.ownerChat(signal), message, signal);
  }
}
