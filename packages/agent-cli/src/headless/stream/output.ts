import { EXIT } from "../../exit-codes.ts";
import { jsonLine, print } from "../../stdout.ts";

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
        process.stdout.write(jsonLine(message), (error) => (error ? fail(error) : done()));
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
    finish: () => print(jsonLine(messages)),
  };
}
