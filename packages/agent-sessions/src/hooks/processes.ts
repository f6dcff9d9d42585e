import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Readable } from "node:stream";
import { unlessAborted, WATCH_PATTERN, WatchedProcess } from "@haru/agent-core";
import type { Ending } from "./handler.ts";

const MAX_OUTPUT_MIB = 16;

/**
 * Arguments: a token, then the program. `cat` gives it real pipes: on Linux, /dev/stdin and /dev/stderr cannot be
 * opened on the sockets that spawn provides. The token marks the end of its output, even if it left a job running
 * that holds the pipes.
 */
const WRAP = `token=$1; shift
relay() { PATH=/usr/bin:/bin:$PATH exec cat -u; }
exec < <(relay <&0 2>/dev/null) 2> >(relay >&2) > >(relay)
(exec -- "$@")
code=$?
printf %s "$token"; printf %s "$token" >&2
exit $code`;

export interface Launch {
  argv: string[];
  stdin: string;
  cwd: string;
  env: Record<string, string>;
}

/** Runs hooks' programs with no terminal, and answers for every process that they leave behind. */
export class HookProcesses {
  /** Descendants inherit this variable, which finds those that leave their process group. */
  readonly #mark = `HARU_HOOK_${randomBytes(8).toString("hex")}`;
  readonly #place: { cwd: string; env: Record<string, string> };
  /** Ends what is left at `close`, or when haru is killed. */
  #watcher: WatchedProcess | undefined;
  #started = 0;

  constructor(env: Record<string, string>) {
    this.#place = { cwd: "/", env: { PATH: `${env.PATH ?? ""}:/usr/bin:/bin` } };
  }

  /** Once `signal` aborts, this ends the program and all that it started, and then throws. */
  async run({ argv, stdin, cwd, env }: Launch, signal: AbortSignal): Promise<Ending> {
    signal.throwIfAborted();
    this.#watcher ??= this.#watch("");
    const label = `${++this.#started}x`;
    const token = randomBytes(16).toString("hex");
    const child = spawn("bash", ["--norc", "-p", "-c", WRAP, "hook", token, ...argv], {
      cwd,
      env: { ...env, PWD: cwd, [this.#mark]: label },
      detached: true,
    });
    const exited = new Promise<number | null>((resolve, reject) => child.on("exit", resolve).on("error", reject));
    try {
      const finished = Promise.all([exited, readUntil(child.stdout, token), readUntil(child.stderr, token)]);
      // A hook need not read its input.
      child.stdin?.on("error", () => {}).end(stdin);
      return endingOf(...(await unlessAborted(finished, signal)));
    } catch (error) {
      killGroup(child);
      await this.#watch(label).stop();
      throw error;
    }
  }

  async close(): Promise<void> {
    await this.#watcher?.stop();
  }

  #watch(label: string): WatchedProcess {
    // The brackets keep the pattern from matching the command line that holds it.
    return new WatchedProcess(WATCH_PATTERN, [`${this.#mark}[=]${label}`], this.#place, "ignore");
  }
}

function endingOf(code: number | null, stdout: string, stderr: string): Ending {
  const detail = stderr.trim().split("\n", 1)[0];
  if (code === 126 || code === 127) return { failure: `could not start${detail ? `: ${detail}` : ""}` };
  // A shell reports a signal as 128 plus its number.
  if (code === null) return { failure: "was killed by a signal" };
  if (code > 128 && code <= 192) return { failure: `was killed by signal ${code - 128}` };
  return { code, stdout, stderr };
}

function killGroup(child: ChildProcess): void {
  // Until the child is reaped, its id cannot belong to anyone else.
  if (child.pid === undefined || child.exitCode !== null || child.signalCode !== null) return;
  try {
    process.kill(-child.pid, "SIGKILL");
  } catch {
    // It has just gone by itself.
  }
}

/** What a job in the background writes after the token is read and dropped. */
function readUntil(stream: Readable, token: string): Promise<string> {
  return new Promise((resolve, reject) => {
    const pieces: string[] = [];
    let [tail, length] = ["", 0];
    const finish = (): void => {
      stream.off("data", take).resume();
      resolve(pieces.splice(0).join("").split(token, 1)[0] ?? "");
    };
    const take = (piece: string): void => {
      pieces.push(piece);
      length += piece.length;
      tail = tail.slice(-token.length) + piece;
      if (length > MAX_OUTPUT_MIB * 2 ** 20) reject(new Error(`it wrote more than ${MAX_OUTPUT_MIB} MiB`));
      if (length > MAX_OUTPUT_MIB * 2 ** 20 || tail.includes(token)) finish();
    };
    stream.setEncoding("utf8").on("data", take).on("close", finish).on("error", reject);
  });
}
