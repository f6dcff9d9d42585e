import { isatty } from "node:tty";
import { EXIT } from "../../exit-codes.ts";
import { print } from "../../stdout.ts";

export interface Output {
  write(message: object): void;
  /** Settles once the reader has taken all that was written, or has gone. */
  drained(): Promise<unknown>;
  /** Gives an exit code. */
  finish(): Promise<number>;
}

/** One line for each message, written at once. `onLost` is called when the reader has gone. */
export function lineOutput(onLost: () => void): Output {
  let failure: NodeJS.ErrnoException | undefined;
  let written: Promise<void> = Promise.resolve();
  const lost = Promise.withResolvers<void>();
  const fail = (error: Error): void => {
    failure ??= error;
    lost.resolve();
    onLost();
  };
  process.stdout.on("error", fail);
  const drained = (): Promise<void> => Promise.race([written, lost.promise]);

  return {
    write(message) {
      if (failure) return;
      written = new Promise((done) => {
        process.stdout.write(lineOf(message), (error) => (error ? fail(error) : done()));
      });
    },
    drained,
    async finish() {
      await drained();
      if (failure && !["EPIPE", "ECONNRESET"].includes(failure.code ?? "")) throw failure;
      return failure ? EXIT.closedPipe : EXIT.ok;
    },
  };
}

/** Every message in one array, at the end. */
export function arrayOutput(): Output {
  const messages: object[] = [];
  return {
    write: (message) => void messages.push(message),
    drained: async () => {},
    finish: () => print(lineOf(messages)),
  };
}

/** Some readers end a line at U+0085, U+2028 and U+2029 too, and a terminal obeys the C1 controls. */
function lineOf(value: object): string {
  const risky = isatty(1) ? /[\u007f-\u009f\p{Zl}\p{Zp}\p{Bidi_C}]/gu : /[\u0085\u2028\u2029]/g;
  return `${JSON.stringify(value).replace(risky, (mark) => `\\u${mark.charCodeAt(0).toString(16).padStart(4, "0")}`)}\n`;
}
