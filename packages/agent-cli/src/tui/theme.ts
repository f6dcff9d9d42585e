import type { Environment } from "@haru/agent-sdk";
import { Chalk, type ChalkInstance } from "chalk";
import type { Say } from "./language/say.ts";

export type Style = (text: string) => string;
export type Shade = "dark" | "light";

/** As `#rrggbb`, and the nearest in spirit of the 256 colours, where rounding would turn a tint into grey. */
type Colour = [exact: string, indexed: number];

const INKS = {
  accent: { dark: ["#f2a97e", 216], light: ["#bf5318", 130] },
  muted: { dark: ["#9399a5", 246], light: ["#666c78", 242] },
  /** Rules, borders and gutters. Never for words that must be read. */
  faint: { dark: ["#535966", 240], light: ["#b4b9c2", 249] },
  code: { dark: ["#8fc7d9", 116], light: ["#12708a", 24] },
  good: { dark: ["#8fca8a", 114], light: ["#28772f", 28] },
  bad: { dark: ["#f08585", 210], light: ["#c22d35", 160] },
  warning: { dark: ["#e6c370", 179], light: ["#8a6400", 94] },
  keyword: { dark: ["#c3a2e8", 183], light: ["#7c3fb5", 91] },
  string: { dark: ["#b0cf94", 150], light: ["#3a7020", 22] },
  number: { dark: ["#e8b48a", 180], light: ["#a34d14", 130] },
  name: { dark: ["#8db6f0", 111], light: ["#235cc0", 26] },
} satisfies Record<string, Record<Shade, Colour>>;

const TINTS = {
  /** Behind what the user said. */
  surface: { dark: ["#292c34", 236], light: ["#eeeff2", 255] },
  added: { dark: ["#1c3324", 235], light: ["#e2f6e4", 194] },
  removed: { dark: ["#3b2226", 235], light: ["#fde8e8", 224] },
  addedWord: { dark: ["#2a5a38", 22], light: ["#b0e8b8", 157] },
  removedWord: { dark: ["#6e3038", 52], light: ["#f8bcbc", 217] },
} satisfies Record<string, Record<Shade, Colour>>;

type Colours = Record<keyof typeof INKS | keyof typeof TINTS, Style>;

export type Theme = Colours & Record<"strong" | "emphasis" | "struck" | "link" | "inverse", Style>;

/** What every view needs. A view is a function from state to styled lines. */
export interface Canvas {
  width: number;
  theme: Theme;
  say: Say;
  /** Shows whole what is otherwise folded. */
  isExpanded?: boolean;
}

/** Without a `shade`, it keeps to the terminal's own sixteen colours, which suit whatever its background is. */
export function createTheme(env: Environment, shade?: Shade): Theme {
  const chalk = new Chalk({ level: colourLevel(env) });
  return {
    ...(shade && chalk.level > 1 ? paletteColours(chalk, shade) : terminalColours(chalk)),
    strong: chalk.bold,
    emphasis: chalk.italic,
    struck: chalk.strikethrough,
    link: chalk.underline,
    // A selection has to show even without colour.
    inverse: new Chalk({ level: 1 }).inverse,
  };
}

/** False under NO_COLOR, where marks must say what styles would. */
export function hasStyles(theme: Theme): boolean {
  return theme.strong("a") !== "a";
}

/** Whether the tints alone tell added lines from removed ones, which leaves the text free for syntax colours. */
export function hasExactTints(theme: Theme): boolean {
  return theme.added("a").startsWith("\x1b[48;2;");
}

function colourLevel({ NO_COLOR, COLORTERM = "", TERM = "" }: Environment): 0 | 1 | 2 | 3 {
  if (NO_COLOR || TERM === "dumb") return 0;
  if (/^(truecolor|24bit)$/i.test(COLORTERM) || /direct|kitty|ghostty|alacritty|wezterm|^foot/.test(TERM)) return 3;
  return TERM.includes("256") ? 2 : 1;
}

function paletteColours(chalk: ChalkInstance, shade: Shade): Colours {
  const isExact = chalk.level === 3;
  const ink = ([exact, indexed]: Colour): Style => (isExact ? chalk.hex(exact) : chalk.ansi256(indexed));
  const tint = ([exact, indexed]: Colour): Style => (isExact ? chalk.bgHex(exact) : chalk.bgAnsi256(indexed));
  const colours: Colours = Object.fromEntries([
    ...Object.entries(INKS).map(([name, colours]) => [name, ink(colours[shade])]),
    ...Object.entries(TINTS).map(([name, colours]) => [name, tint(colours[shade])]),
  ]);
  if (isExact) return colours;
  // The 256 colours have no quiet dark red or green, so the text carries the colour.
  const { added, removed, good, bad } = colours;
  return { ...colours, added: (text) => added(good(text)), removed: (text) => removed(bad(text)) };
}

function terminalColours(chalk: ChalkInstance): Colours {
  return {
    accent: chalk.cyan,
    muted: chalk.dim,
    faint: chalk.dim,
    code: chalk.cyan,
    good: chalk.green,
    bad: chalk.red,
    warning: chalk.yellow,
    keyword: chalk.magenta,
    string: chalk.green,
    number: chalk.cyan,
    name: chalk.bold,
    surface: (text) => text,
    added: chalk.green,
    removed: chalk.red,
    addedWord: chalk.inverse,
    removedWord: chalk.inverse,
  };
}
