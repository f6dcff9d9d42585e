import type { Question } from "@haru/agent-sdk";
import { editLine } from "../dialog/field.ts";
import { asTyped, IGNORED, MAX_NUMBERED, movedRow, numberedRow, type Step } from "../dialog/step.ts";
import { type Editor, EMPTY_EDITOR } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";
import type { Say } from "../language/say.ts";

export interface Picker {
  type: "picker";
  question: Question;
  /** The options that pass the filter, as indexes into the question's. */
  matches: number[];
  /** What Enter picks, as an index into `matches`. */
  selected?: number;
  /** Absent while typed text belongs to a draft. */
  filter?: Editor;
  search(query: string): number[];
}

/** A question that the user did not expect starts with nothing selected, so that Enter alone answers nothing. */
export function openPicker(question: Question, isExpected: boolean, say: Say): Picker {
  const matches = [...question.options.keys()];
  const picker: Picker = { type: "picker", question, matches, search: searchOf(question, say) };
  return isExpected ? { ...picker, selected: currentRow(question), filter: EMPTY_EDITOR } : picker;
}

/** In a longer list, and after the first letter, a digit is part of the filter. */
export function isNumbered({ question, filter }: Picker): boolean {
  return question.options.length <= MAX_NUMBERED && !filter?.text;
}

export function stepPicker(picker: Picker, key: Key): Step<Picker, number | undefined> {
  const { matches, selected, filter } = picker;
  if (key.name === "escape") return { type: "answered", answer: undefined };
  const moved = movedRow(key, selected, matches.length);
  if (moved !== undefined) {
    return {
      type: "open",
      state: { ...picker, selected: moved, filter: isNumbered(picker) ? filter : (filter ?? EMPTY_EDITOR) },
    };
  }
  const row = key.name === "enter" ? selected : isNumbered(picker) ? numberedRow(key, matches.length) : undefined;
  const answer = matches[row ?? -1];
  if (answer !== undefined) return { type: "answered", answer };
  return filter ? { type: "open", state: filtered(picker, editLine(filter, key)) } : IGNORED;
}

function currentRow({ current = 0, options }: Question): number {
  return current in options ? current : 0;
}

function filtered(picker: Picker, filter: Editor): Picker {
  if (filter.text === picker.filter?.text) return { ...picker, filter };
  const selected = filter.text ? 0 : currentRow(picker.question);
  return { ...picker, filter, matches: picker.search(filter.text), selected };
}

/** Matches in a label come before those in a hint, and those before what matches only under the other layout. */
function searchOf({ options }: Question, say: Say): Picker["search"] {
  const plain = (text: string): string => text.normalize("NFC").toLowerCase();
  const both = (text = ""): string => plain(say(text) === text ? text : `${say(text)} ${text}`);
  let index: { label: string; whole: string; typed?: string }[] | undefined;
  return (query) => {
    index ??= options.map(({ label, hint }) => ({ label: both(label), whole: `${both(label)} ${both(hint)}` }));
    const [words, keys] = [plain(query).split(/\s+/), asTyped(query).split(/\s+/)];
    const has = (text: string, wanted: string[]): boolean => wanted.every((word) => text.includes(word));
    const ranks: number[][] = [[], [], [], []];
    for (const [at, entry] of index.entries()) {
      entry.typed ??= asTyped(entry.whole);
      const tests = [has(entry.label, words), has(entry.label, keys), has(entry.whole, words), has(entry.typed, keys)];
      ranks[tests.indexOf(true)]?.push(at);
    }
    return ranks.flat();
  };
}
