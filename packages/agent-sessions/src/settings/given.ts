import { readFile } from "node:fs/promises";
import { dirname, resolve } from "node:path";
import { ConfigError, decodeText, messageOf } from "@haru/agent-core";
import type { GivenSettings } from "./configuration-types.ts";

/** Takes JSON text or a file's path. Read it only once: the file may lie where the model can write. */
export async function readGivenSettings(fileOrJson: string, cwd: string): Promise<GivenSettings> {
  if (fileOrJson.trimStart().startsWith("{")) return { path: "--settings", anchor: cwd, text: fileOrJson };
  const path = resolve(cwd, fileOrJson);
  try {
    return { path, anchor: dirname(path), text: await decodeText(await readFile(path)) };
  } catch (error) {
    throw new ConfigError(`--settings takes JSON or a file, and ${path} cannot be read: ${messageOf(error)}`);
  }
}
