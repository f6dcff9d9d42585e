import { headOf, printable } from "@haru/agent-sdk";
import { TAB } from "../lines.ts";

const MAX_LINES = 6;
const MAX_LENGTH = 4_000;
// biome-ignore lint/suspicious/noControlCharactersInRegex: colours and links are the sequences that may pass.
const ALLOWED = /(\x1b\[[\d;:]{0,64}m|\x1b\]8;[ -:<-~]*;[!-~]*(?:\x07|\x1b\\))/;
const RESET = "\x1b[0m";
const LINK_END = "\x1b]8;;\x07";

/** The lines that a status command printed. Each ends with its colours and link closed. */
export function statusLinesOf(stdout: string, isStyled: boolean): string[] {
  const lines = headOf(stdout, MAX_LINES * MAX_LENGTH)
    .trimEnd()
    .split("\n", MAX_LINES);
  return stdout.trim() ? lines.map((line) => safeLine(headOf(line, MAX_LENGTH), isStyled)) : [];
}

function safeLine(line: string, isStyled: boolean): string {
  const parts = line.split(ALLOWED).map((part, index) => {
    if (index % 2 === 0) return printable(part).replaceAll("\t", TAB);
    if (part.endsWith("m")) return isStyled ? part : "";
    return `\x1b]8;;${/;.*?;([!-~]*)/.exec(part)?.[1]}\x07`;
  });
  const isLinkOpen = (parts.findLast((part) => part.startsWith("\x1b]")) ?? LINK_END) !== LINK_END;
  return parts.join("") + (isLinkOpen ? LINK_END : "") + (parts.some((part) => part.startsWith("\x1b[")) ? RESET : "");
}
