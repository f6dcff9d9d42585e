import type { Json } from "@haru/agent-sdk";
import { type Input, takesAnyWords } from "../programs/inputs.ts";
import { isPointer, isQuestion, looksLikeCode } from "./doubts.ts";
import { fold, keyOf } from "./fold.ts";
import { readValue } from "./read-value.ts";

/** What the message after a question is. */
export type Reply = { value: Json; words: string } | "cancel" | "unfit" | "another";

/** How often a question is asked again. */
export const MAX_MISSES = 2;

const CANCEL =
  /^(?:(?:no|oh|아니|아냐),? )?(?:please )?(?:cancel(?: it| that| this)?|never ?mind|forget (?:it|that)|stop|abort|취소(?:해요?|해 ?줘|해 ?주세요|할게요?|요)?|그만(?:해|둬|할게)?|됐어요?|관둬|안 ?할래요?|キャンセル|やめて)(?:,? please)?$/;
const REFUSAL =
  /^(?:no|nope|no,? thanks|skip|(?:i )?(?:don'?t|do not) know|idk|not sure|(?:i'd )?rather not(?: say)?|아니[요오]?|아뇨|싫어요?|몰라요?|(?:잘 )?모르겠어요?)$/;
const SMALL_TALK =
  /^(?:hi|hello|hey|thanks|thank you|ok|okay|good (?:morning|night)|안녕(?:하세요)?|고마워요?|감사합니다)$/;
const ADDRESSED =
  /^(?:\/[\w:-]+(?: |$)|(?:please )?(?:(?:show|tell|give|help|remind) me|explain|summari[sz]e|translate|refactor|implement|debug)\b|(?:can|could|would|will) you\b|(?:actually|instead|by the way|btw|never ?mind|wait)\b)|(?:줘|줄래|주세요|줘요|해 ?봐|ください|して)$|^(?:아니|근데|그건 됐고|그보다),? /;
const ORDER =
  /^(?:please |let's |now )?(?:fix|add|run|write|make|create|delete|remove|send|find|search|open|read|list|show|update|change|check|review|build|test|commit|set|save|i (?:need|want) (?:you|to))\b ./;
/** A sentence about something other than the user, or several lines. */
const STATEMENT =
  /^(?!(?:i|it|my|we)\b).+ (?:is|are|was|were|has|keeps|fails|\w+n't) |^(?:\S+ ){3,}\S*[다요어네데돼](?:$| )|\n/;
/** Inputs that hold free writing, which may well read like an order: "fix the bike". */
const PROSE =
  /^(?:text|body|content|message|title|subject|note|memo|task|todo|item|query|prompt|description|reason|comment|address)$/i;
const QUOTED = /^["“「](.+)["”」]$/s;
const MAX_FACT_WORDS = 8;

export function isCancel(text: string, { schema }: Input): boolean {
  const said = keyOf(text);
  return (CANCEL.test(said) || REFUSAL.test(said)) && (takesAnyWords(schema) || readValue(text, schema) === undefined);
}

/** In doubt it is another request: the model, told of the question, can still take it for the answer. */
export function readReply(text: string, input: Input, isInRepository: boolean): Reply {
  if (isCancel(text, input)) return "cancel";
  const quoted = QUOTED.exec(text.trim())?.[1];
  const words = quoted ?? text.trim();
  const value = readValue(words, input.schema);
  const isFree = takesAnyWords(input.schema);
  if (value !== undefined && (quoted !== undefined || !isFree)) return { value, words };
  if (isAnotherRequest(text, input, isInRepository)) return "another";
  if (value !== undefined) return { value, words };
  return fold(text).text.split(/\s/).length > 4 && !isFree ? "another" : "unfit";
}

function isAnotherRequest(text: string, { name, isLasting }: Input, isInRepository: boolean): boolean {
  const said = keyOf(text);
  if (said.endsWith("?") || isQuestion(said) || ADDRESSED.test(said) || SMALL_TALK.test(said)) return true;
  if (isPointer(said)) return true;
  if (isInRepository && said.includes(" ") && looksLikeCode(text)) return true;
  if (PROSE.test(name) && !isLasting) return false;
  return ORDER.test(said) || STATEMENT.test(said) || (isLasting && said.split(/\s/).length > MAX_FACT_WORDS);
}
