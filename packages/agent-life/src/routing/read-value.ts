import { isJsonObject, type Json, type JsonObject, parseJson } from "@haru/agent-sdk";
import { typeOf } from "../programs/inputs.ts";
import { fold, keyOf, withoutStop } from "./fold.ts";

const YES =
  /^(?:y|yes|yeah|yep|sure|ok|okay|true|on|yes,? please|네|넵|예|응|어|ㅇ+|그래요?|좋아요?|맞아요?|はい|うん)$/;
const NO = /^(?:n|no|nope|false|off|no,? thanks|아니[요오야]?|아뇨|아닙니다|ㄴ+|싫어요?|いいえ|いや)$/;
const POLITE_ENDING = /(?:입니다|이에요|예요|이요|이야|요|です|,? please)$/;
const NUMBER = /^(?:about |around |약 ?)?[$€£₩¥]? ?([-+−]?(?:\d{1,3}(?:,\d{3})+|\d+)?(?:\.\d+)?) ?(\D{0,12})$/;
const MULTIPLES: Record<string, number> = {
  백: 1e2,
  천: 1e3,
  만: 1e4,
  십만: 1e5,
  백만: 1e6,
  천만: 1e7,
  억: 1e8,
  万: 1e4,
};
const MULTIPLE = /^(?:[십백천]?만|[백천억万])/;
/** Words after a number that change its value, or make it a bound. */
const NOT_A_UNIT =
  /^(?:k|bn|hundred|thousand|million|billion)\b|\b(?:half|or|more|less|not)\b|반$|이상|이하|말고|[+?]| \S+ /;

/** For each quantity, its units, each with the ways to write it. */
const UNITS = [
  ["kg|kgs|kilos?|kilograms?|킬로|킬로그램|키로", "g|grams?|그램", "lbs?|pounds?|파운드", "oz|ounces?"],
  [
    "km|kilomet(?:er|re)s?|킬로미터|킬로|키로",
    "m|met(?:er|re)s?|미터",
    "cm|센티|센티미터",
    "mi|miles?|마일",
    "ft|feet",
  ],
  ["secs?|seconds?|초", "mins?|minutes?|분", "h|hrs?|hours?|시간", "days?|일", "weeks?|주", "months?|개월|달"],
  ["ml|밀리리터", "l|lit(?:er|re)s?|리터"],
];

/** What the user's words mean as a value of this schema, or undefined if they do not fit it. */
export function readValue(words: string, schema: JsonObject): Json | undefined {
  const text = words.trim();
  if (!text) return undefined;
  if (Array.isArray(schema.enum)) return readChoice(text, schema.enum);
  switch (typeOf(schema)) {
    case "boolean":
      return YES.test(keyOf(text)) || (NO.test(keyOf(text)) ? false : undefined);
    case "integer":
    case "number":
      return readNumber(text, schema);
    case "array":
      return readList(text, schema);
    case "object":
      return readObject(text);
    default:
      return isWithin([...text].length, schema.minLength, schema.maxLength) ? text : undefined;
  }
}

function readChoice(text: string, choices: Json[]): Json | undefined {
  const loose = (words: string): string => keyOf(words).replace(/(?<=\p{L})[-_ ](?=\p{L})/gu, "");
  const exact = choices.find((choice) => String(choice) === text);
  if (exact !== undefined) return exact;
  const wanted = [loose(text), loose(keyOf(text).replace(POLITE_ENDING, ""))];
  const fitting = choices.filter((choice) => wanted.includes(loose(String(choice))));
  return fitting.length === 1 ? fitting[0] : undefined;
}

function readNumber(text: string, schema: JsonObject): number | undefined {
  const [, digits = "", rest = ""] = NUMBER.exec(withoutStop(fold(text).text).toLowerCase()) ?? [];
  if (!/\d/.test(digits) || NOT_A_UNIT.test(rest)) return undefined;
  const multiple = MULTIPLE.exec(rest)?.[0] ?? "";
  const unit = rest.slice(multiple.length).replace(POLITE_ENDING, "").trim();
  if (isOtherUnit(unit, `${schema.ask ?? ""} ${schema.description ?? ""}`)) return undefined;
  const plain = Number(digits.replaceAll(",", "").replace("−", "-"));
  const value = multiple ? Math.round(plain * (MULTIPLES[multiple] ?? 1)) : plain;
  if (typeOf(schema) === "integer" && !Number.isSafeInteger(value)) return undefined;
  return isWithin(value, schema.minimum, schema.maximum) ? value : undefined;
}

/** Whether the input is in kilograms, say, and the answer in pounds. */
function isOtherUnit(unit: string, asked: string): boolean {
  const isAsked = (names: string): boolean =>
    new RegExp(`(?<![\\p{L}'’])(?:${names})(?:으?로|인가요|입니까)?(?!\\p{L})`, "iu").test(asked);
  const isGiven = (names: string): boolean => new RegExp(`^(?:${names})$`).test(unit);
  if (UNITS.flat().some((names) => isGiven(names) && isAsked(names))) return false;
  return UNITS.some((units) => units.some(isGiven) && units.some(isAsked));
}

function readList(text: string, schema: JsonObject): Json[] | undefined {
  const itemSchema = isJsonObject(schema.items) ? schema.items : {};
  const parts = text.split(/[,，、\n]/).filter((part) => part.trim());
  const items = parts.map((part) => readValue(part, itemSchema));
  if (items.includes(undefined) || !isWithin(items.length, schema.minItems, schema.maxItems)) return undefined;
  return items as Json[];
}

function readObject(text: string): JsonObject | undefined {
  const value: unknown = parseJson(text);
  return isJsonObject(value) ? value : undefined;
}

function isWithin(value: number, least: Json | undefined, most: Json | undefined): boolean {
  return !(typeof least === "number" && value < least) && !(typeof most === "number" && value > most);
}
