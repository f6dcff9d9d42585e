import { spawn } from "node:child_process";
import { once } from "node:events";
import { messageOf } from "@haru/agent-sdk";
import type { Home } from "../../home.ts";
import { OWN_EXECUTABLE } from "../../programs/child/launch.ts";
import {
  type Calls,
  type FromWorker,
  type Job,
  type Results,
  SERVE_WORKER_COMMAND,
  type ToWorker,
} from "./protocol.ts";

const STOP_LIMIT_MS = 10_000;

export type Handlers = { [Name in keyof Calls]?: (argument: Calls[Name], signal: AbortSignal) => unknown };

/** The worker ended with no word of how its job went. */
export class CutOff extends Error {}

/** Does the job in a new process, which is gone when this ends. `signal` asks it to stop, and soon makes it. */
export async function runApart<Kind extends Job["kind"]>(
  { env }: Home,
  job: Job & { kind: Kind },
  handlers: Handlers,
  signal: AbortSignal,
): Promise<Results[Kind]> {
  signal.throwIfAborted();
  // Detached, so that Ctrl+C reaches the service alone, which stops its workers in order.
  const child = spawn(OWN_EXECUTABLE, [SERVE_WORKER_COMMAND], {
    argv0: "haru",
    // The folder where the service was started may be gone by now.
    cwd: "/",
    env,
    detached: true,
    stdio: ["ignore", "ignore", "inherit", "ipc"],
  });
  const send = (message: ToWorker): void => void (child.connected && child.send(message, () => {}));
  const calls = new Map<number, AbortController>();
  let ending: Extract<FromWorker, { type: "returned" | "threw" }> | undefined;
  let limit: NodeJS.Timeout | undefined;

  async function answer({ id, name, argument }: Extract<FromWorker, { type: "call" }>): Promise<void> {
    const controller = new AbortController();
    calls.set(id, controller);
    try {
      const value = await handlers[name]?.(argument as never, AbortSignal.any([controller.signal, signal]));
      send({ type: "answer", id, value });
    } catch (error) {
      // It must not go on as if, say, its beginning had been recorded.
      end({ type: "threw", cause: messageOf(error) });
    }
    calls.delete(id);
  }

  function end(how: typeof ending): void {
    ending ??= how;
    child.kill("SIGKILL");
  }

  function stop(): void {
    send({ type: "stop" });
    limit = setTimeout(() => child.kill("SIGKILL"), STOP_LIMIT_MS);
  }

  child.on("message", (message: FromWorker) => {
    if (message.type === "call") void answer(message);
    else if (message.type === "cancel") calls.get(message.id)?.abort();
    else end(message);
  });
  signal.addEventListener("abort", stop);
  send({ type: "job", job });
  try {
    await once(child, "exit");
  } finally {
    child.removeAllListeners("message");
    signal.removeEventListener("abort", stop);
    clearTimeout(limit);
    for (const call of calls.values()) call.abort();
  }
  if (ending?.type === "returned") return ending.value as Results[Kind];
  if (ending) throw new Error(ending.cause);
  throw new CutOff(`Its process ended early, with ${child.signalCode ?? `code ${child.exitCode}`}.`);
}
