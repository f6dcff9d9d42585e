import type { Command } from "@haru/agent-sdk";
import { FIT, fitOf, keyOf, readingsOf } from "./match.ts";
import type { Menu, Suggestion } from "./menu.ts";

const BY_DESCRIPTION = FIT.scattered + 1;
const MIN_DESCRIPTION_QUERY = 3;

interface Ranked {
  suggestion: Suggestion;
  fit: number;
}

export function commandMenu(query: string, commands: Command[]): Pick<Menu, "suggestions" | "selected"> {
  const readings = readingsOf(query);
  const ranked = (query ? commands : commands.toSorted(byName)).flatMap((command) => rank(command, readings) ?? []);
  // Equals keep their order, which has haru's own commands first.
  ranked.sort((a, b) => a.fit - b.fit || indirectness(a.suggestion) - indirectness(b.suggestion));
  // A slip of the finger must not run some other command that happens to hold its letters.
  const isNear = ranked[0] !== undefined && ranked[0].fit <= FIT.word;
  return { suggestions: ranked.map(({ suggestion }) => suggestion), selected: isNear ? 0 : undefined };
}

/** `/comm` means `/commit` sooner than an alias, or whatever the plugin `commit-commands` has. */
function indirectness({ name, alias }: Suggestion): number {
  return Number(alias !== undefined) + Number(name.includes(":"));
}

/** The command that a word names in full, on any layout. */
function commandNamed(word: string, commands: Command[]): Command | undefined {
  for (const reading of readingsOf(word)) {
    const isIt = (name: string): boolean => keyOf(name) === reading;
    const command = commands.find(({ name }) => isIt(name)) ?? commands.find(({ aliases }) => aliases?.some(isIt));
    if (command) return command;
  }
  return undefined;
}

/** Respells a command that was typed with an input method on. Its arguments, and any other text, stay as they are. */
export function withCommandInLatin(text: string, commands: Command[]): string {
  const [whole = "", word = ""] = /^[/／](\S+)/.exec(text) ?? [];
  const command = /[^\p{ASCII}]/u.test(whole) ? commandNamed(word, commands) : undefined;
  return command ? `/${command.name}${text.slice(whole.length)}` : text;
}

/** What to show after a command's name until its arguments are begun. */
export function argumentHintOf(text: string, commands: () => Command[]): string | undefined {
  const word = /^[/／](\S+) $/.exec(text)?.[1];
  return word && commandNamed(word, commands())?.argumentHint;
}

function byName(a: Command, b: Command): number {
  return Number(a.origin !== undefined) - Number(b.origin !== undefined) || (a.name < b.name ? -1 : 1);
}

function rank(
  { name, aliases = [], description, argumentHint, origin }: Command,
  readings: string[],
): Ranked | undefined {
  const suggestion = { name, description, origin, hint: argumentHint };
  let best: Ranked | undefined;
  for (const alias of [undefined, ...aliases]) {
    for (const reading of readings) {
      const fit = fitOf(reading, keyOf(alias ?? name));
      if (fit !== undefined && fit < (best?.fit ?? BY_DESCRIPTION))
        best = { suggestion: { ...suggestion, alias }, fit };
    }
  }
  const describes = (reading: string): boolean =>
    reading.length >= MIN_DESCRIPTION_QUERY && keyOf(description).includes(reading);
  return best ?? (readings.some(describes) ? { suggestion, fit: BY_DESCRIPTION } : undefined);
}
