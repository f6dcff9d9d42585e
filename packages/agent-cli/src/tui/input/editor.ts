import type { Key } from "./keys.ts";

export interface Editor {
  text: string;
  /** An index into `text`. */
  caret: number;
  /** What Ctrl+Y puts back. */
  killed: string;
}

export const EMPTY_EDITOR: Editor = { text: "", caret: 0, killed: "" };

let segmenter: Intl.Segmenter | undefined;

export function graphemesOf(text: string): Intl.Segments {
  segmenter ??= new Intl.Segmenter();
  return segmenter.segment(text);
}

export function withText(editor: Editor, text: string): Editor {
  return { ...editor, text, caret: text.length };
}

export function edit(editor: Editor, key: Key): Editor {
  if (key.name === "text" || key.name === "paste") return insert(editor, key.text ?? "");
  switch (key.name) {
    case "ctrl+j":
    case "alt+enter":
    case "shift+enter":
      return insert(editor, "\n");
    case "left":
    case "ctrl+b":
      return { ...editor, caret: previousGrapheme(editor) };
    case "right":
    case "ctrl+f":
      return { ...editor, caret: nextGrapheme(editor) };
    case "alt+b":
    case "alt+left":
    case "ctrl+left":
      return { ...editor, caret: wordStart(editor) };
    case "alt+f":
    case "alt+right":
    case "ctrl+right":
      return { ...editor, caret: wordEnd(editor) };
    case "home":
    case "ctrl+a":
      return { ...editor, caret: lineStart(editor) };
    case "end":
    case "ctrl+e":
      return { ...editor, caret: lineEnd(editor) };
    case "up":
    case "ctrl+p":
      return moveToLine(editor, lineStart(editor) - 1);
    case "down":
    case "ctrl+n":
      return moveToLine(editor, lineEnd(editor) + 1);
    case "backspace":
      return remove(editor, previousGrapheme(editor), editor.caret);
    case "delete":
    case "ctrl+d":
      return remove(editor, editor.caret, nextGrapheme(editor));
    case "ctrl+w":
    case "alt+backspace":
      return kill(editor, wordStart(editor), editor.caret);
    case "alt+d":
      return kill(editor, editor.caret, wordEnd(editor));
    case "ctrl+u":
      return kill(editor, Math.min(lineStart(editor), previousGrapheme(editor)), editor.caret);
    case "ctrl+k":
      return kill(editor, editor.caret, Math.max(lineEnd(editor), nextGrapheme(editor)));
    case "ctrl+y":
      return insert(editor, editor.killed);
    default:
      return editor;
  }
}

function insert(editor: Editor, added: string): Editor {
  const { text, caret } = editor;
  return { ...editor, text: text.slice(0, caret) + added + text.slice(caret), caret: caret + added.length };
}

function remove(editor: Editor, start: number, end: number): Editor {
  return { ...editor, text: editor.text.slice(0, start) + editor.text.slice(end), caret: start };
}

function kill(editor: Editor, start: number, end: number): Editor {
  return { ...remove(editor, start, end), killed: editor.text.slice(start, end) || editor.killed };
}

function previousGrapheme({ text, caret }: Editor): number {
  return graphemesOf(text).containing(caret - 1)?.index ?? 0;
}

function nextGrapheme({ text, caret }: Editor): number {
  const grapheme = graphemesOf(text).containing(caret);
  return grapheme ? grapheme.index + grapheme.segment.length : text.length;
}

function wordStart({ text, caret }: Editor): number {
  let start = text.slice(0, caret).trimEnd().length;
  while (/\S/.test(text.charAt(start - 1))) start--;
  return start;
}

function wordEnd({ text, caret }: Editor): number {
  return caret + (/^\s*\S*/.exec(text.slice(caret))?.[0].length ?? 0);
}

function lineStart({ text, caret }: Editor): number {
  return text.slice(0, caret).lastIndexOf("\n") + 1;
}

function lineEnd({ text, caret }: Editor): number {
  const end = text.indexOf("\n", caret);
  return end < 0 ? text.length : end;
}

/** Moves to the same column of the line that holds `index`. Returns the same editor when there is no such line. */
function moveToLine(editor: Editor, index: number): Editor {
  if (index < 0 || index > editor.text.length) return editor;
  const column = [...graphemesOf(editor.text.slice(lineStart(editor), editor.caret))].length;
  const target = { ...editor, caret: index };
  const line = editor.text.slice(lineStart(target), lineEnd(target));
  return { ...editor, caret: lineStart(target) + ([...graphemesOf(line)][column]?.index ?? line.length) };
}
