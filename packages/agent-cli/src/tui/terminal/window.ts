import { type Environment, headOf, printable, type Settings } from "@haru/agent-sdk";
import { hasWindow } from "./modes.ts";

const BELL = "\x07";
const MAX_LENGTH = 120;

/** Sets the window's title. */
export function titleSequence(title: string, env: Environment): string {
  return hasWindow(env) ? `\x1b]0;${oneLine(title)}${BELL}` : "";
}

/** A desktop notification where the terminal is known to show one, and otherwise the bell. */
export function alertSequence(message: string, setting: Settings["notifications"], env: Environment): string {
  if (setting === "off") return "";
  // A multiplexer swallows the other sequences, but marks the window that rang.
  if (setting === "bell" || env.TMUX || env.STY) return BELL;
  const [text, name] = [oneLine(message), `${env.TERM} ${env.TERM_PROGRAM} ${env.LC_TERMINAL}`];
  if (/kitty/.test(name)) return `\x1b]99;;haru: ${text}\x1b\\`;
  if (/iTerm|WezTerm|ghostty/.test(name)) return `\x1b]9;haru: ${text}${BELL}`;
  if (/foot|Warp/.test(name)) return `\x1b]777;notify;haru;${text.replaceAll(";", ",")}${BELL}`;
  return BELL;
}

function oneLine(text: string): string {
  return headOf(printable(text).replace(/\s+/g, " "), MAX_LENGTH);
}
