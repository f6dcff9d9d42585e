import type { Command, Option } from "commander";

export interface Word {
  name: string;
  about: string;
}

export interface Flag {
  /** With their dashes. */
  names: string[];
  about: string;
  /** Absent if it takes no value, and empty if any value will do. */
  values?: string[];
}

/** What can be typed after the words of `path`, such as `haru mcp add`. */
export interface Menu {
  path: string;
  /** The ways to type its last word, each after the path of its parent. */
  spellings: string[];
  words: Word[];
  flags: Flag[];
}

export function menusOf(command: Command, parent?: string): Menu[] {
  const help = command.createHelp();
  const [path = "", ...others] = [command.name(), ...command.aliases()].map((name) =>
    parent ? `${parent} ${name}` : name,
  );
  const words = [
    ...command.commands.map((child) => ({ name: child.name(), about: child.summary() || child.description() })),
    ...(command.registeredArguments[0]?.argChoices ?? []).map((name) => ({ name, about: "" })),
  ];
  const menu = { path, spellings: [path, ...others], words, flags: help.visibleOptions(command).map(flagOf) };
  return [menu, ...command.commands.flatMap((child) => menusOf(child, path))];
}

function flagOf({ short, long, description, required, argChoices = [] }: Option): Flag {
  // A second long name is kept where the short one goes. It is another spelling, and not worth offering.
  const names = [short?.length === 2 ? short : undefined, long].filter((name) => name !== undefined);
  return { names, about: description, values: required ? argChoices : undefined };
}
