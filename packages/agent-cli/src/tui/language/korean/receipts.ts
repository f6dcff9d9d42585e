import type { Phrases } from "../translator.ts";

/** Why a program skill is asked about. */
export const SKILL_REASONS: Phrases = {
  "the user has allowed it for good": "사용자가 항상 허용했습니다",
  "an earlier run of {=id} was cut off, and may have happened":
    "앞선 {id} 실행이 도중에 끊겨, 이미 처리되었을 수 있습니다",
  "it does exactly this": "이 내용 그대로 실행합니다",
  "it mails the event's guests, in your name": "본인 이름으로 참석자에게 메일을 보냅니다",
  "it sends exactly this, in your name": "이 내용 그대로 본인 이름으로 보냅니다",
  "it will run with these rights while nobody is there": "지켜보는 사람이 없을 때 이 권한으로 실행됩니다",
  "this run of {=id} is the same as one that was just done": "방금 끝난 {id} 실행과 내용이 같습니다",
  "this session holds text that strangers wrote, and {=id} has a side effect":
    "이 세션에는 외부에서 온 글이 있고, {id} 스킬은 실제로 무언가를 바꿉니다",
};

export const RECEIPTS: Phrases = {
  ...SKILL_REASONS,
  "receipt: done": "기록: 완료",
  "receipt: failed": "기록: 실패",
  "receipt: denied": "기록: 거부됨",
  "receipt: unknown": "기록: 결과 모름",
  "receipt: none": "기록: 실행 없음",
  "The reply above is withdrawn. Only the receipt says what was done.":
    "위 답변은 취소되었습니다. 실제로 한 일은 기록에만 나옵니다.",
  "Its prose was withheld.": "답변의 글은 표시하지 않았습니다.",
  "An action with a receipt is never reversed: {title}": "기록이 남은 실행은 되돌리지 않습니다: {title}",
  "haru stopped while it was running, so it may or may not have happened.":
    "실행 도중 haru가 멈춰, 처리되었는지 알 수 없습니다.",
  "Not run: it needs an answer from the user first.": "실행하지 않음: 먼저 답이 필요합니다.",
  "Not run: a program skill is called with RunSkill.": "실행하지 않음: 프로그램 스킬은 RunSkill로 호출해야 합니다.",
  "Not run: the code of {=id} changed after it was allowed.": "실행하지 않음: 허용한 뒤에 {id} 코드가 바뀌었습니다.",
  "Not run: {=name} was not given.": "실행하지 않음: {name} 값을 입력하지 않았습니다.",
  "Not run: skills may be nested {#n} deep at most.": "실행하지 않음: 스킬은 {n}단계까지만 중첩할 수 있습니다.",
  "There is no program skill {id}.": "{id} 프로그램 스킬이 없습니다.",
  "The skill {=id} needs {=name}": "{id} 스킬에 {name} 값이 필요합니다",
  "Name the arguments: {usage}": "인수 이름을 함께 적어 주세요: {usage}",
  "{=command} takes no plain text.": "{command} 명령은 글을 받지 않습니다.",
};
