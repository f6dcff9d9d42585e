import { type JSONRPCMessage, ReadBuffer, serializeMessage, type Transport } from "@modelcontextprotocol/client";
import type { StdioTarget } from "../target.ts";
import { waitAtMost } from "../waiting.ts";
import type { Channel } from "./channel.ts";
import { ServerProcess } from "./process.ts";

const MAX_MESSAGE_MIB = 32;
const GRACE_MS = 200;

/** In place of the library's own, which leaves a server's children running, and the server too if haru is killed. */
export function stdioChannel(target: StdioTarget): Channel {
  const buffer = new ReadBuffer({ maxBufferSize: MAX_MESSAGE_MIB * 2 ** 20 });
  let server: ServerProcess | undefined;
  let ending: string | undefined;
  let closing: Promise<void> | undefined;

  function next(): JSONRPCMessage | null {
    for (;;) {
      try {
        return buffer.readMessage();
      } catch {
        // A line of JSON that is no message is the server's log.
      }
    }
  }

  function receive(chunk: Buffer): void {
    if (closing) return;
    try {
      buffer.append(chunk);
    } catch {
      end(`it sent a message of over ${MAX_MESSAGE_MIB} MiB`);
      return;
    }
    for (let message = next(); message; message = next()) transport.onmessage?.(message);
  }

  function end(why: string): void {
    if (!closing) ending = why;
    void transport.close();
  }

  const transport: Transport = {
    async start() {
      if (closing) throw new Error("it was stopped");
      server = new ServerProcess(target.command, target.args, target);
      server.child.stdout.on("data", receive);
      void server.ended.then(end);
    },
    async send(message) {
      server?.child.stdin.write(serializeMessage(message));
    },
    close() {
      if (!closing) {
        closing = server?.stop() ?? Promise.resolve();
        transport.onclose?.();
      }
      return closing;
    },
  };
  return {
    transport,
    ending: () => ending,
    stderr: () => server?.stderr ?? "",
    async leave() {
      server?.child.stdin.end();
      if (server) await waitAtMost(server.ended, GRACE_MS);
    },
  };
}
