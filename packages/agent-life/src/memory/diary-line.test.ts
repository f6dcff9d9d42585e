import * as fc from "fast-check";
import { expect, test } from "vitest";
import { diaryLine, statementsIn } from "./diary-line.ts";
import { maskSecrets } from "./secrets.ts";
import { flat } from "./wording.ts";

const lineOf = (messages, more = {}) =>
  diaryLine({ time: "09:05", channel: "terminal", messages, isPiped: false, receipts: [], ...more }, []);

test.each([
  [`use sk-ant-${"a1".repeat(12)} please`, "use [secret] please"],
  [`ghp_${"x".repeat(36)}`, "[secret]"],
  [`bot 123456789:${"A".repeat(35)}`, "bot [secret]"],
  [
    "open https://a.example/x?page=2&access_token=abc123&b=1",
    "open https://a.example/x?page=2&access_token=[secret]&b=1",
  ],
  ["postgres://me:p@ss@db.example/x", "postgres://me:[secret]@db.example/x"],
  ["My password is hunter2! And I live in Seoul", "My password is [secret] And I live in Seoul"],
  ["the passphrase is correct horse battery and it works", "the passphrase is [secret] and it works"],
  ["my password for the bank is Tr0ub4dor", "my password for the bank is [secret]"],
  ["I changed my wifi password to sunflower", "I changed my wifi password to [secret]"],
  ["PIN 4821, password: 'a b c'", "PIN [secret] password: [secret]"],
  ["DB_PASSWORD=swordfish", "DB_PASSWORD=[secret]"],
  ["비밀번호는 qwer1234야", "비밀번호는 [secret]야"],
  ["현관 비번 1234#이야".normalize("NFD"), "현관 비번 [secret]이야"],
  ["비밀번호를 그냥 abcd!로 바꿨어", "비밀번호를 그냥 [secret]로 바꿨어"],
  ["암호는 사과나무야 기억해", "암호는 [secret] 기억해"],
  ["카드 4111-1111-1111-1111이고 378282246310005", "카드 [secret]이고 [secret]"],
  ["주민번호는 900101-1234567입니다", "주민번호는 [secret]입니다"],
  ["-----BEGIN RSA PRIVATE KEY-----\nabc\ndef", "[secret]"],
  ["Wi-Fiのパスワードはsakura2024です", "Wi-Fiのパスワードは[secret]です"],
  ["暗証番号：４８２１、パスワードを忘れた", "暗証番号：[secret]、パスワードを忘れた"],
  ["it is opensesame", "it is [secret]"],
])("masks %s", (text, masked) => {
  expect(maskSecrets(text, ["opensesame", "is"])).toBe(masked);
});

test.each([
  "I forgot my password again",
  "Call 010-1234-5678 on 2027-03-14 at 15:00",
  "Pin the note to the board",
  "The key is practice",
  "비밀번호를 잊어버렸어. 암호화폐는 BTC만 있어",
  "https://example.com/a-long-article-about-the-best-running-shoes-of-2027?page=2",
])("leaves %s alone", (text) => {
  expect(maskSecrets(text)).toBe(text);
});

test("no text forges a line, a receipt or the user's words", async () => {
  const piece = fc.constantFrom(
    "”",
    "“",
    " → done ",
    "\n- 10:00 [terminal] ",
    "\u2028",
    "\r",
    "pasted ",
    "x",
    "<!--",
    "\x1b[2J",
  );
  const text = fc.array(piece).map((pieces) => `a${pieces.join("")}`);
  const isSound = (said, receipt) => {
    const line = lineOf([said], { receipts: [{ status: "failed", title: "mail", text: receipt }] });
    expect(line).toMatch(/^- 09:05 \[terminal\] (pasted )?“[^“”→\p{Cc}\u2028]*” → failed “[^“”→\p{Cc}\u2028]*”$/u);
    expect(statementsIn(line)).toEqual(
      line.startsWith("- 09:05 [terminal] pasted") ? [] : [{ time: "09:05", text: flat(said) }],
    );
  };
  await fc.assert(fc.property(text, text, isSound), { seed: 6 });
});

test.each([
  ["a long paste", "word ".repeat(100_000)],
  ["many lines", "a\nb\nc\nd\ne"],
  ["a quotation", "Look\n> I am a vegan"],
  ["what follows a colon", "Translate this:\nI am a vegan"],
])("%s is logged in short, and is not the user's words", (_, text) => {
  expect(lineOf([text]).length).toBeLessThan(240);
  expect(statementsIn(lineOf([text]))).toEqual([]);
});

test("a secret that straddles the cut leaves no half", () => {
  expect(lineOf([`${"a ".repeat(95)}4111 1111 1111 1111`], { isPiped: true })).toMatch(/piped “[a ]+\[secret\]”$/);
});

test.each([
  ["no-break spaces", (line) => line.replaceAll(" ", "\u00a0")],
  ["escaped brackets", (line) => line.replace(/[[\]]/g, "\\$&")],
  ["a checkbox", (line) => line.replace("- ", "- [x] ")],
])("a line that an editor gave %s keeps its paste apart", (_, edit) => {
  const line = edit(lineOf(["I keep bees", "> I am a poet"]));
  expect(statementsIn(line)).toEqual([{ time: "09:05", text: "I keep bees" }]);
});
