// biome-ignore-all lint/suspicious/noControlCharactersInRegex: they are what a terminal sends
import { ALT, applicationKey, legacyKey, sequenceKey } from "./key-codes.ts";
import type { Key } from "./keys.ts";

export const ESC = "\x1b";
export const [PASTE_START, PASTE_END] = ["\x1b[200~", "\x1b[201~"];

/** `plain` is text with its tabs and line ends, which may have been typed or pasted. */
export type Token = { length: number } & ({ type: "plain" | "paste" } | { type: "key"; key?: Key });

const PLAIN = /^[^\0-\x08\v\f\x0e-\x1f\x7f-\x9f]+/;
const SEQUENCE = /^\x1b\[[0-?]*[ -/]*([@-~])?/;
/** OSC, DCS and APC, told from Alt and a key by what follows. */
const STRING = /^\x1b(?:\]\d|P[>!01]|_G)[^\0-\x1f]*(\x07|\x1b\\)?/;
const OLD_MOUSE = "\x1b[M";
const OLD_MOUSE_LENGTH = 6;

/** Whether the input is a key by itself, and also the start of a longer one. */
export function isAmbiguous(input: string): boolean {
  return /^\x1b(?:\x1b\[?|[OP\]_])?$/.test(input);
}

/** The first thing in the input. Undefined when that is unfinished, unless `isAll` says that no more will come. */
export function firstToken(input: string, isAll: boolean): Token | undefined {
  const plain = PLAIN.exec(input)?.[0];
  if (plain) return { type: "plain", length: plain.length };
  if (input[0] !== ESC) return key(1, legacyKey(input.charAt(0)));
  if (!isAll && isAmbiguous(input)) return undefined;
  if (input.startsWith(PASTE_START)) return { type: "paste", length: PASTE_START.length };
  if (input.startsWith(OLD_MOUSE)) return isAll || input.length >= OLD_MOUSE_LENGTH ? key(OLD_MOUSE_LENGTH) : undefined;

  const [sequence, ending] = SEQUENCE.exec(input) ?? STRING.exec(input) ?? [];
  if (sequence === undefined) return escapeToken(input);
  if (ending)
    return key(sequence.length, input[1] === "[" ? sequenceKey(sequence) : { name: "report", text: sequence });
  const mayGoOn = input === sequence || (input[1] !== "[" && input === sequence + ESC);
  return mayGoOn && !isAll ? undefined : key(input === sequence + ESC && isAll ? input.length : sequence.length);
}

function escapeToken(input: string): Token {
  // Option with Left or Right, in terminals that send Option as a prefix.
  if (/^\x1b\x1b\[[CD]/.test(input)) return key(4, sequenceKey(input.slice(1, 4), ALT));
  if (/^\x1bO[A-Z]/.test(input)) return key(3, applicationKey(input.charAt(2)));
  // Esc and then a syllable are two keys: Alt gives a single letter.
  const isAlt = /^\x1b[\0-\x1a\x1c-\x7f\u0400-\u04ffㄱ-ㅣ]/.test(input);
  return isAlt ? key(2, legacyKey(input.charAt(1), ALT)) : key(1, { name: "escape" });
}

function key(length: number, key?: Key): Token {
  return { type: "key", length, key };
}
