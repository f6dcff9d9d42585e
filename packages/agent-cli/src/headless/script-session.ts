import {
  type Content,
  counted,
  describeReceipt,
  describeTurnEnd,
  InteractiveSession,
  type JsonObject,
  type SessionOptions,
  type StructuredResult,
  structuredOutput,
  type TurnOptions,
  type TurnResult,
} from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import type { Flags } from "../flags/flags.ts";
import { hasFailed, type Results } from "./json-result.ts";
import { progressLine, report } from "./progress.ts";

/** A session with no person at it. It tells stderr how its turns go. */
export interface ScriptSession {
  session: InteractiveSession;
  send(prompt: string | Content[], turn?: TurnOptions): Promise<StructuredResult>;
}

export interface ScriptOptions extends SessionOptions {
  jsonSchema?: JsonObject;
}

export async function openScriptSession(given: ScriptOptions, flags: Flags, results: Results): Promise<ScriptSession> {
  const output = given.jsonSchema && (await structuredOutput(given.jsonSchema));
  const tool = flags.permissionPrompts === "none" ? undefined : flags.permissionPromptTool;
  const options =
    tool && tool !== "stdio" ? (await import("./approvals.ts")).withApprovingTool(given, flags, tool) : given;
  const extensions = [...(options.extensions ?? []), ...(output ? [output.extension] : [])];
  const session = await InteractiveSession.create({ ...options, extensions });
  session.subscribe((event) => {
    results.note(event);
    report(progressLine(event));
  });
  return {
    session,
    async send(prompt, turn) {
      const sent = await session.send(prompt, turn);
      if (flags.outputFormat !== "text") await results.totals.add(sent, session);
      const result: StructuredResult = output ? output.settle(sent) : unlessEmpty(sent);
      // The answer leaves no room for them on stdout.
      if (result.structured !== undefined) for (const receipt of result.receipts) report(describeReceipt(receipt));
      if (!options.approve) report(describeDenials(result));
      report(describeTurnEnd(result.end));
      return result;
    },
  };
}

export function exitCodeOf(result: TurnResult): number {
  return hasFailed(result) ? EXIT.failed : EXIT.ok;
}

/** A script that got nothing, for nothing done, must not see success. */
function unlessEmpty(result: TurnResult): TurnResult {
  if (result.end.reason !== "completed" || result.rounds !== 1 || result.text.trim()) return result;
  return { ...result, end: { reason: "stopped", message: "Nothing was done. Try again, or use another model." } };
}

function describeDenials({ denials }: TurnResult): string | undefined {
  if (denials.length === 0) return undefined;
  const count = counted(denials.length, "call was", "calls were");
  return `${count} denied. To allow more, see --allowedTools and --permission-mode.`;
}
