import { printable } from "@haru/agent-sdk";
import { EXIT } from "./exit-codes.ts";

/** Resolves with an exit code once every byte has been taken, or the reader has quit. */
export function print(text: string): Promise<number> {
  return new Promise((settle, fail) => {
    const finish = (error?: NodeJS.ErrnoException | null): void => {
      if (!error) settle(EXIT.ok);
      else if (error.code === "EPIPE") settle(EXIT.closedPipe);
      else fail(error);
    };
    process.stdout.once("error", finish).write(text, finish);
  });
}

/** A line for the person, beside the output. */
export function remark(text: string): void {
  process.stderr.write(`${printable(text)}\n`);
}

/** Escapes what JSON leaves raw but a terminal or a line splitter would act on, so nothing has to be dropped. */
export function jsonLine(value: unknown): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\p{Cc}\p{Bidi_Control}\u2028\u2029]/gu, escaped)}\n`;
}
