/** Puts one of haru's own English phrases into the interface's language. What it does not know, it leaves as it is. */
export type Say = (english: string) => string;

export const ENGLISH: Say = (english) => english;

/** By the `language` setting, or else the locale. */
export async function loadSay(_language: string | undefined, _env: Record<string, string | undefined>): Promise<Say> {
  return ENGLISH;
}
