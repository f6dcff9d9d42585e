import type { Entry } from "../timeline/entries.ts";

/** A lone `&` may also be quoted text, so what is said of jobs is said as a possibility. */
const DETACHES = /(?<![&<>|\\])&(?![&>\w])|\b(?:setsid|disown)\b/;

/** The command, if this entry is the result of one that may have left something running. */
export function jobStartedBy(entry: Entry): string | undefined {
  if ((entry.type !== "result" && entry.type !== "invocation") || entry.details?.type !== "command") return undefined;
  const { command, jobId } = entry.details;
  return jobId || DETACHES.test(command) ? command : undefined;
}
