const SPACE = /[ \t\r\n]*/y;
const STRING = /"(?:[ !#-[\]-\uffff]|\\["\\/bfnrt]|\\u[\da-fA-F]{4})*"/y;
const LITERAL = /-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][+-]?\d+)?|true|false|null/y;
const MAX_DEPTH = 200;

/**
 * The line on which the value at `target` starts, or else that of the first syntax error.
 * JSON.parse tells neither: under Bun its errors have no position.
 */
export function jsonLine(text: string, target?: readonly PropertyKey[]): number {
  let at = 0;
  let lineAt: number | undefined;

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
        lineAt ??= comma;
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
    if (target && path.every((key, depth) => key === target[depth])) lineAt = at;
    if (take(/\{/y)) return members(/\}/y, () => property(path));
    if (take(/\[/y)) return members(/\]/y, (index) => value([...path, index]));
    return Boolean(take(STRING) ?? take(LITERAL));
  }

  value([]);
  match(SPACE);
  return text.slice(0, lineAt ?? Math.min(at, text.trimEnd().length)).split(/\r\n?|\n/).length;
}
