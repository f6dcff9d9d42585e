export interface ReportListener {
  output(text: string): void;
  directory(path: string): void;
  exit(code: number): void;
}

/**
 * Returns a function that takes a command's bytes, cut anywhere, and separates its output from the shell's
 * reports. A report is U+001E, the token, a letter for its kind, the value and a NUL.
 */
export function createReportReader(token: string, listener: ReportListener): (bytes: Uint8Array) => void {
  const opening = `\x1e${token}`;
  const decoder = new TextDecoder("utf-8", { ignoreBOM: true });
  let pending = "";

  const passOn = (length: number): void => {
    if (length > 0) listener.output(pending.slice(0, length));
    pending = pending.slice(length);
  };

  return (bytes) => {
    pending += decoder.decode(bytes, { stream: true });
    for (let start = pending.indexOf(opening); start >= 0; start = pending.indexOf(opening)) {
      passOn(start);
      const end = pending.indexOf("\0");
      if (end < 0) return;
      const value = pending.slice(opening.length + 1, end);
      if (pending[opening.length] === "d") listener.directory(value);
      else listener.exit(Number(value));
      pending = pending.slice(end + 1);
    }
    const last = pending.lastIndexOf("\x1e");
    const mayOpenReport = last >= 0 && opening.startsWith(pending.slice(last));
    passOn(mayOpenReport ? last : pending.length);
  };
}
