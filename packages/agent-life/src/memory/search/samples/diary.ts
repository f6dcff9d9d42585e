const wordsOf = (text: string): string[] => text.split(" ");

const PEOPLE = wordsOf("Alex Sora Daniel Yuna Omar Grace Hugo Priya Tomas Irene");
const THINGS = wordsOf(
  "report budget invoice garden laundry podcast slides contract groceries weather newsletter draft survey kitchen " +
    "printer parcel test build release button library meeting film recipe train museum umbrella",
);
const VERBS = wordsOf("Finished Discussed Reviewed Postponed Checked Fixed Started Cancelled Changed");
const KOREAN = wordsOf(
  "보고서 예산 청소 빨래 발표 계약서 장보기 날씨 설문 택배 배포 테스트 영화 요리 지하철 전시회 우산",
);
const KOREAN_VERBS = wordsOf("끝냈습니다 확인했습니다 미뤘다 이야기했어요 시작합니다 정리했다");
const JAPANESE = wordsOf("報告書 予算 掃除 洗濯 発表 契約 天気 アンケート 宅配便 テスト 映画 料理 地下鉄 美術館");
const JAPANESE_VERBS = wordsOf("終えました 確認しました 延期した 話しています 始めます");
const SYLLABLES = wordsOf("ka zu vo ri xe bu qo ny wa ji fo gu");

/** Daily notes up to the end of 2026, by file name: 14 invented lines a day in three languages, always the same. */
export function diary(days: number): Record<string, string> {
  let seed = 1;
  const random = (): number => {
    seed = (seed * 48_271) % 2_147_483_647;
    return seed / 2_147_483_647;
  };
  // As in real text, a few words are frequent and most are rare.
  const rank = (count: number): number => Math.floor((count + 1) ** random()) - 1;
  const pick = (words: string[]): string => words[rank(words.length)] ?? "";
  const rare = (): string => Array.from((rank(20_000) + 144).toString(12), (n) => SYLLABLES[parseInt(n, 12)]).join("");
  const sentences = [
    () => `${pick(VERBS)} the ${pick(THINGS)} with ${pick(PEOPLE)}, and then I had a look at the ${rare()} ${rare()}.`,
    () => `${pick(PEOPLE)} said that my ${pick(THINGS)} is good, but the ${rare()} needs more work next week.`,
    () => `오늘은 ${pick(KOREAN)} 때문에 ${rare()}에서 ${pick(KOREAN)} 일을 ${pick(KOREAN_VERBS)}.`,
    () => `今日は${rare()}で${pick(JAPANESE)}と${pick(JAPANESE)}を${pick(JAPANESE_VERBS)}。`,
  ];
  const day = (index: number): [string, string] => {
    const date = new Date(Date.UTC(2026, 11, 32 - days + index)).toISOString().slice(0, 10);
    const lines = Array.from({ length: 14 }, (_, line) => `- ${line + 8}:30 ${sentences[line % 4]?.()}\n`);
    return [`${date}.md`, `# ${date}\n\n${lines.join("")}`];
  };
  return Object.fromEntries(Array.from({ length: days }, (_, index) => day(index)));
}
