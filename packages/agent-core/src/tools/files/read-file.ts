import { createReadStream } from "node:fs";
import { readFile } from "node:fs/promises";
import { textBlock } from "../../model/messages.ts";
import { counted } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";
import { loadImage } from "./image.ts";
import { imageTypeOf } from "./image-header.ts";
import { LinePage, type Range } from "./line-page.ts";
import { showNotebook } from "./notebook.ts";
import { requireRegularFile, statIfPresent } from "./paths.ts";
import type { ReadLedger } from "./read-ledger.ts";
import { lineBreakOf, MAX_TEXT_BYTES, readHead, textCodecOf } from "./text-file.ts";
import { listing, megabytes } from "./wording.ts";

/** Images and notebooks are held in memory whole. */
const MAX_MEDIA_BYTES = 64 * 2 ** 20;
const CHUNK_BYTES = 2 ** 18;

interface ReadRequest {
  path: string;
  shownPath: string;
  range: Range;
  signal: AbortSignal;
}

/** Shows a file as what its content says it is. */
export async function readAnyFile(request: ReadRequest, ledger: ReadLedger): Promise<ToolOutput> {
  const { path, shownPath, range, signal } = request;
  const stats = await statIfPresent(path);
  if (!stats) throw new Error(`${shownPath} does not exist. Find it with Glob.`);
  requireRegularFile(stats, shownPath);
  const head = await readHead(path);
  const isWhole = head.length <= MAX_TEXT_BYTES;
  const whole = async (): Promise<Uint8Array> => {
    if (stats.size <= MAX_MEDIA_BYTES) return isWhole ? head : readFile(path, { signal });
    throw new Error(`${shownPath} is ${megabytes(stats.size)}, over the limit of ${megabytes(MAX_MEDIA_BYTES)}.`);
  };

  if (imageTypeOf(head)) {
    const { block, description } = await loadImage(await whole());
    const content = [textBlock(`${shownPath}: ${description}`), block];
    return { content, details: { type: "summary", text: description } };
  }
  if (head.toString("latin1", 0, 5) === "%PDF-") {
    throw new Error(
      `${shownPath} is a PDF, which Read cannot show. In Bash, get its text with \`pdftotext -layout FILE -\`, ` +
        "or make images to Read with `pdftoppm -png -f 1 -l 5 FILE page`. Both come with poppler.",
    );
  }
  const notebook = /\.ipynb$/i.test(path) && (await showNotebook(await whole(), range));
  if (!notebook) return readText(request, head, stats.size, ledger);
  if (isWhole) await ledger.record(path, head);
  return notebook;
}

async function readText(request: ReadRequest, head: Buffer, size: number, ledger: ReadLedger): Promise<ToolOutput> {
  const { path, shownPath, range, signal } = request;
  const isWhole = head.length <= MAX_TEXT_BYTES;
  const codec = await textCodecOf(head);
  if (!codec) throw new Error(`${shownPath} is a binary file. Inspect it with a command in Bash.`);

  const decode = codec.decoder();
  const first = decode(head.subarray(codec.bomLength));
  const page = new LinePage(range, lineBreakOf(first));
  page.add(first);
  let isStoppedEarly = false;
  if (!isWhole) {
    const rest = createReadStream(path, { start: head.length, highWaterMark: CHUNK_BYTES, signal });
    for await (const chunk of rest) {
      isStoppedEarly = page.isComplete;
      if (isStoppedEarly) break;
      page.add(decode(chunk));
    }
  }
  if (!isStoppedEarly) page.add(decode());
  page.finish();

  if (isWhole) await ledger.record(path, head, page.coverage);
  const notes = page.notes(isStoppedEarly ? megabytes(size) : undefined);
  if (codec.name !== "utf-8") notes.push(`Decoded as ${codec.name}.`);
  return listing(page.lines, notes, counted(page.lines.length, "line"));
}
