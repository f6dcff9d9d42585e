import type { Sheet } from "marked-terminal";
import type { Style, Theme } from "../theme.ts";

/** The theme's colours, by highlight.js class. */
export function syntaxSheet(theme: Theme): Sheet {
  const classes: [Style, string[]][] = [
    [theme.keyword, ["keyword", "doctag", "template-tag", "selector-tag"]],
    [theme.string, ["string", "regexp"]],
    [theme.number, ["number", "literal", "symbol", "bullet"]],
    [theme.name, ["title", "section", "name", "selector-class", "selector-id"]],
    [theme.code, ["built_in", "type", "attr", "attribute", "variable", "template-variable"]],
    [theme.muted, ["comment", "quote", "meta"]],
    [theme.good, ["addition"]],
    [theme.bad, ["deletion"]],
  ];
  return Object.fromEntries(classes.flatMap(([style, names]) => names.map((name) => [name, style])));
}
