import { isJsonObject, parseJson } from "../model/json.ts";
import { callsOf, type Message, type ToolCall } from "../model/messages.ts";

/** The call ids that every protocol accepts. */
export const PORTABLE_ID = /^[A-Za-z0-9_-]{1,40}$/;

/** Gives the server's id back if it is portable and still free, and otherwise a new one. */
export type ClaimId = (offered: string | null | undefined) => string;

/** `claimed` outlives the request, because compaction takes old calls out of the history. */
export function idClaimer(history: readonly Message[], claimed: Set<string>): ClaimId {
  for (const message of history) {
    if (message.role === "assistant") for (const call of callsOf(message)) claimed.add(call.id);
  }
  return (offered) => {
    const isUsable = typeof offered === "string" && PORTABLE_ID.test(offered) && !claimed.has(offered);
    const id = isUsable ? offered : `call_${crypto.randomUUID().replaceAll("-", "")}`;
    claimed.add(id);
    return id;
  };
}

/** Arguments are never repaired: a guessed ending could write half a file. */
export function parseCall(id: string, name: string, argumentText: string, isCutOff = false): ToolCall {
  const input = argumentText.trim() === "" ? {} : parseJson(argumentText);
  if (isJsonObject(input) && !isCutOff) return { type: "tool_call", id, name, input };
  const defect = isCutOff
    ? "The arguments were cut off before their end. Make the call again, in smaller steps if it is long."
    : "The arguments were cut off or are not a valid JSON object. Make the call again.";
  return { type: "tool_call", id, name, input: {}, defect };
}
