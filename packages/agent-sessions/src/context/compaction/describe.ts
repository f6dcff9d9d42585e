import { formatTokens } from "./size.ts";

export function describeCompaction(done: { summary?: unknown; tokensBefore: number; tokensAfter: number }): string {
  const what = done.summary ? "Summarised the earlier conversation" : "Cleared old tool output and reasoning";
  return `${what}: about ${formatTokens(done.tokensBefore)} tokens are now ${formatTokens(done.tokensAfter)}.`;
}
