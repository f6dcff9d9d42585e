import { type Attachment, type Entry, entriesOf, reminder } from "@haru/agent-sdk";
import { inputsOf, lastingKey } from "../programs/inputs.ts";
import type { Program } from "../programs/types.ts";

const TOPIC = "lasting";

/** A model that sees a required input asks for it, or guesses it. So it is told, once, which ones haru keeps. */
export function lastingNotes(programs: Program[], entries: readonly Entry[]): Attachment[] {
  const said = entriesOf(entries, "context").flatMap(({ topic, keys }) => (topic === TOPIC && keys) || []);
  const keys = programs
    .flatMap(({ manifest }) =>
      inputsOf(manifest).flatMap((input) => (input.isLasting ? lastingKey(manifest, input) : [])),
    )
    .filter((key) => !said.includes(key));
  if (keys.length === 0) return [];
  const text = `haru fills in these skill inputs itself. Never ask for them, and leave them out unless the user names a value: ${keys.join(", ")}`;
  return [{ topic: TOPIC, content: [reminder(text)], keys, pinned: true }];
}
