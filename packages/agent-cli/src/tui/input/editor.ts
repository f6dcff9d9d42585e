import { lineEnd, lineStart, NON_SPACE, nextGrapheme, type Place, pastWord, previousGrapheme } from "./boundaries.ts";
import { type Fragment, joined, plain, slice } from "./fragment.ts";
import type { Key } from "./keys.ts";
import { indexAt, rowsNear, type Shape, UNWRAPPED } from "./rows.ts";

export interface Editor extends Fragment, Place {
  /** What Ctrl+Y and then Alt+Y put back, newest first. */
  kills: readonly Fragment[];
  /** What Ctrl+_ goes back to, oldest first. */
  earlier: readonly (Fragment & Place)[];
  /** The last key, where the next may carry it on. */
  run?: Run;
}

type Run =
  | { type: "typing" | "erasing" | "killing" }
  | { type: "yanking"; start: number; kill: number }
  | { type: "climbing"; column: number };

export const EMPTY_EDITOR: Editor = { text: "", chips: [], caret: 0, kills: [], earlier: [] };

export const ROW_STEPS: Record<string, 1 | -1> = { up: -1, "ctrl+p": -1, down: 1, "ctrl+n": 1 };

const MAX_KILLS = 20;
const MAX_UNDO_STEPS = 100;
const MAX_UNDO_CHARACTERS = 8_000_000;

/** Returns the same editor for a key that means nothing to it. */
export function edit(editor: Editor, key: Key): Editor {
  const { caret } = editor;
  const step = ROW_STEPS[key.name];
  if (step) return moveRow(editor, step, UNWRAPPED);
  switch (key.name) {
    case "text":
      return type(editor, key.text ?? "");
    case "paste":
      return insert(editor, plain(key.text ?? ""));
    case "ctrl+j":
    case "alt+enter":
    case "shift+enter":
      return insert(editor, plain("\n"));
    case "left":
    case "ctrl+b":
      return move(editor, previousGrapheme(editor));
    case "right":
    case "ctrl+f":
      return move(editor, nextGrapheme(editor));
    case "alt+b":
    case "alt+left":
    case "ctrl+left":
      return move(editor, pastWord(editor, -1));
    case "alt+f":
    case "alt+right":
    case "ctrl+right":
      return move(editor, pastWord(editor, 1));
    case "home":
    case "ctrl+a":
    case "super+left":
      return move(editor, lineStart(editor));
    case "end":
    case "ctrl+e":
    case "super+right":
      return move(editor, lineEnd(editor));
    case "backspace":
      return erase(editor, previousGrapheme(editor), caret);
    case "delete":
    case "ctrl+d":
      return erase(editor, caret, nextGrapheme(editor));
    case "ctrl+w":
      return kill(editor, pastWord(editor, -1, NON_SPACE), caret);
    case "alt+backspace":
    case "ctrl+backspace":
      return kill(editor, pastWord(editor, -1), caret);
    case "alt+d":
    case "alt+delete":
    case "ctrl+delete":
      return kill(editor, caret, pastWord(editor, 1));
    case "ctrl+u":
    case "super+backspace":
      return kill(editor, Math.min(lineStart(editor), previousGrapheme(editor)), caret);
    case "ctrl+k":
      return kill(editor, caret, Math.max(lineEnd(editor), nextGrapheme(editor)));
    case "ctrl+y":
      return yank(editor, caret, 0);
    case "alt+y":
      return editor.run?.type === "yanking" ? yank(editor, editor.run.start, editor.run.kill + 1) : editor;
    case "ctrl+_":
      return { ...editor, ...editor.earlier.at(-1), earlier: editor.earlier.slice(0, -1), run: undefined };
    default:
      return editor;
  }
}

/** One step for undo. It leaves the caret after what was put in. */
export function replace(editor: Editor, start: number, end: number, added: Fragment): Editor {
  if (start === end && !added.text) return editor;
  const fragment = joined([slice(editor, 0, start), added, slice(editor, end)]);
  const { text, chips, caret, kills } = editor;
  const room = Math.min(MAX_UNDO_STEPS, Math.ceil(MAX_UNDO_CHARACTERS / (text.length + 1)));
  const earlier = [...editor.earlier, { text, chips, caret }].slice(-room);
  return { ...fragment, caret: start + added.text.length, kills, earlier };
}

export function insert(editor: Editor, added: Fragment): Editor {
  return replace(editor, editor.caret, editor.caret, added);
}

export function withText(editor: Editor, text: string | Fragment): Editor {
  return replace(editor, 0, editor.text.length, typeof text === "string" ? plain(text) : text);
}

/** Keeps to its column through shorter rows. Returns the same editor when there is no such row. */
export function moveRow(editor: Editor, step: 1 | -1, shape: Shape): Editor {
  const { rows, x, y } = rowsNear(editor, 1, shape);
  const column = editor.run?.type === "climbing" ? editor.run.column : x;
  const caret = indexAt(rows[y + step] ?? [], column);
  return caret === undefined ? editor : { ...editor, caret, run: { type: "climbing", column } };
}

function move(editor: Editor, caret: number): Editor {
  return { ...editor, caret, run: undefined };
}

/** Undo takes back a word at a time. */
function type(editor: Editor, text: string): Editor {
  const startsWord = /\s/.test(editor.text.charAt(editor.caret - 1)) && /^\S/.test(text);
  return carryOn(startsWord ? { ...editor, run: undefined } : editor, insert(editor, plain(text)), { type: "typing" });
}

function erase(editor: Editor, start: number, end: number): Editor {
  return start === end ? editor : carryOn(editor, replace(editor, start, end, plain("")), { type: "erasing" });
}

/** Kills in a row come back as one. */
function kill(editor: Editor, start: number, end: number): Editor {
  if (start === end) return editor;
  const taken = slice(editor, start, end);
  const [last = plain(""), ...older] = editor.run?.type === "killing" ? editor.kills : [plain(""), ...editor.kills];
  const kills = [joined(start < editor.caret ? [taken, last] : [last, taken]), ...older].slice(0, MAX_KILLS);
  return { ...replace(editor, start, end, plain("")), kills, run: { type: "killing" } };
}

function yank(editor: Editor, start: number, kill: number): Editor {
  const killed = editor.kills[kill % editor.kills.length];
  return killed ? { ...replace(editor, start, editor.caret, killed), run: { type: "yanking", start, kill } } : editor;
}

/** Keys of one kind in a row are one step for undo. */
function carryOn(before: Editor, after: Editor, run: Run): Editor {
  return { ...after, earlier: before.run?.type === run.type ? before.earlier : after.earlier, run };
}
