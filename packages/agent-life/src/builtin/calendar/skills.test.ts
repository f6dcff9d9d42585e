// Model-labelled: a model wrote these messages and what each means.
import { expect, test } from "vitest";
import { builtInProgram } from "../../programs/listing.ts";
import { matchRules } from "../../routing/rules.ts";
import { SKILLS } from "./skills.ts";

const programs = SKILLS.map((skill) => builtInProgram(skill, "/nowhere", "en"));

async function matched(text) {
  const matches = await matchRules(text, programs, { isInRepository: false, warn: expect.fail });
  return matches.map(({ program, args }) => [program.manifest.id, args.when]);
}

test.each([
  ["my agenda", undefined],
  ["What's on my calendar?", undefined],
  ["what is my schedule for next week", "next week"],
  ["show me my calendar on friday", "friday"],
  ["오늘 일정", "오늘"],
  ["내일 일정 뭐야?", "내일"],
  ["다음 주 일정 보여줘", "다음 주"],
  ["다음 주 화요일 일정 있어?", "다음 주 화요일"],
  ["이번 주말 스케줄 알려 주세요", "이번 주말"],
])("%j shows the agenda", async (text, when) => {
  expect(await matched(text)).toEqual([["calendar", when]]);
});

test.each([
  "show my calendar component",
  "what's on my calendar tomorrow and move it",
  "clear my calendar",
  "내일 일정 취소해줘",
  "오늘 일정 짜줘",
  "배포 일정 알려줘",
])("%j is left to the model", async (text) => {
  expect(await matched(text)).toEqual([]);
});
