import { hash } from "node:crypto";
import { join } from "node:path";
import { namesIn } from "../../files/disk.ts";
import { readLines } from "../../files/lines.ts";
import { type Statement, statementsIn } from "../diary-line.ts";
import { personalFolder } from "../layout.ts";
import { itemsOf } from "../search/items.ts";
import { fold } from "../wording.ts";

const MAX_BATCH = { statements: 40, characters: 6000 };

/** Oldest first. */
export function loggedDays(haruHome: string): { day: string; path: string }[] {
  const folder = join(personalFolder(haruHome), "daily");
  const names = namesIn(folder).filter((name) => /^\d{4}-\d\d-\d\d\.md$/i.test(name));
  return names.map((name) => ({ day: name.slice(0, 10), path: join(folder, name) }));
}

export async function statementsOf(path: string): Promise<Statement[]> {
  const lines = await readLines(path);
  const isFenced = fencesOf(lines);
  return itemsOf(lines.join("\n")).flatMap(({ line, endLine }) =>
    isFenced[line - 1] ? [] : statementsIn(lines.slice(line - 1, endLine).join("\n")),
  );
}

/** Known by its words and not by its place, since lines may be added, moved and deleted by hand. */
export function digestOf({ time, text }: Statement): string {
  return hash("sha256", `${time} ${fold(text)}`, "base64url").slice(0, 8);
}

export function batchesOf(statements: Statement[]): Statement[][] {
  const batches: Statement[][] = [];
  let size = 0;
  for (const statement of statements) {
    const last = batches.at(-1);
    size += statement.text.length;
    if (last && last.length < MAX_BATCH.statements && size <= MAX_BATCH.characters) last.push(statement);
    else {
      batches.push([statement]);
      size = statement.text.length;
    }
  }
  return batches;
}

function fencesOf(lines: string[]): boolean[] {
  let isOpen = false;
  return lines.map((line) => {
    const isFence = /^\s*(```|~~~)/.test(line);
    if (isFence) isOpen = !isOpen;
    return isOpen || isFence;
  });
}
