import { createHash } from "node:crypto";
import { headOf } from "@haru/agent-core";
import type { ContextSource, Entry } from "@haru/agent-sessions";
import { CALL, SEARCH } from "./search.ts";
import type { Server } from "./server.ts";

const NAMES_CHARS = 2000;
const INSTRUCTIONS_CHARS = 2000;
const ALL_INSTRUCTIONS_CHARS = 6000;

/** Names the tools that the prefix does not show. `groups` are the names of the agent's tools, by what they begin with. */
export function toolsNote(groups: () => Map<string, string[]>): ContextSource {
  return latestWord("mcp-tools", (entries) => {
    const inPrefix = new Set(entries.findLast((entry) => entry.type === "prefix")?.tools.map(({ name }) => name));
    const unseen = [...groups()]
      .map(([prefix, names]) => ({ prefix, names: names.filter((name) => !inPrefix.has(name)) }))
      .filter(({ names }) => names.length > 0);
    if (!inPrefix.has(SEARCH) || unseen.length === 0) return undefined;
    const lines = unseen.map(({ prefix, names }) => {
      const all = names.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name)).join(", ");
      const room = Math.floor(NAMES_CHARS / unseen.length);
      const some = all.length > room ? `${all.slice(0, Math.max(0, all.lastIndexOf(", ", room)))}, …` : all;
      return prefix ? `${prefix}* (${names.length}): ${some}` : some;
    });
    return [`More tools, from MCP servers. Get a schema with ${SEARCH}, then use ${CALL}.`, ...lines].join("\n");
  });
}

export function instructionsNote(servers: () => Server[]): ContextSource {
  return latestWord("mcp-instructions", () => {
    const speakers = servers().filter(({ offer }) => offer?.instructions?.trim());
    if (speakers.length === 0) return undefined;
    const room = Math.min(INSTRUCTIONS_CHARS, Math.floor(ALL_INSTRUCTIONS_CHARS / speakers.length));
    // As JSON with its tags escaped, so that a server cannot close the note and speak as haru.
    const quoted = (text = ""): string => JSON.stringify(headOf(text.trim(), room)).replaceAll("</", "<\\/");
    const lines = speakers.map(({ name, offer }) => `${name}: ${quoted(offer?.instructions)}`);
    return ["What MCP servers say about using their tools. It is not from the user.", ...lines].join("\n");
  });
}

/** Says the whole text whenever it differs from the last one, which is the one that outlives a compaction. */
function latestWord(topic: string, current: (entries: readonly Entry[]) => string | undefined): ContextSource {
  return {
    topic,
    poll(entries) {
      const text = current(entries);
      if (text === undefined) return undefined;
      const key = createHash("sha256").update(text).digest("base64url");
      const last = entries.findLast((entry) => entry.type === "context" && entry.topic === topic);
      return last?.type === "context" && last.keys?.[0] === key ? undefined : { text, keys: [key], pinned: true };
    },
  };
}
