import { type Editor, replace } from "../input/editor.ts";
import { plain } from "../input/fragment.ts";
import { keyOf } from "./match.ts";
import type { Menu, Suggestion } from "./menu.ts";

/** Puts the selected suggestion, or else the first, in the place of the word. */
export function accept(editor: Editor, menu: Menu): Editor {
  const chosen = menu.suggestions[menu.selected ?? 0];
  if (!chosen) return editor;
  const [before, after] = spellingOf(menu, chosen);
  // A mention is only read as one where a word begins.
  const lead = /[^\s([{]/.test(editor.text.charAt(menu.start - 1)) ? " " : "";
  const end = before.endsWith(" ") && editor.text[menu.end] === " " ? menu.end + 1 : menu.end;
  const added = plain(lead + before + after);
  return { ...replace(editor, menu.start, end, added), caret: menu.start + added.text.length - after.length };
}

/** What Enter does with a menu: `nothing` leaves the key to the draft, as when the word is whole already. */
export function enterIn(menu: Menu, editor: Editor): "nothing" | "accept" | "run" {
  const chosen = menu.suggestions[menu.selected ?? -1];
  const typed = keyOf(menu.query);
  const isTyped = chosen && [typed, `${typed}/`].includes(keyOf(chosen.alias ?? chosen.name));
  if (!chosen || (isTyped && editor.text[menu.start] !== "＠")) return "nothing";
  const needsArgument = chosen.hint?.startsWith("<");
  return menu.kind === "command" && menu.end === editor.text.length && !needsArgument ? "run" : "accept";
}

/** The text before and after the caret. A folder stays open, so that completion can go on inside it. */
function spellingOf({ kind }: Menu, { name }: Suggestion): [before: string, after: string] {
  if (kind === "command") return [`/${name} `, ""];
  const quote = /\s/.test(name) ? '"' : "";
  return name.endsWith("/") ? [`@${quote}${name}`, quote] : [`@${quote}${name}${quote} `, ""];
}
