import type { Life } from "../context.ts";
import type { Locale } from "../locale.ts";
import { localeIn } from "../session/calls.ts";

/** What haru says for a skill. It is in the skill's locale, like the rest of that exchange. */
export interface Words {
  needs(skill: string, what: string): string;
  yesOrNo: string;
  number: string;
  unfit: string;
  cancelled: string;
  dropped(skill: string): string;
  expired(skill: string): string;
  nothingDone: { title: string; text: string };
  onlyTools(names: string): { title: string; text: string };
}

const WORDS: Record<Locale, Words> = {
  en: {
    needs: (skill, what) => `${skill} needs this: ${what}`,
    yesOrNo: "yes or no",
    number: "a number",
    unfit: 'That answer does not fit. Try again, or say "cancel".',
    cancelled: "Cancelled. It did not run.",
    dropped: (skill) => `Dropped the question from ${skill}, which did not run.`,
    expired: (skill) => `The question from ${skill} has expired, and it did not run.`,
    nothingDone: { title: "Nothing was done", text: "No skill or tool saved, sent or changed anything." },
    onlyTools: (names) => ({ title: "No skill acted", text: `Any change was made by these tools: ${names}.` }),
  },
  ko: {
    needs: (skill, what) => `${skill} 스킬에 필요한 값을 알려 주세요: ${what}`,
    yesOrNo: "예 또는 아니요",
    number: "숫자",
    unfit: '답이 형식에 맞지 않습니다. 다시 답하거나 "취소"라고 하세요.',
    cancelled: "취소했습니다. 실행하지 않았습니다.",
    dropped: (skill) => `${skill} 스킬의 질문을 취소했습니다. 스킬은 실행하지 않았습니다.`,
    expired: (skill) => `${skill} 스킬의 질문이 만료되었습니다. 스킬은 실행하지 않았습니다.`,
    nothingDone: { title: "처리한 일 없음", text: "아무것도 저장하거나 보내거나 바꾸지 않았습니다." },
    onlyTools: (names) => ({
      title: "스킬이 처리한 일 없음",
      text: `바뀐 것이 있다면 다음 도구가 바꾼 것입니다: ${names}.`,
    }),
  },
  ja: {
    needs: (skill, what) => `${skill} に必要な値を教えてください: ${what}`,
    yesOrNo: "はい / いいえ",
    number: "数値",
    unfit: "その答えは形式に合いません。もう一度答えるか、「キャンセル」と入力してください。",
    cancelled: "キャンセルしました。実行していません。",
    dropped: (skill) => `${skill} の質問を取り下げました。スキルは実行していません。`,
    expired: (skill) => `${skill} の質問は期限が切れました。スキルは実行していません。`,
    nothingDone: { title: "何も行われていません", text: "保存、送信、変更は行っていません。" },
    onlyTools: (names) => ({
      title: "スキルによる処理はありません",
      text: `変更があれば次のツールによるものです: ${names}。`,
    }),
  },
};

export function wordsFor(life: Life): Words {
  return WORDS[localeIn(life)];
}
