import { createInterface } from "node:readline/promises";
import { Writable } from "node:stream";
import { type PluginAccess, printable, type Question } from "@haru/agent-sdk";

export type Questions = Required<Pick<PluginAccess, "choose" | "ask">>;

/** Questions as plain lines on stderr, for a command that has no screen of its own. */
export function lineQuestions(interrupt: () => void): Questions {
  async function read(
    question: Question,
    prompt: string,
    isSecret: boolean,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const heading = [question.title, ...(question.details ?? []).map((line) => `  ${line}`)].join("\n");
    const nowhere = new Writable({ write: (_piece, _encoding, done) => done() });
    // Echo is off from here, before there is a question to answer.
    const lines = createInterface({
      input: process.stdin,
      output: isSecret ? nowhere : process.stderr,
      terminal: true,
    });
    process.stderr.write(`${printable(heading)}\n${isSecret ? prompt : ""}`);
    try {
      const closed = new Promise<undefined>((resolve) => lines.on("close", () => resolve(undefined)));
      lines.on("SIGINT", interrupt);
      return await Promise.race([lines.question(prompt, { signal }), closed]);
    } finally {
      lines.close();
      if (isSecret) process.stderr.write("\n");
    }
  }

  return {
    async choose(question, signal) {
      const labels = question.options.map(({ label }) => label.toLowerCase());
      const typed = (await read(question, `${labels.join(" or ")}? `, false, signal))?.trim().toLowerCase();
      const index = typed ? labels.findIndex((label) => label.startsWith(typed)) : -1;
      return index < 0 ? undefined : index;
    },
    async ask(question, signal) {
      const prompt = question.initial ? `[${printable(question.initial)}] > ` : "> ";
      const typed = await read(question, prompt, question.isSecret ?? false, signal);
      return typed === undefined ? undefined : [typed];
    },
  };
}
