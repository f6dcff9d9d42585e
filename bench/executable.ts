import { createScratch, HARU, type ModelServer, startModelServer } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, inTurns, peakMegabytes, run, timed } from "./measure.ts";

const ASK = [HARU, "--model", "anthropic/claude-sonnet-5-6", "-p", "Go."];
const ROUNDS = 100;

async function replay(server: ModelServer, body: string): Promise<void> {
  const response = await fetch(`${server.url}/v1/messages`, { method: "POST", body });
  ensure((await response.text()).includes("message_stop"), "a whole reply");
}

export async function loop(): Promise<Comparison[]> {
  // Each round reads another file, since a repeated call would be stopped.
  const names = Array.from({ length: ROUNDS }, (_, n) => `file${n}.txt`);
  using scratch = createScratch(Object.fromEntries(names.map((name) => [name, `Text of ${name}\n`.repeat(20)])));
  let arrivals: number[] = [];
  await using server = await startModelServer(
    () => {
      const name = names[arrivals.push(performance.now()) - 1];
      return name ? { calls: [{ name: "Bash", input: { command: `cat ${name}` } }] } : { text: "Done." };
    },
    { strict: false },
  );
  const perRound = (): number => ((arrivals[ROUNDS] ?? Number.NaN) - (arrivals[0] ?? Number.NaN)) / ROUNDS;

  let bodies: string[] = [];
  const ms = await inTurns(5, {
    async haru() {
      arrivals = [];
      server.requests.length = 0;
      await run(ASK, { ...scratch, env: { ...scratch.env, ...server.env } });
      bodies = server.requests.map(({ text }) => text);
      ensure(
        names.every((name, round) => bodies[round + 1]?.includes(`Text of ${name}`)),
        "every `cat` to run",
      );
      return perRound();
    },
    async bare() {
      arrivals = [];
      for (const [round, body] of bodies.entries()) {
        await replay(server, body);
        if (round < ROUNDS) await run(["bash", "-c", `cat ${names[round]}`], scratch);
      }
      return perRound();
    },
  });
  const against = "the same request, and `bash -c cat`";
  return [{ what: "A round of a 100-round `cat` loop", measured: ms.haru, against, baseline: ms.bare, unit: "ms" }];
}

export async function reply(): Promise<Comparison[]> {
  using scratch = createScratch();
  await using server = await startModelServer(() => ({ text: "Hello." }), { strict: false });
  const place = { ...scratch, env: { ...scratch.env, ...server.env } };
  const bareBody = JSON.stringify({
    model: "claude-sonnet-5-6",
    stream: true,
    messages: [{ role: "user", content: "Go." }],
  });
  const bareScript = `const options = { method: "POST", body: ${JSON.stringify(bareBody)} };
    console.log(await (await fetch("${server.url}/v1/messages", options)).text());`;
  const bare = [process.execPath, "-e", bareScript];

  const ms = await inTurns(21, {
    haru: () => timed(async () => ensure((await run(ASK, place)) === "Hello.\n", "a reply")),
    bare: () => timed(async () => ensure((await run(bare, place)).includes("message_stop"), "a reply")),
  });
  const mb = await inTurns(5, { haru: () => peakMegabytes(ASK, place), bare: () => peakMegabytes(bare, place) });
  const against = "a Bun script with one `fetch`";
  const bytes = Buffer.byteLength(server.requests[0]?.text ?? "");
  return [
    { what: "One headless reply", measured: ms.haru, against, baseline: ms.bare, unit: "ms" },
    { what: "Its peak memory", measured: mb.haru, against, baseline: mb.bare, unit: "MB" },
    { what: "Its request", measured: bytes, against: "the prompt alone", baseline: bareBody.length, unit: "bytes" },
  ];
}
