import { isatty } from "node:tty";
import {
  ConfigError,
  describeTurnEnd,
  InteractiveSession,
  messageOf,
  type SessionOptions,
  type TurnResult,
} from "@haru/agent-sdk";
import type { Flags } from "../arguments.ts";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { print } from "../stdout.ts";
import { printable } from "../terminal-text.ts";
import { jsonFailure, jsonResult } from "./json-result.ts";
import { progressLine } from "./progress.ts";
import { readPrompt } from "./read-prompt.ts";

/** Runs one turn with nobody to ask. Stdout gets the answer and nothing else. */
export async function runHeadless(options: SessionOptions, argument: string, flags: Flags): Promise<number> {
  const json = flags.outputFormat === "json";
  let session: InteractiveSession;
  let prompt: string;
  try {
    if (flags.resume === true)
      throw new ConfigError("With -p, --resume needs an id or name. `haru sessions list` shows them.");
    prompt = flags.demo ? argument : await readPrompt(argument, flags.stdin === true, report);
    session = await InteractiveSession.create(options);
  } catch (error) {
    if (json) await printJson(jsonFailure(messageOf(error)));
    throw error;
  }

  let signalCode: number | undefined;
  const stopListening = onExitSignal((code) => {
    signalCode = code;
    session.interrupt();
    stopListening();
  });
  session.subscribe((event) => report(progressLine(event)));
  const result = unlessEmpty(await session.send(prompt));
  await session.close();
  stopListening();

  report(describeDenials(result));
  report(describeTurnEnd(result.end));
  const delivery = json ? await printJson(jsonResult(result, session)) : await printReply(result);
  if (delivery !== EXIT.ok) return delivery;
  return signalCode ?? (result.end.reason === "completed" ? EXIT.ok : EXIT.failed);
}

/** A script that got nothing, for nothing done, must not see success. */
function unlessEmpty(result: TurnResult): TurnResult {
  if (result.end.reason !== "completed" || result.rounds !== 1 || result.text.trim()) return result;
  return { ...result, end: { reason: "stopped", message: "Nothing was done. Try again, or use another model." } };
}

function describeDenials({ denials }: TurnResult): string | undefined {
  if (denials.length === 0) return undefined;
  const count = denials.length === 1 ? "1 call was" : `${denials.length} calls were`;
  return `${count} denied. To allow more, see --allowedTools and --permission-mode.`;
}

function report(line: string | undefined): void {
  // Unlike a stream, console.error survives a reader that has gone away.
  if (line !== undefined) console.error("%s", printable(line));
}

async function printReply({ end, text }: TurnResult): Promise<number> {
  // After any other end, the last text is a remark on the way and not an answer.
  const isAnswer = ["completed", "max_tokens", "refusal", "max_rounds", "repeating"].includes(end.reason);
  return isAnswer && text ? printLine(text) : EXIT.ok;
}

function printJson(record: object): Promise<number> {
  return printLine(JSON.stringify(record));
}

function printLine(text: string): Promise<number> {
  const shown = isatty(1) ? printable(text) : text;
  return print(shown.endsWith("\n") ? shown : `${shown}\n`);
}
