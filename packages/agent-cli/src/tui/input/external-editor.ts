import { spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtemp, readFile, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { decodeText, type Environment } from "@haru/agent-sdk";

const NOT_FOUND = 127;

/** Lets the user change a text in their own editor, which must have the terminal to itself. */
export async function editOutside(text: string, cwd: string, env: Environment): Promise<string> {
  const editor = env.VISUAL || env.EDITOR || "vi";
  const folder = await mkdtemp(join(env.TMPDIR || tmpdir(), "haru-"));
  try {
    const path = join(folder, "prompt.md");
    await writeFile(path, `${text}\n`, { mode: 0o600 });
    // The variable holds a command line, such as `code --wait`.
    const child = spawn("/bin/sh", ["-c", `${editor} "$1"`, "sh", path], { cwd, env, stdio: "inherit" });
    const [code] = await once(child, "exit");
    if (code === NOT_FOUND) throw new Error(`${editor} was not found. Set EDITOR to your editor.`);
    if (code !== 0) throw new Error(`${editor} failed, so the draft is unchanged.`);
    return (await decodeText(await readFile(path))).replace(/\r?\n$/, "");
  } finally {
    await rm(folder, { recursive: true, force: true });
  }
}
