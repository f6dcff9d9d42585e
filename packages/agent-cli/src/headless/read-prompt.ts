import { fstatSync } from "node:fs";
import { ConfigError, decodeText } from "@haru/agent-sdk";
import type { Flags } from "../flags/flags.ts";

const MAX_STDIN_BYTES = 10 * 1024 * 1024;
const FIRST_BYTE_WAIT_MS = 3000;

/** Joins the prompt given as an argument with whatever is piped in. */
export async function readPrompt(
  argument: string,
  flags: Flags,
  warn: (text: string) => void,
): Promise<{ prompt: string; hasPipedInput: boolean }> {
  const waitForStdin = flags.stdin === true;
  // A terminal or /dev/null has nothing for us.
  const piped = !fstatSync(0).isCharacterDevice() || waitForStdin;
  const input = piped ? await readStdin(waitForStdin || !argument.trim(), warn) : "";
  const prompt = [argument, input].filter((part) => part.trim()).join("\n\n");
  if (!prompt) throw new ConfigError(`No prompt was given. ${howToPrompt(flags)}`);
  return { prompt, hasPipedInput: input.trim() !== "" };
}

function howToPrompt({ allowedTools, disallowedTools, tools, addDir, mcpConfig }: Flags): string {
  const lists = {
    "--allowed-tools": allowedTools,
    "--disallowed-tools": disallowedTools,
    "--tools": tools,
    "--add-dir": addDir,
    "--mcp-config": mcpConfig,
  };
  const [greedy] = Object.entries(lists).find(([, words]) => words && words.length > 1) ?? [];
  if (greedy) return `${greedy} takes every word up to the next flag, so put the prompt first.`;
  return 'Pass one, as in haru -p "Fix the failing test", or pipe it in.';
}

async function readStdin(wait: boolean, warn: (text: string) => void): Promise<string> {
  const bytes = await new Promise<Buffer>((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    // Some parents leave stdin open and never write to it.
    const giveUp = (): void => {
      warn(
        `Nothing came on stdin for ${FIRST_BYTE_WAIT_MS / 1000} s, so haru went on. Use --stdin to wait, or </dev/null.`,
      );
      process.stdin.removeAllListeners("data").pause();
      resolve(Buffer.alloc(0));
    };
    const timer = wait ? undefined : setTimeout(giveUp, FIRST_BYTE_WAIT_MS);
    process.stdin.on("error", reject);
    process.stdin.on("data", (chunk: Buffer) => {
      clearTimeout(timer);
      size += chunk.length;
      if (size <= MAX_STDIN_BYTES) chunks.push(chunk);
      else
        reject(
          new ConfigError("Piped input is over the limit of 10 MB. Save it to a file and name that in the prompt."),
        );
    });
    process.stdin.on("end", () => {
      clearTimeout(timer);
      resolve(Buffer.concat(chunks));
    });
  });
  const text = await decodeText(bytes);
  if (text.includes("\0"))
    throw new ConfigError("Piped input is not text. Save it to a file and name that in the prompt.");
  return text;
}
