import { isJsonObject, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import type { Wishes } from "./resume.ts";

export interface WorkflowFlags {
  args?: string;
  restart?: boolean;
  retryUnknown?: boolean;
  skipUnknown?: boolean;
}

export function wishesOf({ args, restart, retryUnknown, skipUnknown }: WorkflowFlags): Wishes {
  if ([restart, retryUnknown, skipUnknown].filter(Boolean).length > 1) {
    throw new Error("Give only one of --restart, --retry-unknown and --skip-unknown.");
  }
  const unknown = retryUnknown ? "retry" : skipUnknown ? "skip" : undefined;
  return { args: args === undefined ? undefined : objectIn(args), restart, unknown };
}

function objectIn(text: string): JsonObject {
  try {
    const value: Json = JSON.parse(text);
    if (isJsonObject(value)) return value;
    throw new Error(`got ${text}`);
  } catch (error) {
    throw new Error(`--args must be a JSON object: ${messageOf(error)}`);
  }
}
