// IMAP's text, one character a byte.

/** Cuts the whole commands or responses, with their literals, off the front of `text`. */
export function splitImap(text: string): { whole: string[]; rest: string } {
  const whole: string[] = [];
  let start = 0;
  for (let at = 0, end = text.indexOf("\r\n"); end >= 0; end = text.indexOf("\r\n", at)) {
    const literal = /\{(\d+)\+?\}$/.exec(text.slice(at, end));
    at = end + 2 + Number(literal?.[1] ?? 0);
    if (literal) continue;
    whole.push(text.slice(start, at));
    start = at;
  }
  return { whole, rest: text.slice(start) };
}

/** A folder's or label's name in modified UTF-7. */
export function toUtf7(name: string): string {
  return name.replaceAll("&", "&-").replace(/[^ -~]+/g, (run) => {
    const encoded = Buffer.from(run, "utf16le").swap16().toString("base64");
    return `&${encoded.replaceAll("=", "").replaceAll("/", ",")}-`;
  });
}

export function fromUtf7(name: string): string {
  return name.replace(/&([^-]*)-/g, (_, run: string) =>
    run ? Buffer.from(run.replaceAll(",", "/"), "base64").swap16().toString("utf16le") : "&",
  );
}
