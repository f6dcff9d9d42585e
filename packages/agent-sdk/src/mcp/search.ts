import { counted, isJsonObject, type JsonObject, parseJson, type Tool, textBlock } from "@haru/agent-core";
import { specOf } from "@haru/agent-sessions";
import * as z from "zod";

export const SEARCH = "ToolSearch";
export const CALL = "CallTool";

const USUAL_RESULTS = 5;
const MAX_RESULT_CHARS = 20_000;
const MAX_FURTHER_NAMES = 30;

export interface Findable {
  /** Every tool that the agent may know of, as it is shown. */
  tools(): Tool[];
  /** The whole name of the tool that goes by this one. Throws why there is none. */
  resolve(name: string): string;
  /** A line for each server that has nothing to offer just now. */
  absences(): string[];
}

/** The two tools that reach all others. They never change, so tools can come and go while the prefix stays. */
export function searchTools({ tools, resolve, absences }: Findable): Tool[] {
  const search: Tool<{ query: string; max_results?: number }> = {
    name: SEARCH,
    description: `Finds MCP tools by keywords, or by name as "select:a,b", and gives their schemas. Call them with ${CALL}.`,
    input: z.object({ query: z.string(), max_results: z.int().min(1).optional() }),
    tier: "read",
    subject: ({ query }) => query,
    async run({ query, max_results = USUAL_RESULTS }) {
      const selected = /^\s*select:(.*)/s.exec(query)?.[1]?.split(/[\s,]+/);
      const found = selected ? select(tools(), selected) : rank(tools(), query);
      const lines = describe(found, selected ? found.length : max_results);
      return {
        content: [textBlock([...lines, ...absences()].join("\n"))],
        details: { type: "summary", text: `Found ${counted(found.length, "tool")}` },
      };
    },
  };
  const call: Tool<{ name: string; input?: JsonObject }> = {
    name: CALL,
    description: `Calls a tool that ${SEARCH} found.`,
    input: z.object({ name: z.string(), input: z.preprocess(unquoted, z.custom<JsonObject>(isJsonObject)).optional() }),
    schema: {
      type: "object",
      properties: { name: { type: "string" }, input: { type: "object", additionalProperties: true } },
      required: ["name", "input"],
    },
    tier: "destructive",
    forwards: ({ name, input = {} }) => ({ name: resolve(name), input }),
    subject: ({ name }) => name,
    run: () => Promise.reject(new Error(`${CALL} only forwards.`)),
  };
  return [search, call];
}

/** Some models write an object whose fields they were not told as a string of JSON. */
function unquoted(value: unknown): unknown {
  return typeof value === "string" ? (parseJson(value) ?? value) : (value ?? {});
}

function select(tools: Tool[], names: string[]): Tool[] {
  return tools.filter((tool) => names.some((name) => tool.name === name || tool.name.endsWith(`__${name}`)));
}

/** A word counts for more in a name than in a description, and for more the fewer tools have it. */
function rank(tools: Tool[], query: string): Tool[] {
  const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
  if (words.length === 0) return tools;
  const scored = tools.map((tool) => {
    const name = tool.name.toLowerCase();
    const isNamed = name === query.trim().toLowerCase() || name.endsWith(`__${query.trim().toLowerCase()}`);
    return { tool, name, text: tool.description.toLowerCase(), score: isNamed ? Number.MAX_SAFE_INTEGER : 0 };
  });
  for (const word of new Set(words)) {
    const stem = word.length > 3 ? word.replace(/s$/, "") : word;
    const hits = scored.filter(({ name, text }) => name.includes(stem) || text.includes(stem));
    const weight = Math.log(1 + tools.length / hits.length);
    for (const hit of hits) hit.score += weight * (hit.name.includes(stem) ? 3 : 1);
  }
  return scored
    .filter(({ score }) => score > 0)
    .sort((a, b) => b.score - a.score)
    .map(({ tool }) => tool);
}

function describe(found: Tool[], count: number): string[] {
  if (found.length === 0) return ["No tool matches. Try other words, or an empty query."];
  const lines: string[] = [];
  let room = MAX_RESULT_CHARS;
  for (const tool of found.slice(0, count)) {
    const line = JSON.stringify(specOf(tool));
    room -= line.length;
    if (room < 0 && lines.length > 0) break;
    lines.push(line);
  }
  const further = found.slice(lines.length).map(({ name }) => name);
  if (further.length === 0) return lines;
  return [...lines, `${further.length} more match, such as: ${further.slice(0, MAX_FURTHER_NAMES).join(", ")}`];
}
