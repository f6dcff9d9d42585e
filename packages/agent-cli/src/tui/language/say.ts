import { localeOf } from "@haru/agent-life";
import type { Environment } from "@haru/agent-sdk";

/** Puts one of haru's own English phrases into the interface's language. What it does not know, it leaves as it is. */
export type Say = (english: string) => string;

export const ENGLISH: Say = (english) => english;

/** By the `language` setting, or else the locale. */
export async function loadSay(language: string | undefined, env: Environment): Promise<Say> {
  return localeOf(language, env) === "ko" ? (await import("./korean/index.ts")).KOREAN : ENGLISH;
}
