import type { Environment } from "@haru/agent-sdk";
import type { Locale } from "./programs/types.ts";

/** The language that skills are asked to speak: the `language` setting, or else the locale's. */
export function localeOf(language: string | undefined, env: Environment): Locale {
  const name = (language ?? (env.LC_ALL || env.LC_MESSAGES || env.LANG) ?? "").normalize();
  if (/^(ko([-_.]|$)|korean|한국어)/i.test(name)) return "ko";
  return /^(ja([-_.]|$)|japanese|日本語)/i.test(name) ? "ja" : "en";
}
