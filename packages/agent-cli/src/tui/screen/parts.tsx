import { Box, type RenderOptions, Text, useCursor } from "ink";
import { memo, type ReactNode, useEffectEvent, useLayoutEffect } from "react";
import stringWidth from "string-width";
import type { Key } from "../input/keys.ts";
import type { Say } from "../language/say.ts";
import { fold } from "../lines.ts";
import type { Panel } from "../panel.ts";
import { typingModes } from "../terminal/modes.ts";
import { theTerminal } from "../terminal/terminal.ts";
import type { Theme } from "../theme.ts";
import { paintCaret } from "./painted-caret.ts";
import { useReflowRepair } from "./use-reflow-repair.ts";

export interface Look {
  theme: Theme;
  say: Say;
  paintsCaret: boolean;
}

/** Ink would draw nothing when CI is set, and its default frame limit delays keys. */
export const INK_OPTIONS: RenderOptions = {
  interactive: true,
  exitOnCtrlC: false,
  maxFps: 240,
  incrementalRendering: true,
};

/** Ink lays out every cell of a printed item, so its widest line is bounded. */
const MAX_PRINTED_WIDTH = 1_000;

/** Takes the keyboard for as long as the component is shown. One component may do so at a time. */
export function useKeys(press: (key: Key) => void): void {
  const hear = useEffectEvent(press);
  useLayoutEffect(() => {
    const release = theTerminal().use(typingModes(process.env));
    const stopListening = theTerminal().listen((key) => hear(key));
    return () => {
      stopListening();
      release();
    };
  }, []);
}

/** As wide as its text, so that the terminal wraps long code itself and copies it as one line. */
export function Printed({ lines }: { lines: string[] }): ReactNode {
  const bounded = lines.flatMap((line) => fold(line, MAX_PRINTED_WIDTH));
  const width = bounded.reduce((widest, line) => Math.max(widest, stringWidth(line)), 1);
  return (
    <Box width={width} flexShrink={0}>
      <Text>{bounded.join("\n")}</Text>
    </Box>
  );
}

/** The part of a question's screen that is redrawn. It must be shorter than the window. */
export function Live({ panel, paintsCaret }: { panel: Panel; paintsCaret: boolean }): ReactNode {
  const live = paintsCaret ? paintCaret(panel) : panel;
  useReflowRepair(process.stdout, live);
  return <Lines panel={live} />;
}

/** One row for each line, with the cursor at the caret. */
export function Lines({ panel: { lines, caret } }: { panel: Panel }): ReactNode {
  useCursor().setCursorPosition(caret);
  return (
    <Box flexDirection="column">
      {[...lines.entries()].map(([row, line]) => (
        <Line key={row} text={line} />
      ))}
    </Box>
  );
}

export const Line = memo(({ text }: { text: string }): ReactNode => <Text wrap="truncate-end">{text || " "}</Text>);
