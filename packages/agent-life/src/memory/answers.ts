import { fileIn } from "../files/disk.ts";
import { appending, editLines, readLines } from "../files/lines.ts";
import { withMemoryLock } from "../files/locks.ts";
import { ANSWERS, personalFolder } from "./layout.ts";
import { flat, fold, localMoment } from "./wording.ts";

export interface Answer {
  /** The input that was asked for, such as `region`. */
  key: string;
  question: string;
  answer: string;
  /** Who asked, and where the user answered. */
  source: string;
}

const ENTRY = /^\s*(?:[-*+]\s+)?(?:`([^`]+)`|\**([^:*`]+)\**)\s*:\**[ \t]*(.*)$/s;
const MORE = /^\s+> ?(.*)$/s;

/** Keeps a lasting answer word for word, in place of an earlier one with the same key. */
export async function keepAnswer(haruHome: string, { key, question, answer, source }: Answer): Promise<void> {
  const [first, ...more] = answer
    .toWellFormed()
    .trim()
    .split(/\r\n?|\n/);
  const entry = [
    `- \`${nameOf(key)}\`: ${first}`,
    ...more.map((line) => `  > ${line}`),
    `  (asked “${flat(question)}”; ${flat(source)}; ${localMoment(new Date()).day})`,
  ];
  await withMemoryLock(haruHome, () =>
    editLines(pathOf(haruHome), (lines) => {
      const found = find(lines, key);
      return [found ? { start: found.start, end: found.end, lines: entry } : appending(lines, entry, "Answers")];
    }),
  );
}

/** The answer as the file has it now. Undefined if the user has deleted or emptied it. */
export async function keptAnswer(haruHome: string, key: string): Promise<string | undefined> {
  return find(await readLines(pathOf(haruHome)), key)?.answer || undefined;
}

function pathOf(haruHome: string): string {
  return fileIn(personalFolder(haruHome), ANSWERS);
}

function nameOf(key: string): string {
  return flat(key).replaceAll("`", "'");
}

function find(lines: string[], key: string): { start: number; end: number; answer: string } | undefined {
  const start = lines.findLastIndex((line) => {
    const [, quoted, bare] = ENTRY.exec(line) ?? [];
    return fold(quoted ?? bare ?? "") === fold(nameOf(key));
  });
  if (start < 0) return undefined;
  let end = start + 1;
  while (/^\s+(>|\(asked )/.test(lines[end] ?? "")) end++;
  const more = lines.slice(start + 1, end).flatMap((line) => MORE.exec(line)?.[1] ?? []);
  return {
    start,
    end,
    answer: [ENTRY.exec(lines[start] ?? "")?.[3], ...more]
      .join("\n")
      .replace(/[ \t]+$/gm, "")
      .trim(),
  };
}
