import { spawn } from "node:child_process";
import type { Environment } from "@haru/agent-sdk";

/** Terminals drop a longer OSC 52 without a word. This is a megabyte once it is encoded. */
const MAX_SENT_BYTES = 750_000;
const PROGRAM_TIMEOUT_MS = 3_000;

type Program = [command: string, ...args: string[]];

/** Asks the terminal to copy, which works over SSH, and a program too, since not every terminal will. */
export async function copyText(text: string, env: Environment, write: (sequence: string) => void): Promise<void> {
  const bytes = Buffer.from(text);
  const isSent = bytes.length <= MAX_SENT_BYTES && env.TERM !== "dumb";
  if (isSent) {
    const sequence = `\x1b]52;c;${bytes.toString("base64")}\x07`;
    write(env.TMUX ? `${sequence}\x1bPtmux;\x1b${sequence}\x1b\\` : sequence);
  }
  for (const program of programsFor(env)) {
    const input = program[0] === "clip.exe" ? Buffer.from(`\ufeff${text}`, "utf16le") : bytes;
    if (await pipeTo(program, input, env)) return;
  }
  if (!isSent) throw new Error("The terminal cannot copy this, and no clipboard program could.");
}

function programsFor(env: Environment): Program[] {
  // Over SSH, the clipboard of this machine is not the user's.
  const isLocal = !env.SSH_CONNECTION && !env.SSH_TTY;
  const candidates: [isUsable: unknown, Program][] = [
    [isLocal && process.platform === "darwin", ["pbcopy"]],
    [isLocal && env.WSL_DISTRO_NAME, ["clip.exe"]],
    [isLocal && env.WAYLAND_DISPLAY, ["wl-copy"]],
    [isLocal && env.DISPLAY, ["xclip", "-selection", "clipboard"]],
    [isLocal && env.DISPLAY, ["xsel", "--clipboard", "--input"]],
    // By default tmux ignores both forms of the sequence, but passes its own buffer on.
    [env.TMUX, ["tmux", "load-buffer", "-w", "-"]],
  ];
  return candidates.filter(([isUsable]) => isUsable).map(([, program]) => program);
}

function pipeTo([command, ...args]: Program, input: Uint8Array, env: Environment): Promise<boolean> {
  return new Promise((resolve) => {
    const child = spawn(command, args, {
      // pbcopy reads its input in the encoding of the locale.
      env: command === "pbcopy" ? { ...env, LC_ALL: "en_US.UTF-8" } : env,
      stdio: ["pipe", "ignore", "ignore"],
      timeout: PROGRAM_TIMEOUT_MS,
    });
    child.on("error", () => resolve(false)).on("exit", (code) => resolve(code === 0));
    child.stdin.on("error", () => resolve(false)).end(input);
  });
}
