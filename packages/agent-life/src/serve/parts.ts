import { hash } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import { messageOf } from "@haru/agent-sdk";
import type { Service } from "./service.ts";

const [FIRST_WAIT_MS, LONGEST_WAIT_MS] = [5000, 600_000];

export interface Part {
  /** What it was set up with. When this changes, it starts again. */
  setup: string;
  /** False for one that throws only for what the user must mend. */
  retries: boolean;
  run(signal: AbortSignal): Promise<void>;
}

/** Keeps the service's parts running, each by itself. */
export class Parts {
  readonly #service: Service;
  readonly #report: (key: string, text: string) => void;
  readonly #running = new Map<string, { setup: string; stop: AbortController; ended: Promise<void> }>();

  constructor(service: Service, report: (key: string, text: string) => void) {
    this.#service = service;
    this.#report = report;
  }

  /** Starts, restarts and stops parts until just these run. */
  async become(wanted: Map<string, Part>): Promise<void> {
    const outdated = [...this.#running].filter(([name, { setup }]) => wanted.get(name)?.setup !== setup);
    for (const [, { stop }] of outdated) stop.abort();
    for (const [name, { ended }] of outdated) {
      await ended;
      this.#running.delete(name);
    }
    for (const [name, part] of wanted) {
      if (this.#running.has(name) || this.#service.signal.aborted) continue;
      const stop = new AbortController();
      const ended = this.#keep(name, part, AbortSignal.any([stop.signal, this.#service.signal]));
      this.#running.set(name, { setup: part.setup, stop, ended });
    }
  }

  /** Logs a failure, and tells the user of each different one once a day. */
  failed(name: string, error: unknown, whatNext: string): void {
    const cause = messageOf(error);
    this.#service.log(`${name}: failed: ${cause}`);
    const digest = hash("sha256", cause).slice(0, 8);
    this.#report(
      `failure ${name} ${new Date().toISOString().slice(0, 10)} ${digest}`,
      `haru serve, ${name}: ${cause}\n${whatNext}`,
    );
  }

  async #keep(name: string, { run, retries }: Part, signal: AbortSignal): Promise<void> {
    const { say } = this.#service;
    for (let waitMs = FIRST_WAIT_MS; !signal.aborted; waitMs = Math.min(waitMs * 2, LONGEST_WAIT_MS)) {
      try {
        return await run(signal);
      } catch (error) {
        if (signal.aborted) return;
        const whatNext = retries
          ? say("haru keeps trying. The rest goes on.", "계속 다시 시도합니다. 나머지는 그대로 동작합니다.")
          : say(
              `It is off until you run haru connect ${name}, or restart haru serve.`,
              `haru connect ${name} 명령을 실행하거나 haru serve를 다시 시작할 때까지 꺼져 있습니다.`,
            );
        this.failed(name, error, whatNext);
      }
      if (!retries) break;
      await sleep(waitMs, undefined, { signal }).catch(() => {});
    }
    this.#running.delete(name);
  }
}
