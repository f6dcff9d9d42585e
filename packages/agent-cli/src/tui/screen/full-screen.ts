import { messageOf } from "@haru/agent-sdk";
import type { Controller } from "../controller.ts";
import { takesPageKeys } from "../dialog/dialogs.ts";
import type { Key } from "../input/keys.ts";
import { clip } from "../lines.ts";
import { stack } from "../panel.ts";
import type { Canvas } from "../theme.ts";
import { liveView } from "../transcript/live-view.ts";
import { EMPTY_TRANSCRIPT, type Transcript } from "../transcript/transcript.ts";
import { widthOf } from "./cells.ts";
import { footerView } from "./footer.ts";
import { Pager } from "./pager.ts";
import { paintCaret } from "./painted-caret.ts";
import { replyStream } from "./reply-stream.ts";
import { Rows } from "./rows.tsx";
import type { Frame, Screen, Stage } from "./screen.ts";

const LOOKING_BACK = /^(mouse|pageup|shift\+up|ctrl\+f|(ctrl\+)?home)$/;

/** The transcript above and the input below, on the alternate screen. */
export class FullScreen implements Screen {
  readonly #controller: Controller;
  readonly #stage: Stage;
  readonly #rows = new Rows();
  readonly #reply = replyStream();
  #pager: Pager | undefined;
  #frame: Frame | undefined;
  #generation = 0;
  #calls = 0;
  #isExpanded = false;
  #canvas: { folded: Canvas; expanded: Canvas } | undefined;
  /** The transcript when its end was last in view. */
  #seen: Transcript | undefined;

  constructor(controller: Controller, stage: Stage) {
    this.#controller = controller;
    this.#stage = stage;
  }

  draw(frame: Frame): void {
    const { conversation, subject, calls } = this.#controller;
    const { transcript, generation } = conversation;
    const canvas = this.#canvasFor(frame);
    if (!this.#pager || generation !== this.#generation) this.#pager = new Pager(frame.markdown, canvas, this.#copied);
    const pager = this.#pager;
    if (calls !== this.#calls && !pager.search) pager.follow();
    [this.#frame, this.#generation, this.#calls] = [frame, generation, calls];

    pager.update(transcript.items, this.#liveLines(transcript, frame, canvas), frame.markdown, canvas);
    const subjectRows = subject ? pager.heightOf(subject) : 0;
    const footer = footerView(this.#controller, frame, {
      subjectRows,
      isRuledBelow: true,
      field: pager.search?.view(canvas),
    });
    const room = frame.rows - footer.lines.length;
    const hasGap = room > 2;
    const lines = pager.view(hasGap ? room - 1 : room, canvas.theme);
    if (pager.isFollowing) this.#seen = transcript;
    if (hasGap) lines.push(this.#gapView(pager, canvas));
    const { terminal, paintsCaret } = this.#stage;
    const panel = stack([{ lines }, footer]);
    terminal.write(this.#rows.render(paintsCaret ? paintCaret(panel) : panel, canvas.width));
  }

  press(key: Key): boolean {
    const { dialogs, composer, conversation } = this.#controller;
    const { open } = dialogs.state;
    if (key.name === "ctrl+o") {
      this.#isExpanded = !this.#isExpanded;
      return true;
    }
    if (key.name === "ctrl+f" && this.#controller.isAmidDraft && !this.#pager?.search) return false;
    if (open && takesPageKeys(open) && key.name.startsWith("page") && !this.#pager?.search) return false;
    // Until the user first looks back, no position is held that this could move.
    if (LOOKING_BACK.test(key.name) && this.#frame && conversation.loadEarlier()) this.draw(this.#frame);
    // In an empty input, Home and End have nowhere else to go.
    const isFree = composer.isEmpty && !open && !this.#pager?.search;
    const isJump = isFree && (key.name === "home" || key.name === "end");
    return this.#pager?.press(isJump ? { name: `ctrl+${key.name}` } : key) ?? false;
  }

  erase(): void {
    this.#rows.forget();
  }

  close(): void {
    // The alternate screen takes the last frame with it.
  }

  readonly #copied = (text: string): void => {
    const lines = text.split("\n").length;
    this.#stage.copy(text).then(
      () => this.#controller.notify(lines > 1 ? `Copied ${lines} lines` : "Copied"),
      (error: unknown) => this.#controller.notify(messageOf(error)),
    );
  };

  /** The reply goes in as it is, so that only the part in view is ever wrapped. */
  #liveLines(transcript: Transcript, frame: Frame, canvas: Canvas): string[] {
    const view = (part: Partial<Transcript>, reply: string[]): string[] =>
      liveView({ transcript: { ...transcript, ...part }, now: frame.now }, reply, Infinity, canvas);
    const { lines } = this.#reply(transcript.stream.text, frame);
    if (lines.length === 0) return view({}, []);
    const lead = view({ running: [] }, [""]).slice(0, -1);
    return lead.concat(lines, view({ stream: EMPTY_TRANSCRIPT.stream }, []));
  }

  #canvasFor({ canvas }: Frame): Canvas {
    if (this.#canvas?.folded !== canvas) this.#canvas = { folded: canvas, expanded: { ...canvas, isExpanded: true } };
    return this.#isExpanded ? this.#canvas.expanded : canvas;
  }

  /** The row between the transcript and the footer, which says what is out of the ordinary. */
  #gapView(pager: Pager, { width, theme, say }: Canvas): string {
    const { items, stream } = this.#controller.conversation.transcript;
    const isNew = items !== this.#seen?.items || stream !== this.#seen.stream;
    const [text, style] = pager.isFollowing
      ? [this.#isExpanded ? "Showing everything · ctrl+o folds" : "", theme.muted]
      : isNew
        ? ["↓ New output below · ctrl+end", theme.accent]
        : ["↓ More below · ctrl+end", theme.muted];
    const shown = text && clip(say(text), width - 2);
    return shown && " ".repeat(Math.max(0, width - 1 - widthOf(shown))) + style(shown);
  }
}
