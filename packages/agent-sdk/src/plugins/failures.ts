import { ConfigError, messageOf } from "@haru/agent-core";
import { harmless } from "./text.ts";

/** A failure of several lines. In any other, a line break is a stranger's, and is spelled out. */
export class Report extends Error {
  readonly lines: string[];

  constructor(lines: string[]) {
    super(lines.map(harmless).join("\n"));
    this.lines = lines;
  }
}

/** The same failure, fit for a terminal. */
export function printableFailure(error: unknown): Error {
  if (error instanceof Report) return error;
  return new (error instanceof ConfigError ? ConfigError : Error)(harmless(messageOf(error)));
}

/** Does each item, even after one has failed. Gives all their lines, or throws them if any failed. */
export async function tryEach<T>(
  { signal }: { signal: AbortSignal },
  items: T[],
  work: (item: T) => Promise<string[]>,
): Promise<string[]> {
  const lines: string[] = [];
  let hasFailed = false;
  for (const item of items) {
    try {
      lines.push(...(await work(item)));
    } catch (error) {
      if (signal.aborted || items.length === 1) throw error;
      hasFailed = true;
      lines.push(...(error instanceof Report ? error.lines : [messageOf(error)]));
    }
  }
  if (hasFailed) throw new Report(lines);
  return lines;
}
