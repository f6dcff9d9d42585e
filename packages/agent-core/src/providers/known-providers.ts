import type { Protocol } from "../model/model.ts";

/** The everyday, the stronger and the small model of a provider. */
export const ROLES = ["sonnet", "opus", "haiku"] as const;
export type Role = (typeof ROLES)[number];

export interface HostedProvider {
  name: string;
  label: string;
  protocol: Protocol;
  baseUrl: string;
  baseUrlVariable?: string;
  keyVariable: string;
  /** A gateway's token. It wins over the key, so that the vendor's key is not sent to the gateway. */
  tokenVariable?: string;
  /** Where a person creates a key. */
  keysPage: string;
  /** Ids that find this provider without its name. */
  bareIds?: RegExp;
  /** Its API can search the web. */
  canSearch?: boolean;
  /** `sonnet` is the default model. */
  roles: Record<Role, string>;
}

/** In the order in which their keys are looked for. */
export const HOSTED_PROVIDERS: readonly HostedProvider[] = [
  {
    name: "anthropic",
    label: "Anthropic",
    protocol: "anthropic",
    baseUrl: "https://api.anthropic.com",
    baseUrlVariable: "ANTHROPIC_BASE_URL",
    keyVariable: "ANTHROPIC_API_KEY",
    tokenVariable: "ANTHROPIC_AUTH_TOKEN",
    keysPage: "https://platform.claude.com/settings/keys",
    canSearch: true,
    bareIds: /^claude-/,
    roles: { sonnet: "claude-sonnet-5-6", opus: "claude-opus-5-6", haiku: "claude-haiku-5-5" },
  },
  {
    name: "openai",
    label: "OpenAI",
    protocol: "responses",
    baseUrl: "https://api.openai.com/v1",
    baseUrlVariable: "OPENAI_BASE_URL",
    keyVariable: "OPENAI_API_KEY",
    keysPage: "https://platform.openai.com/api-keys",
    canSearch: true,
    // gpt-oss is run locally, so its prompts must not go to OpenAI by a guess.
    bareIds: /^gpt-(?!oss)/,
    roles: { sonnet: "gpt-6.2-sol", opus: "gpt-6.3-astra", haiku: "gpt-6-luna" },
  },
  {
    name: "google",
    label: "Google",
    protocol: "gemini",
    baseUrl: "https://generativelanguage.googleapis.com",
    baseUrlVariable: "GOOGLE_GEMINI_BASE_URL",
    keyVariable: "GEMINI_API_KEY",
    keysPage: "https://aistudio.google.com/apikey",
    canSearch: true,
    bareIds: /^gemini-/,
    roles: { sonnet: "gemini-4-hydrogen", opus: "gemini-4-neon", haiku: "gemini-3.5-flash-lite" },
  },
  {
    name: "openrouter",
    label: "OpenRouter",
    protocol: "chat",
    baseUrl: "https://openrouter.ai/api/v1",
    keyVariable: "OPENROUTER_API_KEY",
    keysPage: "https://openrouter.ai/settings/keys",
    canSearch: true,
    roles: {
      sonnet: "anthropic/claude-sonnet-5.6",
      opus: "anthropic/claude-opus-5.6",
      haiku: "anthropic/claude-haiku-5.5",
    },
  },
  {
    name: "deepseek",
    label: "DeepSeek",
    protocol: "chat",
    baseUrl: "https://api.deepseek.com/v1",
    keyVariable: "DEEPSEEK_API_KEY",
    keysPage: "https://platform.deepseek.com/api_keys",
    roles: { sonnet: "deepseek-flash", opus: "deepseek-v4-pro", haiku: "deepseek-flash" },
  },
];

/** Chat Completions servers that the user runs. They need no key, only the address in these variables. */
export const LOCAL_PROVIDERS: ReadonlyMap<string, string> = new Map([
  ["ollama", "OLLAMA_HOST"],
  ["local", "HARU_LOCAL_BASE_URL"],
]);

export function hostedProvider(name: string): HostedProvider | undefined {
  return HOSTED_PROVIDERS.find((provider) => provider.name === name);
}

export function isRole(name: string): name is Role {
  return ROLES.some((role) => role === name);
}
