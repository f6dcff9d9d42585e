import type { BuiltIn } from "../../programs/types.ts";
import { about, asked, DO, example, inputs, REMOVE, SHOW, TEXT } from "../manifest-parts.ts";

const SUBJECTS = /\b(?:memos?|note)\b|메모(?!리)/i;

export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "own-data",
    load: async () => (await import("./memos.ts")).addMemo,
    manifest: {
      id: "memo",
      name_i18n: { en: "Memo", ko: "메모" },
      description_i18n: { en: "Save a memo", ko: "메모 저장" },
      side_effect: true,
      input: inputs({ text: asked("What should the memo say?", "무엇을 메모할까요?") }, ["text"]),
      invocation: {
        phrases: ["add a memo", "take a memo", "new memo", "메모 추가", "메모 추가해줘"],
        patterns: [
          "(?:memo|note to self|(?:please )?(?:add|take|make|save) a memo) ?:\\s?(?<text>[\\s\\S]+)",
          `메모(?: ?추가)?${DO} ?:\\s?(?<text>[\\s\\S]+)`,
        ],
        hints: [
          "a memo",
          "memos",
          "jot down",
          "make a note",
          "add a note",
          "note down",
          "메모해",
          "메모 좀",
          "메모에",
          "적어 둬",
        ],
      },
      examples: [example("saves the words", { text: "Gate code 4821" }, "ok", "#1", "Gate code 4821")],
    },
  },
  {
    reach: "read",
    load: async () => (await import("./memos.ts")).listMemos,
    manifest: {
      id: "memo-list",
      name_i18n: { en: "Memos", ko: "메모 목록" },
      description_i18n: { en: "List or search memos", ko: "메모 보기 또는 검색" },
      input: inputs({ query: TEXT }),
      invocation: {
        command: "memos",
        phrases: ["my memos", "list memos", "show memos", "메모 목록"],
        patterns: [
          "(?:please )?(?:show|list)(?: me)?(?: all)? my memos",
          `(?:내 )?메모(?: 목록)?[을를]?(?: 좀)? ?${SHOW}`,
          "메모 검색 ?: ?(?<query>.+)",
        ],
        hints: ["my memos", "메모 목록", "메모에서"],
      },
      examples: [example("has none at first", {}, "ok")],
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./memos.ts")).removeMemo,
    manifest: {
      id: "memo-remove",
      name_i18n: { en: "Memo", ko: "메모" },
      description_i18n: { en: "Remove a memo", ko: "메모 삭제" },
      side_effect: true,
      input: inputs(
        { item: asked("Which memo? Give its number or words.", "어느 메모인가요? 번호나 내용을 알려 주세요.") },
        ["item"],
      ),
      invocation: {
        patterns: [
          "(?:please )?(?:remove|delete) (?:my )?memo (?<item>#?\\d+)",
          `(?:내 )?메모 (?<item>#?\\d+번?)[을를]? ${REMOVE}`,
          `(?<item>\\d+번) 메모를? ${REMOVE}`,
        ],
        hints: ["메모 삭제", "메모 지워"],
      },
      examples: [example("refuses an unknown number", { item: "7" }, "error", "7")],
    },
  },
]);
