// Model-labelled: a model wrote these messages and what each means.
import { expect, test } from "vitest";
import { parsePeriod } from "../dates/period.ts";
import { builtInProgram } from "../programs/listing.ts";
import { matchRules } from "../routing/rules.ts";
import { SKILLS as GITHUB } from "./github/skills.ts";
import { SKILLS as NEWS } from "./news/skills.ts";
import { SKILLS as STRIPE } from "./stripe/skills.ts";

const programs = [...GITHUB, ...NEWS, ...STRIPE].map((source) => builtInProgram(source, "", "en"));

async function matched(text) {
  const matches = await matchRules(text, programs, { isInRepository: false, warn: expect.fail });
  return matches.map(({ program, args }) => [program.manifest.id, args]);
}

test.each([
  ["GitHub notifications", "github", {}],
  ["are there any new github notifications?", "github", {}],
  ["깃허브 알림 보여줘", "github", {}],
  ["mark github notifications 1, 4 read", "github-read", { which: "1, 4" }],
  ["깃허브 알림 3번 읽음 처리해줘", "github-read", { which: "3번" }],
  ["stripe sales", "stripe", {}],
  ["show me my Stripe revenue for the last 30 days", "stripe", { period: "the last 30 days" }],
  ["What were my stripe sales yesterday?", "stripe", { period: "yesterday" }],
  ["지난달 스트라이프 매출 얼마야?", "stripe", { period: "지난달" }],
  ["Stripe 12월 매출 알려줘", "stripe", { period: "12월" }],
  ["show me the news", "news", {}],
  ["뉴스 더 보여줘", "news", {}],
  ["add feed https://news.example/rss.xml", "news-add", { address: "https://news.example/rss.xml" }],
  ["피드 삭제: hn", "news-remove", { feed: "hn" }],
  ...programs.flatMap(({ manifest }) => manifest.invocation.phrases.map((phrase) => [phrase, manifest.id, {}])),
])("%j runs %s", async (text, id, args) => {
  expect(await matched(text)).toEqual([[id, args]]);
  if (args.period) parsePeriod(args.period, Date.now(), "UTC", "past");
});

test.each([
  "turn off github notifications",
  "don't mark all github notifications read",
  "github notifications are broken",
  "add a stripe sales chart",
  "스트라이프 매출 페이지 고쳐줘",
  "good news",
  "show me the news about Rust",
  "remove feed parser",
  "뉴스 컴포넌트 보여줘",
])("%j runs nothing", async (text) => expect(await matched(text)).toEqual([]));
