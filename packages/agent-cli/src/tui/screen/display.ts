import { basename } from "node:path";
import type { Environment, InteractiveSession } from "@haru/agent-sdk";
import { Controller, type Opening } from "../controller.ts";
import type { Key } from "../input/keys.ts";
import { BACKGROUND_QUERY } from "../terminal/background.ts";
import { hasWindow, isDumb, needsPaintedCaret, screenModes } from "../terminal/modes.ts";
import type { Tenant, Terminal } from "../terminal/terminal.ts";
import { alertSequence, titleSequence } from "../terminal/window.ts";
import type { Appearance } from "./appearance.ts";
import { Collector } from "./collector.ts";
import { FrameClock } from "./frame-clock.ts";
import { FullScreen } from "./full-screen.ts";
import { HEAP } from "./heap.bun.ts";
import { InlineScreen } from "./inline-screen.ts";
import { PlainScreen } from "./plain-screen.ts";
import type { Frame, Screen } from "./screen.ts";

export interface DisplayOptions extends Opening {
  env: Environment;
  terminal: Terminal;
  appearance: Appearance;
  /** Wins over the `tui` setting. */
  inline?: boolean;
  copy(text: string): Promise<void>;
  exit(): void;
  crash(error: unknown): void;
}

const PLAIN_ITEMS = ["welcome", "notice"];
const STREAM_MS = 50;
const SPINNER_MS = 100;
const BACKGROUND_MS = 10;
/** A frame that is drawn while the window's size is changing lands in the wrong place. */
const RESIZE_MS = 40;
/** tmux tells of a new size only four times a second. */
const TMUX_RESIZE_MS = 350;

/** Joins a session to the terminal: keys go in, and frames, the title and alerts come out. */
export class Display implements Tenant {
  readonly controller: Controller;
  readonly #options: DisplayOptions;
  readonly #clock = new FrameClock(() => this.#draw());
  readonly #collector = new Collector(HEAP);
  readonly #stops: (() => void)[] = [];
  #screen: Screen | undefined;
  #isFullScreen = false;
  #hasAskedBackground = false;
  #hasFocus: boolean | undefined;
  #title = "";

  constructor(session: InteractiveSession, options: DisplayOptions) {
    const { env, terminal, appearance, exit } = options;
    this.#options = options;
    this.controller = new Controller(
      session,
      {
        env,
        exit,
        say: (english) => appearance.say(english),
        changed: (isStreamed) => this.#screen && this.#clock.within(isStreamed ? STREAM_MS : 0),
        alert: (message) => this.#alert(message),
        withTerminal: (run) => terminal.lend(run),
      },
      options,
    );
  }

  /** Draws the first frame, then sends the first message, if there is one. */
  async open(prompt: string | undefined): Promise<void> {
    const { terminal, appearance } = this.#options;
    const { session } = this.controller;
    await appearance.follow(session.settings);
    this.#followSettings();
    this.#draw();
    terminal.tenant = this;
    process.stdout.on("resize", this.#resized);
    this.#stops.push(
      () => process.stdout.off("resize", this.#resized),
      terminal.listen((key) => this.#press(key)),
      session.subscribe(({ type }) => type === "changed" && void this.#settingsChanged()),
    );
    if (prompt) this.controller.send(prompt);
  }

  async close(): Promise<void> {
    const screen = this.#screen;
    this.#screen = undefined;
    this.#options.terminal.tenant = undefined;
    this.#clock.stop();
    for (const stop of this.#stops) stop();
    const closed = this.controller.close();
    screen?.close(this.#frame());
    await closed;
  }

  pause(): void {
    this.#screen?.erase();
  }

  resume(): void {
    this.#title = "";
    this.#hasFocus = undefined;
    this.#clock.within(0);
    // The window may have changed while another job was in the foreground, and had the signal.
    process.kill(process.pid, "SIGWINCH");
  }

  async #settingsChanged(): Promise<void> {
    await this.#options.appearance.follow(this.controller.session.settings);
    if (!this.#screen) return;
    this.#followSettings();
    this.#clock.within(0);
  }

  #followSettings(): void {
    const { env, terminal, appearance, inline } = this.#options;
    const { tui, mouse } = this.controller.session.settings;
    const isFullScreen = !inline && tui !== "inline" && !isDumb(env);
    if (isFullScreen !== this.#isFullScreen) {
      this.#screen?.close(this.#frame());
      this.#screen = undefined;
    }
    this.#isFullScreen = isFullScreen;
    terminal.use(screenModes(env, { isFullScreen, hasMouse: mouse !== false }));
    this.#screen ??= this.#createScreen();
    if (appearance.needsBackground && !this.#hasAskedBackground && hasWindow(env)) {
      this.#hasAskedBackground = true;
      terminal.write(BACKGROUND_QUERY);
    }
  }

  #createScreen(): Screen {
    const { env, terminal, copy, crash } = this.#options;
    if (isDumb(env)) return new PlainScreen(this.controller, terminal);
    const stage = { terminal, copy, crash, paintsCaret: needsPaintedCaret(env) };
    return this.#isFullScreen ? new FullScreen(this.controller, stage) : new InlineScreen(this.controller, stage);
  }

  #press(key: Key): void {
    const screen = this.#screen;
    if (key.name === "focus" || key.name === "blur") {
      this.#hasFocus = key.name === "focus";
      return;
    }
    if (key.name === "report") this.#options.appearance.hear(key.text ?? "");
    if (key.name === "ctrl+l") screen?.erase();
    else if (!screen?.press(key) && key.name !== "report" && key.name !== "mouse") this.controller.press(key);
    this.#clock.within(0);
  }

  readonly #resized = (): void => {
    if (this.#isFullScreen) this.#screen?.erase();
    const settlingMs = this.#options.env.TMUX ? TMUX_RESIZE_MS : RESIZE_MS;
    this.#clock.holdFor(this.#isFullScreen ? 0 : settlingMs);
  };

  #frame(): Frame {
    const { terminal, appearance } = this.#options;
    const { columns, rows } = terminal.size;
    return { canvas: appearance.canvas(columns), markdown: appearance.markdown, rows, now: performance.now() };
  }

  #draw(): void {
    const { terminal, appearance, env } = this.#options;
    const { conversation, dialogs, status, session } = this.controller;
    if (terminal.isLent || !this.#screen) return;
    if (!appearance.hasMarkdown && conversation.transcript.items.some(({ type }) => !PLAIN_ITEMS.includes(type))) {
      void appearance.loadMarkdown().then(() => this.#drawOnceShaded());
      return;
    }
    const frame = this.#frame();
    status.resize(frame.canvas.width, frame.rows);
    this.#screen.draw(frame);
    const title = `${dialogs.state.waiting ? "● " : ""}haru · ${conversation.name ?? basename(session.cwd)}`;
    if (title !== this.#title) terminal.write(titleSequence(title, env));
    this.#title = title;
    if (conversation.isBusy && !dialogs.state.open) this.#clock.within(SPINNER_MS - (performance.now() % SPINNER_MS));
    this.#collector.afterFrame(conversation.isBusy);
  }

  /** The terminal's answer about its background would have a whole transcript laid out again, so it gets a moment. */
  #drawOnceShaded(): void {
    if (this.#hasAskedBackground && this.#options.appearance.needsBackground) this.#clock.holdFor(BACKGROUND_MS);
    else this.#draw();
  }

  #alert(message: string): void {
    const { terminal, appearance, env } = this.#options;
    if (this.#hasFocus || !this.#screen) return;
    terminal.write(alertSequence(appearance.say(message), this.controller.session.settings.notifications, env));
  }
}
