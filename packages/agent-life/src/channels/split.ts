import { headOf } from "@haru/agent-sdk";
import type { Outgoing } from "./types.ts";

interface Fence {
  indent: number;
  marks: string;
  language: string;
}

/** Pieces stop shrinking here. It leaves room for a reopened fence and some code. */
const SMALLEST = 200;
/** Best first. A cut falls at the end of a match. */
const BREAKS = [/\n[ \t]*\n/g, /\n/g, /[.!?] |[。！？]/g, /[ \t]/g];

/** Cuts a text into pieces of at most `limit` UTF-16 units. `fits` judges one as it will be once formatted. */
export function splitText(
  text: string,
  format: Outgoing["format"],
  limit: number,
  fits: (piece: string) => boolean,
): string[] {
  const pieces: string[] = [];
  let rest = text.toWellFormed().replace(/\r\n?/g, "\n").trimEnd();
  for (let room = limit; rest; ) {
    const cut = rest.length <= room ? rest.length : cutWithin(rest, room);
    const head = rest.slice(0, cut).replace(/^\n+/, "").trimEnd();
    const fence = format === "markdown" && cut < rest.length ? openFence(head) : undefined;
    const piece = fence ? `${head}\n${" ".repeat(fence.indent)}${fence.marks}` : head;
    if (room > SMALLEST && (piece.length > limit || !fits(piece))) {
      room = Math.max(SMALLEST, Math.floor(Math.min(room, rest.length) * 0.9));
      continue;
    }
    if (piece) pieces.push(piece);
    rest = fence ? reopen(fence, rest.slice(cut)) : rest.slice(cut);
    // What follows dense formatting is likely dense too, and each try costs a parse.
    room = Math.min(limit, Math.ceil(room * 1.25));
  }
  return pieces;
}

function cutWithin(text: string, room: number): number {
  const window = text.slice(0, room);
  for (const pattern of BREAKS) {
    const last = [...window.matchAll(pattern)].at(-1);
    if (last && last.index >= room / 2) return last.index + last[0].length;
  }
  const start = new Intl.Segmenter().segment(text.slice(0, room + 2)).containing(room)?.index ?? 0;
  // Only a pile of combining marks is longer than half a message.
  return start >= room / 2 ? start : headOf(text, room).length;
}

function closes(line: string, { marks }: Fence): boolean {
  return line.trim().startsWith(marks) && /^(`+|~+)$/.test(line.trim());
}

function openFence(markdown: string): Fence | undefined {
  let open: Fence | undefined;
  for (const line of markdown.split("\n")) {
    if (open) {
      if (closes(line, open)) open = undefined;
      continue;
    }
    const [, indent = "", marks, language = ""] = /^( {0,20})(`{3,20}(?!.*`)|~{3,20})([\w+#-]{0,20})/.exec(line) ?? [];
    if (marks) open = { indent: indent.length, marks, language };
  }
  return open;
}

/** The block may have been inside a list, which the next piece knows nothing of, so its indent goes. */
function reopen(fence: Fence, rest: string): string {
  const lines = rest.split("\n");
  const end = lines.findIndex((line) => closes(line, fence));
  if (end === 0) return lines.slice(1).join("\n");
  const indent = new RegExp(`^ {0,${fence.indent}}`);
  const moved = lines.map((line, index) => (end < 0 || index <= end ? line.replace(indent, "") : line));
  return [fence.marks + fence.language, ...moved].join("\n");
}
