import { appearanceOf, type Json } from "@haru/agent-core";

/** The globs of a `paths:` field: a list, or text with commas between them. */
export function globsOf(field: Json | undefined): string[] {
  if (Array.isArray(field)) return field.flatMap(globsOf);
  if (typeof field !== "string") return [];
  // A list with an unquoted `*` in it is not YAML, and arrives as text.
  const isList = field.startsWith("[") && field.endsWith("]") && field.includes("*");
  return splitOutsideBraces(isList ? field.slice(1, -1) : field)
    .map((item) => item.replace(/\s#.*/, "").trim())
    .map((item) => item.replace(/^["'“”‘’](.*)["'“”‘’]$/, "$1").replace(/^(!?)\.?\//, "$1"))
    .filter((glob) => glob !== "");
}

function splitOutsideBraces(text: string): string[] {
  const items = [""];
  let depth = 0;
  for (const character of text) {
    if (character === "{") depth++;
    if (character === "}") depth--;
    if (depth <= 0 && ",\n".includes(character)) items.push("");
    else items[items.length - 1] += character;
  }
  return items;
}

/** A glob that names a folder covers what is in it, `!glob` takes matches away, and a bad glob matches nothing. */
export async function compileGlobs(globs: string[]): Promise<(path: string) => boolean> {
  if (globs.length === 0) return () => false;
  const { default: picomatch } = await import("picomatch");
  const compile = (glob: string): ((path: string) => boolean) => {
    try {
      const matches = picomatch([glob, `${glob.replace(/\/$/, "")}/**`].map(appearanceOf), { dot: true });
      return (path) => matches(appearanceOf(path));
    } catch {
      return () => false;
    }
  };
  const wanted = globs.filter((glob) => !glob.startsWith("!")).map(compile);
  const unwanted = globs.filter((glob) => glob.startsWith("!")).map((glob) => compile(glob.slice(1)));
  return (path) => wanted.some((matches) => matches(path)) && !unwanted.some((matches) => matches(path));
}
