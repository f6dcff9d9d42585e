import { type Content, type ImageBlock, printable } from "@haru/agent-sdk";

export type Chip = { type: "paste"; text: string; lines: number } | { type: "image"; block: ImageBlock; path?: string };

/** Text in which the nth `CHIP` stands for the nth chip. */
export interface Fragment {
  text: string;
  chips: readonly Chip[];
}

/** A control character: nobody can type or paste one, and it is always a grapheme of its own. */
export const CHIP = "\x1a";

const MAX_UNFOLDED = { lines: 10, characters: 1_000 };
const IMAGE_REFERENCE = /\[Image #(\d+)(?:: (.+?\.(?:png|jpe?g|gif|webp)))?\]/gi;

export function plain(text: string): Fragment {
  return { text: printable(text.replace(/\r\n?/g, "\n")), chips: [] };
}

export function chipOf(chip: Chip): Fragment {
  return { text: CHIP, chips: [chip] };
}

/** A long paste becomes one chip. */
export function folded(text: string): Fragment {
  const lines = countIn(text.trimEnd(), "\n") + 1;
  const isLong = lines > MAX_UNFOLDED.lines || text.length > MAX_UNFOLDED.characters;
  return isLong ? chipOf({ type: "paste", text, lines }) : plain(text);
}

export function chipsBefore({ text, chips }: Fragment, index: number): number {
  return chips.length === 0 ? 0 : countIn(text.slice(0, index), CHIP);
}

export function slice(fragment: Fragment, start: number, end = fragment.text.length): Fragment {
  const chips = fragment.chips.slice(chipsBefore(fragment, start), chipsBefore(fragment, end));
  return { text: fragment.text.slice(start, end), chips };
}

export function joined(fragments: Fragment[], separator = ""): Fragment {
  return { text: fragments.map(({ text }) => text).join(separator), chips: fragments.flatMap(({ chips }) => chips) };
}

/** Each paste in full, and for each image a reference to its place among `imagesOf`. */
export function spelledOut({ text, chips }: Fragment): string {
  let [index, images] = [0, 0];
  return text.replaceAll(CHIP, () => {
    const chip = chips[index++];
    if (chip?.type !== "image") return chip?.text ?? "";
    return `[Image #${++images}${chip.path ? `: ${chip.path}` : ""}]`;
  });
}

export function imagesOf({ chips }: Fragment): ImageBlock[] {
  return chips.flatMap((chip) => (chip.type === "image" ? [chip.block] : []));
}

/** Undoes `spelledOut`. A reference to no image stays text. */
export function withImages(text: string, images: ImageBlock[]): Fragment {
  const chips: Chip[] = [];
  const marked = plain(text).text.replace(IMAGE_REFERENCE, (reference, number: string, path?: string) => {
    const block = images[Number(number) - 1];
    if (!block) return reference;
    chips.push({ type: "image", block, path });
    return CHIP;
  });
  return { text: marked, chips };
}

export function contentOf(fragment: Fragment): Content[] {
  return [{ type: "text", text: spelledOut(fragment) }, ...imagesOf(fragment)];
}

export function fragmentOf(message: string | Content[]): Fragment {
  if (typeof message === "string") return plain(message);
  const images = message.filter((block) => block.type === "image");
  const text = message.flatMap((block) => (block.type === "text" ? [block.text] : [])).join("\n\n");
  const fragment = withImages(text, images);
  const unnamed = images.filter((block) => !imagesOf(fragment).includes(block));
  return joined([fragment, ...unnamed.map((block) => chipOf({ type: "image", block }))]);
}

function countIn(text: string, character: string): number {
  let count = 0;
  for (let at = text.indexOf(character); at >= 0; at = text.indexOf(character, at + 1)) count++;
  return count;
}
