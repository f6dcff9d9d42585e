import { zoneNamed } from "../dates/zones.ts";
import type { Dialog } from "./types.ts";

/** Asks again until `read` can use the answer. */
export async function askFor<T>(
  dialog: Dialog,
  question: string,
  initial: string,
  read: (answer: string) => T | undefined,
  advice: string,
): Promise<T> {
  for (;;) {
    const value = read((await dialog.ask(question, { initial })).normalize("NFKC").trim());
    if (value !== undefined) return value;
    dialog.say(advice);
  }
}

/** A whole number up to `most`, or null for none. */
export function askAmount(
  dialog: Dialog,
  question: string,
  initial: number | undefined,
  most: number,
): Promise<number | null> {
  const read = (answer: string): number | null | undefined => {
    if (/^(?:none|no|0|없음)$/i.test(answer)) return null;
    const amount = Number(/^([1-9]\d*) ?(?:kcal|g)?$/i.exec(answer.replace(/,(?=\d{3})/, ""))?.[1]);
    return amount <= most ? amount : undefined;
  };
  return askFor(dialog, question, String(initial ?? "none"), read, `Give a whole number up to ${most}, or none.`);
}

export function askZone(dialog: Dialog, initial: string): Promise<string> {
  return askFor(dialog, "Your time zone", initial, zoneNamed, "Give a name such as Asia/Seoul or America/New_York.");
}
