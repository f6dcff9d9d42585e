import { expect, test } from "vitest";
import { alertSequence, titleSequence } from "./window.ts";

test.each([
  [{ TERM: "xterm-kitty" }, undefined, "\x1b]99;;haru: Done\x1b\\"],
  [{ TERM_PROGRAM: "ghostty" }, "auto", "\x1b]9;haru: Done\x07"],
  [{ TERM: "foot" }, "auto", "\x1b]777;notify;haru;Done\x07"],
  [{ TERM: "xterm-256color" }, "auto", "\x07"],
  [{ LC_TERMINAL: "iTerm2", TMUX: "on" }, "auto", "\x07"],
  [{ TERM: "xterm-kitty" }, "bell", "\x07"],
  [{ TERM: "xterm-kitty" }, "off", ""],
])("%j with notifications %s alerts with %j", (env, setting, expected) => {
  expect(alertSequence("Done", setting, env)).toBe(expected);
});

test("a name cannot end the title's sequence", () => {
  expect(titleSequence("a\x07\x1b[2J\x9c\nb", {})).toBe("\x1b]0;a b\x07");
});
