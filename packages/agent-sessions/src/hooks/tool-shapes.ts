import { resolve } from "node:path";
import {
  expandHome,
  isJsonObject,
  type Json,
  type JsonObject,
  type ToolCall,
  type ToolResult,
  textOf,
} from "@haru/agent-core";

/** What a tool's relative paths are relative to. */
export interface PathPlace {
  cwd: string;
  env: Record<string, string>;
}

/** A guard that compares paths must see the file that is meant, however the model spelled it. */
export function toolInput({ name, input }: ToolCall, place: PathPlace): JsonObject {
  if (name.startsWith("mcp__") || typeof input.file_path !== "string") return input;
  return { ...input, file_path: absolute(input.file_path, place) };
}

/** A result in the shape that Claude Code gives its hooks. */
export function toolResponse(
  call: ToolCall,
  { message, details }: ToolResult,
  place: PathPlace,
  durationMs?: number,
): Json {
  const input = toolInput(call, place);
  const text = textOf(message);
  const filePath = input.file_path ?? null;
  const diff = details?.type === "diff" ? details : undefined;
  const patch = { structuredPatch: diff?.hunks.map((hunk) => ({ ...hunk })) ?? [], originalFile: null };

  switch (call.name) {
    case "Bash": {
      const job = details?.type === "command" && details.jobId ? { backgroundTaskId: details.jobId } : undefined;
      return {
        stdout: job || text === "(no output)" ? "" : text,
        stderr: "",
        interrupted: false,
        isImage: false,
        ...job,
      };
    }
    case "Read": {
      const image = message.content.find((block) => block.type === "image");
      if (image) return { type: "image", file: { base64: image.data, type: image.mediaType } };
      return { type: "text", file: { filePath, ...pageIn(text) } };
    }
    case "Write":
      return { type: diff?.created ? "create" : "update", filePath, content: input.content ?? "", ...patch };
    case "Edit": {
      const { old_string: oldString = "", new_string: newString = "", replace_all: replaceAll = false } = input;
      return { filePath, oldString, newString, replaceAll, userModified: false, ...patch };
    }
    case "Agent": {
      if (details?.type !== "agent") return text;
      const { end: status, agentId, calls, tokens, durationMs } = details;
      const totals = { totalToolUseCount: calls, totalTokens: tokens, totalDurationMs: durationMs };
      return { status, agentId, content: [{ type: "text", text }], ...totals };
    }
    case "WebFetch": {
      const [, code, codeText] = /^(\d{3})\b([^·→]*)/.exec(details?.type === "summary" ? details.text : "") ?? [];
      const status = code === undefined ? undefined : { code: Number(code), codeText: codeText?.trim() ?? "" };
      const time = durationMs === undefined ? undefined : { durationMs };
      return { url: input.url ?? null, result: text, bytes: Buffer.byteLength(text), ...status, ...time };
    }
    case "Glob":
    case "Grep":
      return searchResponse(call, text, details?.type === "summary" ? details.text : "", place);
    default:
      return call.name.startsWith("mcp__") ? [{ type: "text", text }] : text;
  }
}

/** The text that the model reads for a response that a hook has rewritten. */
export function textOfResponse(response: Json): string {
  if (typeof response === "string") return response;
  if (Array.isArray(response)) return response.map(textOfResponse).join("\n");
  if (!isJsonObject(response)) return JSON.stringify(response);
  if (typeof response.stdout === "string") return [response.stdout, response.stderr].filter(Boolean).join("\n");
  if (typeof response.result === "string" && "url" in response) return response.result;
  const inner =
    response.file ?? response.text ?? (response.filePath ? undefined : response.content) ?? response.filenames;
  return inner === undefined
    ? JSON.stringify(response)
    : textOfResponse(isJsonObject(inner) ? (inner.content ?? "") : inner);
}

function absolute(name: string, { cwd, env }: PathPlace): string {
  return resolve(cwd, env.HOME ? expandHome(name, env.HOME) : name);
}

function pageIn(text: string): JsonObject {
  const range = /\n\[Lines (\d+)-\d+ of (\d+)?/.exec(text);
  const numbered = text.split("\n").filter((line) => /^\d+\t/.test(line));
  const lines = numbered.map((line) => line.slice(line.indexOf("\t") + 1));
  // A notebook has no numbered lines, and an empty page only a note.
  const content = range || text.startsWith("[The file") ? lines.join("\n") : text;
  return { content, numLines: lines.length, startLine: Number(range?.[1] ?? 1), totalLines: Number(range?.[2] ?? 0) };
}

function searchResponse({ name, input }: ToolCall, text: string, summary: string, place: PathPlace): JsonObject {
  const count = Number.parseInt(summary, 10) || 0;
  const lines = text
    .split("\n")
    .slice(0, count)
    .filter((line) => !/^\[.* .*\.\]$/.test(line));
  const mode = input.output_mode ?? "files_with_matches";
  if (mode !== "files_with_matches") return { mode, filenames: [], numFiles: 0, content: lines.join("\n") };
  const found = { filenames: lines.map((line) => absolute(line, place)), numFiles: lines.length };
  return name === "Glob" ? { ...found, truncated: lines.length < count } : { mode, ...found };
}
