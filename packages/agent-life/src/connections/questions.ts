import type { Environment } from "@haru/agent-sdk";
import { zoneNamed, zoneOf } from "../dates/zones.ts";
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

export async function askZone(dialog: Dialog, initial: string, env: Environment): Promise<string> {
  const read = (answer: string): string | undefined => zoneNamed(answer) ?? zoneOfCity(answer);
  const zone = await askFor(
    dialog,
    "Your time zone",
    initial,
    read,
    "Give a name such as Asia/Seoul or America/New_York.",
  );
  if (zone !== zoneOf(env)) {
    dialog.say(
      `To-dos and reminders keep this machine's zone, ${zoneOf(env)}. To change that, export TZ=${zone} before haru serve or haru service install.`,
    );
  }
  return zone;
}

function zoneOfCity(city: string): string | undefined {
  const ending = `/${city.toLowerCase().replaceAll(" ", "_")}`;
  return Intl.supportedValuesOf("timeZone").find((zone) => zone.toLowerCase().endsWith(ending));
}
