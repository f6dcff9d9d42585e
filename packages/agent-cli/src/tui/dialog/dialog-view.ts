import type { ApprovalRequest, Question } from "@haru/agent-sdk";
import { approvalView } from "../approval/approval-view.ts";
import { cutOffView } from "../lines.ts";
import { type Panel, stack } from "../panel.ts";
import { hasDetails, pickerView, questionView } from "../picker/picker-view.ts";
import type { Canvas } from "../theme.ts";
import type { OpenDialog } from "./dialogs.ts";
import { formView } from "./form-view.ts";

export interface DialogRoom {
  rows: number;
  /** The dialog's subject begins above the window. */
  isCutOff: boolean;
}

/** What is printed above a dialog. A question without details has its title in the dialog itself. */
export function subjectOf(open: OpenDialog): ApprovalRequest | Question | undefined {
  if (open.type === "approval") return open.request;
  return hasDetails(open.question) ? open.question : undefined;
}

export function dialogView(open: OpenDialog, { rows, isCutOff }: DialogRoom, canvas: Canvas): Panel {
  if (open.type === "approval") return approvalView(open, isCutOff, canvas);
  const title = subjectOf(open) && !isCutOff ? [] : questionView({ ...open.question, details: [] }, canvas);
  const lines = [...title, ...(isCutOff ? cutOffView(canvas) : [])];
  const room = rows - lines.length;
  return stack([{ lines }, open.type === "picker" ? pickerView(open, room, canvas) : formView(open, room, canvas)]);
}
