import { counted } from "../../model/text.ts";
import type { Coverage } from "./read-ledger.ts";
import { PAGE_CHARACTERS, shortened } from "./wording.ts";

const LINE_CHARACTERS = 2000;
/** A line this long may run on for gigabytes, so the lines after it are not waited for. */
const ENDLESS_CHARACTERS = 2 ** 20;

export interface Range {
  /** The first line is 1. */
  offset: number;
  limit: number;
}

/** Counts the lines of text that arrives in pieces, and keeps only one numbered page of them. */
export class LinePage {
  readonly lines: string[] = [];
  readonly coverage: Coverage = { total: 0, seen: new Set() };
  readonly #range: Range;
  readonly #lineBreak: string;
  readonly #width: number;
  #room = PAGE_CHARACTERS;
  #current = "";
  #currentLength = 0;

  constructor(range: Range, lineBreak: string) {
    this.#range = range;
    this.#lineBreak = lineBreak;
    this.#width = range.limit === 1 ? PAGE_CHARACTERS - 100 : LINE_CHARACTERS;
  }

  add(text: string): void {
    for (let start = 0; start < text.length; ) {
      const end = text.indexOf(this.#lineBreak, start);
      // Two more than the width tell a line that is too long from one that ends in CR.
      const wanted = this.#wantsLine() ? this.#width + 2 - this.#current.length : 0;
      if (wanted > 0) this.#current += text.slice(start, Math.min(end < 0 ? text.length : end, start + wanted));
      this.#currentLength += (end < 0 ? text.length : end) - start;
      if (end < 0) return;
      this.#endLine();
      start = end + 1;
    }
  }

  /** Whether more text would do nothing for the page but raise the count of lines. */
  get isComplete(): boolean {
    return this.#wantsLine() ? this.#currentLength > ENDLESS_CHARACTERS : this.#isFull();
  }

  finish(): void {
    if (this.#currentLength > 0) this.#endLine();
  }

  /** A file that was not read to its end is described by its `size`, in place of its count of lines. */
  notes(size?: string): string[] {
    const { total, seen } = this.coverage;
    const { offset } = this.#range;
    const last = offset + this.lines.length - 1;
    if (total === 0) return ["The file is empty."];
    if (this.lines.length === 0) return [`The file has only ${counted(total, "line")}.`];
    const next = size || last < total ? ` Continue with offset=${last + 1}.` : "";
    const notes = [`Lines ${offset}-${last} of ${size ? `a file of ${size}` : total}.${next}`];
    if (seen.size < this.lines.length) {
      const advice = this.#range.limit === 1 ? "Use Bash for the rest." : "Read one with limit=1 to see more of it.";
      notes.push(`Lines over ${this.#width} characters are cut. ${advice}`);
    }
    return notes;
  }

  #isFull(): boolean {
    return this.#room <= 0 || this.lines.length >= this.#range.limit;
  }

  #wantsLine(): boolean {
    return !this.#isFull() && this.coverage.total + 1 >= this.#range.offset;
  }

  #endLine(): void {
    if (this.#wantsLine()) this.#keep(this.coverage.total + 1, this.#current.replace(/\r$/, ""));
    this.coverage.total++;
    this.#current = "";
    this.#currentLength = 0;
  }

  #keep(number: number, text: string): void {
    const line = `${number}\t${shortened(text, this.#width)}`;
    this.#room -= line.length + 1;
    if (this.#room < 0) return;
    this.lines.push(line);
    if (text.length <= this.#width) this.coverage.seen.add(number);
  }
}
