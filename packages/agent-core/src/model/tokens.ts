const FILLER_RUN = /([ \t\n=*#_.-])\1{3,}/g;
const FIRST_CJK_UNIT = 0x2e80;

/**
 * Roughly how many tokens `text` is, without a tokenizer: four ASCII characters make one token, and so does one
 * Chinese, Japanese or Korean character. Indentation and rules, which tokenizers fold, count for little.
 */
export function estimateTokens(text: string): number {
  const folded = text.replace(FILLER_RUN, "$1$1$1");
  let tokens = 0;
  for (let index = 0; index < folded.length; index++) {
    const unit = folded.charCodeAt(index);
    if (unit < 0x80) tokens += 0.25;
    else tokens += unit < FIRST_CJK_UNIT ? 0.375 : 1;
  }
  return Math.ceil(tokens);
}
