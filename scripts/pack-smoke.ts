// Runs on Node, against the installed packs. It tries what Node does differently from Bun, and checks the results.
import assert from "node:assert/strict";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import type { AddressInfo } from "node:net";
import { setTimeout as delay } from "node:timers/promises";
import { defineTool, InteractiveSession, loadImage, patientFetch, textOf } from "@haru/agent-sdk";
import * as z from "zod";

assert.equal(process.versions.bun, undefined);

const site = createServer(async ({ url }, response) => {
  // undici checks its limits about once a second.
  if (url === "/slow-body") response.write("<h1>");
  if (url?.startsWith("/slow")) await delay(2500);
  response.end("late");
}).listen(0, "127.0.0.1");
await once(site, "listening");

/** Node's five minutes are shortened to a moment, which plain fetch then runs into. */
async function checkPatience(): Promise<void> {
  const origin = `http://127.0.0.1:${(site.address() as AddressInfo).port}`;
  await (await patientFetch(origin)).text();
  const slot = Symbol.for(`undici.globalDispatcher.${Number.parseInt(process.versions.undici ?? "", 10) >= 8 ? 2 : 1}`);
  const usual = Reflect.get(globalThis, slot);
  Reflect.set(globalThis, slot, new usual.constructor({ headersTimeout: 1, bodyTimeout: 1 }));
  const checks = ["slow-headers", "slow-body"].flatMap((path) => [
    assert.rejects(
      fetch(`${origin}/${path}`).then((response) => response.text()),
      ({ cause }: Error) => /Timeout/.test(String(cause)),
    ),
    patientFetch(`${origin}/${path}`).then(async (response) => assert.match(await response.text(), /late$/)),
  ]);
  await Promise.all(checks);
  Reflect.set(globalThis, slot, usual);
}

async function checkImages(): Promise<void> {
  const wide = readFileSync("wide.png");
  assert.equal((await loadImage(wide)).description, "4000x40 image, shown at 2000x20");
  await assert.rejects(loadImage(readFileSync("small.png").subarray(0, 50)), /cannot be decoded/);
}

async function checkTask(): Promise<void> {
  const double = defineTool({
    name: "Double",
    description: "Doubles a number.",
    input: z.object({ value: z.number().describe("Any number") }),
    run({ value }) {
      // @ts-expect-error The input's type comes from the schema.
      value satisfies string;
      return `doubled to ${value * 2}`;
    },
  });
  const greet = defineTool<{ name: string }>({
    name: "Greet",
    description: "Greets.",
    input: { type: "object", properties: { name: { type: "string" } }, required: ["name"] },
    run: ({ name }) => `greeted ${name}`,
  });
  await using session = await InteractiveSession.create({
    tools: [double, greet],
    trust: true,
    approve: async () => ({ allow: true }),
  });
  session.subscribe((event) => {
    if (event.type === "notice") console.error(event.text);
    if (event.type === "tool_end" && event.result.message.isError) console.error(textOf(event.result.message));
  });
  const send = async (prompt: string): Promise<void> =>
    assert.deepEqual((await session.send(prompt)).end, { reason: "completed" });

  await send(`/plugin marketplace add ${session.homes.userHome}/shed`);
  await send("/plugin install garden@shed");
  await send("Try every tool.");
  const files = (): string[] => ["notes.txt", "list.txt"].map((name) => readFileSync(name, "utf8"));
  assert.deepEqual(files(), ["a pin\n", "one\ntwo\n"]);
  await send("/undo");
  assert.deepEqual(files(), ["a needle\n", "one\n"]);
  await send("/redo");
  await send("/review");
}

await checkPatience();
site.close().closeAllConnections();
await checkImages();
await checkTask();
console.log("done");
