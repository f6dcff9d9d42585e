import type { Phrases } from "../translator.ts";

/** Why a call is allowed, asked about or denied. */
export const REASONS: Phrases = {
  "{@reason}; {@reason2}": "{reason}. {reason2}",
  "and {#n} more": "그 밖의 사유가 {n}개 있습니다",
  "no rule allows `{what}`": "`{what}` 명령을 허용하는 규칙이 없습니다",
  "no rule allows {=tool}, which can make changes": "{tool} 도구는 변경을 일으킬 수 있는데, 허용하는 규칙이 없습니다",
  "no rule allows fetching from {=host}": "{host} 접속을 허용하는 규칙이 없습니다",
  "no rule allows web searches": "웹 검색을 허용하는 규칙이 없습니다",
  "only an exact rule can allow `{what}`": "`{what}` 명령은 정확히 일치하는 규칙으로만 허용할 수 있습니다",
  "the rule {rule} allows {?action}": "{rule} 규칙이 허용합니다: {action}",
  "the rule {rule} asks about {?action}": "{rule} 규칙에 따라 확인이 필요합니다: {action}",
  "the rule {rule} denies {?action}": "{rule} 규칙이 거부합니다: {action}",
  "it changes {path}": "{path} 파일을 변경합니다",
  "it only reads": "읽기만 합니다",
  "it touches no file": "파일을 건드리지 않습니다",
  "permissions are bypassed": "권한 확인을 생략합니다",
  "edits in the working directories are accepted": "작업 폴더 안의 편집은 자동 승인됩니다",
  "{path} is outside the working directories": "{path} 경로는 작업 폴더 밖에 있습니다",
  "{path} is protected: it can run code or change settings":
    "{path} 경로는 코드를 실행하거나 설정을 바꿀 수 있어 보호됩니다",
  "{path} may hold secrets": "{path}에 비밀 정보가 있을 수 있습니다",
  "{path} is too large to check for secrets": "{path} 폴더가 너무 커서 비밀 정보를 검사할 수 없습니다",
  "it can reach {path}, which may hold secrets": "비밀 정보가 있을 수 있는 {path}에 접근할 수 있습니다",
  "it can reach {?action}, and the rule {rule} applies": "{action}에 접근할 수 있어 {rule} 규칙이 적용됩니다",
  "{=host} leads to {?action}, and no rule names that host":
    "{host} 호스트는 {action}에 연결되는데, 이를 지정한 규칙이 없습니다",
  "this session holds text that strangers wrote, and no rule names the destination of this call: {what}":
    "이 세션에 외부에서 온 글이 있고, 이 호출의 목적지를 지정한 규칙이 없습니다: {what}",
  "the skill {=name} asks for this: {what}": "{name} 스킬의 요청입니다: {what}",
  "only the user can answer a question": "질문에는 사용자만 답할 수 있습니다",

  // Plan mode
  "plan mode allows no edits": "계획 모드에서는 편집할 수 없습니다",
  "plan mode is on, and {=tool} is not read-only": "계획 모드인데 {tool} 도구는 읽기 전용이 아닙니다",
  "plan mode is on, and {what} is not known to be read-only":
    "계획 모드인데 {what} 명령이 읽기 전용인지 알 수 없습니다",
  "approving the plan ends plan mode": "계획을 승인하면 계획 모드가 끝납니다",

  // Hazards
  "{what} would delete {path}": "{what} 인수 때문에 {path} 경로가 삭제됩니다",
  "{what} would delete everything in {path}": "{what} 인수 때문에 {path} 안의 모든 것이 삭제됩니다",
  "{what} would delete everything in / if its first part were empty":
    "{what}의 앞부분이 비어 있으면 / 안의 모든 것이 삭제됩니다",
  "it ends every process that matches, which can include haru itself and your other programs (TaskStop ends just one background task)":
    "일치하는 프로세스를 모두 종료하므로 haru나 다른 프로그램도 종료될 수 있습니다(TaskStop은 백그라운드 작업 하나만 종료합니다)",
  "it would discard stashed work": "stash에 보관한 작업이 사라집니다",
  "it may discard uncommitted work, which could not be listed":
    "커밋하지 않은 작업이 사라질 수 있으며, 그 목록은 확인하지 못했습니다",
  "it would discard uncommitted work in {files}": "{files}의 커밋하지 않은 작업이 사라집니다",
  "it would discard uncommitted work in {files} and {#n} more":
    "{files} 외 {n}개 파일의 커밋하지 않은 작업이 사라집니다",

  // Commands that cannot be read
  "it is too large or nests too deeply": "명령이 너무 길거나 중첩이 너무 깊습니다",
  "it nests too deeply": "명령의 중첩이 너무 깊습니다",
  "it holds a NUL character": "명령에 NUL 문자가 있습니다",
  "it has over {#n} parts": "명령이 {n}개가 넘는 부분으로 이루어져 있습니다",
  "it cannot be parsed ({error})": "명령을 해석할 수 없습니다({error})",
  "a substitution cannot be parsed": "명령 치환을 해석할 수 없습니다",
  "it changes folder inside a loop": "반복문 안에서 폴더를 바꿉니다",
  "its folder is computed": "실행해 봐야 어느 폴더인지 알 수 있습니다",
  "the file of {what} is computed": "실행해 봐야 {what}의 대상 파일을 알 수 있습니다",
  "the command {what} is computed": "실행해 봐야 {what} 명령의 내용을 알 수 있습니다",
  "the script that {=name} runs is computed": "실행해 봐야 {name} 스크립트의 내용을 알 수 있습니다",
  "{=name} has an option that may hide the command it runs": "{name} 옵션이 실제로 실행되는 명령을 가릴 수 있습니다",

  // Refusals
  "the user said no": "사용자가 허용하지 않았습니다",
  "the user said no, and added: {comment}": "사용자가 의견을 남겼습니다: {comment}",
  "this needs approval ({?reason}), and nobody can be asked": "승인이 필요하지만 물어볼 수 없습니다({reason})",
  "a {=event} hook said so, and gave no reason": "{event} 훅이 이유 없이 결정했습니다",
};

/** What a call does or reaches. */
export const ACTIONS: Phrases = {
  "a private address": "사설 주소",
  "reading {path}": "{path} 읽기",
  "changing {path}": "{path} 변경",
  "files that cannot be listed beforehand": "미리 알 수 없는 파일",
  "more files than can be checked": "검사할 수 없을 만큼 많은 파일",
};

export const RULE_MISTAKES: Phrases = {
  "it must end with a closing parenthesis": "닫는 괄호로 끝나야 합니다",
  "write it as Tool or Tool(pattern)": "Tool 또는 Tool(pattern) 형식으로 쓰세요",
  "the parentheses are empty; write {=tool} to cover every call":
    "괄호가 비어 있습니다. 모든 호출에 적용하려면 {tool}만 쓰세요",
  "a path cannot be negated with !": "경로는 !로 부정할 수 없습니다",
  "name a host, as in WebFetch(domain:example.com)": "WebFetch(domain:example.com)처럼 호스트를 쓰세요",
};
