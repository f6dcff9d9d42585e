import type { Parsed } from "./flags.ts";
import type { Arg } from "./types.ts";

/** Brackets may not hold the delimiter or a backslash, which versions of sed read differently. */
const regex = (end: string): string =>
  String.raw`(?:\\.|\[(?!\^?\])(?:\[:\w+:\]|[^\]\[\\\n${end}])+\]|[^\\\[\n${end}])*`;
const ADDRESS = String.raw`(?:[+~]?\d+(?:~\d+)?|\$|/${regex("/")}/)`;
const SUBSTITUTE = [..."/|#,@:"].map(
  (end) => String.raw`s[${end}]${regex(end)}[${end}](?:\\.|[^\\\n${end}])*[${end}][gpiI\d]*`,
);
const COMMAND = String.raw`[\s;]*(?:${ADDRESS}(?:,${ADDRESS})? *)?!?(?:\{|(?:[pqd=}]|${SUBSTITUTE.join("|")}) *(?=[;\n}]|$))`;

/** Whether a script only selects, substitutes and prints: it has no command that opens a file or runs a program. */
function onlyPrints(script: string): boolean {
  return script.replace(new RegExp(COMMAND, "gy"), "").replace(/[\s;]/g, "") === "";
}

export function readSed(parsed: Parsed): { files: Arg[]; isSimple: boolean } {
  const isInline = !parsed.has("-e", "--expression", "-f", "--file");
  const scripts = isInline ? [parsed.operands[0]?.value ?? ""] : parsed.values("-e", "--expression");
  return { files: parsed.operands.slice(isInline ? 1 : 0), isSimple: scripts.every(onlyPrints) };
}
