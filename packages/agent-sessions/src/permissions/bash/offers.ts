import { escapeWildcards } from "../wildcards.ts";
import type { CommandPart, Invocation } from "./types.ts";

/** Commands whose further words vary from run to run without widening what they can do. */
const USUAL =
  /^(git (add|commit)|(npm|pnpm|yarn|bun) (test|run \w[\w:-]*)|cargo (build|check|test|clippy)|go (build|test|vet)|(python3? -m |(uv|poetry) run )?pytest|(npx|bunx) (vitest|jest|tsc))(?= |$)/;
const INTERPRETER = /^(python[\d.]*|node|bun|deno|ruby|perl|php|lua|psql|mysql|sqlite3|ed|patch)$/;
const MAX_LENGTH = 300;

export function offersFor({ name, text, args, program }: Invocation): CommandPart["offers"] {
  // The same words would do something else with other input or other variables.
  const readsProgram =
    INTERPRETER.test(name) &&
    text !== "node --test" &&
    (args.every(({ value }) => value.startsWith("-")) || args.some(({ value }) => value === "-"));
  const isFixed = program?.isLiteral && args.every(({ isLiteral }) => isLiteral) && !readsProgram;
  const exact = isFixed && text.length <= MAX_LENGTH && !text.includes("\n") ? escapeWildcards(text) : undefined;
  const prefix = USUAL.exec(text)?.[0];
  return { exact, usual: prefix ? `${prefix} *` : exact };
}
