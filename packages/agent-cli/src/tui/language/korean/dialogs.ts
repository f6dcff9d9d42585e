import type { Phrases } from "../translator.ts";

/** Approvals, questions, trust and set-up. */
export const DIALOGS: Phrases = {
  "Allow {=tool}?": "{tool} 사용을 허용할까요?",
  "Allow {=tool} for the {agent} subagent?": "{agent} 서브에이전트의 {tool} 사용을 허용할까요?",
  "Asked by the {agent} subagent": "{agent} 서브에이전트의 요청",
  '"Always" would allow:': '"항상 허용"을 선택하면 추가되는 규칙:',
  Yes: "예",
  "Yes, and accept edits for this session": "예, 이 세션에서는 편집 자동 승인",
  "Yes, and always allow:": "예, 항상 허용:",
  "Yes, and always allow the rules above": "예, 위 규칙을 항상 허용",
  No: "아니요",
  "No, with a comment": "아니요, 의견 남기기",
  "Go ahead with this plan?": "이 계획대로 진행할까요?",
  Approve: "승인",
  "Approve, and accept edits for this session": "승인, 이 세션에서는 편집 자동 승인",
  "Stop here": "여기서 중단",
  "Keep planning, with a comment": "의견을 남기고 계획 다듬기",
  "Say what to change": "바꿀 점을 입력하세요",
  "Say what to do instead": "대신 할 일을 입력하세요",
  "It is longer than the window: scroll up to read all of it.": "내용이 창보다 깁니다. 위로 스크롤해 모두 확인하세요.",

  // Keys and fields
  "↑↓ move": "↑↓ 이동",
  "enter sends": "enter 보내기",
  "enter refuses": "enter 거부",
  "enter chooses": "enter 선택",
  "enter answers": "enter 답하기",
  "enter continues": "enter 계속",
  "esc goes back": "esc 뒤로",
  "esc backs out": "esc 취소",
  "tab to write": "tab 직접 입력",
  "space ticks": "space 체크",
  "{#n} characters": "{n}자",
  "Or answer in your own words": "또는 직접 입력하세요",
  "Type to filter": "검색어 입력",
  "Nothing matches.": "일치하는 항목이 없습니다.",
  "No answer": "답하지 않음",
  Back: "뒤로",

  // Trust
  "Trust {folder}? Its settings ask for this:": "{folder} 폴더를 신뢰할까요? 이 폴더의 설정이 요청하는 항목:",
  "Trust the skill {=name}? It asks for this:": "{name} 스킬을 신뢰할까요? 이 스킬이 요청하는 항목:",
  "Follow these links to skills?": "다음 링크가 가리키는 스킬을 불러올까요?",
  "No, go on without it": "아니요, 적용하지 않고 계속",
  "Yes, trust it": "예, 신뢰합니다",
  "haru asks again if any of it changes": "내용이 바뀌면 다시 묻습니다",

  // Set-up and /login
  "Welcome to haru. Choose a model.": "haru에 오신 것을 환영합니다. 모델을 선택하세요.",
  "Use which provider?": "어느 제공자를 쓸까요?",
  "Prices are US dollars per million tokens.": "가격은 100만 토큰당 미국 달러입니다.",
  "A chat subscription (Claude, ChatGPT, Gemini) is not an API key.":
    "채팅 구독(Claude, ChatGPT, Gemini)은 API 키가 아닙니다.",
  "{model} {#input} in, {#output} out": "{model} 입력 {input}, 출력 {output}",
  "{model} {#input} in, {#output} out, has a key": "{model} 입력 {input}, 출력 {output}, 키 있음",
  "running at {=host}, {#n} model(s)": "{host}에서 실행 중, 모델 {n}개",
  "A local server": "로컬 서버",
  "Another server": "다른 서버",
  "Your server": "내 서버",
  "enter its address": "주소 입력",
  "no Ollama, llama.cpp or LM Studio found; enter an address":
    "Ollama, llama.cpp, LM Studio를 찾지 못함. 주소 직접 입력",
  "Watch the demo": "데모 보기",
  "a scripted bug fix; needs no key": "각본대로 진행되는 버그 수정, 키 필요 없음",
  "Demo: the model is a script, not an AI. The tools are real, and work in a temporary folder.":
    "데모입니다. 모델은 AI가 아닌 각본이고, 도구는 임시 폴더에서 실제로 실행됩니다.",
  "Paste your {provider} API key.": "{provider} API 키를 붙여넣으세요.",
  "Create one at {=url}": "키 발급: {url}",
  "It is billed by use, apart from any chat subscription.": "채팅 구독과 별개로 사용량만큼 청구됩니다.",
  "Enter alone keeps the stored key.": "Enter만 누르면 저장된 키를 그대로 씁니다.",
  "It is stored in a file that only you can read.": "본인만 읽을 수 있는 파일에 저장됩니다.",
  "Paste a key, or press Esc to go back.": "키를 붙여넣거나 Esc를 눌러 돌아가세요.",
  "The key from {?source} has a space, a line break or a non-ASCII character. Copy it again.":
    "{source}의 키에 공백, 줄 바꿈 또는 ASCII가 아닌 문자가 있습니다. 다시 복사하세요.",
  "Where is the server?": "서버 주소를 입력하세요.",
  "Any Chat Completions server will do, such as localhost:8000 or http://10.0.0.5:11434/v1.":
    "Chat Completions 서버라면 모두 됩니다. 예: localhost:8000, http://10.0.0.5:11434/v1",
  "No list of models came from {=url}. Is the server running?":
    "{url} 에서 모델 목록을 받지 못했습니다. 서버가 실행 중인지 확인하세요.",
  "{?phrase}: choose a model.": "{phrase}: 모델을 선택하세요.",
  "{?phrase} has no chat model. Load one, then start haru again.":
    "{phrase}에 채팅 모델이 없습니다. 모델을 불러온 뒤 haru를 다시 시작하세요.",
  "haru needs a model that can call tools, and works best with a window of 32,000 tokens or more.":
    "도구를 호출할 수 있는 모델이 필요합니다. 컨텍스트 창은 32,000 토큰 이상을 권장합니다.",
  "Saved {=model} in {folder}.": "{model} 모델을 {folder}에 저장했습니다.",
  "To change it, run `haru setup`.": "바꾸려면 `haru setup`을 실행하세요.",
  "Stored the key.": "키를 저장했습니다.",
  "The key comes from {source}.": "{source}의 키를 씁니다.",
  "/login takes one of {names}, and then asks for the key.":
    "/login 뒤에는 {names} 중 하나를 쓰세요. 키는 그다음에 묻습니다.",
};
