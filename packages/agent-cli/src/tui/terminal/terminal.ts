import { KeyDecoder } from "../input/decoder.ts";
import type { Key } from "../input/keys.ts";
import type { Mode } from "./modes.ts";

/** What is drawn on the terminal, and has to make way when another program takes it. */
export interface Tenant {
  pause(): void;
  resume(): void;
}

let shared: Terminal | undefined;

/** A process has one terminal, so every screen shares this. */
export function theTerminal(): Terminal {
  shared ??= new Terminal();
  return shared;
}

/** The only reader of the keyboard, and the only owner of the terminal's modes. */
export class Terminal {
  tenant: Tenant | undefined;
  /** Undefined while the terminal is as haru found it. */
  #wanted: Mode[] | undefined;
  #active: Mode[] | undefined;
  #loans = 0;
  #hasStopped = false;
  #listener: ((key: Key) => void) | undefined;
  readonly #unheard: Key[] = [];
  readonly #decoder = new KeyDecoder((key) => this.#hear(key));

  constructor() {
    process.on("exit", () => this.#apply(undefined));
    process.on("SIGTSTP", this.suspend).on("SIGCONT", () => this.#continued());
  }

  get size(): { columns: number; rows: number } {
    return { columns: process.stdout.columns || 80, rows: process.stdout.rows || 24 };
  }

  /** Another program has the terminal, and the keys that signal the process are meant for it. */
  get isLent(): boolean {
    return this.#loans > 0;
  }

  write(text: string): void {
    if (text && !this.isLent) process.stdout.write(text);
  }

  /** Takes the keyboard and enters just these modes. Returns a function that goes back to how it was. */
  use(modes: Mode[]): () => void {
    const before = this.#wanted;
    const want = (wanted: Mode[] | undefined): void => {
      this.#wanted = wanted;
      if (!this.isLent) this.#apply(wanted);
    };
    want(modes);
    return () => want(before);
  }

  /** Keys that nobody heard come first. Returns a function that stops listening. */
  listen(listener: (key: Key) => void): () => void {
    this.#listener = listener;
    queueMicrotask(() => {
      for (const key of this.#unheard.splice(0)) this.#hear(key);
    });
    return () => {
      if (this.#listener === listener) this.#listener = undefined;
    };
  }

  /** Gives the terminal, as haru found it, to another program. */
  async lend<Result>(run: () => Promise<Result>): Promise<Result> {
    this.#leave();
    try {
      return await run();
    } finally {
      this.#return();
    }
  }

  /** Stops the whole job, as Ctrl+Z does outside raw mode. It returns when the job goes on. */
  readonly suspend = (): void => {
    this.#leave();
    this.#hasStopped = true;
    process.off("SIGTSTP", this.suspend);
    process.kill(0, "SIGTSTP");
    process.on("SIGTSTP", this.suspend);
    this.#return();
  };

  /** After a SIGSTOP, which gives no warning, the shell will have changed the modes. */
  #continued(): void {
    if (!this.#hasStopped) {
      this.#leave();
      this.#return();
    }
    this.#hasStopped = false;
  }

  #leave(): void {
    if (!this.isLent) this.tenant?.pause();
    this.#loans++;
    this.#apply(undefined);
  }

  #return(): void {
    if (--this.#loans > 0) return;
    this.#apply(this.#wanted);
    this.tenant?.resume();
  }

  /** Modes are a stack with raw mode at the bottom: they are left in the reverse of the order they were entered. */
  #apply(wanted: Mode[] | undefined): void {
    const [from, to] = [this.#active ?? [], wanted ?? []];
    const differs = from.findIndex((mode, index) => mode !== to[index]);
    const kept = differs < 0 ? from.length : differs;
    const leaving = from.slice(kept).map(({ leave }) => leave);
    const entering = to.slice(kept).map(({ enter }) => enter);
    const sequences = [...leaving.reverse(), ...entering].join("");
    if (wanted && !this.#active) process.stdin.setRawMode(true).on("data", this.#read).resume();
    if (sequences) process.stdout.write(sequences);
    if (!wanted && this.#active) process.stdin.off("data", this.#read).pause().setRawMode(false);
    this.#active = wanted;
  }

  readonly #read = (bytes: Uint8Array): void => this.#decoder.feed(bytes);

  #hear(key: Key): void {
    if (key.name === "ctrl+z") this.suspend();
    else if (this.#listener && this.#unheard.length === 0) this.#listener(key);
    else if (!this.#listener && key.name === "ctrl+c") process.kill(process.pid, "SIGINT");
    else this.#unheard.push(key);
  }
}
