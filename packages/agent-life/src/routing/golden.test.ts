// Model-labelled: a model wrote these messages and what each means. The rules were tuned against them, so they guard
// against regressions and do not measure accuracy.
import { createScratch } from "@haru/testkit";
import { beforeAll, expect, test } from "vitest";
import { createPrograms } from "../programs/catalogue.ts";
import { carriesHint } from "./route.ts";
import { matchRules } from "./rules.ts";
import { sampleSkills } from "./test-skills.ts";

const RUNS = [
  ["memo: gate code 4821", "memo", { text: "gate code 4821" }],
  ["MEMO:  Call  Dr. Kim.", "memo", { text: "Call  Dr. Kim." }],
  ["ｍｅｍｏ：ＡＢＣ １２３", "memo", { text: "ＡＢＣ １２３" }],
  ["memo: don't forget the keys!", "memo", { text: "don't forget the keys!" }],
  ["memo: eggs\r\nflour", "memo", { text: "eggs\r\nflour" }],
  ["note to self: Mina’s birthday is in May", "memo", { text: "Mina’s birthday is in May" }],
  ["Add a memo.", "memo", {}],
  ["show my memos", "memo-list", {}],
  ["delete memo 3", "memo-remove", { item: "3" }],
  ["todo: buy milk", "todo", { text: "buy milk" }],
  ["  To-do: renew passport by Friday \n", "todo", { text: "renew passport by Friday" }],
  ["remind me to call Mom this evening.", "todo", { text: "call Mom this evening" }],
  ["remind me tomorrow at 3pm to pay rent", "todo", { due: "tomorrow at 3pm", text: "pay rent" }],
  ["add a todo", "todo", {}],
  ["my todos", "todo-list", {}],
  ["What’s on my to-do list?", "todo-list", {}],
  ["show me my todos for today", "todo-list", { show: "today" }],
  ["mark todo 2 as done", "todo-done", { item: "2" }],
  ["move todo 4 to next Monday", "todo-due", { item: "4", due: "next Monday" }],
  ["remove todo #5", "todo-remove", { item: "#5" }],
  ["Weather!", "weather", {}],
  ["what's the weather?", "weather", {}],
  ["weather in New York.", "weather", { region: "New York" }],
  ["weight: 68.5kg", "weight", { kg: 68.5 }],
  ["text Mina: not coming, sorry", "send", { to: "Mina", body: "not coming, sorry" }],
  ["메모: 현관 비밀번호 바꾸기", "memo", { text: "현관 비밀번호 바꾸기" }],
  ["메모: 우산 잊지 마", "memo", { text: "우산 잊지 마" }],
  ["메모: 약국".normalize("NFD"), "memo", { text: "약국".normalize("NFD") }],
  ["메모목록", "memo-list", {}],
  ["내 메모 보여줘~", "memo-list", {}],
  ["3번 메모 삭제해줘", "memo-remove", { item: "3번" }],
  ["할 일: 내일 오후 3시 치과", "todo", { text: "내일 오후 3시 치과" }],
  ["할일 추가：우유 사기", "todo", { text: "우유 사기" }],
  ["내일 오후 3시 치과 할 일에 추가해줘", "todo", { text: "내일 오후 3시 치과" }],
  ["할 일 추가해줘", "todo", {}],
  ["할　일　목록", "todo-list", {}],
  ["오늘 할 일 뭐야?", "todo-list", { show: "오늘" }],
  ["이번 주 할 일 보여줘", "todo-list", { show: "이번 주" }],
  ["3번 할 일 완료했어", "todo-done", { item: "3번" }],
  ["메모 추가 해 줘", "memo", {}],
  ["할 일 2번 완료", "todo-done", { item: "2번" }],
  ["할 일 2번 모레로 미뤄줘", "todo-due", { item: "2번", due: "모레" }],
  ["오늘날씨", "weather", {}],
  ["부산 날씨 알려줘", "weather", { region: "부산" }],
  ["몸무게 70킬로 기록해줘", "weight", { kg: 70 }],
];

