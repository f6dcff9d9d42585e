import { estimateTokens, headOf } from "@haru/agent-core";

export interface Passage {
  /** Repeated on each part of a passage that has to be split, so that every part can be cited. */
  heading: string;
  text: string;
}

export function passageTokens(passages: readonly Passage[]): number {
  return passages.reduce((sum, { heading, text }) => sum + estimateTokens(heading) + estimateTokens(text) + 1, 0);
}

export function joinPassages(passages: readonly Passage[]): string {
  return passages.map(({ heading, text }) => `${heading}\n${text}`).join("\n\n");
}

/** Splits passages into pieces of about one size, none above `limit` tokens. Nothing is dropped or reordered. */
export function piecesOf(passages: readonly Passage[], limit: number): Passage[][] {
  const total = passageTokens(passages);
  const even = total / Math.ceil(total / limit);
  const pieces: Passage[][] = [];
  let used = Infinity;
  for (const passage of passages.flatMap((whole) => split(whole, limit))) {
    const tokens = passageTokens([passage]);
    if (used >= even || used + tokens > limit) {
      pieces.push([]);
      used = 0;
    }
    pieces.at(-1)?.push(passage);
    used += tokens;
  }
  return pieces;
}

function split(passage: Passage, limit: number): Passage[] {
  const { heading, text } = passage;
  if (text.length < 4 || passageTokens([passage]) <= limit) return [passage];
  const head = headOf(text, Math.ceil(text.length / 2));
  return [head, text.slice(head.length)].flatMap((half) => split({ heading, text: half }, limit));
}
