import { expect, test } from "vitest";
import { builtInProgram } from "../../programs/listing.ts";
import { matchRules } from "../../routing/rules.ts";
import { SKILLS } from "./skills.ts";

test.each([
  ["Check my email", "mail"],
  ["메일 좀 확인해줘", "mail"],
  ["search mail: invoice from:kim", "mail-search", { query: "invoice from:kim" }],
  ["메일 검색: 견적서", "mail-search", { query: "견적서" }],
  ["read mail k4d72m", "mail-read", { ref: "k4d72m" }],
  ["k4d72m 메일 읽어줘", "mail-read", { ref: "k4d72m" }],
  ["Which emails need a reply?", "mail-needs-reply"],
  ["답장할 메일 있어?", "mail-needs-reply"],
  ["답장이 필요한 메일 보여줘", "mail-needs-reply"],
  ["triage my inbox", "mail-triage"],
  ["메일 분류해줘", "mail-triage"],
  ["undo the last mail triage", "mail-undo"],
  ["메일 분류 취소해줘", "mail-undo"],
  ["check my email validation"],
  ["read mail parser"],
  ["triage my inbox?"],
  ["메일 분류 코드 고쳐줘"],
  ["send an email to ann@example.com"],
])("%j runs %s", async (message, id = undefined, args = {}) => {
  const programs = SKILLS.map((skill) => builtInProgram(skill, "/nowhere", "en"));
  const matches = await matchRules(message, programs, { isInRepository: false, warn: () => {} });
  expect(matches.map((match) => [match.program.manifest.id, match.args])).toEqual(id ? [[id, args]] : []);
});
