import { STATUS_CODES } from "node:http";
import { decodeDeclared, headOf, type ImageBlock, loadImage } from "@haru/agent-core";
import { type Download, MAX_MEGABYTES } from "./download.ts";
import { htmlToMarkdown } from "./markdown.ts";

/** A download as the model reads it. */
export interface Document {
  text: string;
  image?: ImageBlock;
  /** For the screen, such as `200 OK · 12 KB`. */
  summary: string;
  isError?: boolean;
}

const IMAGE = /^image\/(png|jpe?g|gif|webp)$/;
const BINARY = /^(image\/(?!svg)|audio\/|font\/|application\/(pdf|zip|gzip|wasm))/;
const SAMPLE_BYTES = 4096;
const MAX_ERROR_LENGTH = 2000;

export async function documentOf(download: Download): Promise<Document> {
  const { status, bytes, isCut, movedTo } = download;
  const answer = `${status} ${STATUS_CODES[status] ?? ""}`.trim();
  if (movedTo) return redirection(answer, movedTo);
  const type = download.contentType.replace(/;.*/s, "").trim().toLowerCase();
  const size = isCut ? `over ${MAX_MEGABYTES} MB` : `${Math.ceil(bytes.length / 1024)} KB`;
  const summary = `${answer} · ${size}`;
  if (status < 300 && IMAGE.test(type) && !isCut) {
    const { block, description } = await loadImage(bytes);
    return { text: description, image: block, summary };
  }
  const text = await textOfBody(download, type);
  if (status >= 300) {
    return {
      text: `The server answered ${answer}.\n\n${headOf(text ?? "", MAX_ERROR_LENGTH)}`.trim(),
      summary,
      isError: true,
    };
  }
  if (text === undefined)
    return { text: `This is a binary file (${type || "of no stated type"}, ${size}), which cannot be shown.`, summary };
  const end = isCut ? `\n\n[Only the first ${MAX_MEGABYTES} MB were downloaded.]` : "";
  return { text: (text.trim() ? text : "[The page has no text. It may need JavaScript.]") + end, summary };
}

function redirection(answer: string, target: URL): Document {
  if (!/^https?:$/.test(target.protocol) || target.username || target.password) {
    return { text: "It redirects to a URL that has a login or is not HTTP.", summary: answer, isError: true };
  }
  const text = `It redirects to another site, which was not fetched. To go on, call WebFetch with:\n${target.href}`;
  return { text, summary: `${answer} → ${target.origin}` };
}

/** Undefined for a binary file. */
async function textOfBody({ bytes, contentType, url }: Download, type: string): Promise<string | undefined> {
  if (BINARY.test(type)) return undefined;
  const start = bytes.toString("latin1", 0, SAMPLE_BYTES);
  const isHtml = /^(text\/html|application\/xhtml\+xml)$/.test(type) || (!type && /<(!doctype )?html/i.test(start));
  const tags = (isHtml ? start.match(/<meta[^<>]*/gi) : type.endsWith("xml") ? start.match(/^<\?xml[^>]*/) : []) ?? [];
  const text = await decodeDeclared(bytes, [contentType, ...tags]);
  if (isHtml) return htmlToMarkdown(text, url.href);
  return text.slice(0, SAMPLE_BYTES).includes("\0") ? undefined : text;
}
