import type { Marked, Token } from "marked";

const [LEAST_BUDGET, BUDGET_PER_CHARACTER] = [100_000, 20];

/**
 * marked reads to the end of a paragraph for each `*`, `_` or `~` that is never closed, so thousands of them take
 * seconds. The lexer that this gives stops looking, and leaves markers as text, once it has read the source many times.
 */
export function budgetedLexer(marked: Marked): (source: string) => Token[] {
  let budget = 0;
  const limited =
    <Found extends Token>(find: (rest: string, masked: string, before?: string) => Found | undefined) =>
    (rest: string, masked: string, before = ""): Found | undefined => {
      if (budget < 0) return undefined;
      if (!canOpen(rest, before)) return find(rest, masked, before);
      // Paid in advance, since what is nested inside is parsed before `find` returns.
      budget -= rest.length;
      const found = find(rest, masked, before);
      if (found) budget += rest.length - found.raw.length;
      return found;
    };
  const { tokenizer } = marked.defaults;
  if (tokenizer) {
    tokenizer.emStrong = limited(tokenizer.emStrong.bind(tokenizer));
    tokenizer.del = limited(tokenizer.del.bind(tokenizer));
  }
  return (source) => {
    budget = LEAST_BUDGET + BUDGET_PER_CHARACTER * source.length;
    return marked.lexer(source);
  };
}

/** Any other place, such as in `a * b` or `snake_case`, is turned down at a glance. */
function canOpen(rest: string, before: string): boolean {
  return /^[*_~]+[^\s*_~]/.test(rest) && !(rest.startsWith("_") && /[\p{L}\p{N}]/u.test(before));
}
