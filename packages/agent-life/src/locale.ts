import type { Environment } from "@haru/agent-sdk";
import { loadSettings, messageOf } from "@haru/agent-sdk";
import type { Home } from "./home.ts";

export type Locale = "en" | "ko" | "ja";

export type Say = (en: string, ko: string) => string;

/** Puts the session's own English phrases into the user's language, and leaves any other text as it is. */
export type Translate = (english: string) => string;

export type LoadTranslator = (language: string | undefined, env: Environment) => Promise<Translate>;

/** The language of the interface and of skills: the `language` setting, or else the locale's. */
export function localeOf(language: string | undefined, env: Environment): Locale {
  const name = language?.trim().normalize() || env.LC_ALL || env.LC_MESSAGES || env.LANG || "";
  if (/^(ko|kor|korean|한국어|한국말|한글)(?![\p{L}\p{N}])/iu.test(name)) return "ko";
  return /^(ja([-_.]|$)|japanese|日本語)/i.test(name) ? "ja" : "en";
}

/** Of the user whose home this is. */
export async function localeAt({ haruHome, env }: Home): Promise<Locale> {
  return localeOf((await loadSettings(haruHome)).language, env);
}

export function sayIn(locale: Locale): Say {
  return (en, ko) => (locale === "ko" ? ko : en);
}

/** An error that can be said in either language, by code that does not know the user's. */
export class TranslatedError extends Error {
  readonly korean: string;

  constructor(english: string, korean: string) {
    super(english);
    this.korean = korean;
  }
}

export function causeOf(error: unknown, say: Say): string {
  return error instanceof TranslatedError ? say(error.message, error.korean) : messageOf(error);
}
