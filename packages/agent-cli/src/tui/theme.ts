import { Chalk } from "chalk";

export type Style = (text: string) => string;

export type Theme = Record<
  "accent" | "muted" | "strong" | "emphasis" | "struck" | "link" | "code" | "good" | "bad" | "warning",
  Style
>;

/** Only the terminal's own sixteen colours, which suit its background whether light or dark. */
export function createTheme(env: Record<string, string | undefined>): Theme {
  const chalk = new Chalk({ level: env.NO_COLOR ? 0 : 1 });
  return {
    accent: chalk.cyan,
    muted: chalk.dim,
    strong: chalk.bold,
    emphasis: chalk.italic,
    struck: chalk.strikethrough,
    link: chalk.underline,
    code: chalk.cyan,
    good: chalk.green,
    bad: chalk.red,
    warning: chalk.yellow,
  };
}

/** What every view needs. A view is a function from state to styled lines. */
export interface Canvas {
  width: number;
  theme: Theme;
}
