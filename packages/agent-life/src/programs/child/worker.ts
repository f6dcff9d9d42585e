// The process of a TypeScript skill. It loads nothing of haru's, so that it starts fast.
import { Socket } from "node:net";
import { pathToFileURL } from "node:url";
import { format, inspect } from "node:util";
import type { Json } from "@haru/agent-sdk";
import type { SkillContext, SkillInput } from "../types.ts";
import { readLines } from "./lines.ts";
import type { FromSkill, Reply, Start } from "./protocol.ts";

/** Runs the skill that haru names on descriptor 3, and ends the process. */
export function serveSkill(): Promise<never> {
  const socket = new Socket({ fd: 3 });
  const { exit } = process;
  const waiting = new Map<number, (reply: Reply) => void>();
  const send = (message: FromSkill): unknown => socket.write(`${JSON.stringify(message)}\n`);
  const finish = (message: FromSkill): void => {
    socket.write(`${JSON.stringify(message)}\n`, () => void flushed().then(() => exit(0)));
  };
  let calls = 0;
  let onAnswered = (): void => {};
  // An answer sent to a process that has gone would break the pipe, with the result still in it.
  const allAnswered = async (): Promise<void> => {
    while (waiting.size > 0) await new Promise<void>((resolve) => (onAnswered = resolve));
  };
  const remote =
    (method: string) =>
    <T>(...args: unknown[]): Promise<T> =>
      new Promise((resolve, reject) => {
        send({ type: "call", id: ++calls, method, args: args as Json[] });
        waiting.set(calls, ({ value, error }) =>
          error === undefined ? resolve(value as T) : reject(new Error(error)),
        );
      });
  const log =
    (level: "info" | "warn" | "error") =>
    (...parts: unknown[]): void =>
      void send({ type: "log", level, text: format(...parts) });
  const ctx: SkillContext = {
    log: { info: log("info"), warn: log("warn"), error: log("error") },
    now: () => new Date().toISOString(),
    memory: { get: remote("memory.get"), set: remote("memory.set") },
    ai: { run: remote("ai.run") },
    notify: remote("notify"),
    history: { append: remote("history.append"), list: remote("history.list"), search: remote("history.search") },
    skills: { run: remote("skills.run") },
  };

  async function run({ entry, handler, input }: Start): Promise<void> {
    // Its code may end the process before a buffered message is out.
    await new Promise((resolve) => socket.write(`${JSON.stringify({ type: "started" })}\n`, resolve));
    let value: unknown;
    try {
      value = await (await handlerIn(entry, handler))(ctx, input);
      await allAnswered();
    } catch (error) {
      await allAnswered();
      return finish({ type: "threw", cause: report(error) });
    }
    try {
      finish({ type: "returned", value: (value ?? null) as Json });
    } catch (error) {
      finish({ type: "cut off", cause: `The skill's result is not JSON. ${report(error)}` });
    }
  }

  const crash = (error: unknown): void => finish({ type: "cut off", cause: `The skill crashed. ${report(error)}` });
  process.on("uncaughtException", crash).on("unhandledRejection", crash);
  socket.on("error", () => exit(1)).on("close", () => exit(1));
  readLines(socket, Number.POSITIVE_INFINITY, (line = "") => {
    const message: Start | Reply = JSON.parse(line);
    if ("entry" in message) return void run(message);
    waiting.get(message.id)?.(message);
    waiting.delete(message.id);
    onAnswered();
  });
  return new Promise(() => {});
}

async function handlerIn(entry: string, name: string): Promise<(ctx: SkillContext, input: SkillInput) => unknown> {
  const loaded = await import(pathToFileURL(entry).href);
  const owner = typeof loaded[name] === "function" ? loaded : loaded.default;
  if (typeof owner?.[name] !== "function") throw new Error(`${entry} exports no function named ${name}.`);
  return (ctx, input) => owner[name](ctx, input);
}

/** Prints where an error came from, and gives its cause. */
function report(error: unknown): string {
  process.stderr.write(`${inspect(error)}\n`);
  const first = error instanceof AggregateError ? (error.errors[0] ?? error) : error;
  if (typeof first !== "object" || first === null) return String(first);
  // A syntax error has its place in the file beside its message.
  const { message, position } = first as { message?: string; position?: { file: string; line: number } };
  return `${position ? `${position.file}:${position.line}: ` : ""}${message || inspect(first, { depth: 0 })}`;
}

function flushed(): Promise<unknown> {
  return Promise.all([process.stdout, process.stderr].map((out) => new Promise((resolve) => out.write("", resolve))));
}
