import type { Phrases } from "../translator.ts";

export const ROUTING: Phrases = {
  route: "라우팅",
  question: "질문",
  settlement: "질문 처리",
  "{=id} asks for {=name}": "{id} 스킬이 {name} 값을 물었습니다",
  "The pattern {pattern} of the skill {=id} was skipped: {cause}":
    "{id} 스킬의 {pattern} 패턴을 건너뛰었습니다: {cause}",
  "The answer was not saved: {cause}": "답을 저장하지 못했습니다: {cause}",
  "{=id} did not run: it needs {names}.": "{id} 스킬을 실행하지 않았습니다. 필요한 값: {names}",
};
