import { type Editor, EMPTY_EDITOR, edit, insert, replace, withText } from "./editor.ts";
import { CHIP, type Chip, chipsBefore, type Fragment, folded, joined, plain } from "./fragment.ts";
import type { History, Message } from "./history.ts";
import type { Key } from "./keys.ts";

/** The message being written. */
export interface Draft {
  editor: Editor;
  isShell: boolean;
  /** Put aside with Ctrl+S. */
  stash?: Message;
  /** Set while an earlier message is shown: its place in the history, and what to come back to. */
  recalled?: { index: number; unsent: Message; shown: Editor };
}

export function messageIn({ editor: { text, chips }, isShell }: Draft): Message {
  return { text, chips, isShell };
}

export function showing({ editor, stash }: Draft, message: Message): Draft {
  return { editor: withText(editor, message), isShell: message.isShell, stash };
}

export function cleared(draft: Draft): Draft {
  return showing(draft, { ...plain(""), isShell: false });
}

/** Once a message is sent there is nothing to undo, and what was put aside comes back. */
export function afterSending({ editor, stash }: Draft): Draft {
  const fresh = { editor: { ...EMPTY_EDITOR, kills: editor.kills }, isShell: false };
  return stash ? showing(fresh, stash) : fresh;
}

export function swapStash(draft: Draft): Draft {
  const stash = draft.editor.text ? messageIn(draft) : undefined;
  return { ...(draft.stash ? showing(draft, draft.stash) : cleared(draft)), stash };
}

export function typeInto(draft: Draft, key: Key): Draft {
  const { editor, isShell } = draft;
  const text = key.text ?? "";
  // Only typing opens shell mode: pasted text that begins with ! must never run.
  if (key.name === "text" && !isShell && !editor.text && /^[!！]/.test(text)) {
    return { ...draft, isShell: true, editor: edit(editor, { name: "text", text: text.slice(1) }) };
  }
  if (isShell && editor.caret === 0 && key.name === "backspace") return { ...draft, isShell: false };
  // A command is run as it is seen, so none of it is folded away.
  return { ...draft, editor: key.name === "paste" && !isShell ? insert(editor, folded(text)) : edit(editor, key) };
}

/** `step` is 1 for an older message. Returns the same draft when there is none. */
export function recall(draft: Draft, step: number, history: History): Draft {
  const { recalled } = draft;
  const index = (recalled?.index ?? -1) + step;
  if (recalled && index < 0) return showing(draft, recalled.unsent);
  const message = history.at(index);
  if (!message) return draft;
  const next = showing(draft, message);
  return { ...next, recalled: { index, unsent: recalled?.unsent ?? messageIn(draft), shown: next.editor } };
}

/** Messages that were taken back go before what is being written. */
export function withTakenBack(draft: Draft, messages: Fragment[]): Draft {
  const parts = [...messages, draft.editor].filter(({ text }) => text);
  return showing(draft, { ...joined(parts, "\n"), isShell: false });
}

/** The chip just before the caret, or else just after it. */
export function chipAtCaret(editor: Editor): { chip: Chip; index: number } | undefined {
  const index = [editor.caret - 1, editor.caret].find((index) => editor.text[index] === CHIP);
  const chip = index === undefined ? undefined : editor.chips[chipsBefore(editor, index)];
  return chip && index !== undefined ? { chip, index } : undefined;
}

/** Turns a paste back into its text, and an image into its path. */
export function expandChip(editor: Editor): Editor {
  const { chip, index = 0 } = chipAtCaret(editor) ?? {};
  const text = chip?.type === "image" ? chip.path : chip?.text;
  return text ? replace(editor, index, index + 1, plain(text)) : editor;
}
