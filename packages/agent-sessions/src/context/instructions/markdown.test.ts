import { expect, test } from "vitest";
import { scanMarkdown } from "./markdown.ts";

test.each([
  ["a\n<!-- note -->\nb", "a\nb"],
  ["a\n  <!-- one\n\n```\n    two -->\nb", "a\nb"],
  ["<!-- x --> <!-- y --> kept", "kept"],
  ["- item\n\n    <!-- note -->\n- next", "- item\n\n- next"],
])("block comments leave %j", (source, text) => {
  expect(scanMarkdown(source).text).toBe(text);
});

test.each([
  "```html\n<!-- code -->\n```",
  "````\n```\n<!-- code -->\n```\n````",
  "Example:\n\n    <!-- code -->\n    <!-- more -->",
  "text <!-- inline --> text",
  "<!-- never closed\nrule",
])("%j is left alone", (source) => {
  expect(scanMarkdown(source).text).toBe(source);
});

test.each([
  ["@a.md and @b/c.md\n- @d\\ e.md", ["a.md", "b/c.md", "d e.md"]],
  ["me@a.md `@b.md` `` ` @c.md `` <!-- @d.md -->", []],
  ["~~~\n@a.md\n```\n@b.md\n~~~\n@c.md", ["c.md"]],
  ["1. ```sh\n   @a.md\n   ```\n@b.md", ["b.md"]],
  ["    @a.md\n\n- list\n    - @b.md", ["b.md"]],
  ["a stray `\n\n@a.md and `", ["a.md"]],
  ["```one line``` @a.md", ["a.md"]],
])("the mentions of %j are %j", (source, mentions) => {
  expect(scanMarkdown(source).mentions).toEqual(mentions);
});
