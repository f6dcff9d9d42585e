import { type Change, commitJournal, type Journal, journalPath } from "../promotion/journal.ts";
import type { Holds, Trace } from "./trace.ts";

/** The lines that were promoted from the words to be forgotten. They may say the same in other words. */
export function derivedLines({ promotions }: Journal, holds: Holds): Set<string> {
  const changes = promotions.flatMap((promotion) => promotion.changes);
  return new Set(changes.flatMap(({ added, source }) => (holds(source.quote) ? added : [])));
}

/** Once a diff has lost the text, no revert can bring it back. */
export function promotionTraces(haruHome: string, journal: Journal, holds: Holds): Trace[] {
  const derived = derivedLines(journal, holds);
  const parts: Trace["parts"] = [];
  const goes = (text: string): boolean => {
    const isGone = holds(text) || derived.has(text);
    if (isGone) parts.push({ text });
    return isGone;
  };
  const without = ({ removed, reason, ...change }: Change): Change[] => {
    const topic = change.file.startsWith("topics/") ? change.file.slice("topics/".length, -".md".length) : "";
    if (goes(change.added)) return [];
    // The file loses its name, so the diff could not be applied any more.
    if (goes(topic) || goes(topic.replace(/[-_]/g, " "))) return [];
    return [{ ...change, removed: removed && goes(removed) ? undefined : removed, reason: goes(reason) ? "" : reason }];
  };
  const promotions = journal.promotions.map((each) => ({ ...each, changes: each.changes.flatMap(without) }));
  const erase = (): Promise<void> => commitJournal(haruHome, { ...journal, promotions });
  return parts.length > 0 ? [{ path: journalPath(haruHome), parts, erase }] : [];
}
