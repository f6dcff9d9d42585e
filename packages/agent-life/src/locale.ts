import type { Environment } from "@haru/agent-sdk";
import type { Locale } from "./programs/types.ts";

/** The language of the interface and of skills: the `language` setting, or else the locale's. */
export function localeOf(language: string | undefined, env: Environment): Locale {
  const name = language?.trim().normalize() || env.LC_ALL || env.LC_MESSAGES || env.LANG || "";
  if (/^(ko|kor|korean|한국어|한국말|한글)(?![\p{L}\p{N}])/iu.test(name)) return "ko";
  return /^(ja([-_.]|$)|japanese|日本語)/i.test(name) ? "ja" : "en";
}
