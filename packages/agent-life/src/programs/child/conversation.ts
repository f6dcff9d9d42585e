import type { Socket } from "node:net";
import { isJsonObject, type Json, messageOf, parseJson } from "@haru/agent-sdk";
import type { Ending, SkillContext } from "../types.ts";
import { readLines } from "./lines.ts";
import type { FromSkill, Reply, Start } from "./protocol.ts";

const MAX_MESSAGE_MIB = 16;
/** With more calls than this under way, the skill's next ones wait in the pipe. */
const MAX_OPEN_CALLS = 64;

/** haru's side of descriptor 3. */
export class Conversation {
  hasStarted = false;
  ending: Ending | undefined;
  /** Settles once there is an `ending`. */
  readonly ended: Promise<void>;
  readonly #end: () => void;
  readonly #socket: Socket;
  readonly #ctx: SkillContext;
  #openCalls = 0;

  constructor(socket: Socket, ctx: SkillContext, start: Start) {
    const { promise, resolve } = Promise.withResolvers<void>();
    [this.ended, this.#end, this.#socket, this.#ctx] = [promise, resolve, socket, ctx];
    socket.on("error", () => {}).write(`${JSON.stringify(start)}\n`);
    readLines(socket, MAX_MESSAGE_MIB * 2 ** 20, (line) => {
      if (this.ending) return;
      this.ending = this.#hear(line);
      if (this.ending) this.#end();
    });
  }

  #hear(line: string | undefined): Ending | undefined {
    if (line === undefined) {
      return { kind: "cut off", cause: `The skill sent haru more than ${MAX_MESSAGE_MIB} MiB at once.` };
    }
    const message = parse(line);
    switch (message?.type) {
      case "started":
        this.hasStarted = true;
        return undefined;
      case "log":
        this.#ctx.log[message.level === "warn" || message.level === "error" ? message.level : "info"](message.text);
        return undefined;
      case "call":
        void this.#answer(message);
        return undefined;
      case "returned":
        return { kind: "returned", value: message.value ?? null };
      case "threw":
      case "cut off":
        return { kind: message.type, cause: String(message.cause) };
      default:
        return { kind: "cut off", cause: "The skill wrote to descriptor 3, which is for its messages to haru." };
    }
  }

  async #answer({ id, method, args }: Extract<FromSkill, { type: "call" }>): Promise<void> {
    const { memory, ai, notify, history, skills } = this.#ctx;
    const methods = new Map<string, unknown>([
      ["memory.get", memory.get],
      ["memory.set", memory.set],
      ["ai.run", ai.run],
      ["notify", notify],
      ["history.append", history.append],
      ["history.list", history.list],
      ["history.search", history.search],
      ["skills.run", skills.run],
    ]);
    if (++this.#openCalls === MAX_OPEN_CALLS) this.#socket.pause();
    let reply: Reply;
    try {
      const call = methods.get(method) as ((...args: Json[]) => Promise<Json>) | undefined;
      if (!call) throw new Error(`There is no ctx.${method}.`);
      reply = { id, value: await call(...args) };
    } catch (error) {
      reply = { id, error: messageOf(error) };
    }
    if (!this.#socket.writable) return;
    // A call is open until its answer is out, so that answers that nobody reads cannot pile up.
    this.#socket.write(`${JSON.stringify(reply)}\n`, () => {
      if (this.#openCalls-- === MAX_OPEN_CALLS) this.#socket.resume();
    });
  }
}

function parse(line: string): FromSkill | undefined {
  const value: unknown = parseJson(line);
  return isJsonObject(value) ? (value as FromSkill) : undefined;
}
