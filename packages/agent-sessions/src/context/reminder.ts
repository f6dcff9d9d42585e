import { type Content, textBlock } from "@haru/agent-core";

/** What haru itself tells the model, marked as the system prompt says that it will be. */
export function reminder(text: string): Content {
  return textBlock(`<system-reminder>\n${text.toWellFormed()}\n</system-reminder>`);
}