/** They mean a skill, but have the form of a message that does not. */
const HINTED = [
  "Remind me to buy salt and pepper",
  "remind me tomorrow to call Mom at 3pm",
  "save locker 41 to my memos",
  "search my memos for passport",
  "please add oat milk to my to-do list",
  "cross dentist off my to-do list",
  "주차 위치 B2 메모해줘",
  "사물함 번호 41을 메모해 주세요.",
  "메모 해 줘",
  "메모에서 여권 찾아줘",
  "할 일에 세탁소 들르기 넣어줘",
  "할 일에서 치과 빼줘",
];

const GOES_ON = [
  "remind me to answer in Korean",
  "remind me in 50 words the way to make rice",
  "remind me to stretch in 20 minutes via Telegram",
  "add a note: all prices are in USD",
  "내일 3시까지 해야 할 일 추가해줘",
  "할 일 2번 맨 뒤로 미뤄줘",
  "add tags to my memos",
  "add dark mode to my todo list",
  "add due dates to my todos",
  "add priorities to my to-do list",
  "add the items from the email to my todos",
  "remove duplicates from my todo list",
  "remove completed items from my to-do list",
  "move todo 2 to my memos",
  "할 일 목록에 정렬 기능 추가해줘",
  "할 일에 우선순위 추가해줘",
  "할 일에 마감일 넣어줘",
  "중요한 것만 메모해줘",
  "레시피 메모해줘",
  "이사 준비에 필요한 것들 할 일에 추가해줘",
  "할 일 2번 우유 사기로 바꿔줘",
  "내일 3시 반 할 일 추가",
  "what does memo: mean in a letter",
  "how do I add a memo?",
  "add a memo?",
  "don't add a memo",
  '"add a memo"',
  "`todo: buy milk`",
  "> memo: hello",
  "he said remind me to call",
  "I used to say remind me to breathe",
  "memo",
  "memo:",
  "memo: that",
  "memo: see @notes.md",
  "MEMO: To all staff\nThe office closes on Friday.\n\nSummarize this",
  "memoize this function",
  "write a memo to the team about the outage",
  "save that to my memos",
  "save the summary to my memos",
  "save your last answer to my memos",
  "todo: why is this list empty?",
  "todo: buy milk\nand what's a good recipe for it",
  "todo: buy milk. Also, what is the capital of Peru",
  "todos are a trap",
  "design a todo app",
  "remind me how to tie a bowline",
  "remind me to do it tomorrow",
  "remind me to call Mom tomorrow?",
  "remind me to call Mom, actually never mind",
  "remind me to call Mom and then show my list for today",
  "remind me to water the plants every Monday",
  "remind me on Monday what I said to Bob",
  "remind me in 2 sentences how to boil an egg",
  "remind me tomorrow if I need to pay",
  "remind me next time to use pnpm",
  "check whether milk is off my todo list",
  "delete the last one from my todos",
  "save the link I sent to my memos",
  "make a memo that explains the policy",
  "search my memos for Kim and summarize",
  "should I add milk to my todos",
  "do not add milk to my todos",
  "did you add milk to my to-do list?",
  "add those to my todos",
  "add a task to my to-do list",
  "add a few things to my todos",
  "add milk to my todos and email Bob",
  "remove everything from my to-do list",
  "remove all finished items from my todos",
  "is todo 2 done",
  "todo 2 done?",
  "don't delete todo 3",
  "weather?",
  "lovely weather",
  "weather in Seoul and then book a taxi",
  "weather in which city is best",
  "weight training tips",
  "weight: 150 lbs",
  "send a text?",
  "메모 기능은 어떻게 써?",
  "메모해줘?",
  "메모하지 마",
  "메모리 사용량 알려줘",
  "이거 메모해줘",
  "방금 말한 거 메모해줘",
  "회의 내용 메모해줘",
  "요약해서 메모해줘",
  "영어로 메모해줘",
  "메일 읽고 메모해줘",
  "나 대신 메모해줘",
  "앞으로 중요한 건 메모해줘",
  "이번 주 할 일 추가해줘",
  "README 파일에 메모해줘",
  "할 일 말고 메모해줘",
  "'우유' 메모해줘라고 하면 어떻게 돼",
  "메모: 회의는 3시. 그리고 영어로 번역해줘",
  "할 일이 너무 많아",
  "할 일 추가하지 마",
  "할 일 추가했어?",
  "어떻게 할 일 추가해",
  "내일 할 일 추가해줘",
  "새 할 일 추가",
  "그거 할 일에 넣어줘",
  "앱에 할 일 추가",
  "매일 약 먹기 할 일에 추가해줘",
  "할 일에서 전부 삭제해줘",
  "할 일 2번 완료?",
  "할 일 2번 완료 안 했어",
  "오늘 날씨 좋다",
  "어디 날씨 알려줘",
  "몸무게 어떻게 기록해줘",
];

