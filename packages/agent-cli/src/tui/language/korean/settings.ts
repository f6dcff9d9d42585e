import type { Phrases } from "../translator.ts";

/** /model, /effort, /config, /language, /permissions and /hooks. */
export const SETTINGS: Phrases = {
  "Looking for models": "모델 찾는 중",
  "Go on with which model?": "어느 모델로 계속할까요?",
  "at {=host}": "주소 {host}",
  "in your settings": "내 설정에 있음",
  "Keep {=model} for how long?": "{model} 모델을 언제까지 쓸까요?",
  "For this session": "이 세션에서만",
  "As my default": "기본 모델로 지정",
  "new sessions start with it too": "새 세션도 이 모델로 시작합니다",
  "The model is now {=model}.": "이제 {model} 모델을 씁니다.",
  "The model is now {=model}, and is your default.": "이제 {model} 모델을 기본으로 씁니다.",
  "The model is still {=model}.": "{model} 모델을 그대로 씁니다.",
  "How hard should the model think?": "추론 강도를 선택하세요.",
  "the model's own default": "모델의 기본값",
  "quickest and cheapest": "가장 빠르고 저렴함",
  "everyday work": "일상적인 작업",
  "harder problems": "어려운 문제",
  "long, hard tasks": "길고 어려운 작업",
  "slowest and costliest": "가장 느리고 비쌈",
  "The effort is now {=level}.": "이제 추론 강도는 {level}입니다.",
  "The effort is one of {levels}.": "추론 강도는 {levels} 중 하나입니다.",

  // /config
  "Change which setting?": "어느 설정을 바꿀까요?",
  "The model that haru starts with": "시작할 때 쓰는 모델",
  "How hard the model thinks": "추론 강도",
  "The language of replies and of the interface": "응답과 화면의 언어",
  "Colours for a dark or a light background": "어둡거나 밝은 배경에 맞는 색상",
  "The whole screen, or the terminal's own scrollback": "전체 화면 또는 터미널 스크롤백",
  "With newline, Alt+Enter sends": "newline이면 Alt+Enter로 보내기",
  "False leaves the mouse to the terminal": "false면 마우스를 터미널에 맡김",
  "How haru calls you": "알림 방식",
  "The permission mode that haru starts in": "시작할 때의 권한 모드",
  "Rounds for one prompt": "프롬프트당 최대 라운드",
  "A cap on spending, in US dollars": "비용 한도(미국 달러)",
  "The share of the context at which haru compacts": "압축을 시작하는 컨텍스트 비율",
  "The latest rounds that a compaction leaves whole": "압축할 때 그대로 둘 최근 라운드 수",
  "Tries for one request to the model": "모델 요청당 최대 시도 횟수",
  "A SearXNG server for WebSearch": "WebSearch에 쓸 SearXNG 서버",
  "not set": "미설정",
  "{=key}: not set": "{key}: 미설정",
  "Give {=key} a value, or leave it empty for the default.": "{key} 값을 입력하세요. 비워 두면 기본값을 씁니다.",
  "{=key} is now {=value}.": "이제 {key} 값은 {value}입니다.",
  "{=key} is back to its default.": "{key} 설정을 기본값으로 되돌렸습니다.",
  "It applies from the next /clear or start.": "다음 /clear 또는 다음 실행부터 적용됩니다.",
  "It applies from the next start.": "다음 실행부터 적용됩니다.",
  '{=key} is a number, not "{value}".': '{key} 값은 숫자여야 합니다. 입력한 값: "{value}"',
  '{=key} is one of {values}, not "{value}".': '{key} 값은 {values} 중 하나여야 합니다. 입력한 값: "{value}"',
  '/config cannot set "{key}". /config list shows what it can; the rest is edited in {file}.':
    '"{key}" 설정은 /config로 바꿀 수 없습니다. 가능한 항목은 /config list로 확인하고, 나머지는 {file}에서 편집하세요.',
  "/config KEY=VALUE saves one in {file}, and /config KEY= removes it.":
    "/config KEY=VALUE로 {file}에 저장하고, /config KEY=로 지웁니다.",
  "Removed from your settings, but {=key} is still {value}: it is also set in {file}.":
    "내 설정에서 지웠지만 {file}에도 있어 {key} 값은 여전히 {value}입니다.",
  "Saved in your settings, but {=key} is still {value} here: {file} outranks them.":
    "내 설정에 저장했지만 {file} 설정이 우선해 여기서는 {key} 값이 여전히 {value}입니다.",

  // /language
  "Which language?": "언어를 선택하세요.",
  Automatic: "자동",
  "the interface follows your locale, and replies follow you": "화면은 로캘을, 응답은 입력한 언어를 따릅니다",
  "Another language": "다른 언어",
  "The language is now {?language}.": "이제 언어는 {language}입니다.",

  // /permissions
  "Add a permission rule, or choose one to remove.": "권한 규칙을 추가하거나, 삭제할 규칙을 선택하세요.",
  "There are no permission rules yet.": "아직 권한 규칙이 없습니다.",
  "Add an allow rule": "허용 규칙 추가",
  "Add an ask rule": "확인 규칙 추가",
  "Add a deny rule": "거부 규칙 추가",
  "for this project": "이 프로젝트",
  "for every project": "모든 프로젝트",
  "Write the rule, such as Bash(npm test *) or Read(.env).": "규칙을 입력하세요. 예: Bash(npm test *), Read(.env)",
  "Remove the {@behavior} rule {rule}?": "{rule} {behavior} 규칙을 삭제할까요?",
  "Yes, remove it": "예, 삭제",
  "Added the {@behavior} rule {rule} to {=file}.": "{rule} {behavior} 규칙을 {file}에 추가했습니다.",
  "Removed the {@behavior} rule {rule} from {=file}.": "{rule} {behavior} 규칙을 {file}에서 삭제했습니다.",
  "The {@behavior} rule in {file} outranks it.": "{file}의 {behavior} 규칙이 우선합니다.",
  "The {@behavior} rule {rule} comes from {file}, which haru does not edit.":
    "{rule} {behavior} 규칙은 haru가 편집하지 않는 {file}에 있습니다.",
  "The rule {rule} is malformed: {?mistake}.": "{rule} 규칙의 형식이 잘못되었습니다: {mistake}.",
  "There is no rule {rule}. /permissions list shows them.":
    "{rule} 규칙은 없습니다. /permissions list로 목록을 확인하세요.",
  "The mode is {=mode}.": "현재 모드는 {mode}입니다.",
  "There are no rules.": "규칙이 없습니다.",
  "Deny comes before ask, and ask before allow.": "거부(deny), 확인(ask), 허용(allow) 순으로 우선합니다.",
  "/permissions allow|ask|deny RULE adds a rule, and /permissions remove RULE takes one of yours out.":
    "/permissions allow|ask|deny RULE로 규칙을 추가하고, /permissions remove RULE로 내 규칙을 삭제합니다.",

  // /hooks
  "There are no hooks.": "훅이 없습니다.",
  "The settings turn hooks off.": "설정에서 훅이 꺼져 있습니다.",
  "Skipped {#n} hook(s) of this folder, which is not trusted.": "이 폴더를 신뢰하지 않아 훅 {n}개를 건너뛰었습니다.",
};

export const BEHAVIORS: Phrases = {
  allow: "허용",
  ask: "확인",
  deny: "거부",
};

export const LANGUAGES: Phrases = {
  automatic: "자동",
  Korean: "한국어",
  Japanese: "일본어",
  Chinese: "중국어",
};
