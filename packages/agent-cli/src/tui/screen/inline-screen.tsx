import { Static, useWindowSize } from "ink";
import { type ReactNode, useLayoutEffect, useMemo, useSyncExternalStore } from "react";
import type { Controller } from "../controller.ts";
import { fit, stack } from "../input/editor-view.ts";
import { type Markdown, streamRenderer } from "../markdown/markdown.ts";
import { hasDetails, questionView } from "../picker/picker-view.ts";
import { itemView } from "../transcript/item-view.ts";
import { proposalView } from "../transcript/tool-view.ts";
import { outputView } from "../status/activity.ts";
import { footerView } from "./footer.ts";
import { Live, type Look, Printed, useKeys } from "./parts.tsx";

export interface ScreenProps extends Look {
  controller: Controller;
  markdown: Markdown;
}

/** Prints finished items once, into the terminal's own scrollback, above a live area shorter than the window. */
export function InlineScreen({ controller, theme, markdown, paintsCaret }: ScreenProps): ReactNode {
  useKeys((key) => controller.press(key));

  const state = useSyncExternalStore(controller.subscribe, controller.snapshot);
  const { columns: width, rows } = useWindowSize();
  const canvas = useMemo(() => ({ width, theme }), [width, theme]);
  const { items, stream } = state.transcript;
  const renderStream = useMemo(() => streamRenderer(markdown, width), [markdown, width]);
  const reply = useMemo(() => renderStream(stream.text), [renderStream, stream.text]);
  const request = state.dialog?.request;
  const question = state.picker?.question;
  const proposalRows = useMemo(() => {
    if (request) return proposalView(request, markdown, canvas).length;
    return question && hasDetails(question) ? questionView(question, canvas).length : 0;
  }, [request, question, markdown, canvas]);

  const maxRows = Math.max(1, rows - 1);
  const output = { lines: outputView(state, reply.lines, maxRows, canvas) };
  const wanted = stack([output, footerView(state, rows, proposalRows, canvas)]);

  // A reply stays live while it fits, so that a retry can still take it back.
  const overflow = wanted.lines.length > maxRows ? reply.finished : "";
  useLayoutEffect(() => {
    if (overflow) controller.conversation.apply({ type: "settle", text: overflow });
  }, [controller, overflow]);

  return (
    <>
      <Static items={items}>{(item, index) => <Printed key={index} lines={itemView(item, markdown, canvas)} />}</Static>
      <Live panel={state.isClosed ? { lines: [""] } : fit(wanted, maxRows)} paintsCaret={paintsCaret} />
    </>
  );
}
