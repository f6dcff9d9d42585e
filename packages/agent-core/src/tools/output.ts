import { headOf, tailOf } from "../model/text.ts";
import { OutputFile } from "./output-file.ts";

export const MAX_OUTPUT_CHARS = 30_000;

/** Collects text of any length in fixed memory. What is too long to show goes to a file. */
export class CappedOutput {
  readonly #outputDir: string;
  #length = 0;
  /** All the text, until there is a file. */
  #head = "";
  #tail = "";
  #file: OutputFile | undefined;

  constructor(outputDir: string) {
    this.#outputDir = outputDir;
  }

  append(text: string): void {
    this.#length += text.length;
    if (this.#file) {
      this.#file.append(text);
      this.#tail = tailOf(text.length < MAX_OUTPUT_CHARS ? this.#tail + text : text, MAX_OUTPUT_CHARS);
    } else {
      this.#head += text;
      if (this.#length > MAX_OUTPUT_CHARS) this.#spill();
    }
  }

  /** The text in at most `limit` characters: whole, or its head and tail around a notice. */
  finish(limit: number = MAX_OUTPUT_CHARS): string {
    if (this.#length <= limit) return this.#head;
    const saved = (this.#file ?? this.#spill()).close();
    const notice = (omitted: number): string => `\n\n[${omitted} characters left out. ${saved} ]\n\n`;
    const half = Math.max(0, Math.floor((limit - notice(this.#length).length) / 2));
    const [head, tail] = [headOf(this.#head, half), tailOf(this.#tail, half)];
    return head + notice(this.#length - head.length - tail.length) + tail;
  }

  /** Lets go of the file when nobody will read the text. */
  discard(): void {
    this.#file?.close();
  }

  #spill(): OutputFile {
    this.#file = new OutputFile(this.#outputDir);
    this.#file.append(this.#head);
    this.#tail = tailOf(this.#head, MAX_OUTPUT_CHARS);
    this.#head = headOf(this.#head, MAX_OUTPUT_CHARS);
    return this.#file;
  }
}

/** Text of at most 30,000 characters as it is; of longer text, the head and tail and where to read the rest. */
export async function capText(text: string, outputDir: string): Promise<string> {
  const output = new CappedOutput(outputDir);
  output.append(text);
  return output.finish();
}
