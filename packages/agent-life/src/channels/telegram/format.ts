import type { MessageEntity } from "grammy/types";
import { parseMarkdown, type Rich } from "../markdown.ts";
import type { Outgoing } from "../types.ts";

/** Formatting travels beside the text, as ranges, so no text can be taken for markup. */
export interface Formatted {
  text: string;
  entities: MessageEntity[];
}

export const LONGEST_TEXT = 4096;
/** Telegram drops the ranges past these without a word. */
const MOST_ENTITIES = 100;

/** What Telegram turns into a mention, a command that one tap sends, or a link into the app, unless it is code. */
const ACTIVE = /https?:\/\/\S+|((?<!\w)@\w{3,}|(?<![\p{L}\p{N}_/<>])\/\w+(?![\w/])(?:@\w+)?|(?:tg|ton):\/\/\S+)/giu;

export function formatForTelegram(source: string, format: Outgoing["format"]): Formatted {
  const formatted: Formatted = { text: "", entities: [] };
  append(formatted, format === "plain" ? [source] : parseMarkdown(source));
  if (!formatted.text.trim() && format === "markdown") return formatForTelegram(source, "plain");
  const inert = formatted.entities.filter(({ type }) => type === "code" || type === "pre" || type === "text_link");
  for (const { index, 1: active } of formatted.text.matchAll(ACTIVE)) {
    if (active && !inert.some(({ offset, length }) => index < offset + length && offset < index + active.length)) {
      formatted.entities.push({ type: "code", offset: index, length: active.length });
    }
  }
  formatted.entities.sort((a, b) => a.offset - b.offset || b.length - a.length);
  return formatted;
}

export function fitsTelegram({ text, entities }: Formatted): boolean {
  return text.length <= LONGEST_TEXT && entities.length <= MOST_ENTITIES;
}

function append(formatted: Formatted, parts: Rich[]): void {
  for (const part of parts) {
    if (typeof part === "string") {
      formatted.text += part;
      continue;
    }
    const offset = formatted.text.length;
    append(formatted, "parts" in part ? part.parts : [part.text]);
    const range = { offset, length: formatted.text.length - offset };
    if (range.length === 0) continue;
    if (part.style === "link") formatted.entities.push({ type: "text_link", url: part.url, ...range });
    else if (part.style === "pre") formatted.entities.push({ type: "pre", language: part.language, ...range });
    else formatted.entities.push({ type: part.style, ...range });
  }
}
