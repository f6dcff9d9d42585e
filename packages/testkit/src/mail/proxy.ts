import { once } from "node:events";
import { connect, createServer, type Socket } from "node:net";
import { listenOnLoopback } from "../loopback.ts";
import { commandForDovecot, responseAsGmail } from "./gmail.ts";
import { splitImap } from "./wire.ts";

/** `ignore` says OK and does nothing. `drop` hangs up at once, and `drop after` once the command has been done. */
export type ImapFault = "refuse" | "ignore" | "drop" | "drop after";

export interface ImapProxyOptions {
  /** Plays Gmail's labels, ids and search. */
  isGmail?: boolean;
  /** Capabilities that the server is to lack. */
  without?: string[];
  /** Sees each command, without its tag, before the server does. */
  fault?(command: string): ImapFault | undefined | Promise<ImapFault | undefined>;
}

export interface ImapProxy extends AsyncDisposable {
  /** For an account's `imap`. */
  url: string;
  commands: string[];
}

/** Stands before the Dovecot on this loopback port. */
export async function startImapProxy(port: number, options: ImapProxyOptions = {}): Promise<ImapProxy> {
  const commands: string[] = [];
  const clients = new Set<Socket>();
  const server = createServer((client) => {
    clients.add(client);
    relay(client, connect(port, "127.0.0.1"), options, commands);
  });
  return {
    url: `imap://127.0.0.1:${await listenOnLoopback(server)}`,
    commands,
    async [Symbol.asyncDispose]() {
      for (const client of clients) client.destroy();
      await once(server.close(), "close");
    },
  };
}

function relay(client: Socket, dovecot: Socket, options: ImapProxyOptions, commands: string[]): void {
  const { isGmail, without = [], fault } = options;
  const hangUp = (): void => {
    client.destroy();
    dovecot.destroy();
  };
  let current = "";
  let lastTag: string | undefined;

  onEach(client, hangUp, async (line) => {
    const [tag = ""] = line.split(" ", 1);
    current = line.slice(tag.length + 1).trimEnd();
    commands.push(current);
    const chosen = await fault?.(current);
    if (chosen === "drop") return hangUp();
    if (chosen === "refuse") return void client.write(`${tag} NO Not now\r\n`);
    if (chosen === "ignore") return void client.write(`${tag} OK Done\r\n`);
    if (chosen === "drop after") lastTag = tag;
    try {
      dovecot.write(isGmail ? commandForDovecot(line) : line, "latin1");
    } catch (error) {
      client.write(`${tag} BAD ${(error as Error).message}\r\n`);
    }
  });
  onEach(
    dovecot,
    () => client.end(),
    (line) => {
      if (lastTag !== undefined) return line.startsWith(`${lastTag} `) ? hangUp() : undefined;
      const offered = line.replace(/^(\S+ (?:OK \[)?CAPABILITY )([^\]\r]*)/, (_, start: string, all: string) => {
        const kept = all.split(" ").filter((name) => !without.includes(name));
        return start + [...kept, ...(isGmail ? ["X-GM-EXT-1"] : [])].join(" ");
      });
      client.write(isGmail ? responseAsGmail(offered, current) : offered, "latin1");
    },
  );
}

function onEach(socket: Socket, ended: () => void, handle: (line: string) => void | Promise<void>): void {
  let pending = "";
  socket.setEncoding("latin1").setNoDelay().on("error", ended).on("close", ended);
  socket.on("data", (chunk) => {
    const { whole, rest } = splitImap(pending + chunk);
    pending = rest;
    for (const line of whole) void handle(line);
  });
}
