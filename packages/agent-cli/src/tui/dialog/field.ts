import { type Editor, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";

/** Edits a field of one line. A copied line often comes with its line break. */
export function editLine(editor: Editor, key: Key): Editor {
  const edited = edit(
    editor,
    key.name === "paste" ? { ...key, text: key.text?.trim().replace(/\s*\n\s*/g, " ") } : key,
  );
  return edited.text.includes("\n") ? editor : edited;
}
