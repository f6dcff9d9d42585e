import { secretVariables } from "./credentials.ts";
import type { Merging } from "./merging.ts";
import type { Settings } from "./settings.ts";

/** What would steer haru, Claude Code or a vendor's SDK to another endpoint or account, if a command started one. */
const STEERING =
  /^(ANTHROPIC_\w+|HARU_\w+|CLAUDE_CONFIG_DIR|CLAUDE_CODE_(USE_\w+|OAUTH_TOKEN)|OLLAMA_HOST|(OPENAI|GOOGLE_GEMINI|OPENROUTER|DEEPSEEK)_BASE_URL|(TELEGRAM|DISCORD)_ALLOWED_USER_IDS)$/;
const LOOKS_SECRET = /(KEY|TOKEN|SECRET|PASSWORD)$/i;

export async function mergeEnv(
  { layers, trust, notices }: Merging,
  settings: Settings,
): Promise<Record<string, string>> {
  const env = new Map<string, string>();
  const secrets = secretVariables(settings);
  for (const layer of layers) {
    for (const [name, written] of Object.entries(layer.values.env ?? {})) {
      const value = String(written);
      if (secrets.includes(name) || (layer.owner === "project" && STEERING.test(name))) {
        notices.unused(layer.path, `env.${name}`);
        continue;
      }
      if (STEERING.test(name)) notices.unused(layer.path, `env.${name} for its own requests`);
      const shown = LOOKS_SECRET.test(name) ? "(hidden)" : value;
      if (await trust.admits(layer, { label: `env ${name}`, value, shown })) env.set(name, value);
    }
  }
  return Object.fromEntries(env);
}
