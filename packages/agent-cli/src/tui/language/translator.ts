import { formsOf, groupOf, literalsOf, type Pattern, type Placeholder, parsePattern } from "./pattern.ts";
import type { Say } from "./say.ts";

/** English patterns, each with its translation. */
export type Phrases = Record<string, string>;

/** `phrase` holds what is said by itself. The other groups are found only inside a pattern that names them. */
export type Catalogue = { phrase: Phrases } & Record<string, Phrases>;

interface Rule extends Pattern {
  literals: string[];
  translation: Pattern;
}

interface Group {
  exact: Map<string, string>;
  rules: Rule[];
}

const JOINER = " · ";
const NUMBER = /^<?\$?\d[\d,.]*[kM]?$/;
/** With these two limits a line takes bounded work, so a text takes time in proportion to its length. */
const [MAX_LENGTH, MAX_TRIES] = [2_000, 200];
const MAX_REMEMBERED = 2_000;

export function createSay(catalogue: Catalogue): Say {
  const groups = new Map(Object.entries(catalogue).map(([name, phrases]) => [name, compile(phrases)]));
  const remembered = new Map<string, string | undefined>();

  function known(english: string): string | undefined {
    if (english.length > MAX_LENGTH) return undefined;
    if (!remembered.has(english)) {
      if (remembered.size >= MAX_REMEMBERED) remembered.clear();
      remembered.set(english, new Search(groups).find("phrase", english));
    }
    return remembered.get(english);
  }

  function sayLine(line: string): string {
    const sayPart = (part: string): string => known(part) ?? part;
    return known(line) ?? line.split(JOINER).map(sayPart).join(JOINER);
  }

  return (english) => english.split("\n").map(sayLine).join("\n");
}

function compile(phrases: Phrases): Group {
  const group: Group = { exact: new Map(), rules: [] };
  for (const [english, translation] of Object.entries(phrases)) {
    for (const form of formsOf(english)) {
      const pattern = parsePattern(form);
      if (pattern.placeholders.length === 0) group.exact.set(form, translation);
      else group.rules.push({ ...pattern, literals: literalsOf(pattern), translation: parsePattern(translation) });
    }
  }
  // The pattern that takes least on trust is tried first, so that a value does not swallow the rest of a sentence.
  const isOpen = ({ placeholders }: Rule): number =>
    Number(placeholders.some(({ kind }) => kind === "" || kind === "?"));
  const size = ({ literals }: Rule): number => literals.join("").length;
  group.rules.sort((a, b) => isOpen(a) - isOpen(b) || size(b) - size(a));
  return group;
}

/** One look-up, with all the phrases that are nested in it. */
class Search {
  readonly #groups: Map<string, Group>;
  #triesLeft = MAX_TRIES;

  constructor(groups: Map<string, Group>) {
    this.#groups = groups;
  }

  find(groupName: string, english: string): string | undefined {
    const group = this.#groups.get(groupName);
    const exact = group?.exact.get(english);
    if (!group || exact !== undefined) return exact;
    for (const { start, placeholders, literals, translation } of group.rules) {
      if (!english.startsWith(start) || !english.endsWith(literals.at(-1) ?? "")) continue;
      if (!literals.every((literal) => english.includes(literal))) continue;
      const values = this.#match(placeholders, english.slice(start.length));
      if (values) return translation.start + translation.placeholders.map((p) => values[p.name] + p.after).join("");
    }
    return undefined;
  }

  #match([first, ...rest]: Placeholder[], text: string): Record<string, string> | undefined {
    if (!first) return {};
    const { name, after } = first;
    let end = rest.length > 0 ? text.indexOf(after, 1) : text.length - after.length;
    for (; end > 0 && this.#triesLeft-- > 0; end = text.indexOf(after, end + 1)) {
      const value = text.startsWith(after, end) ? this.#valueOf(first, text.slice(0, end)) : undefined;
      const others = value === undefined ? undefined : this.#match(rest, text.slice(end + after.length));
      if (value !== undefined && others) return { ...others, [name]: value };
      if (rest.length === 0) break;
    }
    return undefined;
  }

  #valueOf(placeholder: Placeholder, text: string): string | undefined {
    switch (placeholder.kind) {
      case "":
        return text;
      case "=":
        return /\s/.test(text) ? undefined : text;
      case "#":
        return NUMBER.test(text) ? text : undefined;
      case "@":
        return this.find(groupOf(placeholder), text);
      case "?":
        return this.find(groupOf(placeholder), text) ?? text;
    }
  }
}
