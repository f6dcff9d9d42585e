import { mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SessionOptions } from "@haru/agent-sdk";
import { PROJECT_FILES } from "./project.ts";
import { scriptedModel } from "./scripted-model.ts";

export interface Demo {
  options: Pick<SessionOptions, "cwd" | "model">;
  prompt: string;
  banner: string;
  remove(): Promise<void>;
}

const READABLE_WORD_MS = 35;

/** A buggy project in a temporary folder, and a scripted model that fixes it with the real tools. */
export async function createDemo(wordMs = READABLE_WORD_MS): Promise<Demo> {
  const cwd = await realpath(await mkdtemp(join(tmpdir(), "haru-demo-")));
  for (const [name, content] of Object.entries(PROJECT_FILES)) await writeFile(join(cwd, name), content);
  return {
    options: { cwd, model: scriptedModel(wordMs) },
    prompt: "The calendar test fails. Find the bug and fix it.",
    banner: "Demo: the model is a script, not an AI. The tools are real, and work in a temporary folder.",
    remove: () => rm(cwd, { recursive: true, force: true }),
  };
}
