import { expect, test } from "vitest";
import { plainOf } from "./plain.ts";

test.each([
  [
    "# Today\n\n**Two** _things_:\n\n- `a < b` & c\n- [docs](https://example.com)",
    "Today\nTwo things:\n• a < b & c\n• docs",
  ],
  ["3. one\n4. two\n   - [x] inner", "3. one\n4. two\n   ☑ inner"],
  ["| a | b |\n|---|---|\n| **1** | 2 |", "a | b\n1 | 2"],
  ["> quote\n\n```sh\nls *.ts\n```", "quote\nls *.ts"],
  ["at ~~3~~4", "at 4"],
  ['**"설정"**을 여세요', '"설정"을 여세요'],
])("%j loses its Markdown", (markdown, plain) => {
  expect(plainOf(markdown)).toBe(plain);
});

test.each([
  "⟦receipt: done⟧ To-do: Added #3 fix snake_case_name",
  "2*3*4 = 24",
  "3~5시, 7~9시",
  "ann@example.com wrote to https://example.com/a_b_c?x=1&y=2",
  "-2.3 lb since Monday",
  "Use List<string> here",
])("%j stays as it is", (text) => {
  expect(plainOf(text)).toBe(text);
});
