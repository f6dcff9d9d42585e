import { Box, Static, Text, useCursor, useInput, usePaste, useWindowSize } from "ink";
import { memo, type ReactNode, useLayoutEffect, useMemo, useSyncExternalStore } from "react";
import stringWidth from "string-width";
import type { Controller } from "../controller.ts";
import type { Panel } from "../input/editor-view.ts";
import { keysOf, pasteKey } from "../input/keys.ts";
import { fold } from "../lines.ts";
import { type Markdown, streamRenderer } from "../markdown/markdown.ts";
import type { Theme } from "../theme.ts";
import { itemView } from "../transcript/item-view.ts";
import { proposalView } from "../transcript/tool-view.ts";
import { outputView } from "./activity.ts";
import { fit, footerView, stack } from "./footer.ts";
import { paintCaret } from "./painted-caret.ts";
import { useReflowRepair } from "./use-reflow-repair.ts";

export interface ScreenProps {
  controller: Controller;
  stdout: NodeJS.WriteStream;
  theme: Theme;
  markdown: Markdown;
  paintsCaret: boolean;
}

/** Ink lays out every cell of a printed item, so its widest line is bounded. */
const MAX_PRINTED_WIDTH = 1_000;

/** Prints finished items once, into the terminal's own scrollback, above a live area shorter than the window. */
export function InlineScreen({ controller, stdout, theme, markdown, paintsCaret }: ScreenProps): ReactNode {
  useInput((input, key) => {
    for (const pressed of keysOf(input, key)) controller.press(pressed);
  });
  usePaste((text) => controller.press(pasteKey(text)));

  const state = useSyncExternalStore(controller.subscribe, controller.snapshot);
  const { columns: width, rows } = useWindowSize();
  const canvas = useMemo(() => ({ width, theme }), [width, theme]);
  const { items, stream } = state.transcript;
  const renderStream = useMemo(() => streamRenderer(markdown, width), [markdown, width]);
  const reply = useMemo(() => renderStream(stream.text), [renderStream, stream.text]);
  const request = state.dialog?.request;
  const proposalRows = useMemo(() => (request ? proposalView(request, canvas).length : 0), [request, canvas]);

  const maxRows = Math.max(1, rows - 1);
  const output = { lines: outputView(state, reply.lines, maxRows, canvas) };
  const wanted = stack([output, footerView(state, rows, proposalRows, canvas)]);
  const fitted: Panel = state.isClosed ? { lines: [""] } : fit(wanted, maxRows);
  const live = paintsCaret ? paintCaret(fitted) : fitted;

  // A reply stays live while it fits, so that a retry can still take it back.
  const overflow = wanted.lines.length > maxRows ? reply.finished : "";
  useLayoutEffect(() => {
    if (overflow) controller.conversation.apply({ type: "settle", text: overflow });
  }, [controller, overflow]);
  useCursor().setCursorPosition(live.caret);
  useReflowRepair(stdout, live);

  return (
    <>
      <Static items={items}>{(item, index) => <Printed key={index} lines={itemView(item, markdown, canvas)} />}</Static>
      <Box flexDirection="column">
        {[...live.lines.entries()].map(([row, line]) => (
          <Line key={row} text={line} />
        ))}
      </Box>
    </>
  );
}

/** As wide as its text, so that the terminal wraps long code itself and copies it as one line. */
function Printed({ lines }: { lines: string[] }): ReactNode {
  const bounded = lines.flatMap((line) => fold(line, MAX_PRINTED_WIDTH));
  const width = bounded.reduce((widest, line) => Math.max(widest, stringWidth(line)), 1);
  return (
    <Box width={width} flexShrink={0}>
      <Text>{bounded.join("\n")}</Text>
    </Box>
  );
}

const Line = memo(({ text }: { text: string }): ReactNode => <Text wrap="truncate-end">{text || " "}</Text>);
