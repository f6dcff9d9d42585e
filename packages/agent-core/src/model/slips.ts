/** The name that `typed` is one slip away from: a letter too many, missing, wrong or swapped with the next. */
export function meantBy(typed: string, names: string[]): string | undefined {
  return names.find((name) => isSlip(typed.toLowerCase(), name.toLowerCase()));
}

function isSlip(typed: string, name: string): boolean {
  let same = 0;
  while (same < name.length && typed[same] === name[same]) same++;
  const [a, b] = [typed.slice(same), name.slice(same)];
  const isSwap = a[0] === b[1] && a[1] === b[0] && a.slice(2) === b.slice(2);
  return isSwap || a.slice(1) === b || a === b.slice(1) || a.slice(1) === b.slice(1);
}
