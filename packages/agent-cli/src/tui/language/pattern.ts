/**
 * `{name}` is any text, `{=name}` one word and `{#name}` a number: all three are kept as they are.
 * `{@group}` is a phrase of that group. `{?group}` is one too, or else any text.
 */
export interface Placeholder {
  kind: "" | "=" | "#" | "@" | "?";
  name: string;
  /** The text from here to the next placeholder. */
  after: string;
}

export interface Pattern {
  start: string;
  placeholders: Placeholder[];
}

const PLACEHOLDER = /\{([=#@?]?)(\w+)\}/;

export function parsePattern(text: string): Pattern {
  const [start = "", ...rest] = text.split(PLACEHOLDER);
  const placeholders: Placeholder[] = [];
  for (let at = 0; at < rest.length; at += 3) {
    const [kind, name, after] = rest.slice(at, at + 3) as [Placeholder["kind"], string, string];
    placeholders.push({ kind, name, after });
  }
  return { start, placeholders };
}

/** `{#n} file(s)` stands for its singular and its plural. */
export function formsOf(english: string): string[] {
  const at = english.indexOf("(s)");
  if (at < 0) return [english];
  const head = english.slice(0, at);
  return formsOf(english.slice(at + "(s)".length)).flatMap((tail) => [head + tail, `${head}s${tail}`]);
}

/** A digit at the end of a name tells two phrases of one group apart. */
export function groupOf({ name }: Placeholder): string {
  return name.replace(/\d$/, "");
}

export function literalsOf({ start, placeholders }: Pattern): string[] {
  return [start, ...placeholders.map(({ after }) => after)];
}
