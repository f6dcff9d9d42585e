import { join, relative, resolve } from "node:path";
import { appearanceOf, isInside } from "@haru/agent-core";
import { realOrSame } from "./paths.ts";
import type { Rule } from "./rule.ts";
import { escapeGlob, isGlob, nameSource, unescapeGlob } from "./wildcards.ts";

export interface Anchors {
  project: string;
  userHome: string;
}

export interface PathPattern {
  /** As in .gitignore, a pattern that covers a folder covers all that is in it. */
  covers(path: string): boolean;
  /** The path with its wildcards left out, which shows what the rule's author had in mind. */
  outline: string;
}

/** Deny and ask rules are read broadly: in any case, for look-alikes, and at any depth when they give a single name. */
export function compilePath(rule: Rule, anchors: Anchors): PathPattern {
  const isBroad = rule.behavior !== "allow";
  const [anchor, glob] = anchored(rule, anchors);
  const names = glob.split("/").filter((name) => name !== "" && name !== ".");
  const fixedCount = [...names, "*"].findIndex(isGlob);
  const fixed = names.slice(0, fixedCount).map(unescapeGlob);

  const starts = [anchor, realOrSame(anchor)].map((folder) => resolve(folder, ...fixed));
  if (isBroad) starts.push(realOrSame(resolve(anchor, ...fixed)));
  const coversAs = (spelled: (text: string) => string): PathPattern["covers"] => {
    // A set stays as it is, or a range from a no-break space would take in all of ASCII.
    const globs = names
      .slice(fixedCount)
      .map((name) => name.replace(/\\.|(\[[^\]]*\])|./gsu, (token, set) => set ?? spelled(token)));
    const sources = [...new Set(starts)].map((start) => sourceOf(spelled(start), globs));
    const pattern = new RegExp(`^(?:${sources.join("|")})(?:/|$)`.normalize("NFC"), isBroad ? "iu" : "u");
    return (path) => pattern.test(spelled(path).normalize("NFC"));
  };
  // Both, since a set such as `[! ]` can hold a character and not its look-alike.
  const matchers = [coversAs((text) => text), ...(isBroad ? [coversAs(appearanceOf)] : [])];
  return {
    covers: (path) => matchers.some((covers) => covers(path)),
    outline: join(realOrSame(anchor), ...names.map((name) => unescapeGlob(name).replaceAll("*", ""))),
  };
}

function anchored({ content = "", anchor, behavior }: Rule, { project, userHome }: Anchors): [string, string] {
  if (content.startsWith("//")) return ["/", content];
  if (/^~(\/|$)/.test(content)) return [userHome, content.slice(1)];
  if (content.startsWith("/")) return [anchor, content];
  const oneName = behavior === "allow" ? /^([^/]+)\/?$/ : /^(?:\.\/)?([^/]+)(?:\/|\/\*\*)?$/;
  const name = oneName.exec(content)?.[1];
  return [project, name && name !== "." && name !== ".." ? `**/${name}` : content];
}

function sourceOf(start: string, globs: string[]): string {
  const parts = [start === "/" ? "" : nameSource(escapeGlob(start))];
  for (const glob of globs) {
    if (glob === "**") parts.push("");
    else parts[parts.length - 1] += `/${nameSource(glob)}`;
  }
  // Like a star in a name, each `**` stops where what follows it first fits.
  return parts.map((part, index) => (index === 0 ? part : `(?:(?!${part}(?:/|$))/[^/]+)*${part}`)).join("");
}

/** The content of a rule for this path and no other. */
export function exactPath(path: string, { project, userHome }: Anchors): string {
  let written = `/${path}`;
  if (isInside(project, path)) written = `./${relative(project, path)}`;
  else if (isInside(userHome, path)) written = `~/${relative(userHome, path)}`;
  return escapeGlob(written).replace(/\s$/, "[$&]");
}
