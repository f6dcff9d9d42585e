import type { Environment } from "@haru/agent-sdk";

/** A state of the terminal, as the sequences that enter and leave it. */
export interface Mode {
  enter: string;
  leave: string;
}

const privateMode = (number: number): Mode => ({ enter: `\x1b[?${number}h`, leave: `\x1b[?${number}l` });

const CURSOR: Mode = { enter: "\x1b[?25l", leave: "\x1b[0m\x1b[?25h" };
const PASTE = privateMode(2004);
const FOCUS = privateMode(1004);
const ALTERNATE_SCREEN = privateMode(1049);
/** Buttons, then drags, reported in the form that has no limit on columns. */
const MOUSE = [privateMode(1000), privateMode(1002), privateMode(1006)];
/** The kitty protocol: unambiguous keys, each with its key on a Latin layout. */
const KEYBOARD: Mode = { enter: "\x1b[>5u", leave: "\x1b[<u" };
/** A terminal with no stack of titles is left with its default one. */
const TITLE: Mode = { enter: "\x1b[22;0t", leave: "\x1b]0;\x07\x1b[23;0t" };

/** It understands no control sequence. */
export function isDumb(env: Environment): boolean {
  return env.TERM === "dumb";
}

/** Terminal.app can crash when the cursor moves while Korean is being composed. */
export function needsPaintedCaret(env: Environment): boolean {
  return env.TERM_PROGRAM === "Apple_Terminal";
}

/** The Linux console would show part of the sequence as text. */
export function hasWindow(env: Environment): boolean {
  return !isDumb(env) && env.TERM !== "linux";
}

/** For a question that is asked before the main screen. */
export function typingModes(env: Environment): Mode[] {
  return isDumb(env) ? [] : [PASTE];
}

export function screenModes(env: Environment, wanted: { isFullScreen: boolean; hasMouse: boolean }): Mode[] {
  if (isDumb(env)) return [];
  return [
    ...typingModes(env),
    CURSOR,
    ...(hasWindow(env) ? [TITLE, FOCUS] : []),
    ...(wanted.isFullScreen ? [ALTERNATE_SCREEN] : []),
    // Each of the two screens has keyboard flags of its own, so these come after the switch.
    ...(hasWindow(env) && env.TERM_PROGRAM !== "Apple_Terminal" ? [KEYBOARD] : []),
    ...(wanted.isFullScreen && wanted.hasMouse ? MOUSE : []),
  ];
}
