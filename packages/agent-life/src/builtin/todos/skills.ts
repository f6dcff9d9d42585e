import type { BuiltIn } from "../../programs/types.ts";
import { about, asked, DO, example, GIVE, inputs, REMOVE, SHOW } from "../manifest-parts.ts";

const SUBJECTS = /\b(?:to[- ]?dos?|remind)\b|할\s*일|투두/i;
const TODO = "to-?do";
const MY_LIST = "my (?:to-?dos|to[- ]?do list)";
const TODO_KO = "(?:내 )?(?:할 ?일|투두)";
const DAY_KO = "(?:오늘|내일|모레|(?:(?:이번|다음) ?주 )?[월화수목금토일]요일|다음 ?[주달])";
const HOUR_KO = "(?:(?:오전|오후|아침|저녁|밤) ?)?\\d{1,2}시(?: ?반| ?\\d+분)?";
/** In 해야 할 일 and 회의에서 할 일, the words say which to-dos are meant, and not what to add. */
const THING_KO = "(?!반 |\\d+분 ).+?(?<![야서후은는의])";
const ADD = `(?:(?:추가|등록)${DO}|넣어${GIVE})`;
const FINISH = `(?:완료(?: ?처리)?${DO}|완료했어|끝냈어|다 ?했어)`;
const DAY =
  "(?:today|tonight|tomorrow|(?:on |by |this |next )?(?:mon|tues|wednes|thurs|fri|satur|sun)day|next (?:week|month))(?: (?:morning|afternoon|evening|night))?";
const HOUR = "at (?:noon|\\d{1,2}(?::\\d\\d)?(?: ?[ap]m)?)";
const WHEN = `(?:${DAY}(?: ${HOUR})?|${HOUR}(?: ${DAY})?|this (?:morning|afternoon|evening)|in (?:an?|\\d+) (?:min(?:ute)?|hour|day|week)s?)`;
const NAME = { en: "To-do", ko: "할 일" };
const QUESTION = ["Which to-do? Give its number or words.", "어느 할 일인가요? 번호나 내용을 알려 주세요."] as const;
const ITEM = asked(...QUESTION);

