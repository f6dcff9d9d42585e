export interface Suggestion {
  /** A command's name, a path, or another name that `@` knows. */
  name: string;
  /** The alias that matched. */
  alias?: string;
  hint?: string;
  description?: string;
  origin?: string;
}

/** The word being completed, from its `/` or `@`. */
export interface Word {
  kind: "command" | "mention";
  start: number;
  end: number;
  query: string;
}

export interface Menu extends Word {
  suggestions: Suggestion[];
  /** What Enter takes. Unset when nothing is near enough to be taken unasked. */
  selected?: number;
  /** The most suggestions that it has had. */
  most: number;
}

const MAX_WORD = 512;
const COMMAND = /^[/／]([^\s/\p{Cc}]*)$/u;
/** Not an address: Japanese and Chinese put no space before a mention, but no Latin letter either. */
const MENTION = /(?<![\w.+@-])[@＠](?:"([^"\p{Cc}]*)|([^\s"@＠\p{Cc}]*))$/u;

export function wordAt(text: string, caret: number): Word | undefined {
  const before = text.slice(Math.max(0, caret - MAX_WORD), caret);
  const command = caret <= MAX_WORD && !/\S/.test(text.charAt(caret)) ? COMMAND.exec(before) : null;
  if (command) return { kind: "command", start: 0, end: caret, query: command[1] ?? "" };
  const [whole, quoted, bare] = MENTION.exec(before) ?? [];
  if (whole === undefined) return undefined;
  const end = quoted !== undefined && text[caret] === '"' ? caret + 1 : caret;
  return { kind: "mention", start: caret - whole.length, end, query: quoted ?? bare ?? "" };
}

export function moved(menu: Menu, step: number): Menu {
  const count = menu.suggestions.length;
  return { ...menu, selected: ((menu.selected ?? (step > 0 ? -1 : 0)) + step + count) % count };
}
