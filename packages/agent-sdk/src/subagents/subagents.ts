import type { Host } from "../host.ts";
import type { Subagents } from "./types.ts";

export function createSubagents(_host: Host): Subagents {
  return { list: () => [], run: () => Promise.reject(new Error("There is no such agent.")) };
}