// A wrong run costs more than a request, so a pattern takes free words only after a colon or beside a time.
// "Add milk to my to-dos" has the form of "add due dates to my to-dos": hints take both to the model.
export const SKILLS: BuiltIn[] = about(SUBJECTS, [
  {
    reach: "own-data",
    load: async () => (await import("./todos.ts")).addTodo,
    manifest: {
      id: "todo",
      name_i18n: NAME,
      description_i18n: { en: "Add a personal to-do or reminder", ko: "할 일·알림 추가" },
      side_effect: true,
      input: inputs(
        {
          text: asked("What is the to-do?", "어떤 할 일인가요?"),
          due: { type: "string", description: "in the user's words" },
        },
        ["text"],
      ),
      invocation: {
        phrases: ["add a todo", "add a to-do", "할 일 추가", "할 일 추가해줘"],
        patterns: [
          `(?:${TODO}|(?:please )?add (?:a )?${TODO}|(?:please )?add to ${MY_LIST}) ?: ?(?<text>.+)`,
          `(?:please )?remind me to (?<text>.+ ${WHEN})`,
          `(?:please )?remind me (?<due>${WHEN}) to (?!.*\\b(?:${DAY}|at)\\b|.*\\d)(?<text>.+)`,
          `${TODO_KO}(?: ?${ADD})? ?: ?(?<text>.+)`,
          `(?<text>${DAY_KO} ${HOUR_KO}(?:에|까지)? ${THING_KO})(?:를|(?<![가마노고])을)? ${TODO_KO}(?:에|로| 목록에)? ?${ADD}`,
        ],
        hints: ["remind me", "to-do", "todo", "to do list", "할 일", "투두", "리마인드", "잊지 않게"],
      },
      examples: [
        example(
          "shows the time it understood",
          { text: "Dentist", due: "2099-03-02 15:00" },
          "ok",
          "2099-03-02",
          "15:00",
        ),
        example("finds the date in the text", { text: "2099년 3월 2일 오후 3시 치과" }, "ok", "2099-03-02", "15:00"),
        example("refuses an impossible date", { text: "치과", due: "2월 30일" }, "error", "2월 30일"),
      ],
    },
  },
  {
    reach: "read",
    load: async () => (await import("./todos.ts")).listTodos,
    manifest: {
      id: "todo-list",
      name_i18n: { en: "To-dos", ko: "할 일 목록" },
      description_i18n: { en: "List open to-dos", ko: "남은 할 일 보기" },
      input: inputs({ show: { type: "string", description: "done, all or a last day" } }),
      invocation: {
        command: "todos",
        phrases: ["my todos", "my to-dos", "list todos", "show todos", "list to-dos", "show to-dos", "할 일 목록"],
        patterns: [
          `(?:please )?(?:show|list)(?: me)? ${MY_LIST}(?: for (?<show>today|tomorrow|this week))?`,
          `what(?:'s| is| are)(?: on)? ${MY_LIST}(?: for)?(?: (?<show>today|tomorrow|this week))?`,
          `(?:(?<show>오늘|내일|이번 ?주|완료한|모든) )?${TODO_KO}(?: 목록)?[을이]?(?: 좀)? ?(?:${SHOW}|뭐(?:야|지| ?있어| ?있지)\\??)`,
        ],
        hints: ["my todo", "my to-do", "할 일"],
      },
      examples: [example("has none at first", {}, "ok")],
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./todos.ts")).finishTodo,
    manifest: {
      id: "todo-done",
      name_i18n: NAME,
      description_i18n: { en: "Mark one done", ko: "할 일 완료" },
      side_effect: true,
      input: inputs({ item: asked(...QUESTION, "number or words") }, ["item"]),
      invocation: {
        patterns: [
          `(?:please )?mark (?:my )?${TODO} (?<item>#?\\d+) (?:as )?done`,
          `(?:my )?${TODO} (?<item>#?\\d+) (?:is )?done`,
          `${TODO_KO} (?<item>#?\\d+번?)[을를]? ${FINISH}`,
          `(?<item>\\d+번) 할 ?일을? ${FINISH}`,
          "할 ?일 완료 ?: ?(?<item>.+)",
        ],
        hints: ["check off", "cross off", "완료 처리"],
      },
      examples: [example("refuses an unknown number", { item: "7" }, "error", "7")],
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./todos.ts")).moveTodo,
    manifest: {
      id: "todo-due",
      name_i18n: NAME,
      description_i18n: { en: 'Change when one is due, or "none"', ko: "할 일의 기한 변경" },
      side_effect: true,
      input: inputs({ item: ITEM, due: asked("When is it due?", "기한이 언제인가요?") }, ["item", "due"]),
      invocation: {
        patterns: [
          `(?:please )?(?:move|postpone|reschedule) (?:my )?${TODO} (?<item>#?\\d+) (?:to|until) (?<due>${WHEN})`,
          `${TODO_KO} (?<item>#?\\d+번?)(?: 기한)?[을를]? (?<due>${DAY_KO}(?: ${HOUR_KO})?)으?로 미뤄${GIVE}?`,
        ],
        hints: ["기한 변경", "기한 바꿔"],
      },
      examples: [example("refuses an unknown number", { item: "7", due: "tomorrow" }, "error", "7")],
    },
  },
  {
    reach: "own-data",
    load: async () => (await import("./todos.ts")).removeTodo,
    manifest: {
      id: "todo-remove",
      name_i18n: NAME,
      description_i18n: { en: "Remove one", ko: "할 일 삭제" },
      side_effect: true,
      input: inputs({ item: ITEM }, ["item"]),
      invocation: {
        patterns: [
          `(?:please )?(?:remove|delete) (?:my )?${TODO} (?<item>#?\\d+)`,
          `${TODO_KO} (?<item>#?\\d+번?)[을를]? ${REMOVE}`,
          `(?<item>\\d+번) 할 ?일을? ${REMOVE}`,
        ],
        hints: ["할 일 삭제", "할 일 지워"],
      },
      examples: [example("refuses an unknown number", { item: "7" }, "error", "7")],
    },
  },
]);
