import type { Controller } from "../controller.ts";
import { dialogView } from "../dialog/dialog-view.ts";
import { composerView } from "../input/composer-view.ts";
import { fit, type Panel, stack } from "../panel.ts";
import { activityView } from "../status/activity.ts";
import { statusView } from "../status/status-view.ts";
import type { Frame } from "./screen.ts";

export interface FooterOptions {
  /** The height of what the open dialog asks about. */
  subjectRows: number;
  isRuledBelow: boolean;
  /** Takes the place of the input, and of a dialog. */
  field?: { input: Panel; below: string[] };
}

const MAX_INPUT_ROWS = 12;
/** What a dialog leaves of the window, so that its subject can be scrolled through. */
const SUBJECT_ROWS = 3;

/** All that sits under the transcript, in no more than `frame.rows`. In a low window the least needed parts go. */
export function footerView(controller: Controller, frame: Frame, options: FooterOptions): Panel {
  const { subjectRows, isRuledBelow, field } = options;
  const { canvas, rows } = frame;
  const { composer, conversation, dialogs } = controller;
  const open = field ? undefined : dialogs.state.open;
  const rule = { lines: [canvas.theme.faint("─".repeat(canvas.width))] };
  const lower = isRuledBelow ? rule : { lines: [""] };
  const activity = { lines: activityOf(controller, frame, open !== undefined) };
  const status = { lines: statusOf(controller, frame) };
  const isFresh = !conversation.transcript.items.some(({ type }) => type === "prompt");
  const placeholder = isFresh ? canvas.say("Ask for a change, or about the code") : "";
  const share = composer.state.showsHelp ? rows - activity.lines.length - 5 : Math.min(MAX_INPUT_ROWS, rows / 3);
  const maxRows = open ? 1 : Math.max(1, Math.floor(share));
  const { input, below } = field ?? composerView(composer.state, { maxRows, placeholder }, canvas);

  if (!open) {
    // A menu or the key help takes the place of the status line, but a note does not.
    const keepsStatus = controller.hint !== undefined || (below.length < 2 && !field && !composer.state.menu);
    const under = { lines: keepsStatus ? [...below, ...status.lines] : below };
    const choices = [
      [activity, rule, input, lower, under],
      [{ lines: activity.lines.slice(0, 1) }, rule, input, under],
      [input, under],
    ];
    return firstToFit(choices, rows - 1, rows);
  }

  const draft = composer.isEmpty ? [] : [rule, { lines: input.lines }];
  const limit = rows - (subjectRows > 0 ? SUBJECT_ROWS : 1);
  const room = limit - stack([activity, rule, ...draft, lower, status]).lines.length;
  const asking = (isCutOff: boolean): Panel => {
    const dialog = dialogView(open, { rows: Math.max(room, Math.min(limit - 1, 6)), isCutOff }, canvas);
    return firstToFit([[activity, rule, dialog, ...draft, lower, status], [rule, dialog], [dialog]], limit, rows);
  };
  const panel = asking(false);
  return subjectRows > 0 && subjectRows + panel.lines.length > rows ? asking(true) : panel;
}

function firstToFit(choices: Panel[][], wanted: number, most: number): Panel {
  const panels = choices.map(stack);
  return panels.find(({ lines }) => lines.length <= wanted) ?? fit(panels.at(-1) ?? { lines: [] }, Math.max(1, most));
}

function activityOf(controller: Controller, { canvas, now }: Frame, isAsking: boolean): string[] {
  const { session, conversation, composer, dialogs, showsTodos } = controller;
  const { turnStartedAt, transcript, queue, todos } = conversation;
  const waiting = isAsking ? "open" : dialogs.state.waiting;
  const { jobs } = session;
  return activityView(
    { now, turnStartedAt, transcript, queue, waiting, hasDraft: !composer.isEmpty, todos, showsTodos, jobs },
    canvas,
  );
}

function statusOf({ session, conversation, status, hint }: Controller, { canvas }: Frame): string[] {
  const { model, effort, permissionMode: mode } = session;
  return statusView({ model, effort, mode, totals: conversation.totals, status: status.state, hint }, canvas);
}
