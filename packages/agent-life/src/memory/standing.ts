import { hash } from "node:crypto";
import { headOf, messageOf, type Note } from "@haru/agent-sdk";
import { readLines } from "../files/lines.ts";
import { PROFILE_LENGTH } from "./layout.ts";
import { asData } from "./wording.ts";

interface Kind {
  title: string;
  lines: number;
  length: number;
}

const KINDS = {
  profile: { title: "The user's profile", lines: PROFILE_LENGTH, length: PROFILE_LENGTH },
  "project-memory": { title: "This project's memory", lines: 200, length: 25_000 },
} satisfies Record<string, Kind>;

/** What to tell a conversation that was last told the text with the key `told`. */
export async function standingNote(
  topic: keyof typeof KINDS,
  paths: string[],
  told: string | undefined,
  warn: (text: string) => void,
): Promise<Note | undefined> {
  const kind = KINDS[topic];
  const parts: { path: string; text: string; isCut: boolean }[] = [];
  for (const path of paths) {
    const lines = await readLines(path).catch((error: unknown) => void warn(messageOf(error)));
    const part = lines && headOfFile(lines, kind);
    if (part) parts.push({ path, ...part });
  }
  const body = parts
    .map(({ path, text, isCut }) => `${path}:\n${text}${isCut ? "\n[Cut here. MemorySearch finds the rest.]" : ""}`)
    .join("\n\n");
  const key = hash("sha256", body).slice(0, 16);
  if (key === told || (!body && told === undefined)) return undefined;
  for (const { path, isCut } of parts) {
    if (isCut) warn(`${path} is too long to be given to the model whole. The rest is found by search.`);
  }
  const lead = `${kind.title}${told === undefined ? "" : ", in place of the earlier text"}`;
  const text = body ? `${lead}. Use it where it helps.\n${asData(body)}` : `${kind.title} is now empty.`;
  return { text, keys: [key], pinned: true };
}

/** Undefined for a file of headings alone. */
function headOfFile(lines: string[], limit: Kind): { text: string; isCut: boolean } | undefined {
  if (lines.every((line) => /^\s*(#+( .*)?)?$/.test(line))) return undefined;
  const whole = lines.join("\n").normalize().trim();
  const head = headOf(whole.split("\n", limit.lines).join("\n"), limit.length);
  const lastBreak = head.lastIndexOf("\n");
  const splitsLine = (whole[head.length] ?? "\n") !== "\n" && lastBreak > head.length / 2;
  return { text: splitsLine ? head.slice(0, lastBreak) : head, isCut: head !== whole };
}
