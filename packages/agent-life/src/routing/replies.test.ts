import { expect, test } from "vitest";
import { readReply } from "./replies.ts";

const INPUTS = {
  region: { type: "string", lasting: true },
  text: { type: "string" },
  weight: { type: "number", description: "Goal in kg", minimum: 20, maximum: 300 },
  price: { type: "integer" },
  size: { enum: ["Small", "extra-large", "보통", "stop"] },
  urgent: { type: "boolean" },
  tags: { type: "array", items: { type: "string" } },
  code: { type: "string", maxLength: 3 },
};

function read(name, text, isInRepository = false) {
  const schema = INPUTS[name];
  const reply = readReply(text, { name, schema, isRequired: true, isLasting: schema.lasting === true }, isInRepository);
  return typeof reply === "string" ? `(${reply})` : reply.value;
}

test.each([
  ["region", " 서울 마포구 ", "서울 마포구"],
  ["region", "St. John's", "St. John's"],
  ["region", "Norway", "Norway"],
  ["region", "fix the failing test", "(another)"],
  ["region", "what time is it", "(another)"],
  ["region", "이 문장 번역해줘", "(another)"],
  ["region", "the login page is broken", "(another)"],
  ["region", "어제부터 노트북이 자꾸 꺼지네요 정말 답답하다", "(another)"],
  ["region", "It is Busan", "It is Busan"],
  ["region", "thanks!", "(another)"],
  ["region", "/nosuch", "(another)"],
  ["region", "Dear all,\nsee below", "(another)"],
  ["region", "Cancel.", "(cancel)"],
  ["region", "취소".normalize("NFD"), "(cancel)"],
  ["region", "I don’t know", "(cancel)"],
  ["text", "fix the bike", "fix the bike"],
  ["text", "cancel the gym", "cancel the gym"],
  ["text", "Can you come at five?", "(another)"],
  ["text", '"Can you come at five?"', "Can you come at five?"],
  ["text", '"cancel"', "cancel"],
  ["weight", "68.5kg", 68.5],
  ["weight", "약 70킬로요", 70],
  ["weight", "７０ ＫＧ", 70],
  ["weight", "150 lbs", "(unfit)"],
  ["weight", "68,5", "(unfit)"],
  ["weight", "60 or 70", "(unfit)"],
  ["weight", "70 이하", "(unfit)"],
  ["weight", "5", "(unfit)"],
  ["weight", "heavy", "(unfit)"],
  ["weight", "the build has been red since Monday", "(another)"],
  ["price", "$12,000", 12000],
  ["price", "1.1만 원", 11000],
  ["price", "3만 5천원", "(unfit)"],
  ["price", "5k", "(unfit)"],
  ["price", "2.5", "(unfit)"],
  ["size", "SMALL.", "Small"],
  ["size", "Extra Large", "extra-large"],
  ["size", "보통이요", "보통"],
  ["size", "stop", "stop"],
  ["size", "not small", "(unfit)"],
  ["urgent", "네", true],
  ["urgent", "ㅇㅇ", true],
  ["urgent", "Yes!", true],
  ["urgent", "아니요", false],
  ["urgent", "no", false],
  ["urgent", "maybe", "(unfit)"],
  ["urgent", "취소", "(cancel)"],
  ["tags", "work, 집", ["work", "집"]],
  ["code", "ICNX", "(unfit)"],
])("asked for %s, %j is %j", (name, text, expected) => {
  expect(read(name, text)).toEqual(expected);
});

test("in a repository, talk of code is not an answer", () => {
  expect(read("text", "rename parseDate in main.ts", true)).toBe("(another)");
  expect(read("text", "buy milk", true)).toBe("buy milk");
});
