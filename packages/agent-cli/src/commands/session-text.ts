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
