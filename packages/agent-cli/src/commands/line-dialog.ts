import { createInterface } from "node:readline";
import { Writable } from "node:stream";
import { isatty } from "node:tty";
import type { Dialog } from "@haru/agent-life";
import { ConfigError, printable, unlessAborted } from "@haru/agent-sdk";
import { remark } from "../stdout.ts";

interface Lines extends Disposable {
  next(prompt: string, isSecret: boolean, signal: AbortSignal): Promise<string | undefined>;
}

/** Questions on stderr, answered at the terminal or by the lines of piped input. */
export function lineDialog(stopped: AbortSignal, interrupt: () => void): Dialog & Disposable {
  let lines: Lines | undefined;

  async function read(question: string, hint: string, isSecret = false, own?: AbortSignal): Promise<string> {
    const signal = own ? AbortSignal.any([stopped, own]) : stopped;
    signal.throwIfAborted();
    lines ??= openLines(interrupt);
    remark(question);
    const typed = await lines.next(printable(`${hint}> `).trimStart(), isSecret, signal);
    if (typed === undefined) throw new ConfigError(`The input ended with no answer to: ${question}`);
    return typed.trim();
  }

  async function choose<Choice extends string>(question: string, choices: readonly Choice[]): Promise<Choice> {
    const isYesOrNo = choices.join() === "yes,no";
    const menu = isYesOrNo ? [] : choices.map((choice, index) => `  ${index + 1}. ${choice}`);
    for (let text = [question, ...menu].join("\n"); ; ) {
      const typed = (await read(text, isYesOrNo ? "yes or no " : "")).toLowerCase();
      const begun = choices.filter((choice) => typed && choice.toLowerCase().startsWith(typed));
      const choice =
        begun.find((each) => each.length === typed.length) ??
        (!isYesOrNo && /^\d+$/.test(typed) ? choices[Number(typed) - 1] : undefined) ??
        (begun.length === 1 ? begun[0] : undefined);
      if (choice !== undefined) return choice;
      // What was typed is not repeated: it may be a password in the wrong place.
      text = `Answer with one of: ${choices.join(", ")}.`;
      if (!isatty(0)) throw new ConfigError(`${question} ${text}`);
    }
  }

  return {
    say: remark,
    async ask(question, { isSecret, initial = "", signal } = {}) {
      const hint = initial && (isSecret ? "[Enter keeps it] " : `[${initial}] `);
      return (await read(question, isSecret ? `${hint}(hidden) ` : hint, isSecret, signal)) || initial;
    },
    choose,
    confirm: async (question) => (await choose(question, ["yes", "no"])) === "yes",
    [Symbol.dispose]: () => lines?.[Symbol.dispose](),
  };
}

/** One reader serves every question, so that lines typed or pasted ahead are neither lost nor shown. */
function openLines(interrupt: () => void): Lines {
  const terminal = isatty(0);
  const waiting: string[] = [];
  let [isEchoing, isClosed, wake] = [false, false, (): void => {}];
  const echo = new Writable({
    write(piece: Buffer, _encoding, done) {
      if (isEchoing) process.stderr.write(piece);
      done();
    },
  });
  Object.defineProperty(echo, "columns", { get: () => process.stderr.columns });
  // With a history, the Up key would bring a secret back into view.
  const reader = createInterface({ input: process.stdin, output: echo, terminal, historySize: 0, crlfDelay: Infinity });
  reader.on("SIGINT", interrupt);
  reader.on("line", (line) => {
    waiting.push(line);
    isEchoing = false;
    wake();
  });
  reader.on("close", () => {
    isClosed = true;
    wake();
  });

  return {
    async next(prompt, isSecret, signal) {
      if (waiting.length > 0 || isClosed) return waiting.shift();
      const isHidden = terminal && isSecret;
      if (isHidden) process.stderr.write(prompt);
      isEchoing = terminal && !isSecret;
      reader.setPrompt(prompt);
      reader.prompt(true);
      try {
        await unlessAborted(new Promise<void>((resolve) => (wake = resolve)), signal);
        return waiting.shift();
      } finally {
        if (isHidden || isEchoing) process.stderr.write("\n");
        isEchoing = false;
        // Half a line would become the start of the next answer.
        if (terminal && signal.aborted && !isClosed) reader.write(null, { ctrl: true, name: "u" });
      }
    },
    [Symbol.dispose]: () => reader.close(),
  };
}
