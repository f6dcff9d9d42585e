import { expect, test } from "vitest";
import { localeOf } from "./locale.ts";

test.each([
  ["한글", {}, "ko"],
  ["kor", {}, "ko"],
  ["Konkani", {}, "en"],
  ["English", { LANG: "ko_KR.UTF-8" }, "en"],
  [undefined, { LANG: "ko_KR.UTF-8" }, "ko"],
  [undefined, { LC_ALL: "ja_JP.UTF-8", LANG: "ko_KR.UTF-8" }, "ja"],
])("the language %s under %j is %s", (language, env, locale) => {
  expect(localeOf(language, env)).toBe(locale);
});
