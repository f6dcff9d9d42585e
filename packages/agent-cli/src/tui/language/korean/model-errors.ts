import type { Phrases } from "../translator.ts";

/** A provider's own words stay as they came. */
export const MODEL_ERRORS: Phrases = {
  "{@failure}.": "{failure}.",
  "{@failure}. {@advice}": "{failure}. {advice}",
  "{@failure}: {?detail}.": "{failure}: {detail}.",
  "{@failure}: {?detail}. {@advice}": "{failure}: {detail}. {advice}",
  "{?phrase} Retrying in {#s} s (attempt {#n} of {#most} failed).":
    "{phrase} {s}초 뒤에 다시 시도합니다({most}회 중 {n}회 실패).",
  "Trying again: {?phrase}": "다시 시도 중: {phrase}",
  "The reply above broke off and was discarded.": "위 응답은 중간에 끊겨 폐기했습니다.",
  "The model sent an empty reply.": "모델이 빈 응답을 보냈습니다.",
  "The model's stream ended without a reply.": "모델의 스트림이 응답 없이 끝났습니다.",
  "There is no API key for {=provider}. Set {=variable}.":
    "{provider} API 키가 없습니다. {variable} 변수를 설정하세요.",
  "There is no API key for {provider}. Set {=variable}, or run `haru setup` to store one.":
    "{provider} API 키가 없습니다. {variable} 변수를 설정하거나 `haru setup`으로 저장하세요.",
  "Get a key at {=url}. A chat subscription is not an API key.":
    "키는 {url} 에서 발급받으세요. 채팅 구독은 API 키가 아닙니다.",
  'There is no provider "{name}". Write sonnet, opus, haiku, or provider/id with one of: {providers}.':
    '"{name}" 제공자는 없습니다. sonnet, opus, haiku 또는 provider/id 형식으로 쓰세요. 제공자: {providers}',
  'The model "{name}" names no provider. Write sonnet, opus, haiku, or provider/id with one of: {providers}.':
    '"{name}" 모델의 제공자를 알 수 없습니다. sonnet, opus, haiku 또는 provider/id 형식으로 쓰세요. 제공자: {providers}',
};

export const FAILURES: Phrases = {
  "{@cause}": "{cause}",
  "{@cause} ({#status})": "{cause}({status})",
};

export const CAUSES: Phrases = {
  "Cannot reach {=provider} at {=address}": "{provider} 서버({address})에 연결할 수 없습니다",
  "No model API answers at {=address}": "{address} 주소에서 모델 API가 응답하지 않습니다",
  "{=provider} does not offer the model {=id}": "{provider}에서 {id} 모델을 제공하지 않습니다",
  "{=model} cannot call tools": "{model} 모델은 도구를 호출할 수 없습니다",
  "{=provider} needs an API key": "{provider} API 키가 필요합니다",
  "{=provider} did not accept the API key": "{provider}에서 API 키를 거부했습니다",
  "The {=provider} quota is used up": "{provider} 할당량을 모두 썼습니다",
  "{=provider} is limiting the rate of requests": "{provider}에서 요청 속도를 제한하고 있습니다",
  "The conversation is too long for {=model}": "{model} 모델이 처리하기에 대화가 너무 깁니다",
  "{=provider} refused the request": "{provider}에서 요청을 거부했습니다",
  "{=provider} had a server error": "{provider} 서버에 오류가 발생했습니다",
  "The reply from {=provider} broke off": "{provider} 응답이 중간에 끊겼습니다",
  "{=provider} timed out": "{provider} 응답 시간이 초과되었습니다",
  "The request was stopped": "요청을 중단했습니다",
};

export const DETAILS: Phrases = {
  "the stream ended before the reply did": "응답이 끝나기 전에 스트림이 닫혔습니다",
  "the connection was dropped": "연결이 끊어졌습니다",
};

export const ADVICE: Phrases = {
  "Check that the server is running and the base URL is right.": "서버가 실행 중인지, 기본 URL이 맞는지 확인하세요.",
  "Check the base URL.": "기본 URL을 확인하세요.",
  "Check the id, or choose another with --model.": "ID를 확인하거나 --model로 다른 모델을 선택하세요.",
  "Turn on the server's tool calling, or choose another model.": "서버의 도구 호출을 켜거나 다른 모델을 선택하세요.",
  "Set one and try again.": "키를 설정한 뒤 다시 시도하세요.",
  "Run `haru setup` to replace the key in {source}.": "`haru setup`을 실행해 {source}의 키를 바꾸세요.",
  "Check the key in {?source}.": "{source}에 있는 키를 확인하세요.",
  "Check your plan and billing, or choose another model with --model.":
    "요금제와 결제 정보를 확인하거나 --model로 다른 모델을 선택하세요.",
  "Try again {@when}.": "{when} 다시 시도하세요.",
  "Start a new session, or use a model with a larger context window.":
    "새 세션을 시작하거나 컨텍스트 창이 더 큰 모델을 쓰세요.",
  "Check the connection and try again.": "연결을 확인한 뒤 다시 시도하세요.",
  "Try again, or raise the timeout if the model is slow.": "다시 시도하세요. 모델이 느리다면 제한 시간을 늘리세요.",
  "Going on without the older images.": "오래된 이미지를 빼고 계속합니다.",
  "Going on without one image.": "이미지 1개를 빼고 계속합니다.",
  "Going on without {#n} images.": "이미지 {n}개를 빼고 계속합니다.",
  "Going on without the earlier reasoning.": "이전 추론을 빼고 계속합니다.",
};

export const WHEN: Phrases = {
  "in a moment": "잠시 뒤에",
  "in {#n} minutes": "{n}분 뒤에",
};

export const KEY_SOURCES: Phrases = {
  "your input": "입력 내용",
  "your settings": "내 설정",
};
