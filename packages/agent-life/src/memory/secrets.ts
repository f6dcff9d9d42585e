export const MASK = "[secret]";

/** A shorter stored value would match ordinary words. */
const SHORTEST_KNOWN = 6;

const WHOLE = [
  /-----BEGIN [A-Z ]*PRIVATE KEY-----[\s\S]*?(?:-----END [A-Z ]*PRIVATE KEY-----|$)/g,
  /\b(?:sk-|[srp]k_(?:live|test)_|whsec_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|hf_|npm_|gsk_|AIza|ya29\.)[\w-]{12,}/g,
  /\b(?:AKIA|ASIA)[A-Z\d]{16}\b/g,
  /\beyJ[\w-]{6,}\.[\w-]{6,}\.[\w-]*/g,
  /(?<!\d)\d{6,12}:[\w-]{30,}/g,
  // A resident registration number, a social security number, and a card in groups of four.
  /(?<!\d)\d\d(?:0[1-9]|1[0-2])(?:[0-2]\d|3[01]) ?[-–]? ?[1-8]\d{6}(?!\d)/g,
  /(?<![\d-])\d{3}-\d\d-\d{4}(?![\d-])/g,
  /(?<!\d)\d{4}([ .-])\d{4}\1\d{4}\1\d{4}(?!\d)/g,
];

const ENGLISH =
  "(?<![a-z])(?:pass(?:word|code|phrase|wd)|pwd?|pin(?: (?:code|number))?|cv[cv]|otp|(?:door|verification|security|recovery) code)";
const KOREAN = "(?:비밀 ?번호|비번|암호(?!화)|패스워드|핀 ?번호|인증 ?번호|보안 ?코드)";
const JAPANESE = "(?:パスワード|パスコード|暗証番号|認証コード|確認コード|セキュリティコード)";
const QUOTED = String.raw`"[^"\n]+"|'[^'\n]+'|“[^”\n]+”`;
/** Plain words may be the start of a phrase, which then runs to the end of its clause. */
const PHRASE = String.raw`[a-z]+(?: (?!and |but |so )[^\s.,!?]+){1,8}`;
const CODE = String.raw`(?=[!-~]{0,64}[\d!#$%&*@^_][!-~]|[!-~]{0,64}\d)[!-~]{4,}`;

/** The first group is what leads up to the secret, and stays. */
const AFTER_A_CUE = [
  /(:\/\/[^\s:/@]*:)[^\s/]+(?=@)/g,
  /([?&#;][\w.-]{0,30}(?:token|key|secret|pass|password|pwd|auth|sig|signature|code|credential|session)=)[^\s&#]+/gi,
  /(hooks\.slack\.com\/services\/|\/api\/webhooks\/)[\w/-]+/g,
  /(\b(?:Bearer|Authorization: Basic) )[\w.~+/=-]{12,}/gi,
  /((?:secret|token|password|api[ _-]?key|_key)["']?\s*[:=]\s*)(?!\s|\[secret)(?:"[^"\n]+"|'[^'\n]+'|\S+)/gi,
  new RegExp(`((?:secret|token|key|토큰|키)(?: is|[은는]) )${CODE}`, "gi"),
  new RegExp(
    String.raw`(${ENGLISH}(?: (?:for|of|on|at|to)(?: \S+){1,4}?)?(?:\s*[:=]\s*|(?: is| was|['’]s)(?: now)?:?\s+))(?:${QUOTED}|${PHRASE}|\S+)`,
    "gi",
  ),
  new RegExp(String.raw`(\b(?:set|reset|changed?)(?: \S+){0,3} ${ENGLISH} to )(?:${QUOTED}|\S+)`, "gi"),
  new RegExp(`(${ENGLISH}(?: to)? )(?:${QUOTED}|${CODE})`, "gi"),
  new RegExp(String.raw`(${KOREAN}[가-힣]{0,2}(?: [가-힣]+){0,2}?\s*[:=]?\s*)(?:${QUOTED}|[!-~]{4,})`, "g"),
  new RegExp(
    String.raw`(${KOREAN}(?:[은는] |\s*[:=]\s*))(?![가-힣 ]{0,12}\[secret)(?!뭐|무엇|어떻게|어디)[가-힣]\S*`,
    "g",
  ),
  new RegExp(String.raw`(${JAPANESE}[はをが]?\s*[:=：]?\s*)(?:「[^」\n]+」|${QUOTED}|[!-~！-～]{4,})`, "g"),
];

/** Hides what looks like a secret, and each of the `known` values. It errs towards hiding. */
export function maskSecrets(text: string, known: string[] = []): string {
  let masked = text.normalize();
  for (const value of known.toSorted((a, b) => b.length - a.length)) {
    if (value.length >= SHORTEST_KNOWN) masked = masked.replaceAll(value.normalize(), MASK);
  }
  for (const shape of WHOLE) masked = masked.replace(shape, MASK);
  for (const shape of AFTER_A_CUE) masked = masked.replace(shape, `$1${MASK}`);
  return masked
    .replace(/(?<!\d)\d(?:[ -]?\d){13,18}(?!\d)/g, (digits) => (isCard(digits) ? MASK : digits))
    .replace(/[\w+=-]{32,}/g, (word) => (isRandom(word) ? MASK : word));
}

function isCard(written: string): boolean {
  const digits = [...written.replace(/\D/g, "")].reverse().map(Number);
  const weighed = digits.map((digit, place) => (place % 2 === 0 ? digit : digit * 2 - (digit > 4 ? 9 : 0)));
  return weighed.reduce((sum, digit) => sum + digit, 0) % 10 === 0;
}

/** Names and slugs seldom change between letters and digits so often. */
function isRandom(word: string): boolean {
  return (word.match(/[a-z]\d|\d[a-z]/gi)?.length ?? 0) >= 4;
}
