import { printable } from "@haru/agent-sdk";
import { EXIT } from "./exit-codes.ts";

let failure: Promise<NodeJS.ErrnoException> | undefined;

/** Resolves with an exit code once every byte has been taken, or the reader has quit. */
export async function print(text: string): Promise<number> {
  failure ??= new Promise((resolve) => process.stdout.on("error", resolve));
  const written = new Promise<NodeJS.ErrnoException | null | undefined>((done) => process.stdout.write(text, done));
  const error = await Promise.race([failure, written]);
  if (error && error.code !== "EPIPE") throw error;
  return error ? EXIT.closedPipe : EXIT.ok;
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
