/** Puts one of haru's own English phrases into the interface's language. What it does not know, it leaves as it is. */
export type Say = (english: string) => string;

export const ENGLISH: Say = (english) => english;

const KOREAN_NAME = /^(ko|kor|korean|한국어|한국말|한글)(?![\p{L}\p{N}])/iu;

/** By the `language` setting, or else the locale. */
export async function loadSay(language: string | undefined, env: Record<string, string | undefined>): Promise<Say> {
  const name = language?.trim().normalize() || env.LC_ALL || env.LC_MESSAGES || env.LANG || "";
  return KOREAN_NAME.test(name) ? (await import("./korean/index.ts")).KOREAN : ENGLISH;
}
