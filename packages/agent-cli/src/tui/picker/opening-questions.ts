import { printable, type Question } from "@haru/agent-sdk";
import { DialogScreen } from "../dialog/dialog-screen.tsx";
import { EMPTY_EDITOR } from "../input/editor.ts";
import type { Look } from "../screen/parts.tsx";
import { hasDetails } from "./picker-view.ts";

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
    const { theme, say } = this.#look;
    const screen = new DialogScreen(this.#look, this.typedAhead);
    const stopped = signal ? AbortSignal.any([signal, screen.cancelled]) : screen.cancelled;
    const printed = hasDetails(question) ? question : undefined;
    const answer = await screen.during(screen.dialogs.choose(question, stopped, isExpected), printed);
    this.typedAhead = screen.typedAhead;
    if (screen.cancelled.aborted) throw new Cancelled();
    const label = say(question.options[answer ?? -1]?.label ?? "No answer");
    if (printed) process.stdout.write(`${theme.muted(`  └ ${printable(label)}`)}\n`);
    return answer;
  }
}
