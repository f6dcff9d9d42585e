// What the scripts for bash and zsh share.
import { shellQuoted } from "@haru/agent-sdk";
import type { Menu } from "./menus.ts";

/** The arms of a `case` on the path so far and the next word, which move `$at` into a subcommand. */
export function stepArms([, ...subcommands]: Menu[]): string {
  return subcommands
    .map(({ path, spellings }) => `      ${spellings.map(shellQuoted).join("|")}) at=${shellQuoted(path)} ;;`)
    .join("\n");
}

/** The arms of a `case` on the path and a flag, for the flags that take a value. */
export function valueArms(menus: Menu[], offer: (values: string[]) => string): string {
  const arms = menus.flatMap(({ path, flags }) =>
    flags.flatMap(({ names, values }) =>
      values ? `    ${names.map((name) => shellQuoted(`${path} ${name}`)).join("|")}) ${offer(values)}; return ;;` : [],
    ),
  );
  return arms.join("\n");
}
