import { withMemoryLock } from "../../files/locks.ts";
import { commitJournal, indexOfLine, linesOfFile, type Promotion, readJournal, settledJournal } from "./journal.ts";

/** Newest first. */
export async function listPromotions(haruHome: string): Promise<Promotion[]> {
  return (await readJournal(haruHome)).promotions.filter(({ changes }) => changes.length > 0).reverse();
}

/** Undoes a promotion, by default the latest in force. Its day stays reviewed, so the facts do not come back. */
export function revertPromotion(haruHome: string, id?: number): Promise<Promotion> {
  return withMemoryLock(haruHome, async () => {
    const journal = await settledJournal(haruHome);
    const promotion = journal.promotions.findLast((each) =>
      id === undefined ? each.state === "applied" && each.changes.length > 0 : each.id === id,
    );
    if (!promotion)
      throw new Error(id === undefined ? "There is no promotion to revert." : `There is no promotion ${id}.`);
    if (promotion.state === "reverted") throw new Error(`Promotion ${id} has been reverted already.`);
    if (promotion.changes.length === 0) throw new Error(`What promotion ${id} added has been forgotten.`);

    for (const { file, added } of promotion.changes) {
      if (indexOfLine(await linesOfFile(haruHome, file), added) >= 0) continue;
      const later = journal.promotions.find(
        ({ state, changes }) => state === "applied" && changes.some(({ removed }) => removed === added),
      );
      const cause = later
        ? `Promotion ${later.id} has replaced a line of it since. Revert that one first.`
        : `This line of ${file} has been edited or deleted since, so change the file by hand:\n${added}`;
      throw new Error(`Promotion ${promotion.id} was not reverted. ${cause}`);
    }
    promotion.state = "reverting";
    await commitJournal(haruHome, journal);
    return promotion;
  });
}
