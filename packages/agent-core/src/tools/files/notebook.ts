import { stripVTControlCharacters } from "node:util";
import * as z from "zod";
import { parseJson } from "../../model/json.ts";
import { type Content, textBlock } from "../../model/messages.ts";
import { counted, messageOf } from "../../model/text.ts";
import type { ToolOutput } from "../../model/tool-result.ts";
import { loadImage } from "./image.ts";
import type { Range } from "./line-page.ts";
import { decodeText } from "./text-codec.ts";
import { PAGE_CHARACTERS, shortened } from "./wording.ts";

const OUTPUT_CHARACTERS = 4000;
const PAGE_IMAGES = 5;

type Output = Record<string, unknown> & { data?: Record<string, unknown> | undefined };

interface Cell {
  cell_type: string;
  id?: string | undefined;
  source: unknown;
  outputs: Output[];
}

/** One page of cells, or undefined when the bytes are not a notebook. `range` counts cells. */
export async function showNotebook(bytes: Uint8Array, { offset, limit }: Range): Promise<ToolOutput | undefined> {
  const cells = parseCells(await decodeText(bytes));
  if (!cells) return undefined;
  const content: Content[] = [];
  let last = offset - 1;
  let characters = 0;
  let imageCount = 0;
  for (const cell of cells.slice(offset - 1, offset - 1 + limit)) {
    const text = shortened(cellText(cell, last + 1), PAGE_CHARACTERS);
    const images = cell.outputs.flatMap((output) => imageOf(output) || []);
    characters += text.length;
    imageCount += images.length;
    if (content.length > 0 && (characters > PAGE_CHARACTERS || imageCount > PAGE_IMAGES)) break;
    content.push(textBlock(text));
    for (const image of images.slice(0, PAGE_IMAGES)) content.push(await imageBlock(image));
    if (images.length > PAGE_IMAGES) content.push(textBlock(`[${images.length - PAGE_IMAGES} more not shown.]`));
    last++;
  }
  const next = last < cells.length ? ` Continue with offset=${last + 1}.` : "";
  const note =
    last < offset
      ? `The notebook has only ${counted(cells.length, "cell")}.`
      : `Cells ${offset}-${last} of ${cells.length}.${next} Edit matches the file's JSON, not this view.`;
  content.push(textBlock(`[${note}]`));
  return { content, details: { type: "summary", text: counted(last - offset + 1, "cell") } };
}

function parseCells(text: string): Cell[] | undefined {
  const output = z.looseObject({ data: z.record(z.string(), z.unknown()).optional() });
  const cell = z.object({
    cell_type: z.string(),
    id: z.string().optional(),
    source: z.unknown(),
    outputs: z.array(output).default([]),
  });
  return z.object({ cells: z.array(cell) }).safeParse(parseJson(text)).data?.cells;
}

function cellText(cell: Cell, number: number): string {
  const outputs = cell.outputs.map(outputText).filter(Boolean);
  const heading = `[Cell ${number}, ${cell.cell_type}${cell.id ? `, id ${cell.id}` : ""}]`;
  return [heading, joined(cell.source), ...outputs.map((output) => `[Output]\n${output}`)].join("\n");
}

function outputText({ text, data = {}, ename, evalue, traceback }: Output): string {
  const error = ename && `${ename}: ${evalue}\n${joined(traceback, "\n")}`;
  const shown = joined(error || text || data["text/markdown"] || data["text/plain"]) || Object.keys(data).join(", ");
  return shortened(stripVTControlCharacters(shown).trimEnd(), OUTPUT_CHARACTERS);
}

function imageOf({ data = {} }: Output): string {
  return joined(data["image/png"] ?? data["image/jpeg"] ?? data["image/gif"] ?? data["image/webp"]);
}

function imageBlock(base64: string): Promise<Content> {
  return loadImage(Buffer.from(base64, "base64")).then(
    ({ block }) => block,
    (error: unknown) => textBlock(`[${messageOf(error)}]`),
  );
}

/** A notebook stores text as one string or as a list of them. */
function joined(value: unknown, separator = ""): string {
  return Array.isArray(value) ? value.join(separator) : String(value ?? "");
}
