import type { Phrases } from "../translator.ts";

/** /status, /context, /cost, /trace, /tasks and /doctor. */
export const INSPECTION: Phrases = {
  Session: "세션",
  Name: "이름",
  "Saved in": "저장 위치",
  "not saved": "저장 안 함",
  Folder: "폴더",
  Trust: "신뢰",
  "some of this folder's settings are skipped": "이 폴더의 설정 일부를 건너뜀",
  Address: "주소",
  Key: "키",
  Effort: "추론 강도",
  Mode: "모드",
  Context: "컨텍스트",
  "{#n}% used": "{n}% 사용",
  Cost: "비용",
  unknown: "알 수 없음",
  none: "없음",
  Rules: "규칙",
  Hooks: "훅",
  Skills: "스킬",
  Plugins: "플러그인",
  "MCP servers": "MCP 서버",

  // /context
  "Window: {#n} tokens": "컨텍스트 창: {n} 토큰",
  "System prompt": "시스템 프롬프트",
  "Tool schemas": "도구 스키마",
  Messages: "메시지",
  "└ {@part}": "└ {part}",
  "Kept for the reply": "응답용 예약",
  Free: "남은 공간",
  "Messages take {#n}% of their budget of {#budget}.": "메시지가 한도 {budget} 토큰의 {n}%를 차지합니다.",
  "haru compacts at {#n}.": "{n} 토큰이 되면 압축합니다.",
  "The total rests on the provider's last count; its parts are estimates.":
    "합계는 제공자의 마지막 집계를 따르며, 항목별 값은 추정치입니다.",
  "These are estimates.": "모두 추정치입니다.",

  // /cost
  "Nothing has been spent yet.": "아직 쓴 비용이 없습니다.",
  "Total: {#cost}": "합계: {cost}",
  "Total: cost unknown": "합계: 비용 알 수 없음",
  "{use}: cost unknown": "{use}: 비용 알 수 없음",
  "{#n} input": "입력 {n}",
  "{#n} cache read": "캐시 읽기 {n}",
  "{#n} cache write": "캐시 쓰기 {n}",
  "{#n} output": "출력 {n}",
  "{#n}% of all input was read from the cache.": "전체 입력의 {n}%를 캐시에서 읽었습니다.",

  // /trace
  "No turn has run yet.": "아직 실행한 턴이 없습니다.",
  permission: "권한",
  hook: "훅",
  retry: "재시도",
  budget: "한도",
  compaction: "압축",
  end: "종료",
  "Completed.": "완료했습니다.",
  "{call}: {@verdict} by {?judge}: {?reason}": "{call}: {verdict}({judge}): {reason}",
  "{call}: {@verdict} by {?judge}: {?reason} (rule {rule})": "{call}: {verdict}({judge}): {reason} (규칙 {rule})",
  "Told the model that it is repeating itself.": "같은 호출을 반복하고 있다고 모델에 알렸습니다.",
  "Stopped: the same {=tool} call gave the same result {#n} times.":
    "같은 {tool} 호출이 {n}번 같은 결과를 내 멈췄습니다.",
  "Stopped: the limit is {#n} round(s) in one turn.": "한 턴의 한도인 {n}라운드에 도달해 멈췄습니다.",

  // /tasks
  "There are no background jobs.": "백그라운드 작업이 없습니다.",
  "There is no background job {id}. /tasks lists them.": "{id} 백그라운드 작업은 없습니다. /tasks로 목록을 확인하세요.",
  "Running for {#n}s": "{n}초째 실행 중",
  "Running for {#n}m": "{n}분째 실행 중",
  "Stopped {=id}.": "{id} 작업을 중지했습니다.",
  "It has printed nothing.": "출력이 없습니다.",
  "/tasks ID shows the end of a job's output, and /tasks stop ID ends the job.":
    "/tasks ID로 최근 출력을 보고, /tasks stop ID로 작업을 중지합니다.",

  // /doctor
  Checking: "점검 중",
  Credentials: "인증 정보",
  Home: "홈",
  Terminal: "터미널",
  "In a shell, haru doctor also checks connections, schedules and the service.":
    "셸에서 haru doctor를 실행하면 연결, 예약 작업, 서비스도 점검합니다.",
  "It gave no answer in {#n} second(s).": "{n}초 동안 응답이 없습니다.",
  "All is well.": "모두 정상입니다.",
  "{#problems} problem(s), {#warnings} warning(s).": "문제 {problems}개, 경고 {warnings}개가 있습니다.",
  "There is no settings file.": "설정 파일이 없습니다.",
  "Skipped {#n} setting(s) of this folder, which is not trusted.":
    "이 폴더를 신뢰하지 않아 설정 {n}개를 건너뛰었습니다.",
  "{=model} is supplied by the program, and was not checked.":
    "{model} 모델은 프로그램이 제공하므로 점검하지 않았습니다.",
  "{=host} does not answer: {error}": "{host} 서버가 응답하지 않습니다: {error}",
  "{=host} wants a key, and there is none.": "{host} 서버에 필요한 키가 없습니다.",
  "{=host} refuses the key from {source} ({#status}).": "{host} 서버가 {source}의 키를 거부합니다({status}).",
  "{=host} answers, but lists no models ({#status}), so the key was not checked.":
    "{host} 서버가 응답하지만 모델 목록이 없어({status}) 키를 점검하지 못했습니다.",
  "{=host} answers, but does not list {=id}.": "{host} 서버가 응답하지만 목록에 {id} 모델이 없습니다.",
  "{=host} takes the key for {=model}.": "{host}에서 {model} 모델의 키를 확인했습니다.",
  "{=host} answers for {=model}.": "{host}에서 {model} 모델이 응답합니다.",
  "No key is stored.": "저장된 키가 없습니다.",
  "Only you can read {path}.": "{path} 파일은 본인만 읽을 수 있습니다.",
  "Others have access to your keys. Run: {command}": "다른 사용자가 키에 접근할 수 있습니다. 실행하세요: {command}",
  "{path} can be written.": "{path}에 쓸 수 있습니다.",
  "It runs.": "실행됩니다.",
  "It is missing or does not run.": "설치되지 않았거나 실행되지 않습니다.",
  "Commands and hooks cannot run.": "명령과 훅을 실행할 수 없습니다.",
  "Grep cannot run.": "Grep을 실행할 수 없습니다.",
  "Plugins cannot be installed from repositories.": "저장소에서 플러그인을 설치할 수 없습니다.",
  "None is loaded.": "불러온 것이 없습니다.",
  "Start haru here to see them and decide.": "이 폴더에서 haru를 시작하면 내용을 보고 결정할 수 있습니다.",
  "{=server} has {#n} tool(s).": "{server}에 도구가 {n}개 있습니다.",
  "TERM is not set to a terminal that can draw.": "TERM이 화면을 그릴 수 있는 터미널로 설정되어 있지 않습니다.",
  "The locale {=locale} is not UTF-8, so commands may garble text.":
    "{locale} 로캘은 UTF-8이 아니어서 명령에서 글자가 깨질 수 있습니다.",
};

export const CONTEXT_PARTS: Phrases = {
  "Project instructions": "프로젝트 지침",
  Reminders: "참고 메모",
  "Your prompts": "내 프롬프트",
  "Replies and calls": "응답과 호출",
  Summaries: "요약",
  "Masked results": "비운 결과",
  "{=tool} results": "{tool} 결과",
};

/** Who decided about a call. */
export const JUDGES: Phrases = {
  user: "사용자",
  policy: "정책",
  hook: "훅",
};

export const VERDICTS: Phrases = { allowed: "허용", denied: "거부" };
