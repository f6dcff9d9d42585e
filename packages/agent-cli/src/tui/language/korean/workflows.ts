import type { Phrases } from "../translator.ts";

export const WORKFLOWS: Phrases = {
  "Run a workflow, or list them": "워크플로 실행 또는 목록 보기",
};
