import { spawn } from "node:child_process";
import { once } from "node:events";

/** Streams the files under a folder that git would not ignore, as relative paths. Leaving the loop stops the walk. */
export async function* listFiles(root: string, home: string, signal: AbortSignal): AsyncGenerator<string[]> {
  const [{ rgPath }, { ignoreScope }] = await Promise.all([import("@vscode/ripgrep"), import("./gitignore.ts")]);
  const scope = (await ignoreScope(root, root)).isRepository ? [] : ["--no-require-git", "--no-ignore-parent"];
  signal.throwIfAborted();
  const child = spawn(rgPath, ["--no-config", "--files", "--null", "--hidden", "--glob=!.git", ...scope], {
    cwd: root,
    env: { HOME: home },
    stdio: ["ignore", "pipe", "ignore"],
    signal,
  });
  const closed = once(child, "close");
  // It is awaited below, unless the caller has left by then.
  closed.catch(() => {});
  try {
    let unfinished = "";
    for await (const text of child.stdout.setEncoding("utf8")) {
      const paths = `${unfinished}${text}`.split("\0");
      unfinished = paths.pop() ?? "";
      yield paths;
    }
    await closed;
  } finally {
    child.kill();
  }
}
