import { about, asked, example, inputs, SHOW, TEXT } from "../builtin/manifest-parts.ts";
import type { BuiltIn } from "../programs/types.ts";

const NAME = { en: "Schedule", ko: "예약" };
// "My schedule" and 일정 mean the calendar, so no phrase has them.
const SUBJECTS = /\bschedules\b|예약/i;

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "own-data",
    propose: async (args, locale, kit) => (await import("./chat.ts")).proposeSchedule(args, locale, kit),
    manifest: {
      id: "schedule",
      name_i18n: NAME,
      description_i18n: { en: "Run a prompt, skill or workflow later", ko: "프롬프트·스킬·워크플로 예약" },
      side_effect: true,
      input: inputs(
        {
          id: asked("What shall the schedule be called?", "예약 이름을 무엇으로 할까요?"),
          when: asked("When shall it run?", "언제 실행할까요?", "cron, or a time for once"),
          prompt: TEXT,
          skill: TEXT,
          workflow: TEXT,
          args: { type: "object" },
          allow: { type: "array", items: TEXT, description: "e.g. WebSearch" },
          folder: TEXT,
          zone: TEXT,
        },
        ["id", "when"],
      ),
      examples: [example("makes none unseen", { id: "a", when: "@daily", prompt: "Hi" }, "error", "approved")],
    },
  },
  {
    reach: "read",
    load: async () => (await import("./chat.ts")).showSchedules,
    manifest: {
      id: "schedule-list",
      name_i18n: { en: "Schedules", ko: "예약 목록" },
      description_i18n: { en: "List them", ko: "예약 목록 보기" },
      input: inputs({}),
      invocation: {
        command: "schedules",
        phrases: ["list schedules", "list my schedules", "show my schedules", "예약 작업 목록"],
        patterns: [`예약 ?작업(?: 목록)?[을]?(?: 좀)? ?${SHOW}`],
      },
      examples: [example("has haru's own at first", {}, "ok", "memory-promotion")],
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./chat.ts")).dropSchedule,
    manifest: {
      id: "schedule-remove",
      name_i18n: NAME,
      description_i18n: { en: "Remove one", ko: "예약 삭제" },
      side_effect: true,
      input: inputs({ id: asked("Which schedule? Give its id.", "어느 예약인가요? 이름을 알려 주세요.") }, ["id"]),
      examples: [example("refuses an unknown id", { id: "nothing" }, "error", "nothing")],
    },
  },
]);
