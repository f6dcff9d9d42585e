import { DatabaseSync } from "node:sqlite";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { matchQuery, searchTerms } from "./terms.ts";

function finds(query: string, text: string) {
  const database = new DatabaseSync(":memory:");
  database.exec("CREATE VIRTUAL TABLE t USING fts5(text, tokenize = 'porter unicode61')");
  database.prepare("INSERT INTO t VALUES (?)").run(searchTerms(text));
  const match = matchQuery(query);
  const isFound = match !== undefined && database.prepare("SELECT 1 FROM t WHERE t MATCH ?").all(match).length > 0;
  database.close();
  return isFound;
}

test.each([
  ["회의를", "내일 회의는 3시"],
  ["회의", "팀회의록 정리"],
  ["팀회의록", "회의가 길었다"],
  ["치과예약", "치과에 갔다"],
  ["약", "약을 먹었다"],
  ["약은", "감기약을 샀다"],
  ["약", "치약"],
  ["집에서는", "집이 좁다"],
  ["고양이", "고양이가 잔다"],
  ["고양이를", "우리 고양이"],
  ["휴가", "휴가를 냈다"],
  ["안과", "안과에 간다"],
  ["수업 이해", "이해가 빠르다"],
  ["바다", "바다를 봤다"],
  ["예약했습니다", "예약은 내일"],
  ["회의".normalize("NFD"), "회의는"],
  ["약", "약을".normalize("NFD")],
  ["github", "GitHub에서 봤다"],
  ["GitHub를", "on github"],
  ["会議", "明日の会議は"],
  ["会議はいつですか", "定例会議"],
  ["薬", "頭痛薬を飲んだ"],
  ["猫", "うちの猫が"],
  ["ねこ", "ねこがいる"],
  ["りんご", "赤いりんごを買った"],
  ["ｺｰﾋｰ", "アイスコーヒーを"],
  ["パスポート", "ﾊﾟｽﾎﾟｰﾄ"],
  ["パン", "パンを焼く".normalize("NFD")],
  ["𠮷野家", "𠮷野家で"],
  ["ＡＢＣ", "abc"],
  ["cafe", "Café"],
  ["running", "She runs"],
  ["buy", "I bought it"],
  ["foo-bar.ts", "see foo-bar.ts"],
  ["москва", "Москва"],
  ["नमस्ते", "नमस्ते दुनिया"],
  ["the who", "I saw The Who"],
  ['"dentist" AND NOT (x OR', "dentist"],
])("%s finds %s", (query, text) => {
  expect(finds(query, text)).toBe(true);
});

test.each([
  ["회의를 했습니다", "밥을 먹었습니다"],
  ["예약합니다", "운동합니다"],
  ["학교에서", "회사에서"],
  ["사과", "사는 곳"],
  ["이해", "이 책"],
  ["会議をしました", "掃除をしました"],
  ["コーヒー", "コード"],
  ["what is the rent", "what is the time"],
  ["cat", "catalogue"],
])("%s does not find %s", (query, text) => {
  expect(finds(query, text)).toBe(false);
});

test("a query without a word is none", () => {
  for (const query of ["", "  ", '"*()^:-', "\0"]) expect(matchQuery(query)).toBeUndefined();
});

test("any text is a safe query, and finds itself if it has a word of the scripts that matter most", async () => {
  const anything = fc.string({ unit: "binary" });
  await fc.assert(
    fc.property(anything, (query) => !finds(query, "")),
    { seed: 1, numRuns: 200 },
  );
  const unit = fc.constantFrom(...'약을는가하습니다회의 会議のはですコーヒ"*:(a1');
  await fc.assert(
    fc.property(fc.string({ unit }), (text) => matchQuery(text) === undefined || finds(text, text)),
    { seed: 1, numRuns: 500 },
  );
});
