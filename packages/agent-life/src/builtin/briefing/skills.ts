import type { BuiltIn } from "../../programs/types.ts";
import { about, DO, example, inputs, SHOW } from "../manifest-parts.ts";

const SUBJECTS = /\bbrief(?:ing)?\b|브리핑/i;

const NAME = { en: "Briefing", ko: "브리핑" };

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    // Each step passes the gate by itself.
    reach: "read",
    load: async () => (await import("./run.ts")).runBriefing,
    manifest: {
      id: "briefing",
      name_i18n: NAME,
      description_i18n: {
        en: "Today's briefing: events, mail, to-dos and more",
        ko: "오늘의 브리핑: 일정, 메일, 할 일 등",
      },
      output_mode: "raw",
      outside_text: true,
      input: inputs({}),
      invocation: {
        phrases: ["briefing", "brief me", "브리핑"],
        patterns: [
          "(?:please )?(?:(?:give|show|send) me |show |run )?(?:my |the |today's )?(?:morning |daily )?briefing(?:,? please)?",
          `(?:오늘의? ?)?(?:아침 ?|모닝 ?)?브리핑[을]?(?: 좀)?(?:${DO}| ?${SHOW}| 부탁해요?)`,
        ],
        hints: ["briefing", "my day", "브리핑"],
      },
    },
  },
  {
    reach: "read",
    load: async () => (await import("./text.ts")).briefingText,
    manifest: {
      id: "briefing-text",
      name_i18n: NAME,
      description_i18n: { en: "For workflows only", ko: "워크플로 전용" },
      outside_text: true,
      input: inputs({ steps: { type: "array" }, lines: { type: "integer", minimum: 1 } }, ["steps"]),
      examples: [
        example("names a failure", { steps: [{ name: "Mail", status: "error", summary: "Down" }] }, "ok", "Mail: Down"),
      ],
    },
  },
]);
