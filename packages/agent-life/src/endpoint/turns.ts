import { createHmac } from "node:crypto";
import { join } from "node:path";
import { type JsonFile, readJsonFile, updateJsonFile } from "@haru/agent-sdk";
import * as z from "zod";
import type { Say } from "../locale.ts";
import { type ChatRequest, Refusal } from "./requests.ts";

const REMEMBERED_MS = 15 * 60_000;
/** How soon the same words, with no mark, are taken for a retry of a request that got no answer. */
const UNMARKED_MS = 60_000;
const MAX_RUNNING = 8;

const schema = z.object({ version: z.literal(1), started: z.record(z.string(), z.number()) });

interface Turn {
  /** When it last started or ended. */
  at: number;
  reply: Promise<string>;
  stop: AbortController;
  clients: number;
  isRunning: boolean;
  isAnswered: boolean;
}

type Work = (signal: AbortSignal) => Promise<string>;

/** Gives a request one turn, however often its client sends it, even across a restart. */
export class Turns {
  readonly #turns = new Map<string, Turn>();
  readonly #file: JsonFile<z.infer<typeof schema>>;
  readonly #say: Say;

  private constructor(haruHome: string, say: Say) {
    const path = join(haruHome, "serve", "endpoint.json");
    this.#file = { path, empty: { version: 1, started: {} }, schema: async () => schema, mode: 0o600 };
    this.#say = say;
  }

  static async open(haruHome: string, say: Say): Promise<Turns> {
    const turns = new Turns(haruHome, say);
    const reply = Promise.resolve(
      say(
        "haru restarted after it got this request, which may have been done. Check, and ask again if need be.",
        "이 요청을 받은 뒤 haru가 다시 시작됐습니다. 이미 처리됐을 수 있으니 확인한 뒤 필요하면 다시 요청하세요.",
      ),
    );
    for (const [key, at] of Object.entries((await readJsonFile(turns.#file)).started)) {
      turns.#turns.set(key, {
        at,
        reply,
        stop: new AbortController(),
        clients: 0,
        isRunning: false,
        isAnswered: false,
      });
    }
    return turns;
  }

  /** The turn is stopped once every client that waits for it has hung up. */
  answer({ identity, mark }: ChatRequest, token: string, hungUp: AbortSignal, work: Work): Promise<string> {
    hungUp.throwIfAborted();
    for (const [key, { at, isRunning }] of this.#turns) {
      if (!isRunning && Date.now() - at > REMEMBERED_MS) this.#turns.delete(key);
    }
    // Keyed, so that the file does not give away what was said.
    const key = createHmac("sha256", token).update(identity).digest("base64url");
    const earlier = this.#turns.get(key);
    const turn = earlier && isRepeat(earlier, mark) ? earlier : this.#start(key, work);
    // Its first try may never have arrived, and then the answer is that of an older request.
    const note = turn.isAnswered && mark === "retry" ? this.#say("Already answered: ", "이미 답한 요청입니다: ") : "";
    turn.clients++;
    hungUp.addEventListener("abort", () => {
      if (--turn.clients === 0 && turn.isRunning) turn.stop.abort();
    });
    return turn.reply.then((text) => {
      turn.isAnswered ||= !hungUp.aborted;
      return note + text;
    });
  }

  async ended(): Promise<void> {
    await Promise.allSettled([...this.#turns.values()].map(({ reply }) => reply));
  }

  #start(key: string, work: Work): Turn {
    if ([...this.#turns.values()].filter(({ isRunning }) => isRunning).length >= MAX_RUNNING) {
      throw new Refusal(429, "rate_limit_exceeded", `${MAX_RUNNING} requests are already waiting.`);
    }
    const [at, stop] = [Date.now(), new AbortController()];
    const reply = this.#record(key, at)
      .catch((error: unknown) => {
        this.#turns.delete(key);
        throw error;
      })
      .then(() => this.#run(work, stop.signal))
      .finally(() => Object.assign(turn, { isRunning: false, at: Date.now() }));
    const turn: Turn = { at, reply, stop, clients: 0, isRunning: true, isAnswered: false };
    this.#turns.set(key, turn);
    return turn;
  }

  async #run(work: Work, signal: AbortSignal): Promise<string> {
    const text = signal.aborted ? "" : await work(signal);
    const stopped = this.#say(
      "The connection dropped, so haru stopped. Part of this may have been done. Check, and ask again if need be.",
      "연결이 끊겨 haru가 작업을 멈췄습니다. 일부는 처리됐을 수 있으니 확인한 뒤 필요하면 다시 요청하세요.",
    );
    return signal.aborted ? `${stopped}\n${text}`.trim() : text;
  }

  #record(key: string, now: number): Promise<void> {
    return updateJsonFile(this.#file, ({ version, started }) => {
      const recent = Object.entries(started).filter(([, at]) => now - at <= REMEMBERED_MS);
      return { version, started: { ...Object.fromEntries(recent), [key]: now } };
    });
  }
}

function isRepeat({ at, isRunning, isAnswered }: Turn, mark: ChatRequest["mark"]): boolean {
  return mark !== "none" || isRunning || (!isAnswered && Date.now() - at <= UNMARKED_MS);
}
