import { mkdir, mkdtemp, realpath, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { SessionOptions } from "@haru/agent-sdk";
import { PROJECT_FILES } from "./project.ts";
import { scriptedModel } from "./scripted-model.ts";

export interface Demo {
  options: Pick<SessionOptions, "cwd" | "env" | "model" | "persist">;
  prompt: string;
  banner: string;
  remove(): Promise<void>;
}

const READABLE_WORD_MS = 35;
const KEPT_VARIABLES = /^(PATH|TMPDIR|LANG|LC_\w+|TERM|TERM_PROGRAM|COLORTERM|NO_COLOR)$/;

/**
 * A buggy project in a temporary folder, and a scripted model that fixes it with the real tools.
 * It has a home of its own, so it meets none of the user's hooks or rules and leaves nothing behind.
 */
export async function createDemo(userEnv: SessionOptions["env"], wordMs = READABLE_WORD_MS): Promise<Demo> {
  const folder = await realpath(await mkdtemp(join(userEnv.TMPDIR || tmpdir(), "haru-demo-")));
  const [cwd, home] = [join(folder, "calendar"), join(folder, "home")];
  await Promise.all([mkdir(cwd), mkdir(home)]);
  const kept = Object.entries(userEnv).filter(([name]) => KEPT_VARIABLES.test(name));
  const env = { ...Object.fromEntries(kept), HOME: home, HARU_HOME: join(home, ".haru") };
  for (const [name, content] of Object.entries(PROJECT_FILES)) await writeFile(join(cwd, name), content);
  return {
    options: { cwd, env, model: scriptedModel(wordMs), persist: false },
    prompt: "The calendar test fails. Find the bug and fix it.",
    banner: "Demo: the model is a script, not an AI. The tools are real, and work in a temporary folder.",
    remove: () => rm(folder, { recursive: true, force: true }),
  };
}
