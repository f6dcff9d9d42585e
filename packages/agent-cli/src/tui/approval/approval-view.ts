import { type ApprovalRequest, reveal } from "@haru/agent-sdk";
import { keyHintsView } from "../dialog/options-view.ts";
import { editorView } from "../input/editor-view.ts";
import { cutOffView, fold, hang, wrap } from "../lines.ts";
import { type Panel, stack } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import { type Approval, hasLongRules } from "./approval.ts";

const COMMENT_ROWS = 3;
const MARKER_WIDTH = 7;
/** The first letter of a reason that opens with a word of haru's. A path or a name keeps its case. */
const OPENING = /^(?=(?:a|approving|it|its|no|only|plan|the|this) )./;

/** The question under a proposal. `isCutOff` says that the proposal begins above the window. */
export function approvalView(approval: Approval, isCutOff: boolean, canvas: Canvas): Panel {
  const { width, theme, say } = canvas;
  const { request, choices, selected, comment } = approval;
  const question = { lines: [...wrap(questionOf(request, canvas), width), ...(isCutOff ? cutOffView(canvas) : [])] };
  if (comment) {
    const isPlan = request.preview?.type === "plan";
    return stack([
      question,
      editorView(comment, say(isPlan ? "Say what to change" : "Say what to do instead"), COMMENT_ROWS, canvas),
      { lines: keyHintsView([isPlan ? "enter sends" : "enter refuses", "esc goes back"], canvas) },
    ]);
  }
  const inner = { ...canvas, width: width - MARKER_WIDTH };
  const lines = choices.flatMap(({ id, label, key }, row) => {
    const marker = `${row === selected ? theme.accent("❯") : " "} ${theme.muted(id === "comment" ? "tab" : key.padEnd(3))}  `;
    const rules = id === "always" && !hasLongRules(request) ? rulesView(request, inner) : [];
    return hang(marker, [...wrap(row === selected ? theme.accent(say(label)) : say(label), inner.width), ...rules]);
  });
  return stack([question, { lines }]);
}

/** The rules that "always" would save, exactly. */
export function rulesView({ always = [] }: ApprovalRequest, { width, theme }: Canvas): string[] {
  return always.flatMap((rule) => fold(theme.code(reveal(rule)), width));
}

function questionOf({ call, reason, agent, preview }: ApprovalRequest, { theme, say }: Canvas): string {
  if (preview?.type === "plan") return theme.strong(say("Go ahead with this plan?"));
  const tool = reveal(call.name);
  const question = agent ? `Allow ${tool} for the ${reveal(agent.type)} subagent?` : `Allow ${tool}?`;
  const sentence = reveal(say(reason)).replace(OPENING, (letter) => letter.toUpperCase());
  return `${theme.strong(say(question))} ${theme.muted(sentence.replace(/\.?$/, "."))}`;
}
