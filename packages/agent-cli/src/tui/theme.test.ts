import { expect, test } from "vitest";
import { createTheme } from "./theme.ts";

const codeOf = (style) => /\[([\d;]+)m/.exec(style("a"))?.[1];

test.each([
  [{ COLORTERM: "truecolor" }, "dark", /^38;2;/],
  [{ TERM: "xterm-256color" }, "light", /^38;5;/],
  [{ TERM: "xterm" }, "dark", /^3\d$/],
  [{ COLORTERM: "truecolor" }, undefined, /^3\d$/],
])("with %j and the shade %s, it uses the colours that will look right", (env, shade, code) => {
  expect(codeOf(createTheme(env, shade).good)).toMatch(code);
});

test("NO_COLOR leaves only the inverse that a selection needs", () => {
  const theme = createTheme({ NO_COLOR: "1", COLORTERM: "truecolor" }, "dark");
  expect(Object.keys(theme).filter((name) => codeOf(theme[name]))).toEqual(["inverse"]);
});

test.each([
  ["dark", [30, 30, 30]],
  ["light", [255, 255, 255]],
])("every %s ink can be read on the background, and on a tint", (shade, paper) => {
  const theme = createTheme({ COLORTERM: "truecolor" }, shade);
  const rgbOf = (name) => codeOf(theme[name]).split(";").slice(2).map(Number);
  const linear = (level) => (level < 11 ? level / 3294 : ((level / 255 + 0.055) / 1.055) ** 2.4);
  const luminance = ([r, g, b]) => 0.2126 * linear(r) + 0.7152 * linear(g) + 0.0722 * linear(b) + 0.05;
  const contrast = (a, b) => Math.max(luminance(a) / luminance(b), luminance(b) / luminance(a));
  for (const ink of ["accent", "muted", "code", "good", "bad", "warning", "keyword", "string", "number", "name"]) {
    expect(contrast(rgbOf(ink), paper), ink).toBeGreaterThan(4.5);
    for (const tint of ["surface", "added", "removed"])
      expect(contrast(rgbOf(ink), rgbOf(tint)), ink).toBeGreaterThan(4);
  }
});
