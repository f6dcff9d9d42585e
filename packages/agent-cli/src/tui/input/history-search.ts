import { type Editor, EMPTY_EDITOR, edit, ROW_STEPS } from "./editor.ts";
import type { History, Message } from "./history.ts";
import type { Key } from "./keys.ts";

export interface Search {
  query: Editor;
  matches: Message[];
  selected: number;
  /** The most matches that it has had. */
  most: number;
}

export function openSearch(history: History): Search {
  return searchAgain({ query: EMPTY_EDITOR, matches: [], selected: 0, most: 0 }, history);
}

export function searchAgain(search: Search, history: History): Search {
  const matches = history.search(search.query.text);
  return { ...search, matches, most: Math.max(search.most, matches.length) };
}

export function pressInSearch(search: Search, key: Key, history: History): Search {
  const step = { ...ROW_STEPS, "ctrl+r": 1, "ctrl+s": -1 }[key.name];
  if (step) return { ...search, selected: Math.max(0, Math.min(search.selected + step, search.matches.length - 1)) };
  const query = edit(search.query, key);
  return query.text === search.query.text
    ? { ...search, query }
    : searchAgain({ ...search, query, selected: 0 }, history);
}
