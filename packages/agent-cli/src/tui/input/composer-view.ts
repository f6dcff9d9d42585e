import { printable } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { listView, menuView } from "../completion/menu-view.ts";
import { clip } from "../lines.ts";
import type { Panel } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import type { ComposerState } from "./composer.ts";
import { chipAtCaret } from "./draft.ts";
import { editorView, PROMPT, shapeOf } from "./editor-view.ts";
import { spelledOut } from "./fragment.ts";
import { helpView } from "./help-view.ts";
import { type Message, patternOf } from "./history.ts";
import type { Search } from "./history-search.ts";

const SHELL_PROMPT = "! ";
const MIN_ROWS_BELOW = 4;
const MAX_LIST_ROWS = 8;
/** What is kept before a match that lies far into a message. */
const LEAD = 12;

export function composerView(
  state: ComposerState,
  { maxRows, placeholder }: { maxRows: number; placeholder: string },
  canvas: Canvas,
): { input: Panel; below: string[] } {
  const { say } = canvas;
  const rowsBelow = Math.max(MIN_ROWS_BELOW, maxRows);
  const listRows = Math.min(MAX_LIST_ROWS, rowsBelow);
  if (state.search) {
    const input = editorView(state.search.query, say("Type to search"), 1, canvas, `${say("History")} ${PROMPT}`);
    return { input, below: steady(searchView(state.search, listRows, canvas), state.search.most, listRows) };
  }
  const input = inputView(state, maxRows, placeholder, canvas);
  if (state.menu) return { input, below: steady(menuView(state.menu, listRows, canvas), state.menu.most, listRows) };
  if (state.showsHelp) return { input, below: helpView(state.entersNewline, rowsBelow + 1, canvas) };
  const note = noteOf(state);
  return { input, below: note ? [noteView(note, canvas)] : [] };
}

/** A list keeps its height as it narrows, or the line being typed would jump with every key. */
function steady(lines: string[], most: number, maxRows: number): string[] {
  return Array.from({ length: Math.max(lines.length, Math.min(most, maxRows)) }, (_, row) => lines[row] ?? "");
}

function inputView(state: ComposerState, maxRows: number, placeholder: string, canvas: Canvas): Panel {
  const { theme, say, width } = canvas;
  state.drawn.shape = shapeOf(canvas, PROMPT);
  if (state.isShell) {
    const warm = { ...canvas, theme: { ...theme, accent: theme.warning } };
    return editorView(state.editor, say("Run a shell command"), maxRows, warm, SHELL_PROMPT);
  }
  const { lines, caret } = editorView(state.editor, placeholder, maxRows, canvas);
  const last = lines.at(-1) ?? "";
  const room = state.argumentHint ? width - stringWidth(last) : 0;
  if (room < 2) return { lines, caret };
  return { lines: lines.with(-1, last + theme.muted(clip(printable(say(state.argumentHint ?? "")), room))), caret };
}

function noteOf({ editor, isAttaching, hasStash }: ComposerState): string | undefined {
  if (isAttaching) return "Attaching the image…";
  if (chipAtCaret(editor)?.chip.type === "paste") return "Tab expands the paste";
  return hasStash ? "A draft is stashed. Ctrl+S brings it back" : undefined;
}

function noteView(note: string, { theme, say, width }: Canvas): string {
  return `  ${theme.muted(clip(say(note), width - 2))}`;
}

function searchView({ query, matches, selected }: Search, maxRows: number, canvas: Canvas): string[] {
  if (matches.length === 0) return [noteView(query.text ? "No message matches" : "No earlier messages", canvas)];
  const [word = ""] = query.text.normalize().trim().split(/\s+/);
  return listView({ rows: matches, selected }, maxRows, canvas, (message, isSelected) => {
    const colour = isSelected ? canvas.theme.accent : String;
    const line = excerptOf(message, word, canvas.width - 2);
    return colour(word ? line.replace(patternOf(word), (found) => canvas.theme.strong(found)) : line);
  });
}

function excerptOf(message: Message, word: string, width: number): string {
  const text = (message.isShell ? SHELL_PROMPT : "") + spelledOut(message).normalize().trim();
  const at = Math.max(0, text.search(patternOf(word)));
  const isFar = at > LEAD && (at > width || stringWidth(text.slice(0, at + word.length)) >= width);
  const shown = isFar ? `…${text.slice(at - LEAD, at + 4 * width)}` : text.slice(0, 4 * width);
  return clip(shown.replace(/\p{Cs}/gu, "").replace(/\s+/g, " "), width);
}
