const SPACE = /[ \t\r\n]*/y;
const STRING = /"(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const MAX_DEPTH = 200;

/**
 * The line on which the value at `target` starts, or else that of the first syntax error.
 * JSON.parse tells neither: under Bun its errors have no position.
 */
export function jsonLine(text: string, target?: readonly PropertyKey[]): number {
  let found: number | undefined;
  const end = walk(text, (path, at) => {
    if (target && path.every((key, depth) => key === target[depth])) found = at;
  });
  return lineOf(text, found ?? end);
}

/** The first of `keys`, which are dotted paths, whose value would be lost: it is written twice, or in another case. */
export function lostKey(text: string, keys: readonly string[]): { problem: string; line: number } | undefined {
  const seen = new Set<string>();
  let lost: { problem: string; line: number } | undefined;
  walk(text, (path, at) => {
    const written = path.join(".");
    const key = keys.find((known) => known.toLowerCase() === written.toLowerCase());
    if (key === undefined) return;
    if (key !== written) lost ??= { problem: `${written} must be written ${key}.`, line: lineOf(text, at) };
    if (seen.has(key)) lost ??= { problem: `${key} is written twice. Join the two.`, line: lineOf(text, at) };
    seen.add(key);
  });
  return lost;
}

/** The first key of any kind that is written twice. JSON.parse keeps only its last value. */
export function repeatedKey(text: string): { key: string; line: number } | undefined {
  const seen = new Set<string>();
  let repeated: { key: string; line: number } | undefined;
  walk(text, (path, at) => {
    const id = JSON.stringify(path);
    if (seen.has(id)) repeated ??= { key: path.join("."), line: lineOf(text, at) };
    seen.add(id);
  });
  return repeated;
}

function lineOf(text: string, at: number): number {
  return text.slice(0, at).split(/\r\n?|\n/).length;
}

/** Visits the start of each value, and returns where the valid JSON ends. */
function walk(text: string, visit: (path: PropertyKey[], at: number) => void): number {
  let at = 0;
  let strayComma: number | undefined;

  function match(pattern: RegExp): string | undefined {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  }

  function take(pattern: RegExp): string | undefined {
    match(SPACE);
    return match(pattern);
  }

  function members(close: RegExp, member: (index: number) => boolean): boolean {
    if (take(close)) return true;
    for (let index = 0; member(index); index++) {
      if (!take(/,/y)) return Boolean(take(close));
      const comma = at;
      if (take(/[,\]}]/y)) {
        strayComma = comma;
        return false;
      }
    }
    return false;
  }

  function property(path: PropertyKey[]): boolean {
    const key = take(STRING);
    return Boolean(key && take(/:/y) && value([...path, JSON.parse(key)]));
  }

  function value(path: PropertyKey[]): boolean {
    match(SPACE);
    if (path.length > MAX_DEPTH) return false;
    visit(path, at);
    if (take(/\{/y)) return members(/\}/y, () => property(path));
    if (take(/\[/y)) return members(/\]/y, (index) => value([...path, index]));
    return Boolean(take(STRING) ?? take(LITERAL));
  }

  value([]);
  match(SPACE);
  return strayComma ?? Math.min(at, text.trimEnd().length);
}
