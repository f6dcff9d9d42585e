import { type Message, textBlock } from "../model/messages.ts";
import { imagesOf } from "./history.ts";

/** Of base64. It leaves room for text in the smallest request limit, Gemini's 20 MB. */
export const MAX_IMAGE_BYTES = 14_000_000;
/** The smallest limit on their number, that of Claude models with a 200K window. */
const MAX_IMAGES = 100;
const NOTE = "[An image was left out to keep the request small. Read it again if you need it.]";

interface Cut {
  /** How many images, counted from the oldest, become notes. */
  dropped: number;
  /** The indexes of the replies that were written while one of those was still shown. */
  stale: Set<number>;
}

/** Turns the oldest images into notes, and leaves out the reasoning whose signature covers them. */
export function withinImageBudget(messages: readonly Message[], maxBytes: number): readonly Message[] {
  const { dropped, stale } = planCut(messages, maxBytes);
  if (dropped === 0) return messages;
  let passed = 0;
  return messages.map((message, index) => {
    if (message.role === "assistant") return stale.has(index) ? { ...message, native: undefined } : message;
    const content = message.content.map((block) =>
      block.type === "image" && passed++ < dropped ? textBlock(NOTE) : block,
    );
    return { ...message, content };
  });
}

/** Replays the history, so that each request, even after a resume, makes the same cuts as those before it. */
function planCut(messages: readonly Message[], maxBytes: number): Cut {
  const cut: Cut = { dropped: 0, stale: new Set() };
  const shown: { index: number; bytes: number }[] = [];
  let [bytes, lastReply] = [0, -1];
  const fill = (): number => Math.max(bytes / maxBytes, shown.length / MAX_IMAGES);

  for (const [index, message] of messages.entries()) {
    if (message.role === "assistant") {
      lastReply = index;
      continue;
    }
    for (const { data } of imagesOf(message)) {
      shown.push({ index, bytes: data.length });
      bytes += data.length;
    }
    if (fill() <= 1) continue;
    for (let reply = shown[0]?.index ?? index; reply <= lastReply; reply++) cut.stale.add(reply);
    for (const oldest of shown.slice(0, -1)) {
      // Going down to half keeps the cached prefix for many turns. Images not yet seen stay if they fit.
      if (fill() <= (oldest.index < lastReply ? 0.5 : 1)) break;
      shown.shift();
      bytes -= oldest.bytes;
      cut.dropped++;
    }
  }
  return cut;
}
