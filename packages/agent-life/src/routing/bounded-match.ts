import { type AST, RegExpParser } from "@eslint-community/regexpp";

/** Where each named group began and ended. */
export type Spans = Record<string, [number, number]>;

type Captures = ReadonlyMap<AST.CapturingGroup, [number, number]>;
/** Matches the rest of the pattern. */
type Next = (at: number, captures: Captures) => Captures | undefined;

const MAX_STEPS = 100_000;

/**
 * Matches the whole text as a RegExp with the flags `iu` would, but throws after a fixed number of steps. A running
 * RegExp cannot be stopped in Bun, not even from another thread, so a user's pattern is never given to one whole.
 */
export function matchBounded(source: string, text: string): Spans | undefined {
  const pattern = new RegExpParser().parsePattern(source, 0, source.length, { unicode: true });
  const captures = new Matcher(text).any(pattern.alternatives, 0, new Map(), (at, found) =>
    at === text.length ? found : undefined,
  );
  return captures && Object.fromEntries([...captures].flatMap(([{ name }, span]) => (name ? [[name, span]] : [])));
}

class Matcher {
  readonly #text: string;
  readonly #atoms = new Map<string, RegExp>();
  #steps = 0;

  constructor(text: string) {
    this.#text = text;
  }

  any(alternatives: AST.Alternative[], at: number, captures: Captures, next: Next): Captures | undefined {
    for (const { elements } of alternatives) {
      const found = this.#sequence(elements, 0, at, captures, next);
      if (found) return found;
    }
    return undefined;
  }

  #sequence(nodes: AST.Element[], index: number, at: number, captures: Captures, next: Next): Captures | undefined {
    const node = nodes[index];
    if (!node) return next(at, captures);
    return this.#element(node, at, captures, (end, found) => this.#sequence(nodes, index + 1, end, found, next));
  }

  #element(node: AST.Element, at: number, captures: Captures, next: Next): Captures | undefined {
    if (++this.#steps > MAX_STEPS) throw new Error("it takes too long to match");
    switch (node.type) {
      case "Group":
        return this.any(node.alternatives, at, captures, next);
      case "CapturingGroup":
        return this.any(node.alternatives, at, captures, (end, found) =>
          next(end, new Map(found).set(node, [at, end])),
        );
      case "Quantifier":
        return this.#repeat(node, 0, at, captures, next);
      case "Backreference": {
        const span = [node.resolved].flat().flatMap((group) => captures.get(group) ?? []);
        const earlier = this.#text.slice(span[0] ?? 0, span[1] ?? 0);
        const end = at + earlier.length;
        return this.#text.slice(at, end).toLowerCase() === earlier.toLowerCase() ? next(end, captures) : undefined;
      }
      default: {
        if (node.type === "Assertion" && "alternatives" in node) return this.#look(node, at, captures, next);
        const end = this.#atom(node.raw, at);
        return end === undefined ? undefined : next(end, captures);
      }
    }
  }

  #repeat(node: AST.Quantifier, count: number, at: number, captures: Captures, next: Next): Captures | undefined {
    const again = (): Captures | undefined => {
      if (count >= node.max) return undefined;
      return this.#element(node.element, at, captures, (end, found) =>
        end === at && count >= node.min ? undefined : this.#repeat(node, count + 1, end, found, next),
      );
    };
    if (count < node.min) return again();
    return node.greedy ? (again() ?? next(at, captures)) : (next(at, captures) ?? again());
  }

  #look(node: AST.LookaroundAssertion, at: number, captures: Captures, next: Next): Captures | undefined {
    const isAhead = node.kind === "lookahead";
    let found: Captures | undefined;
    for (let start = at; !found && start >= (isAhead ? at : 0); start--) {
      found = this.any(node.alternatives, start, captures, (end, inner) => (isAhead || end === at ? inner : undefined));
    }
    return Boolean(found) === node.negate ? undefined : next(at, found ?? captures);
  }

  /** One character or boundary, which cannot backtrack. Gives where it ends. */
  #atom(source: string, at: number): number | undefined {
    const atom = this.#atoms.get(source) ?? new RegExp(source, "iuy");
    this.#atoms.set(source, atom);
    atom.lastIndex = at;
    return atom.test(this.#text) ? atom.lastIndex : undefined;
  }
}
