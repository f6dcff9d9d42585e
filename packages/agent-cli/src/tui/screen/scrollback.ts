import { counted } from "@haru/agent-sdk";
import type { Conversation } from "../conversation.ts";
import { itemView } from "../transcript/item-view.ts";
import type { Item } from "../transcript/items.ts";
import type { Frame } from "./screen.ts";

const REPLAYED_MESSAGES = 20;
const MAX_SEARCHED_ITEMS = 200;

const isMessage = ({ type }: Item): boolean => type === "prompt" || type === "reply";

/** Keeps track of what has been printed into the terminal's own scrollback, so that nothing is printed twice. */
export class Scrollback {
  readonly #conversation: Conversation;
  #generation: number | undefined;
  #count = 0;

  constructor(conversation: Conversation) {
    this.#conversation = conversation;
  }

  /** The items that have finished since the last call. */
  take(): Item[] {
    const { transcript, generation } = this.#conversation;
    const { items } = transcript;
    const [before, count] = [this.#generation, this.#count];
    [this.#generation, this.#count] = [generation, items.length];
    if (before === generation) return items.slice(count);
    if (before === undefined) return recent(items, this.#conversation.earlierMessages);
    const text = items.some(isMessage) ? "The conversation now" : "A fresh start";
    return [
      { type: "divider", text },
      ...recent(items, this.#conversation.earlierMessages).filter(({ type }) => type !== "welcome"),
    ];
  }

  /** In full, what is folded in the last turn that has any such thing. */
  unfolded({ markdown, canvas }: Frame): string[] {
    const found: string[][] = [];
    for (const item of this.#conversation.transcript.items.slice(-MAX_SEARCHED_ITEMS).reverse()) {
      // A result is printed away from its approval, so it needs its own heading.
      const alone = item.type === "tool" ? { ...item, proposal: undefined } : item;
      const full = itemView(alone, markdown, { ...canvas, isExpanded: true });
      if (full.join("\n") !== itemView(alone, markdown, canvas).join("\n")) found.unshift(full);
      if (item.type === "prompt" && found.length > 0) break;
    }
    const divider = itemView({ type: "divider", text: "Unfolded" }, markdown, canvas);
    return found.length > 0 ? [...divider, ...found.flat()] : [];
  }
}

/** Only the end of a stored conversation is worth the scrollback that it takes. */
function recent(items: Item[], earlier: number): Item[] {
  const messages = items.filter(isMessage);
  const hidden = Math.max(0, messages.length - REPLAYED_MESSAGES);
  const [first, kept] = [messages[0], messages[hidden]];
  if (!first || !kept || earlier + hidden === 0) return items;
  const text = `… ${counted(earlier + hidden, "earlier message")} not shown`;
  const note: Item = { type: "notice", tone: "muted", text };
  return [...items.slice(0, items.indexOf(first)), note, ...items.slice(items.indexOf(kept))];
}
