import { type Editor, EMPTY_EDITOR, edit, ROW_STEPS } from "./editor.ts";
import type { History, Message } from "./history.ts";
import type { Key } from "./keys.ts";

export interface Search {
  query: Editor;
  matches: Message[];
  selected: number;
}

export function searchFor(history: History, query: Editor = EMPTY_EDITOR): Search {
  return { query, matches: history.search(query.text), selected: 0 };
}

export function pressInSearch(search: Search, key: Key, history: History): Search {
  const step = { ...ROW_STEPS, "ctrl+r": 1, "ctrl+s": -1 }[key.name];
  if (step) return { ...search, selected: Math.max(0, Math.min(search.selected + step, search.matches.length - 1)) };
  const query = edit(search.query, key);
  return query.text === search.query.text ? { ...search, query } : searchFor(history, query);
}
