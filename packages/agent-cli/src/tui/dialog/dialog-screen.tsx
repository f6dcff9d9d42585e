import type { Question } from "@haru/agent-sdk";
import { type Instance, render, Static, useWindowSize } from "ink";
import type { ReactNode } from "react";
import { type Editor, EMPTY_EDITOR, edit } from "../input/editor.ts";
import type { Key } from "../input/keys.ts";
import { wrap } from "../lines.ts";
import { fit, type Panel, stack } from "../panel.ts";
import { hasDetails, questionView } from "../picker/picker-view.ts";
import { INK_OPTIONS, Live, type Look, Printed, useKeys } from "../screen/parts.tsx";
import type { Canvas } from "../theme.ts";
import { dialogView } from "./dialog-view.ts";
import { Dialogs, type DialogsState, type OpenDialog } from "./dialogs.ts";

/** A screen that holds dialogs alone, for what must be settled before there is a session. */
export class DialogScreen {
  readonly dialogs: Dialogs;
  /** What was typed for a prompt that had not yet appeared. */
  typedAhead: Editor;
  readonly #look: Look;
  readonly #cancel = new AbortController();
  #ink: Instance | undefined;
  #printed: Question | undefined;

  constructor(look: Look, typedAhead = EMPTY_EDITOR) {
    this.#look = look;
    this.typedAhead = typedAhead;
    this.dialogs = new Dialogs({
      say: look.say,
      typeInDraft: (key) => this.#type(key),
      hasDraft: () => this.typedAhead.text !== "",
      acceptEdits: () => {},
      changed: () => this.#draw(),
    });
  }

  /** Aborts at Ctrl+C. */
  get cancelled(): AbortSignal {
    return this.#cancel.signal;
  }

  /** Keeps the keyboard until `work` ends, so that nothing is echoed between two questions. `printed` stays on view. */
  async during<T>(work: Promise<T>, printed?: Question): Promise<T> {
    this.#printed = printed;
    const ink = render(this.#screen(), INK_OPTIONS);
    const exited = ink.waitUntilExit();
    this.#ink = ink;
    try {
      return await work;
    } finally {
      this.#ink = undefined;
      ink.unmount();
      await exited;
    }
  }

  readonly #press = (key: Key): void => {
    if (key.name === "ctrl+c") this.#cancel.abort();
    else if (!this.dialogs.press(key) && key.name !== "report") this.#type(key);
    this.#draw();
  };

  #type(key: Key): void {
    this.typedAhead = edit(this.typedAhead, key);
    if (key.text !== undefined || key.name === "enter" || key.name === "backspace") this.dialogs.noteTyping();
  }

  #draw(): void {
    this.#ink?.rerender(this.#screen());
  }

  #screen(): ReactNode {
    const isTyping = this.typedAhead.text !== "";
    return (
      <Screen {...this.#look} {...this.dialogs.state} {...{ isTyping, printed: this.#printed, press: this.#press }} />
    );
  }
}

interface ScreenProps extends Look, DialogsState {
  printed: Question | undefined;
  isTyping: boolean;
  press(key: Key): void;
}

function Screen({ open, waiting, printed, isTyping, press, theme, say, paintsCaret }: ScreenProps): ReactNode {
  useKeys(press);
  const { columns: width, rows } = useWindowSize();
  const canvas = { width, theme, say };
  const above = printed ? ["", ...questionView(printed, canvas)] : [];
  const notice = waiting && isTyping ? wrap(theme.warning(say("Pause typing to answer")), width) : [];
  const panel = open ? panelOf(open, above.length, rows, canvas) : { lines: ["", ...notice] };
  return (
    <>
      <Static items={printed ? [above] : []}>{(lines) => <Printed key="question" lines={lines} />}</Static>
      <Live panel={fit(panel, Math.max(1, rows - 1))} paintsCaret={paintsCaret} />
    </>
  );
}

function panelOf(open: OpenDialog, printedRows: number, rows: number, canvas: Canvas): Panel {
  const isLive = printedRows === 0 && open.type !== "approval" && hasDetails(open.question);
  const lines = isLive ? ["", ...questionView(open.question, canvas), ""] : [""];
  const asking = (isCutOff: boolean): Panel =>
    stack([{ lines }, dialogView(open, { rows: rows - 1 - lines.length, isCutOff }, canvas)]);
  const panel = asking(false);
  return printedRows > 0 && printedRows + panel.lines.length >= rows ? asking(true) : panel;
}
