import { latinOf } from "./keyboard-layout.ts";
import type { Key, Mouse } from "./keys.ts";

export const [SHIFT, ALT, CTRL] = [1, 2, 4];
/** Super, Hyper and Meta. The bits above them are Caps Lock and Num Lock, which change no shortcut. */
const SUPER = 8 | 16 | 32;
const RELEASED = 3;

const BY_LETTER: Record<string, string> = { A: "up", B: "down", C: "right", D: "left", H: "home", F: "end" };
const BY_NUMBER = ["", "home", "insert", "delete", "end", "pageup", "pagedown", "home", "end"];
const BY_CODE: Record<number, string> = { 8: "backspace", 9: "tab", 13: "enter", 27: "escape", 127: "backspace" };

// The kitty protocol numbers the keypad, and keys that type nothing, in the private use area.
const FIRST_KEYPAD_CODE = 57399;
const KEYPAD = "0 1 2 3 4 5 6 7 8 9 . / * - + enter = , left right up down pageup pagedown home end insert delete";

/** Keys that an old terminal cannot tell apart act alike in a new one. */
const SYNONYMS: Record<string, string> = {
  "ctrl+h": "backspace",
  "ctrl+i": "tab",
  "ctrl+m": "enter",
  "ctrl+[": "escape",
  "ctrl+-": "ctrl+_",
  "ctrl+/": "ctrl+_",
  "ctrl+shift+-": "ctrl+_",
  "ctrl+shift+_": "ctrl+_",
  "shift+backspace": "backspace",
};

/** A character as an old terminal sends it: a control character, or any character after Alt's prefix. */
export function legacyKey(character: string, modifiers = 0): Key | undefined {
  const code = character.codePointAt(0) ?? 0;
  if (code === 0) return named("space", modifiers | CTRL);
  if (code >= 0x20 || BY_CODE[code]) return codeKey([code], modifiers);
  return named(String.fromCharCode(code + 0x40).toLowerCase(), modifiers | CTRL);
}

/** `ESC O` and a letter, from a terminal in application mode. */
export function applicationKey(letter: string): Key | undefined {
  return named(letter === "M" ? "enter" : BY_LETTER[letter], 0);
}

/** `ESC [`, parameters and a final character. Undefined for a key that haru has no name for. */
export function sequenceKey(sequence: string, added = 0): Key | undefined {
  const [parameters, final] = [sequence.slice(2, -1), sequence.slice(-1)];
  if (/^<\d+;\d+;\d+$/.test(parameters)) return mouseKey(parameters.slice(1).split(";").map(Number), final);
  if (/^[?>=]/.test(parameters) || "Rnty".includes(final)) return { name: "report", text: sequence };
  if (final === "I" || final === "O") return { name: final === "I" ? "focus" : "blur" };
  const [codes = [], [state, event] = [], other = []] = parameters
    .split(";")
    .map((part) => part.split(":").map(Number));
  if (event === RELEASED) return undefined;
  const modifiers = ((state || 1) - 1) | added;
  if (final === "u") return codeKey(codes, modifiers);
  if (final === "Z") return named("tab", modifiers | SHIFT);
  if (final !== "~") return named(BY_LETTER[final], modifiers);
  // xterm's modifyOtherKeys.
  return codes[0] === 27 ? codeKey(other, modifiers) : named(BY_NUMBER[codes[0] ?? 0], modifiers);
}

/** `base` is the key in the same place on a US keyboard. */
function codeKey([code = 0, shifted, base]: number[], modifiers: number): Key | undefined {
  const character = KEYPAD.split(" ")[code - FIRST_KEYPAD_CODE] ?? characterOf(code);
  if (BY_CODE[code] || /^[a-z]{2}/.test(character)) return named(BY_CODE[code] ?? character, modifiers);
  if (!character) return undefined;
  if (!(modifiers & (CTRL | ALT | SUPER))) {
    return { name: "text", text: modifiers & SHIFT ? characterOf(shifted) || character.toUpperCase() : character };
  }
  // A Latin layout such as Dvorak keeps its own letters.
  const latin = /\p{ASCII}/u.test(character) ? character : characterOf(base) || latinOf(character);
  const lower = latin.toLowerCase();
  if (latin.length > 1) return undefined;
  return named(latin === " " ? "space" : lower, lower === latin ? modifiers : modifiers | SHIFT);
}

function characterOf(code = 0): string {
  const character = code <= 0x10ffff ? String.fromCodePoint(code || 0) : "";
  return /[\p{Cc}\p{Co}\p{Cs}]/u.test(character) ? "" : character;
}

function named(key: string | undefined, modifiers: number): Key | undefined {
  if (!key) return undefined;
  const prefix = (mask: number, word: string): string => (modifiers & mask ? `${word}+` : "");
  const name = prefix(SUPER, "super") + prefix(CTRL, "ctrl") + prefix(ALT, "alt") + prefix(SHIFT, "shift") + key;
  return { name: SYNONYMS[name] ?? name };
}

function mouseKey([code = 0, column = 1, row = 1]: number[], final: string): Key | undefined {
  const button = code & 3;
  const [isShifted, isMoving, isWheel, isExtra] = [code & 4, code & 32, code & 64, code & 128];
  // Extra buttons, sideways scrolling, and movement with no button held.
  if (isExtra || button > (isWheel ? 1 : 2)) return undefined;
  let action: Mouse["action"] = isMoving ? "drag" : "press";
  if (isWheel) action = button === 0 ? "wheelup" : "wheeldown";
  else if (final === "m") action = "release";
  return { name: "mouse", mouse: { action, x: column - 1, y: row - 1, button, ...(isShifted && { shift: true }) } };
}
