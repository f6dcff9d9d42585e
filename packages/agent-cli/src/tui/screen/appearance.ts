import type { Environment, Settings } from "@haru/agent-sdk";
import { ENGLISH, loadSay, type Say } from "../language/say.ts";
import { type Markdown, PLAIN_TEXT } from "../markdown/markdown.ts";
import { shadeOfEnvironment, shadeOfReport } from "../terminal/background.ts";
import { type Canvas, createTheme, type Shade, type Theme } from "../theme.ts";

/** The theme, the language and the Markdown renderer, as the settings and the terminal's background have them. */
export class Appearance {
  say: Say = ENGLISH;
  readonly #env: Environment;
  #background: Shade | undefined;
  #setting: Settings["theme"];
  #language: { name: string | undefined } | undefined;
  #theme: { shade: Shade | undefined; theme: Theme } | undefined;
  #canvas: Canvas | undefined;
  #createMarkdown: ((theme: Theme) => Markdown) | undefined;
  #markdown: { theme: Theme; markdown: Markdown } | undefined;

  constructor(env: Environment) {
    this.#env = env;
    this.#background = shadeOfEnvironment(env);
  }

  /** Whether only the terminal can say which shade to use. */
  get needsBackground(): boolean {
    return this.#shade === undefined && !this.#env.NO_COLOR;
  }

  get theme(): Theme {
    const shade = this.#shade;
    if (!this.#theme || this.#theme.shade !== shade) this.#theme = { shade, theme: createTheme(this.#env, shade) };
    return this.#theme.theme;
  }

  get hasMarkdown(): boolean {
    return this.#createMarkdown !== undefined;
  }

  get markdown(): Markdown {
    const { theme } = this;
    if (!this.#createMarkdown) return PLAIN_TEXT;
    if (this.#markdown?.theme !== theme) this.#markdown = { theme, markdown: this.#createMarkdown(theme) };
    return this.#markdown.markdown;
  }

  /** The same object for as long as nothing in it changes, so that what was laid out for it can be kept. */
  canvas(width: number): Canvas {
    const { theme, say } = this;
    const last = this.#canvas;
    this.#canvas = last?.width === width && last.theme === theme && last.say === say ? last : { width, theme, say };
    return this.#canvas;
  }

  async follow({ theme, language }: Settings): Promise<void> {
    this.#setting = theme;
    if (this.#language && this.#language.name === language) return;
    const wanted = { name: language };
    this.#language = wanted;
    const say = await loadSay(language, this.#env);
    if (wanted === this.#language) this.say = say;
  }

  hear(report: string): void {
    this.#background = shadeOfReport(report) ?? this.#background;
  }

  /** The parser is slow to load, and a session does not need it until something is said. */
  async loadMarkdown(): Promise<void> {
    this.#createMarkdown = (await import("../markdown/marked-markdown.ts")).createMarkdown;
  }

  get #shade(): Shade | undefined {
    return this.#setting === "dark" || this.#setting === "light" ? this.#setting : this.#background;
  }
}
