// A model server whose work hardly depends on its client: it parses no request and keeps none.
import { anthropicWire } from "../packages/testkit/src/model-server/anthropic/wire.ts";
import { responsesWire } from "../packages/testkit/src/model-server/responses/wire.ts";
import type { ScriptedReply } from "../packages/testkit/src/model-server/types.ts";
import type { ScriptedCall } from "../packages/testkit/src/model-server/wire.ts";
import { ensure } from "./measure.ts";

/** One answer to the conversation: a call, or else the last reply. */
export interface Step {
  /** Text that the request must hold, such as the result of the call before. */
  after?: string;
  call?: ScriptedCall;
}

/** What the server saw of one run. */
export interface Play {
  /** When each request of the conversation had been read. */
  arrivals: number[];
  bytes: number[];
  /** The time that the server itself took over them. */
  ownMs: number;
  /** Throws unless every step was asked for, once, and with the text that it expects. */
  verify(): void;
}

export interface ScriptServer extends Disposable {
  url: string;
  env: Record<string, string>;
  /** A request is part of the conversation if it offers `tool`. Others, such as those for a title, get a word. */
  play(tool: string, steps: Step[]): Play;
}

export const [KEY, LAST_REPLY] = ["dummy-key", "The work is finished."];

export function startScriptServer(): ScriptServer {
  let answer: ((body: Buffer, path: string) => string) | undefined;
  const server = Bun.serve({
    hostname: "127.0.0.1",
    port: 0,
    async fetch(request) {
      const { pathname } = new URL(request.url);
      if (!/^\/v1\/(messages|responses)$/.test(pathname)) return new Response("{}", { status: 404 });
      const body = Buffer.from(await request.arrayBuffer());
      const events = answer?.(body, pathname) ?? eventsOf({ text: "Hello" }, body, pathname);
      return new Response(events, { headers: { "content-type": "text/event-stream" } });
    },
  });
  const url = `http://127.0.0.1:${server.port}`;
  return {
    url,
    env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY },
    play(tool, steps) {
      let fault: string | undefined;
      const play: Play = {
        arrivals: [],
        bytes: [],
        ownMs: 0,
        verify() {
          ensure(fault === undefined, `${fault}`);
          ensure(play.arrivals.length === steps.length, `${steps.length} requests, not ${play.arrivals.length}`);
        },
      };
      answer = (body, path) => {
        const arrival = performance.now();
        if (!body.includes(`"name":"${tool}"`)) return eventsOf({ text: "Hello" }, body, path);
        const { after = "", call } = steps[play.arrivals.push(arrival) - 1] ?? {};
        play.bytes.push(body.length);
        if (!body.includes(after)) {
          fault ??= `request ${play.arrivals.length} to hold "${after}", but it ends: ${body.subarray(-1500)}`;
        }
        const events = eventsOf(call && !fault ? { calls: [call] } : { text: LAST_REPLY }, body, path);
        play.ownMs += performance.now() - arrival;
        return events;
      };
      return play;
    },
    [Symbol.dispose]: () => void server.stop(true),
  };
}

function eventsOf(reply: ScriptedReply, body: Buffer, path: string): string {
  const protocol = path.endsWith("responses") ? "responses" : "anthropic";
  const modelAt = body.indexOf('"model":"');
  const model = body.toString("latin1", modelAt, modelAt + 80).split('"')[3] ?? "";
  const usage = { input: Math.ceil(body.length / 4), output: 20 };
  const { opening, content, closing } = (protocol === "responses" ? responsesWire : anthropicWire).stream(
    { ...reply, usage },
    { protocol, path, headers: {}, body: { model }, text: "" },
  );
  return [...opening, ...content, ...closing].map(({ text }) => text).join("");
}
