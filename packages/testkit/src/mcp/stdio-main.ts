// The program behind `stdioServer`.
import { existsSync } from "node:fs";
import { createInterface } from "node:readline";
import { setTimeout as sleep } from "node:timers/promises";
import { mcpHandler } from "./handler.ts";
import type { StdioScript } from "./stdio-server.ts";

const script: StdioScript = JSON.parse(process.argv[2] ?? "{}");
let writing = Promise.resolve();

function send(message: unknown): void {
  const bytes = Buffer.from(`${JSON.stringify(message)}\n`);
  writing = writing.then(async () => {
    if (!script.dribbles) return void process.stdout.write(bytes);
    for (const byte of bytes) {
      process.stdout.write(Buffer.of(byte));
      if (byte > 0x7f) await sleep(2);
    }
  });
}

while (script.waitsFor && !existsSync(script.waitsFor)) await sleep(10);
process.stdout.write('Listening…\n{"level":"info"}\n');
const handle = mcpHandler(script, send);
for await (const line of createInterface({ input: process.stdin })) {
  void handle(JSON.parse(line)).then((answer) => answer && send(answer));
}
