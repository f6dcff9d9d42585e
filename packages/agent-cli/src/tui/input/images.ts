import { execFile } from "node:child_process";
import { readFile, stat } from "node:fs/promises";
import { basename, resolve } from "node:path";
import { fileURLToPath } from "node:url";
import { promisify } from "node:util";
import { type Environment, expandHome, loadImage, messageOf } from "@haru/agent-sdk";
import type { Chip } from "./fragment.ts";

const MAX_IMAGE_BYTES = 50 * 1024 * 1024;
const MAX_PATHS_LENGTH = 8_192;
const CLIPBOARD_MS = 5_000;
const EXTENSION = /\.(?:png|jpe?g|gif|webp)$/i;
/** A word as a shell reads it, which is how terminals write a dropped file. Other kinds of space belong to the name. */
const WORD = /(?:'[^']*'|"[^"]*"|\\.|[^ \t\n'"\\])+/g;

/** The images that a text names, if it is nothing but their paths. A bare name is only a word. */
export function imagePathsIn(text: string, cwd: string, home: string): string[] {
  if (text.length > MAX_PATHS_LENGTH) return [];
  const words = (text.match(WORD) ?? []).map((word) => word.replace(/'([^']*)'|"([^"]*)"|\\(.)/g, "$1$2$3"));
  const isImage = (word: string): boolean => /^(?:file:\/|~|\.\.?)?\/./.test(word) && EXTENSION.test(word);
  // A path copied from a file manager has its spaces unescaped.
  const paths = [words, text.trim().split("\n")].find((candidates) => candidates.every(isImage)) ?? [];
  try {
    return paths.map((path) => (path.startsWith("file:") ? fileURLToPath(path) : resolve(cwd, expandHome(path, home))));
  } catch {
    return [];
  }
}

/** Undefined if there is no such file. */
export async function imageAt(path: string): Promise<Chip | undefined> {
  const stats = await stat(path).catch(() => undefined);
  if (!stats?.isFile()) return undefined;
  try {
    if (stats.size > MAX_IMAGE_BYTES) throw new Error("It is over 50 MB.");
    return { type: "image", block: (await loadImage(await readFile(path))).block, path };
  } catch (error) {
    throw new Error(`${basename(path)} was not attached. ${messageOf(error)}`);
  }
}

export async function clipboardImage(env: Environment, platform: string = process.platform): Promise<Chip> {
  const [program, ...args] = clipboardCommand(env, platform);
  const options = { env, encoding: "buffer", timeout: CLIPBOARD_MS, maxBuffer: 2 * MAX_IMAGE_BYTES } as const;
  const output = await promisify(execFile)(program, args, options).then(
    ({ stdout }) => stdout,
    (error: NodeJS.ErrnoException) => {
      if (error.code === "ENOENT") throw new Error(`Pasting an image needs ${program}, which is not installed.`);
      return Buffer.alloc(0);
    },
  );
  // AppleScript prints «data PNGf…» with the bytes in hexadecimal.
  const bytes = program === "osascript" ? Buffer.from(/PNGf(\w+)/.exec(output.toString())?.[1] ?? "", "hex") : output;
  if (bytes.toString("latin1", 1, 4) !== "PNG") throw new Error("There is no image on the clipboard.");
  return { type: "image", block: (await loadImage(bytes)).block };
}

function clipboardCommand(env: Environment, platform: string): [string, ...string[]] {
  if (platform === "darwin") return ["osascript", "-e", "the clipboard as «class PNGf»"];
  if (env.WAYLAND_DISPLAY) return ["wl-paste", "--no-newline", "--type", "image/png"];
  if (env.DISPLAY) return ["xclip", "-selection", "clipboard", "-target", "image/png", "-out"];
  throw new Error("There is no clipboard here. Paste the image's path instead.");
}
