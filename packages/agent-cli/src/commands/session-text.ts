import { headOf, localTime, type SessionListing } from "@haru/agent-sdk";

const PROMPT_LENGTH = 60;

export function listingLine({ id, modified, name, firstPrompt, cwd }: SessionListing, showsFolder: boolean): string {
  const columns = [
    id,
    localTime(modified),
    showsFolder && cwd,
    name && `[${name}]`,
    headOf(firstPrompt, PROMPT_LENGTH),
  ];
  return `${columns.flatMap((column) => (column ? column.replace(/\s+/g, " ") : [])).join("  ")}\n`;
}

/** Escapes what JSON leaves raw but a terminal or a line splitter would act on, so nothing has to be dropped. */
export function jsonLine(value: object): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `${JSON.stringify(value).replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, escaped)}\n`;
}
