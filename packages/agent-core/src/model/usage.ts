/** Token counts of one or more requests. The four counts never overlap. */
export interface Usage {
  /** Input that was neither read from nor written to the cache. */
  input: number;
  cacheRead: number;
  cacheWrite: number;
  /** Reasoning included. */
  output: number;
  /** Null when the price is unknown. */
  costUsd: number | null;
}

export const NO_USAGE: Usage = { input: 0, cacheRead: 0, cacheWrite: 0, output: 0, costUsd: 0 };

/** US dollars per million tokens. A missing cache price is the input price. */
export interface Price {
  input: number;
  output: number;
  cacheRead?: number;
  cacheWrite?: number;
  /** Multipliers for a whole request whose prompt is longer than `above` tokens. */
  longPrompt?: { above: number; input: number; output: number };
}

export type TokenCounts = Omit<Usage, "costUsd">;

export function promptTokens(tokens: TokenCounts): number {
  return tokens.input + tokens.cacheRead + tokens.cacheWrite;
}

export function costOf(tokens: TokenCounts, price: Price | undefined): number | null {
  if (!price) return null;
  const surcharge = price.longPrompt && promptTokens(tokens) > price.longPrompt.above ? price.longPrompt : undefined;
  const prompt =
    tokens.input * price.input +
    tokens.cacheRead * (price.cacheRead ?? price.input) +
    tokens.cacheWrite * (price.cacheWrite ?? price.input);
  return (prompt * (surcharge?.input ?? 1) + tokens.output * price.output * (surcharge?.output ?? 1)) / 1e6;
}

export function addUsage(a: Usage, b: Usage): Usage {
  return {
    input: a.input + b.input,
    cacheRead: a.cacheRead + b.cacheRead,
    cacheWrite: a.cacheWrite + b.cacheWrite,
    output: a.output + b.output,
    costUsd: a.costUsd === null || b.costUsd === null ? null : a.costUsd + b.costUsd,
  };
}
