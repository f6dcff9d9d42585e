// Model-labelled: a model wrote these messages and what each means.
import { expect, test } from "vitest";
import { builtInProgram } from "../programs/listing.ts";
import { matchRules } from "../routing/rules.ts";
import { BUILT_INS, SERVICE_SKILLS } from "./index.ts";

const groups = await Promise.all(Object.values(SERVICE_SKILLS).map((load) => load()));
const programs = [...BUILT_INS, ...groups.flatMap(({ SKILLS }) => SKILLS)].map((each) =>
  builtInProgram(each, "", "en"),
);
const match = async (text) =>
  (await matchRules(text, programs, { isInRepository: false })).map(({ program, args }) => [program.manifest.id, args]);

test.each([
  ["Log dinner yesterday: pasta", "meal", { when: "yesterday", food: "pasta" }],
  ["점심 기록해줘: 김치찌개", "meal", { food: "김치찌개" }],
  ["What did I eat yesterday?", "meals", { when: "yesterday" }],
  ["show me my meals for last week", "meals", { when: "last week" }],
  ["나 어제 뭐 먹었지?", "meals", { when: "어제" }],
  ["I weighed 155 lbs yesterday", "weigh-in", { weight: "155 lbs", when: "yesterday" }],
  ["오늘 체중 68.2키로", "weigh-in", { when: "오늘", weight: "68.2키로" }],
  ["운동 기록: 달리기 30분", "workout", { text: "달리기 30분" }],
  ["식사 3번 지워줘", "meal-remove", { entry: "3번" }],
  ["식사 3번 수정: 600kcal", "meal-fix", { entry: "3번", text: "600kcal" }],
  ["log result for post 2: 40 likes", "social-result", { post: "2", text: "40 likes" }],
  ["게시글 기록: 오늘 출시!", "social-log", { text: "오늘 출시!" }],
  ["다음 게시글 초안 써줘", "social-draft", {}],
  ["Brief me.", "briefing", {}],
  ["today's briefing, please", "briefing", {}],
  ["오늘 아침 브리핑 해줘", "briefing", {}],
])("%s runs %s", async (text, id, args) => {
  expect(await match(text)).toEqual([[id, args]]);
});

test.each([
  "lunch: any ideas",
  "what should I eat today?",
  "I weigh 70 kg?",
  "I weigh 70 kg, how much protein do I need",
  "목표 몸무게 65kg",
  "점심 뭐 먹을까",
  "log lunch: that",
  "post: hello world",
  "log post: /api/users",
  "brief me on this repository",
  "send me the briefing every day at 8",
  "브리핑 자료 만들어줘",
  "브리핑 하지 마",
])("%s runs nothing", async (text) => {
  expect(await match(text)).toEqual([]);
});
