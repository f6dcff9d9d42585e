/** The first `length` UTF-16 units of `text`, less one if that would split a character. */
export function headOf(text: string, length: number): string {
  return text.slice(0, splitsPair(text, length) ? length - 1 : length);
}

/** The last `length` UTF-16 units of `text`, less one if that would split a character. */
export function tailOf(text: string, length: number): string {
  const start = Math.max(0, text.length - length);
  return text.slice(splitsPair(text, start) ? start + 1 : start);
}

function splitsPair(text: string, index: number): boolean {
  return (text.codePointAt(index - 1) ?? 0) > 0xffff;
}

/** The text, or its start and `…`, in at most `length` UTF-16 units. */
export function shorten(text: string, length: number): string {
  return text.length <= length ? text : `${headOf(text, length - 1).trimEnd()}…`;
}

/** The text with each run of white space as one space, shortened to `length`. */
export function oneLine(text: string, length: number = Infinity): string {
  return shorten(text.replace(/\s+/g, " ").trim(), length);
}

/** Gives a function that passes each text on only the first time. */
export function onceEach(tell: (text: string) => void): (text: string) => void {
  const told = new Set<string>();
  return (text) => {
    if (!told.has(text)) tell(text);
    told.add(text);
  };
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function counted(count: number, noun: string, plural = `${noun}s`): string {
  return `${count} ${count === 1 ? noun : plural}`;
}

/** For a regular expression that is to match just this text. */
export function escapeRegExp(text: string): string {
  return text.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
}

/** For text that is quoted inside a reminder, and must not be able to close it. */
export function escapeReminderTags(text: string): string {
  return text.replace(/<(?=\s*\/?\s*system-reminder)/gi, "&lt;");
}

/** The lines, indented under a title. Nothing if there are none. */
export function section(title: string, lines: string[]): string[] {
  return lines.length > 0 ? [title, ...lines.map((line) => `  ${line}`)] : [];
}

/** As one word for sh, bash or zsh. */
export function shellQuoted(text: string): string {
  return `'${text.replaceAll("'", "'\\''")}'`;
}