const RUNS_IN_A_REPOSITORY = [
  ["memo: lunch with Mina on Friday", "memo", { text: "lunch with Mina on Friday" }],
  ["add to my todos: oat milk", "todo", { text: "oat milk" }],
  ["remind me to call Mom at 5", "todo", { text: "call Mom at 5" }],
  ["show my todos", "todo-list", {}],
  ["내 할 일 보여줘", "todo-list", {}],
  ["weather", "weather", {}],
];

const GOES_ON_IN_A_REPOSITORY = [
  "todo: handle null here",
  "TODO: retry on timeout",
  "add a TODO to main.ts",
  "add a todo",
  "add a todo: support Windows",
  "add a note: the cache is per process",
  "list todos",
  "remove todo 2",
  "memo: wrap parseDate in useMemo",
  "remind me to fix the null check in main.ts tomorrow",
  "할 일: 예외 처리",
  "여기에 할 일 추가해줘",
  "이 함수 설명 메모해줘",
  "할 일 목록",
];

let programs = [];
beforeAll(async () => {
  using scratch = createScratch(sampleSkills());
  programs = await createPrograms(scratch.path("~/.haru"), expect.fail).list("en");
});

async function matched(text, isInRepository) {
  const matches = await matchRules(text, programs, { isInRepository, warn: expect.fail });
  return matches.map(({ program, args }) => [program.manifest.id, args]);
}

test.each(RUNS)("%j runs %s", async (text, id, args) => {
  expect(await matched(text, false)).toEqual([[id, args]]);
});

test.each(GOES_ON)("%j runs nothing", async (text) => {
  expect([await matched(text, false), await matched(text, true)]).toEqual([[], []]);
});

test.each(HINTED)("%j is left to the second tier", async (text) => {
  expect(await matched(text, false)).toEqual([]);
  expect(programs.some(carriesHint(text))).toBe(true);
});

test("every built-in phrase runs its skill", async () => {
  for (const { manifest } of programs.filter(({ source }) => !("folder" in source))) {
    for (const phrase of manifest.invocation.phrases) expect(await matched(phrase, false)).toEqual([[manifest.id, {}]]);
  }
});

test("a message that names no built-in skill is tried against none of their rules", async () => {
  const untouchable = programs
    .filter(({ source }) => !("folder" in source))
    .map(({ source }) => ({
      source,
      get manifest() {
        return expect.fail("read");
      },
    }));
  const around = { isInRepository: true, warn: expect.fail };
  for (const text of ["why does memory grow", "메모리 누수 고쳐줘"])
    expect(await matchRules(text, untouchable, around)).toEqual([]);
});

test.each(RUNS_IN_A_REPOSITORY)("in a repository, %j runs %s", async (text, id, args) => {
  expect(await matched(text, true)).toEqual([[id, args]]);
});

test.each(GOES_ON_IN_A_REPOSITORY)("in a repository, %j runs nothing", async (text) => {
  expect(await matched(text, true)).toEqual([]);
});
