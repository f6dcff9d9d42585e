import type { Readable } from "node:stream";

/** Hands over each line of a stream. For one that is longer than `most`, it gives nothing, and holds none of it. */
export function readLines(stream: Readable, most: number, take: (line: string | undefined) => void): void {
  let line: string | undefined = "";
  const add = (piece: string): void => {
    if (line === undefined) return;
    line = line.length + piece.length > most ? undefined : line + piece;
    if (line === undefined) take(undefined);
  };
  const finish = (): void => {
    const whole = line;
    line = "";
    if (whole) take(whole);
  };
  stream.setEncoding("utf8").on("close", finish);
  stream.on("data", (chunk: string) => {
    for (const [index, piece] of chunk.split("\n").entries()) {
      if (index > 0) finish();
      add(piece);
    }
  });
}
