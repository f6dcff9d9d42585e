import type { Phrases } from "../translator.ts";

/** Tool lines, turn summaries and notices. */
export const TRANSCRIPT: Phrases = {
  Running: "실행 중",
  Starting: "시작 중",
  Done: "완료",
  Created: "생성",
  Changed: "변경",
  Loaded: "불러옴",
  Approved: "승인됨",
  Plan: "계획",
  "To-dos": "할 일",
  "{#n} of {#all} done": "{all}개 중 {n}개 완료",
  "Started in the background": "백그라운드에서 시작됨",
  "{#n} line(s)": "{n}줄",
  "{#n} file(s)": "파일 {n}개",
  "{#n} line(s), cut": "{n}줄, 일부 생략",
  "{#n} file(s), cut": "파일 {n}개, 일부 생략",
  "{#n} cell(s)": "셀 {n}개",
  "{#n} image(s)": "이미지 {n}개",
  "{#n} result(s)": "결과 {n}개",
  "{#n} call(s)": "호출 {n}회",
  "{#n} tokens": "{n} 토큰",
  "Found {#n} tool(s)": "도구 {n}개 찾음",
  "Exit code {#n}": "종료 코드 {n}",
  "(no output)": "(출력 없음)",
  "Killed by a signal": "시그널로 종료됨",
  "Timed out after {#n} ms and was stopped. For long work, use run_in_background.":
    "{n} ms 안에 끝나지 않아 중단했습니다.",
  "Interrupted before it finished": "끝나기 전에 중단됨",
  "Interrupted before it finished.": "끝나기 전에 중단했습니다.",
  "Interrupted before it started.": "시작하기 전에 중단했습니다.",
  "Not run: the turn ended first.": "턴이 먼저 끝나 실행하지 않았습니다.",
  "Not run: the reply was cut off before it ended. Send the call again, in smaller parts.":
    "응답이 중간에 끊겨 실행하지 않았습니다.",
  "Denied: {?reason}": "거부됨: {reason}",
  "The user did not answer.": "답하지 않았습니다.",
  "Stopped by a refusal": "거부되어 멈춤",
  "Stopped at its limit of rounds": "라운드 한도에서 멈춤",
  "Stopped at the spending limit": "비용 한도에서 멈춤",
  "Did not finish": "완료하지 못함",

  // A turn's summary
  "{#n} files changed": "파일 {n}개 변경",
  "{#n} files changed +{#added} −{#removed}": "파일 {n}개 변경 +{added} −{removed}",
  "{=path} (deleted)": "{path} (삭제)",
  "{=path} (deleted) +{#added} −{#removed}": "{path} (삭제) +{added} −{removed}",
  "1 command ({@exit})": "명령 1개 ({exit})",
  "{#n} command(s)": "명령 {n}개",
  "{#n} command(s), {#failed} failed (last: {@exit})": "명령 {n}개, {failed}개 실패 (마지막: {exit})",
  "{#input} in, {#output} out": "입력 {input}, 출력 {output}",

  // How a turn ends
  "Interrupted.": "중단했습니다.",
  "Stopped. Tell haru what to do instead.": "멈췄습니다. 대신 할 일을 알려 주세요.",
  "The reply was cut off at the model's output limit.": "모델의 출력 한도에 걸려 응답이 끊겼습니다.",
  "The model refused to go on with this request.": "모델이 이 요청의 진행을 거부했습니다.",
  "Stopped at the limit of rounds for one turn (--max-turns).": "한 턴의 라운드 한도에 도달해 멈췄습니다(--max-turns).",
  "Stopped at the spending limit (--max-budget-usd).": "비용 한도에 도달해 멈췄습니다(--max-budget-usd).",
  "Stopped: the model kept repeating a call that gave the same result.": "모델이 결과가 같은 호출을 반복해 멈췄습니다.",
  "haru failed: {?phrase}": "haru에 오류가 발생했습니다: {phrase}",
  "the session ended in mid-turn": "턴 도중에 세션이 끝났습니다",
  "A {=event} hook ended the turn.": "{event} 훅이 턴을 끝냈습니다.",

  // Compaction
  "Summarising the earlier conversation to make room…": "공간을 확보하려고 이전 대화를 요약합니다…",
  "Summarised the earlier conversation: about {#before} tokens are now {#after}.":
    "이전 대화를 요약했습니다: 약 {before} → {after} 토큰",
  "Cleared old tool output and reasoning: about {#before} tokens are now {#after}.":
    "오래된 도구 출력과 추론을 비웠습니다: 약 {before} → {after} 토큰",
  "Nothing to compact: the last {#n} rounds stay word for word.":
    "압축할 내용이 없습니다. 최근 {n}라운드는 그대로 둡니다.",
  "Compaction was interrupted. Nothing was replaced.": "압축을 중단했습니다. 대화는 그대로입니다.",
  "Could not summarise, so nothing was replaced: {?phrase}": "요약하지 못해 대화를 그대로 두었습니다: {phrase}",
  "A hook refused compaction: {reason}": "훅이 압축을 거부했습니다: {reason}",
  "The context is full. {?phrase}": "컨텍스트가 가득 찼습니다. {phrase}",
  "The context is full, and compacting twice made no room. {?phrase}":
    "컨텍스트가 가득 찼고, 두 번 압축해도 공간이 생기지 않았습니다. {phrase}",
  "The context is {#n}% full. haru compacts it at {#limit}%.": "컨텍스트가 {n}% 찼습니다. {limit}%가 되면 압축합니다.",
  "Tool schemas take {#n}% of the window, more than their {#limit}%. Turn some tools off to make room.":
    "도구 스키마가 컨텍스트 창의 {n}%를 차지해 기준인 {limit}%를 넘습니다. 도구를 일부 끄세요.",
  "That prompt is already part of a summary, or not in this conversation.":
    "이미 요약되었거나 이 대화에 없는 프롬프트입니다.",

  // Notices
  "This session has passed {#step}: {#cost} so far.": "이 세션의 비용이 {step} 선을 넘었습니다. 현재 {cost}입니다.",
  "This session last worked in {from}. It now works in {to}.": "작업 폴더가 바뀌었습니다: {from} → {to}",
  "@{name} was not attached: {error}": "@{name} 첨부에 실패했습니다: {error}",
  "There was no room to attach these, but the model can read them: {names}":
    "공간이 부족해 첨부하지 못했지만 모델이 직접 읽을 수 있습니다: {names}",
  "Allowed this once, but the rule was not saved: {?phrase}":
    "이번에는 허용했지만 규칙을 저장하지 못했습니다: {phrase}",
  "{path}: haru does not honour {what}.": "{path}: haru가 적용하지 않는 항목입니다: {what}",
  "{path}: there is no hook event {=event}, so it is skipped.": "{path}: {event} 훅 이벤트는 없으므로 건너뜁니다.",
  "{path}: the allow rule {rule} is skipped: {?mistake}": "{path}: 허용 규칙 {rule} 항목을 건너뜁니다: {mistake}",
  "Skipped what {folder} asks for ({#n} of its settings): it is not trusted. --trust allows it.":
    "{folder} 폴더를 신뢰하지 않아 설정 {n}개를 건너뛰었습니다. 적용하려면 --trust를 쓰세요.",
  "The {=event} hook `{name}` {?problem}": "{event} 훅 `{name}`: {problem}",
  "A turn is already running. Wait for it, or interrupt it first.":
    "턴이 진행 중입니다. 끝나기를 기다리거나 먼저 중단하세요.",
};

/** How a command ended. */
export const EXITS: Phrases = {
  "in the background": "백그라운드",
  killed: "강제 종료",
  "exit {#n}": "종료 코드 {n}",
};

export const HOOK_PROBLEMS: Phrases = {
  "exited with {#n}": "종료 코드 {n}",
  "exited with {#n}: {error}": "종료 코드 {n}: {error}",
  "timed out after {#n} s": "{n}초 안에 끝나지 않았습니다",
  "failed: {error}": "실패했습니다: {error}",
};
