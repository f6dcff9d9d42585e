import { type ChildProcessWithoutNullStreams, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import { existsSync } from "node:fs";
import { finished } from "node:stream/promises";
import { tailOf, WATCH_PATTERN, WatchedProcess } from "@haru/agent-core";
import { waitAtMost } from "../waiting.ts";

const STDERR_CHARS = 2000;
const DRAIN_MS = 100;

/** A program with no terminal. It and all that it starts end with `stop`, or with haru, however haru ends. */
export class ServerProcess {
  readonly child: ChildProcessWithoutNullStreams;
  /** Says how it ended, once its output has been read. */
  readonly ended: Promise<string>;
  readonly #watcher: WatchedProcess | undefined;
  #stderr = "";

  constructor(command: string, args: string[], { cwd, env }: { cwd: string; env: Record<string, string> }) {
    if (!existsSync(cwd)) throw new Error(`its folder ${cwd} does not exist`);
    // Descendants inherit this variable, which finds those that leave the process group.
    const mark = `HARU_SERVER_${randomBytes(8).toString("hex")}`;
    const child = spawn(command, args, { cwd, env: { ...env, PWD: cwd, [mark]: "1" }, detached: true });
    this.child = child;
    if (child.pid !== undefined) {
      const place = { cwd: "/", env: { PATH: `/usr/bin:/bin:${env.PATH ?? ""}` } };
      this.#watcher = new WatchedProcess(WATCH_PATTERN, [`${mark}[=]`, String(child.pid)], place, "ignore");
    }
    child.stdin.on("error", () => {});
    child.stderr.setEncoding("utf8").on("data", (text: string) => {
      this.#stderr = tailOf(this.#stderr + text, STDERR_CHARS);
    });
    this.ended = new Promise((resolve) => {
      child.on("error", ({ code, message }: NodeJS.ErrnoException) =>
        resolve(code === "ENOENT" ? `the command ${command} was not found` : `it cannot be started: ${message}`),
      );
      child.on("exit", async (code, signal) => {
        // What it left running may hold the pipes open.
        await waitAtMost(Promise.all([finished(child.stdout), finished(child.stderr)]), DRAIN_MS);
        resolve(signal ? `it was ended by ${signal}` : `it exited with code ${code}`);
      });
    });
  }

  /** The end of what it has written there. */
  get stderr(): string {
    return this.#stderr.trim();
  }

  async stop(): Promise<void> {
    await this.#watcher?.stop();
    for (const pipe of [this.child.stdin, this.child.stdout, this.child.stderr]) pipe.destroy();
  }
}
