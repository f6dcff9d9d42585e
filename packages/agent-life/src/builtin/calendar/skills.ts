import type { JsonObject } from "@haru/agent-sdk";
import type { BuiltIn } from "../../programs/types.ts";
import { about, asked, inputs, SHOW, TEXT } from "../manifest-parts.ts";
import type { Action } from "./changes.ts";

const SUBJECTS = /\b(?:calendar|agenda|schedule)\b|일정|캘린더|스케줄/i;

const NAME = { en: "Calendar", ko: "캘린더" };
const WHEN =
  "(?:today|tomorrow|(?:this|next) (?:week|weekend|month)|(?:this |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day)";
const WHEN_KO = "(?:오늘|내일|모레|(?:이번|다음) ?(?:주말|주|달)|(?:(?:이번|다음) ?주 ?)?[월화수목금토일]요일|주말)";
const MINE = "my (?:calendar|agenda|schedule)";
const WORDS = { type: "string", description: "in the user's words" };
const END = { type: "string", description: "time, last day or length" };
const WHICH = {
  event: asked("Which event?", "어느 일정인가요?", "title words or #mark"),
  on: { type: "string", description: "its day, or day and time" },
  calendar: TEXT,
  notify: { type: "boolean", description: "mail guests; only if asked" },
};

function changing(action: Action, manifest: JsonObject): BuiltIn {
  return {
    reach: "outward",
    load: async () => (await import("./changes.ts")).handlerOf(action),
    propose: async (args, locale, kit) => (await import("./changes.ts")).propose(action, args, locale, kit),
    manifest: { id: `calendar-${action}`, name_i18n: NAME, side_effect: true, ...manifest },
  };
}

// Only reading has patterns: "add an event" and 일정 추가 are as often said of code.
export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "read",
    load: async () => (await import("./agenda.ts")).showAgenda,
    manifest: {
      id: "calendar",
      name_i18n: NAME,
      description_i18n: { en: "The user's events for a day or period", ko: "하루나 기간의 일정 보기" },
      outside_text: true,
      input: inputs({ when: WORDS, search: TEXT, calendar: TEXT }),
      invocation: {
        phrases: ["my calendar", "my agenda", "today's agenda", "내 일정"],
        patterns: [
          `(?:please )?(?:show|check)(?: me)? ${MINE}(?: (?:for |on )?(?<when>${WHEN}))?`,
          `what(?:'s| is) (?:on )?${MINE}(?: (?:for |on )?(?<when>${WHEN}))?`,
          `(?<when>${WHEN_KO})(?:의| 내)? ?(?:일정|스케줄)[은이을]?(?: 좀)?(?: ?(?:${SHOW}|뭐(?:야|지| ?있어| ?있지)|있어|어때))?\\??`,
          `내 (?:일정|캘린더)(?:을|를)?(?: 좀)? ?${SHOW}`,
        ],
        hints: [
          "my calendar",
          "my agenda",
          "my schedule",
          "am i free",
          "my next meeting",
          "내 일정",
          "일정 있",
          "일정 알려",
          "내 캘린더",
        ],
      },
    },
  },
  changing("add", {
    description_i18n: { en: "Add an event; all day if no time", ko: "일정 추가 (시각이 없으면 종일)" },
    input: inputs(
      {
        title: asked("What is the event?", "어떤 일정인가요?"),
        when: asked("When does it start?", "언제 시작하나요?", "start, in the user's words"),
        end: END,
        location: TEXT,
        calendar: TEXT,
      },
      ["title", "when"],
    ),
    invocation: { hints: ["to my calendar", "on my calendar", "in my calendar", "일정 추가", "일정 잡아", "캘린더에"] },
  }),
  changing("move", {
    description_i18n: { en: "Move an event, or one of a series", ko: "일정 옮기기" },
    outside_text: true,
    input: inputs({ ...WHICH, to: asked("To when?", "언제로 옮길까요?", "new day, time or both"), end: END }, [
      "event",
      "to",
    ]),
    invocation: {
      hints: ["reschedule", "move my meeting", "move my appointment", "일정 옮겨", "일정 변경", "일정 미뤄"],
    },
  }),
  changing("cancel", {
    description_i18n: { en: "Cancel an event, or one of a series", ko: "일정 취소" },
    outside_text: true,
    input: inputs({ ...WHICH, series: { type: "boolean", description: "every occurrence" } }, ["event"]),
    invocation: { hints: ["cancel my", "from my calendar", "일정 취소", "일정 삭제", "약속 취소"] },
  }),
]);
