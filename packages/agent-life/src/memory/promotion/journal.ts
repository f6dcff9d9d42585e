import { join } from "node:path";
import { type JsonFile, readJsonFile } from "@haru/agent-sdk";
import * as z from "zod";
import { fileIn, writePrivate } from "../../files/disk.ts";
import { appending, editLines, readLines } from "../../files/lines.ts";
import { PROFILE, personalFolder } from "../layout.ts";

export interface Change {
  /** Relative to the memory folder. */
  file: string;
  added: string;
  /** The line that `added` took the place of. */
  removed?: string;
  reason: string;
  source: { day: string; time: string; quote: string };
}

export interface Promotion {
  id: number;
  time: string;
  /** It is written down before the files change, so that work cut off by a kill can be finished. */
  state: "applying" | "applied" | "reverting" | "reverted";
  changes: Change[];
}

export interface Journal {
  version: 1;
  /** For each day, digests of the statements that a model has seen. */
  reviewed: Record<string, string[]>;
  promotions: Promotion[];
}

const changeSchema = z.object({
  file: z.string().regex(/^(profile|topics\/[^/]+)\.md$/i),
  added: z.string(),
  removed: z.string().optional(),
  reason: z.string(),
  source: z.object({ day: z.string(), time: z.string(), quote: z.string() }),
});

const journalSchema = z.object({
  version: z.literal(1),
  reviewed: z.record(z.string(), z.array(z.string())),
  promotions: z.array(
    z.object({
      id: z.int(),
      time: z.string(),
      state: z.enum(["applying", "applied", "reverting", "reverted"]),
      changes: z.array(changeSchema),
    }),
  ),
});

export function journalPath(haruHome: string): string {
  return join(personalFolder(haruHome), ".promotions.json");
}

export function readJournal(haruHome: string): Promise<Journal> {
  const file: JsonFile<Journal> = {
    path: journalPath(haruHome),
    empty: { version: 1, reviewed: {}, promotions: [] },
    schema: async () => journalSchema,
  };
  return readJsonFile(file);
}

/** Call it under the memory lock. Finishes whatever was cut off. */
export async function settledJournal(haruHome: string): Promise<Journal> {
  const journal = await readJournal(haruHome);
  await settle(haruHome, journal);
  return journal;
}

/** Call it under the memory lock. Saves the journal, and then makes the files agree with it. */
export async function commitJournal(haruHome: string, journal: Journal): Promise<void> {
  await save(haruHome, journal);
  await settle(haruHome, journal);
}

export function linesOfFile(haruHome: string, file: string): Promise<string[]> {
  return readLines(fileIn(personalFolder(haruHome), file));
}

/** An editor may have trimmed a line, or changed its Unicode form. */
export function indexOfLine(lines: string[], line: string | undefined): number {
  const wanted = line?.normalize().trim();
  return lines.findIndex((other) => other.normalize().trim() === wanted);
}

async function settle(haruHome: string, journal: Journal): Promise<void> {
  for (const promotion of journal.promotions) {
    const { state, changes } = promotion;
    if (state === "applying") {
      for (const { file, removed, added } of changes) await swap(haruHome, file, removed, added);
    } else if (state === "reverting") {
      for (const { file, removed, added } of changes.toReversed()) await swap(haruHome, file, added, removed);
    } else continue;
    promotion.state = state === "applying" ? "applied" : "reverted";
    await save(haruHome, journal);
  }
}

/** Doing it twice is the same as doing it once. */
function swap(haruHome: string, file: string, from: string | undefined, to: string | undefined): Promise<void> {
  return editLines(fileIn(personalFolder(haruHome), file), (lines) => {
    const start = indexOfLine(lines, from);
    const added = to !== undefined && indexOfLine(lines, to) < 0 ? [to] : [];
    if (start >= 0) return [{ start, end: start + 1, lines: added }];
    const heading = file === PROFILE ? "Profile" : file.slice("topics/".length, -".md".length);
    return added.length > 0 ? [appending(lines, added, heading)] : [];
  });
}

function save(haruHome: string, journal: Journal): Promise<void> {
  return writePrivate(journalPath(haruHome), `${JSON.stringify(journal, null, 1)}\n`);
}
