import * as fc from "fast-check";
import { expect, test } from "vitest";
import { KOREAN } from "./korean/index.ts";
import { ENGLISH, loadSay } from "./say.ts";
import { createSay } from "./translator.ts";

test.each([
  ["ko", {}, KOREAN],
  ["ko-KR", {}, KOREAN],
  ["KO_kr", {}, KOREAN],
  [" Korean ", { LANG: "en_US.UTF-8" }, KOREAN],
  ["한국어".normalize("NFD"), {}, KOREAN],
  ["Korean (formal)", {}, KOREAN],
  ["Konkani", {}, ENGLISH],
  ["Japanese", { LANG: "ko_KR.UTF-8" }, ENGLISH],
  [undefined, { LANG: "ko_KR.UTF-8" }, KOREAN],
  [undefined, { LC_ALL: "", LC_MESSAGES: "ko_KR", LANG: "en_US.UTF-8" }, KOREAN],
  [undefined, { LC_ALL: "C", LC_MESSAGES: "ko_KR", LANG: "ko_KR.UTF-8" }, ENGLISH],
  [undefined, { LANG: "kok_IN" }, ENGLISH],
  [undefined, {}, ENGLISH],
])("the setting %j and the locale %j choose the language", async (language, env, expected) => {
  expect(await loadSay(language, env)).toBe(expected);
});

test.each([
  ["1 line", "1줄"],
  ["12 lines", "12줄"],
  ["No match · esc closes · mystery", "결과 없음 · esc 닫기 · mystery"],
  ["Files:\n  restored Done\n\nmystery\n", "파일:\n  복원됨 Done\n\nmystery\n"],
  ["3 commands, 1 failed (last: exit 0)", "명령 3개, 1개 실패 (마지막: 종료 코드 0)"],
  ["Denied: the rule Read(.env) denies reading .env", "거부됨: Read(.env) 규칙이 거부합니다: .env 읽기"],
  ["Denied: a hook's own words", "거부됨: a hook's own words"],
  [
    "no rule allows `sh -c a; b`; /etc/x is outside the working directories; and 2 more",
    "`sh -c a; b` 명령을 허용하는 규칙이 없습니다. /etc/x 경로는 작업 폴더 밖에 있습니다. 그 밖의 사유가 2개 있습니다",
  ],
  [
    "openai had a server error (500): Oops. Sorry. Retrying in 2 s (attempt 1 of 5 failed).",
    "openai 서버에 오류가 발생했습니다(500): Oops. Sorry. 2초 뒤에 다시 시도합니다(5회 중 1회 실패).",
  ],
  [
    "Cannot reach local at http://127.0.0.1:1/v1: refused. Check that the server is running and the base URL is right.",
    "local 서버(http://127.0.0.1:1/v1)에 연결할 수 없습니다: refused. 서버가 실행 중인지, 기본 URL이 맞는지 확인하세요.",
  ],
  ["gpt-6   $1.00 in, $5.00 out, has a key", "gpt-6   입력 $1.00, 출력 $5.00, 키 있음"],
])("%j is put into Korean", (english, korean) => {
  expect(KOREAN(english)).toBe(korean);
});

test.each(["", "constructor", "__proto__", "many lines", "allow", "code", "Allow me to explain?", "a: b. c."])(
  "%j is no phrase of haru's, and stays as it is",
  (text) => expect(KOREAN(text)).toBe(text),
);

test("a value is never translated or altered", async () => {
  const piece = fc.constantFrom("Done", " · ", "$&", "{name}", "3 lines", ". ", ": ", "한글", " ", "(s)", "\\", '"');
  const values = fc.array(piece, { minLength: 1, maxLength: 8 }).map((pieces) => pieces.join(""));
  const property = fc.property(values, (value) => {
    expect(KOREAN(`This session is now called ${value}.`)).toBe(`세션 이름을 바꿨습니다: ${value}`);
    expect(KOREAN(`no rule allows \`${value}\``)).toBe(`\`${value}\` 명령을 허용하는 규칙이 없습니다`);
    expect(KOREAN(`Undo of "${value}".`)).toBe(`"${value}"의 변경을 되돌렸습니다.`);
  });
  await fc.assert(property, { seed: 4, numRuns: 500 });
});

test("a line that could be split in too many ways, or is too long, stays English", () => {
  const say = createSay({ phrase: { "{@phrase}, {@phrase2}": "{phrase}+{phrase2}", a: "A", "<{text}>": "[{text}]" } });
  expect(say("a, a, a")).toBe("A+A+A");
  for (const text of [`${"a, ".repeat(500)}b`, `<${"x".repeat(5_000)}>`]) expect(say(text)).toBe(text);
});
