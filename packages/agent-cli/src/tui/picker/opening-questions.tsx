import type { Question } from "@haru/agent-sdk";
import { render, Static, useWindowSize } from "ink";
import type { ReactNode } from "react";
import { printable } from "../../terminal-text.ts";
import { EMPTY_EDITOR, edit } from "../input/editor.ts";
import { fit, type Panel, stack } from "../input/editor-view.ts";
import type { Key } from "../input/keys.ts";
import { wrap } from "../lines.ts";
import { INK_OPTIONS, Live, type Look, Printed, useKeys } from "../screen/parts.tsx";
import type { Canvas } from "../theme.ts";
import type { Picker } from "./picker.ts";
import { hasDetails, pickerView, questionView } from "./picker-view.ts";
import { Questions } from "./questions.ts";

/** The user pressed Ctrl+C instead of answering. */
export class Cancelled extends Error {}

/** Asks what must be settled before there is a session, and so before there is a main screen. */
export class OpeningQuestions {
  /** What was typed for a prompt that had not yet appeared. */
  typedAhead = EMPTY_EDITOR;
  readonly #look: Look;

  constructor(look: Look) {
    this.#look = look;
  }

  async ask(question: Question, isExpected: boolean, signal?: AbortSignal): Promise<number | undefined> {
    const cancel = new AbortController();
    const questions = new Questions(() => ink.rerender(screen()));
    const press = (key: Key): void => {
      if (key.name === "ctrl+c") cancel.abort();
      else if (!questions.press(key)) {
        this.typedAhead = edit(this.typedAhead, key);
        questions.noteTyping();
      }
      ink.rerender(screen());
    };
    const screen = (): ReactNode => {
      const { picker, isPending } = questions;
      const isTyping = isPending && this.typedAhead.text !== "";
      return <QuestionScreen {...this.#look} {...{ question, picker, isTyping, press }} />;
    };
    process.stdin.setRawMode(true);
    const ink = render(screen(), INK_OPTIONS);
    const exited = ink.waitUntilExit();
    const stopped = AbortSignal.any(signal ? [signal, cancel.signal] : [cancel.signal]);
    const answer = await questions.ask(question, isExpected, stopped);
    ink.unmount();
    await exited;
    if (cancel.signal.aborted) throw new Cancelled();
    const label = question.options[answer ?? -1]?.label ?? "No answer";
    if (hasDetails(question)) process.stdout.write(`${this.#look.theme.muted(`  └ ${printable(label)}`)}\n`);
    return answer;
  }
}

interface QuestionProps extends Look {
  question: Question;
  picker: Picker | undefined;
  isTyping: boolean;
  press(key: Key): void;
}

function QuestionScreen({ question, picker, isTyping, press, theme, paintsCaret }: QuestionProps): ReactNode {
  useKeys(press);
  const { columns: width, rows } = useWindowSize();
  const canvas = { width, theme };
  const printed = hasDetails(question) ? ["", ...questionView(question, canvas)] : [];
  const waiting = { lines: ["", ...(isTyping ? wrap(theme.warning("Pause typing to answer"), width) : [])] };
  const panel = picker ? optionsPanel(picker, printed.length, rows, canvas) : waiting;
  return (
    <>
      <Static items={printed.length > 0 ? [printed] : []}>{(lines) => <Printed key="question" lines={lines} />}</Static>
      <Live panel={fit(panel, Math.max(1, rows - 1))} paintsCaret={paintsCaret} />
    </>
  );
}

function optionsPanel(picker: Picker, printedRows: number, rows: number, canvas: Canvas): Panel {
  const asking = (isCutOff: boolean): Panel => stack([{ lines: [""] }, pickerView(picker, isCutOff, rows - 2, canvas)]);
  const panel = asking(false);
  return printedRows + panel.lines.length < rows ? panel : asking(true);
}
