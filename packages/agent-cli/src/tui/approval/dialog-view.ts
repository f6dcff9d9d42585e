import type { ApprovalRequest } from "@haru/agent-sdk";
import { editorView, type Panel } from "../input/editor-view.ts";
import { clip, cutOffView, fold, hang, reveal, wrap } from "../lines.ts";
import type { Canvas } from "../theme.ts";
import { type Dialog, hasLongRules } from "./dialog.ts";

const COMMENT_ROWS = 3;

/** The question under a proposal. `isCutOff` says that the proposal begins above the window. */
export function dialogView(dialog: Dialog, isCutOff: boolean, canvas: Canvas): Panel {
  const { width, theme } = canvas;
  const { request, choices, selected, comment } = dialog;
  const isPlan = request.preview?.type === "plan";
  const asked = isPlan ? theme.strong("Go ahead with this plan?") : questionOf(request, canvas);
  const question = [...wrap(asked, width), ...(isCutOff ? cutOffView(canvas) : [])];
  if (comment) {
    const { lines, caret } = editorView(
      comment,
      isPlan ? "Say what to change" : "Say what to do instead",
      COMMENT_ROWS,
      canvas,
    );
    const help = theme.muted(clip(`  enter ${isPlan ? "sends" : "refuses"} · esc goes back`, width));
    return { lines: [...question, ...lines, help], caret: caret && { x: caret.x, y: caret.y + question.length } };
  }
  const options = choices.flatMap(({ id, label, keys }, index) => {
    const marker = `${index === selected ? theme.accent("❯") : " "} ${theme.muted(keys[0] ?? "")}  `;
    const rules = id === "always" && !hasLongRules(request) ? rulesView(request, { width: width - 5, theme }) : [];
    return hang(marker, [...wrap(index === selected ? theme.accent(label) : label, width - 5), ...rules]);
  });
  return { lines: [...question, ...options] };
}

/** The rules that "always" would save, exactly. */
export function rulesView({ always = [] }: ApprovalRequest, { width, theme }: Canvas): string[] {
  return always.flatMap((rule) => fold(theme.code(reveal(rule)), width));
}

function questionOf({ call, reason }: ApprovalRequest, { theme }: Canvas): string {
  const sentence = reveal(reason).replace(/^[a-z]/, (letter) => letter.toUpperCase());
  return `${theme.strong(`Allow ${reveal(call.name)}?`)} ${theme.muted(sentence.replace(/\.?$/, "."))}`;
}
