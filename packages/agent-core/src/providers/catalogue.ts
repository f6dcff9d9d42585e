import type { ModelInfo } from "../model/model.ts";
import type { Price } from "../model/usage.ts";

export type ModelFacts = Omit<ModelInfo, "provider" | "id">;

type Limits = Omit<ModelFacts, "price">;
type Row = [provider: string, id: string, limits: Limits, price: Price];

const CLAUDE: Limits = { contextWindow: 1_000_000, maxOutput: 128_000, images: true };
const GPT: Limits = { contextWindow: 1_050_000, maxOutput: 128_000, images: true };
const GEMINI: Limits = { contextWindow: 1_048_576, maxOutput: 65_536, images: true };
const DEEPSEEK: Limits = { contextWindow: 1_000_000, maxOutput: 384_000, images: true };

const LONG_GPT: Price["longPrompt"] = { above: 272_000, input: 2, output: 1.5 };
const LONG_HAIKU: Price["longPrompt"] = { above: 100_000, input: 5, output: 5 };

function usd(input: number, output: number, cacheRead: number, cacheWrite?: number, long?: Price["longPrompt"]): Price {
  return { input, output, cacheRead, ...(cacheWrite && { cacheWrite }), ...(long && { longPrompt: long }) };
}

const ROWS: Row[] = [
  ["anthropic", "claude-sonnet-5-6", CLAUDE, usd(2, 10, 0.1, 2.5)],
  ["anthropic", "claude-sonnet-5-5", CLAUDE, usd(2, 10, 0.1, 2.5)],
  ["anthropic", "claude-opus-5-6", CLAUDE, usd(4, 20, 0.2, 5)],
  ["anthropic", "claude-opus-5-5", CLAUDE, usd(4, 20, 0.2, 5)],
  ["anthropic", "claude-fable-5-2", CLAUDE, usd(8, 40, 0.2, 10)],
  ["anthropic", "claude-haiku-5-5", CLAUDE, usd(0.1, 0.5, 0.01, 0.125, LONG_HAIKU)],
  ["anthropic", "claude-haiku-4-5", { ...CLAUDE, contextWindow: 200_000, maxOutput: 64_000 }, usd(1, 5, 0.1, 1.25)],
  ["openai", "gpt-6.2-sol", GPT, usd(2, 10, 0.1, 2.5, LONG_GPT)],
  ["openai", "gpt-6.3-astra", GPT, usd(8, 40, 0.4, 10, LONG_GPT)],
  ["openai", "gpt-6.1-terra", GPT, usd(1, 5, 0.05, 1.25, LONG_GPT)],
  ["openai", "gpt-6-luna", GPT, usd(0.1, 0.5, 0.01, 0.125, LONG_GPT)],
  ["google", "gemini-4-hydrogen", GEMINI, usd(1.5, 7.5, 0.075)],
  ["google", "gemini-4-neon", GEMINI, usd(3, 15, 0.15)],
  ["google", "gemini-4-carbon", { ...GEMINI, maxOutput: 32_768 }, usd(4, 20, 0.2)],
  ["google", "gemini-4-argon", { ...GEMINI, maxOutput: 32_768 }, usd(4, 20, 0.2)],
  ["google", "gemini-3.8-flash", GEMINI, usd(1.5, 7.5, 0.15)],
  ["google", "gemini-3.5-flash-lite", GEMINI, usd(0.3, 2.5, 0.03)],
  ["openrouter", "anthropic/claude-sonnet-5.6", CLAUDE, usd(2, 10, 0.1, 2.5)],
  ["openrouter", "anthropic/claude-opus-5.6", CLAUDE, usd(4, 20, 0.2, 5)],
  ["openrouter", "anthropic/claude-haiku-5.5", CLAUDE, usd(0.1, 0.5, 0.01, 0.125, LONG_HAIKU)],
  ["deepseek", "deepseek-flash", DEEPSEEK, usd(0.3, 1.2, 0.006)],
  ["deepseek", "deepseek-v4-pro", { ...DEEPSEEK, images: false }, usd(1.32, 3.96, 0.044)],
];

/** An unlisted id is taken for its vendor's newest family, but with an output limit that older models accept too. */
const UNLISTED: [family: RegExp, limits: Limits][] = [
  [/^claude-/, { ...CLAUDE, maxOutput: 32_000 }],
  [/^gpt-(?!oss)/, { ...GPT, maxOutput: 32_000 }],
  [/^gemini-/, { ...GEMINI, maxOutput: 32_000 }],
];

const UNKNOWN: Limits = { contextWindow: 128_000, maxOutput: 16_384, images: false };

const SNAPSHOT_DATE = /-\d{4}-?\d{2}-?\d{2}$/;

/** The ids that are listed for a provider. */
export function catalogueIds(provider: string): string[] {
  return ROWS.filter((row) => row[0] === provider).map((row) => row[1]);
}

/** What is known of a model without asking anyone. Limits follow a model to any provider; a price does not. */
export function catalogueFacts(provider: string, id: string): ModelFacts {
  const undated = id.replace(SNAPSHOT_DATE, "");
  const listed = ROWS.find((row) => row[0] === provider && row[1] === undated);
  if (listed) return { ...listed[2], price: listed[3] };

  // Gateways write `vendor/id`.
  const bare = undated.slice(undated.lastIndexOf("/") + 1);
  const elsewhere = ROWS.find((row) => row[1] === bare)?.[2];
  return { ...(elsewhere ?? UNLISTED.find(([family]) => family.test(bare))?.[1] ?? UNKNOWN) };
}
