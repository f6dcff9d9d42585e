import { type StreamedMarkdown, streamRenderer } from "../markdown/markdown.ts";
import type { Frame } from "./screen.ts";

/** Lays out the reply that is streaming. A frame that is drawn for a key finds it done. */
export function replyStream(): (text: string, frame: Frame) => StreamedMarkdown {
  let renderer: (Pick<Frame, "canvas" | "markdown"> & { render(text: string): StreamedMarkdown }) | undefined;
  let last: { text: string; reply: StreamedMarkdown } | undefined;
  return (text, { canvas, markdown }) => {
    if (renderer?.canvas !== canvas || renderer.markdown !== markdown) {
      renderer = { canvas, markdown, render: streamRenderer(markdown, canvas.width) };
      last = undefined;
    }
    if (last?.text !== text) last = { text, reply: renderer.render(text) };
    return last.reply;
  };
}
