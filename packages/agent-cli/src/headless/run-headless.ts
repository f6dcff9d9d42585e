import { isatty } from "node:tty";
import {
  ConfigError,
  describeReceipt,
  messageOf,
  printable,
  type SessionOptions,
  type TurnResult,
} from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import type { Flags } from "../flags/flags.ts";
import { extensionsFor, sessionOptions } from "../flags/session-options.ts";
import { onExitSignal } from "../signals.ts";
import { jsonLine, print } from "../stdout.ts";
import { failedTurn, Results } from "./json-result.ts";
import { report } from "./progress.ts";
import { readPrompt } from "./read-prompt.ts";
import { exitCodeOf, openScriptSession, type ScriptOptions, type ScriptSession } from "./script-session.ts";

/** Runs without the interface. Stdout gets what `--output-format` names and nothing else. */
export async function runHeadless(argument: string, flags: Flags, fixed?: Partial<SessionOptions>): Promise<number> {
  const isArray = flags.outputFormat === "json" && flags.verbose;
  let options: ScriptOptions;
  let prompt: string | undefined;
  try {
    checkFlags(argument, flags);
    options = { ...(await sessionOptions(flags, "script")), jsonSchema: flags.jsonSchema, ...fixed };
    if (flags.demo) prompt = argument;
    else if (flags.inputFormat !== "stream-json") {
      const { prompt: read, hasPipedInput } = await readPrompt(argument, flags, report);
      prompt = read;
      if (hasPipedInput) options.extensions = extensionsFor(flags, { channel: "script", hasPipedInput });
    }
  } catch (error) {
    return fail(error, flags);
  }
  if (prompt !== undefined && flags.outputFormat !== "stream-json" && !isArray) return runOnce(options, prompt, flags);
  return (await import("./stream/run-stream.ts")).runStream(options, prompt, flags);
}

function checkFlags(argument: string, flags: Flags): void {
  if (flags.resume === true) {
    throw new ConfigError("With -p, --resume needs an id or name. `haru sessions list` shows them.");
  }
  if (flags.inputFormat !== "stream-json") {
    if (flags.permissionPromptTool !== "stdio") return;
    throw new ConfigError("--permission-prompt-tool stdio needs --input-format stream-json.");
  }
  if (flags.outputFormat !== "stream-json") {
    throw new ConfigError("--input-format stream-json needs --output-format stream-json.");
  }
  if (argument.trim() && !flags.demo) {
    throw new ConfigError("With --input-format stream-json, send the prompt as a line of input.");
  }
}

async function runOnce(options: ScriptOptions, prompt: string, flags: Flags): Promise<number> {
  const results = new Results();
  let script: ScriptSession;
  try {
    script = await openScriptSession(options, flags, results);
  } catch (error) {
    return fail(error, flags);
  }

  const { session } = script;
  let signalCode: number | undefined;
  const stopListening = onExitSignal((code) => {
    signalCode = code;
    session.interrupt();
    stopListening();
  });
  const result = await script.send(prompt);
  await session.close();
  stopListening();

  const isJson = flags.outputFormat === "json";
  const delivery = await (isJson ? print(jsonLine(results.record(result, session.id))) : printReply(result));
  return delivery === EXIT.ok ? (signalCode ?? exitCodeOf(result)) : delivery;
}

/** The JSON formats end in a result, however early the run fails. */
async function fail(error: unknown, { outputFormat, verbose }: Flags): Promise<never> {
  const record = new Results().record(failedTurn(messageOf(error)));
  if (outputFormat !== "text") await print(jsonLine(outputFormat === "json" && verbose ? [record] : record));
  throw error;
}

async function printReply({ end, text, receipts }: TurnResult): Promise<number> {
  // After any other end, the last text is a remark on the way and not an answer.
  const isAnswer = ["completed", "max_tokens", "refusal", "max_rounds", "repeating"].includes(end.reason);
  const reply = isAnswer ? text : receipts.map(describeReceipt).join("\n");
  if (!reply) return EXIT.ok;
  const shown = isatty(1) ? printable(reply) : reply;
  return print(shown.endsWith("\n") ? shown : `${shown}\n`);
}
