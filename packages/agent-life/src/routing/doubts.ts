// Reasons to think that a message which fits a rule means something else. A doubt costs one request to the model,
// and a wrong run costs the user's trust, so these lean towards doubt. All take folded text.

const QUESTION_WORDS = "what|which|when|where|who|why|how";
const AUXILIARIES = "can|could|would|should|will|do|does|did|is|are|was|were|have|has|am";
const SUBJECTS = "i|you|we|it|there|this|that|the|my";
const ASKS = new RegExp(`^(?:(?:${QUESTION_WORDS})\\b|(?:${AUXILIARIES}) (?:${SUBJECTS})\\b)`, "i");
const ASKS_IN_KOREAN =
  /(?:^| )(?:뭐|뭔|뭘|무엇|무슨|어떻게|어때|어떤|왜|언제|어디|누가|몇|얼마)|(?:나요|까요?|[했있없됐]니|냐|는지|[인건]가요?)$/;
const CLAUSE = new RegExp(`\\b(?:${QUESTION_WORDS}|whether|if|unless|is|are|not)\\b`, "i");
const NEGATES = /^(?:please )?(?:don'?t|do not|never|no|not|stop|cancel|undo|if|unless|suppose|maybe)\b/i;
const TAKES_BACK = /\b(?:never ?mind|just kidding|actually|scratch that|or not)\b|, ?(?:no|but)\b/i;
const NEGATES_IN_KOREAN = /지 ?(?:마|말|않)|말고|(?:^| )(?:안|못|만약|아니)(?: |$)|취소$|필요 ?없/;
const QUOTES = /^["'“‘「『`>]|["”」』`]$|\b(?:said|says|wrote|typed?)\b|(?:라고|다고|냐고|라는|달래|하래)(?: |$)/i;
const SECOND_REQUEST =
  /\b(?:and|,) (?:then|also|show|tell|list|remind|explain|summari[sz]e|translate|add|delete|remove)\b|\bthen\b|[.!?;] \S|그리고|(?:하고|해서|아서|어서|주고|보고|다음(?! (?:주말?|달)(?: |$))에?)(?: |$)|고$/i;
const LATER_REQUEST =
  /(?:[.!?] |\n)(?:(?:(?:also|and|then|now|please),? )*(?:summari[sz]e|translate|explain|rewrite|(?:show|tell) me|(?:can|could) you|what|how|why)\b|.*(?:줘|주세요|줄래)$)/i;
const POINTER =
  /^(?:this|that|it|these|those|the above|[이그저](?:거|것)|(?:위|방금|아까) (?:\S+ )?(?:내용|그?거|것))$/i;
/** Words that stand for something in the conversation, or for nothing yet. */
const POINTS_ELSEWHERE = [
  /\b(?:it|them|this|that|these|those)\b(?! (?:morning|afternoon|evening|week|weekend|month|year|\w+day)\b)/i,
  /\b(?:above|(?:some|every|any|no)thing|stuff|things|ones?$|i|you|we|your|our (?:chat|conversation))\b/i,
  /^(?:all|each|both)\b|^(?:an?|the|another) (?:\w+ )?(?:task|item|to-?do|summary|result|answer|list|step|plan|output)s?$/i,
  /(?:^| )(?:[이그저](?:거|것|걸|건)|방금|아까|지금까지|(?:[이그위]|위에|전부|모두|다|하나)(?: |$))/,
  /(?:내용|결과|요약|답변|대화|[거것걸건])$|^(?:새|새로운|내)$/,
];
/** It says how or where, and not what: 영어로, 파일에, 간단히. */
const KOREAN_ADVERB = /(?:(?<![킬키])로|[에히좀]|하게|다시|빨리|대신|:)$/;
/** It asks for a schedule, and not for one run. */
const REPEATS = /\b(?:every|daily|weekly|monthly)\b|(?:^| )매[일주달월년]|마다/i;
const MENTION = /(?:^|\s)@\S/;

const COMMENT_MARKS = /\b(?:to-?dos?|to do|fixme|tasks?|notes?)\b|할 ?일|투두/i;
const PERSONAL = /\bmy\b|(?:^| )(?:내|나의|제) /i;
const CODE =
  /`|\w\(|=>|[{}]|\w\.[a-z]{1,5}\b|\w\/\w*[a-z]|[a-z]_[a-z]|\b(?:here|null|function|method|class|file|code|tests?|bug|commit|branch|refactor)\b|여기|함수|파일|코드|테스트|버그|커밋|주석/i;

export function isQuestion(text: string): boolean {
  return ASKS.test(text) || ASKS_IN_KOREAN.test(text);
}

/** The whole text stands for something in the conversation, which only the model can look up. */
export function isPointer(text: string): boolean {
  return POINTER.test(text);
}

/** Of what a pattern captured. After a colon, words are dictated, so they may say anything. */
export function isDoubtful(
  captured: string,
  { isDictated, isFirst }: { isDictated: boolean; isFirst: boolean },
): boolean {
  if (MENTION.test(captured)) return true;
  if (isDictated) return isPointer(captured) || LATER_REQUEST.test(captured);
  if (isFirst && NEGATES.test(captured)) return true;
  return (
    isQuestion(captured) ||
    [CLAUSE, TAKES_BACK, NEGATES_IN_KOREAN, QUOTES, SECOND_REQUEST, KOREAN_ADVERB, REPEATS, ...POINTS_ELSEWHERE].some(
      (sign) => sign.test(captured),
    )
  );
}

/** In a repository, a "todo" or a "note" is a comment in the code, unless the user calls it theirs. */
export function namesComment(fixedWords: string): boolean {
  return COMMENT_MARKS.test(fixedWords) && !PERSONAL.test(fixedWords);
}

export function looksLikeCode(text: string): boolean {
  return CODE.test(text) || /[a-z]{2}[A-Z][a-z]/.test(text);
}
