import type { Question } from "@haru/agent-sdk";
import stringWidth from "string-width";
import { fold, reveal, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";

const CONTINUED = "    ";

/** A question's title and details. They are printed with the transcript, where any length can be read. */
export function questionView({ title, details = [] }: Question, { width, theme, say }: Canvas): string[] {
  const body = details.flatMap((detail) => detailLines(reveal(say(detail)), width));
  return [...wrap(theme.strong(reveal(say(title))), width), ...body];
}

export function hasDetails(question: Question): boolean {
  return (question.details?.length ?? 0) > 0;
}

/** Continued lines are set in, so that no part of one detail can pass for another. */
function detailLines(detail: string, width: number): string[] {
  if (!/[\n\t]/.test(detail) && stringWidth(detail) <= width) return [detail];
  const [first = "", ...rest] = (/^\s|\s\s|\t/.test(detail) ? fold : wrap)(detail, width - CONTINUED.length);
  return [first, ...rest.map((line) => CONTINUED + line)];
}
