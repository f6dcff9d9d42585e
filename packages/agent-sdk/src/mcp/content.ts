import { randomBytes } from "node:crypto";
import { mkdir, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isDeepStrictEqual } from "node:util";
import { type Content, loadImage, messageOf, parseJson, textBlock } from "@haru/agent-core";
import type { ContentBlock } from "@modelcontextprotocol/client";

const MAX_IMAGES = 8;
const MAX_FILES = 20;

/** What the model reads of a server's blocks. All text is one block, so that the cap on a block caps the whole. */
export async function contentOf(blocks: ContentBlock[], outputDir: string, structured?: unknown): Promise<Content[]> {
  const texts: string[] = [];
  const images: Content[] = [];
  let files = 0;

  async function binary(data: string, type = "unknown type"): Promise<string> {
    const bytes = Buffer.from(data, "base64");
    let why = "";
    if (type.startsWith("image/") && images.length < MAX_IMAGES) {
      try {
        const { block, description } = await loadImage(bytes);
        images.push(block);
        return `[${description}]`;
      } catch (error) {
        why = ` ${messageOf(error)}`;
      }
    }
    const what = `${bytes.length} bytes of ${type}`;
    return ++files > MAX_FILES
      ? `[${what} left out]`
      : `[${what}, saved as ${await save(bytes, type, outputDir)}${why}]`;
  }

  for (const block of blocks) {
    if (block.type === "text") texts.push(block.text);
    else if (block.type === "resource_link") texts.push(`[Resource ${block.uri}: ${block.description ?? block.name}]`);
    else if (block.type !== "resource") texts.push(await binary(block.data, block.mimeType));
    else {
      const { resource } = block;
      const body = "text" in resource ? resource.text : await binary(resource.blob, resource.mimeType);
      texts.push(`[Resource ${resource.uri}]\n${body}`);
    }
  }
  if (structured !== undefined && !repeats(structured, blocks)) texts.push(JSON.stringify(structured));
  return [textBlock(texts.join("\n")), ...images];
}

/** Most servers give structured content twice: as JSON text too, or as a wrapper around their text or blocks. */
function repeats(structured: unknown, blocks: ContentBlock[]): boolean {
  const fields = typeof structured === "object" && structured ? Object.values(structured) : [];
  const forms = fields.length === 1 ? [structured, ...fields] : [structured];
  const said = blocks.flatMap((block) => (block.type === "text" ? [block.text, parseJson(block.text)] : []));
  return forms.some((form) => [blocks, ...said].some((other) => isDeepStrictEqual(form, other)));
}

async function save(bytes: Buffer, type: string, outputDir: string): Promise<string> {
  const path = join(
    outputDir,
    `mcp-${randomBytes(6).toString("hex")}.${/\/([a-z\d]{2,5})\b/.exec(type)?.[1] ?? "bin"}`,
  );
  await mkdir(outputDir, { recursive: true, mode: 0o700 });
  await writeFile(path, bytes, { mode: 0o600 });
  return path;
}
