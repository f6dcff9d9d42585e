import { join } from "node:path";
import { shorten } from "@haru/agent-sdk";
import { namesIn } from "../../files/disk.ts";
import type { Statement } from "../diary-line.ts";
import { PROFILE, PROFILE_LENGTH, personalFolder } from "../layout.ts";
import { MASK, maskSecrets } from "../secrets.ts";
import { flat, fold, withoutMarker } from "../wording.ts";
import { type Change, linesOfFile } from "./journal.ts";
import type { Proposal } from "./review.ts";

/** The lines of the profile and of each topic, by file. */
export type Shelves = Map<string, string[]>;

const [LONGEST_FACT, LONGEST_REASON, LONGEST_TOPIC] = [300, 200, 40];
/** In bytes, so that two Korean syllables are enough and one short English word is not. */
const SHORTEST_QUOTE = 6;
const OVERFLOW = "about-me";
const STAMP = /\s*\((\d{4}-\d\d-\d\d),[^()]*\)\s*$/;
const FILLER = /^(the|user|users|and|has|have|his|her|their|for|with|사용자.*|ユーザー)$/;
/** Japanese has no spaces: its words are the runs of kanji or katakana, and hiragana is mostly grammar. */
const WORD =
  /[a-z]{3,}|\p{sc=Han}{1,2}|[\p{sc=Katakana}ー]{2,}|[^\P{L}a-z\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}ー]{2,}/gu;

export async function readShelves(haruHome: string): Promise<Shelves> {
  const topics = namesIn(join(personalFolder(haruHome), "topics")).filter((name) => /^[^.].*\.md$/i.test(name));
  const shelves: Shelves = new Map();
  for (const file of [PROFILE, ...topics.map((name) => `topics/${name}`)]) {
    shelves.set(file, await linesOfFile(haruHome, file));
  }
  return shelves;
}

/** A line without its bullet, its date and its source. */
export function factOf(line: string): string {
  return flat(withoutMarker(line).replace(STAMP, ""));
}

/** The share of a fact's words that a text has too, going by how they begin. */
export function overlap(fact: string, text: string): number {
  const words = (fold(fact).match(WORD) ?? []).filter((word) => !FILLER.test(word));
  const stems = words.map((word) => word.slice(0, /^[a-z]/.test(word) ? 4 : 2));
  return stems.filter((stem) => text.includes(stem)).length / Math.max(1, stems.length);
}

/** What code accepts of a model's proposals. `refused` counts those that did not quote the user. */
export function changesFor(
  proposals: Proposal[],
  day: string,
  statements: Statement[],
  shelves: Shelves,
): { changes: Change[]; refused: number } {
  const changes: Change[] = [];
  let refused = 0;
  for (const proposal of proposals) {
    const quote = flat(proposal.quote).normalize();
    const said = statements.find(({ text }) => text.normalize().includes(quote));
    const fact = said && Buffer.byteLength(quote) >= SHORTEST_QUOTE ? wordingOf(proposal, quote, said) : undefined;
    if (!said || fact === undefined || [fact, quote].some((text) => maskSecrets(text).includes(MASK))) {
      refused++;
      continue;
    }
    const old = proposal.replaces ? locate(shelves, proposal.replaces) : undefined;
    // A day that failed is reviewed after later ones, and must not undo them.
    if (locate(shelves, fact) || (STAMP.exec(old?.line ?? "")?.[1] ?? day) > day) continue;

    const added = `- ${fact} (${day}, daily log)`;
    const file = old?.file ?? fileFor(proposal.topic, added, shelves);
    shelves.set(file, [...(shelves.get(file) ?? []).filter((line) => line !== old?.line), added]);
    const reason = shorten(flat(proposal.reason ?? ""), LONGEST_REASON);
    const change: Change = { file, added, removed: old?.line, reason, source: { day, time: said.time, quote } };
    // What is replaced within one batch never reaches a file.
    const passing = changes.findIndex((earlier) => earlier.added === old?.line);
    if (passing >= 0) change.removed = changes.splice(passing, 1)[0]?.removed;
    changes.push(change);
  }
  return { changes, refused };
}

/** The model's wording if the statement bears it out, and else the user's own. */
function wordingOf(proposal: Proposal, quote: string, { text }: Statement): string {
  const [fact, said] = [factOf(proposal.fact), fold(text)];
  const particulars = fold(fact).match(/\d+|[\w-]+(?:[@./]+[\w-]{2,})+/g) ?? [];
  const isBorneOut = overlap(fact, said) >= 0.5 && particulars.every((particular) => said.includes(particular));
  return isBorneOut && fact.length <= LONGEST_FACT ? fact : quote;
}

/** Only a line that is a whole list item is found, so that no paragraph loses its middle. */
function locate(shelves: Shelves, fact: string): { file: string; line: string } | undefined {
  const key = (text: string): string => fold(factOf(text)).replace(/[.!。]+$/, "");
  const wanted = key(fact);
  for (const [file, lines] of shelves) {
    const line = lines.find((each, index) => isWholeItem(lines, index) && key(each) === wanted);
    if (line !== undefined) return { file, line };
  }
  return undefined;
}

function isWholeItem(lines: string[], index: number): boolean {
  const [before = "", line = "", after = ""] = [lines[index - 1], lines[index], lines[index + 1]];
  const breaks = (text: string): boolean => /^\s*($|#|[-*+]\s|\d+[.)]\s)/.test(text);
  return !/^\s*($|#)/.test(line) && (breaks(line) || breaks(before)) && breaks(after);
}

function fileFor(topic: string | null | undefined, added: string, shelves: Shelves): string {
  const name = nameOf(topic ?? "");
  const isForProfile = name === "" || name === "profile";
  if (isForProfile && [...(shelves.get(PROFILE) ?? []), added].join("\n").length <= PROFILE_LENGTH) return PROFILE;
  const wanted = isForProfile ? OVERFLOW : name;
  return [...shelves.keys()].find((file) => file !== PROFILE && nameOf(file) === wanted) ?? `topics/${wanted}.md`;
}

/** Letters, digits and hyphens alone, so that it cannot name another folder. */
function nameOf(topic: string): string {
  const bare = topic
    .normalize()
    .toLowerCase()
    .replace(/^topics\/|\.md$/g, "");
  return [...(bare.match(/[\p{L}\p{M}\p{N}]+/gu) ?? []).join("-")].slice(0, LONGEST_TOPIC).join("");
}
