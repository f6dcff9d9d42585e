import { isJsonObject, type JsonObject } from "../../model/json.ts";
import { type Content, type ToolMessage, textOf } from "../../model/messages.ts";
import type { Effort, ModelInfo, ToolSpec } from "../../model/model.ts";
import { type AssistantTurn, imagesOf, type Prompt, type Turn } from "../history.ts";
import { commonEffort } from "../protocol.ts";
import { adaptSchema } from "../tool-schema.ts";

/** Google's stand-in for the signature of a call that Gemini did not make. */
const NO_SIGNATURE = "skip_thought_signature_validator";
const BUDGETS = { low: 1_024, medium: 8_192, high: 24_576 };

export function buildRequest(prompt: Prompt, info: ModelInfo): JsonObject {
  const hasTools = prompt.tools.length > 0;
  const version = versionOf(info.id);
  return {
    contents: prompt.turns.flatMap((turn) => toContents(turn, version)),
    ...(prompt.system && { systemInstruction: { parts: [{ text: prompt.system }] } }),
    ...(hasTools && { tools: [{ functionDeclarations: prompt.tools.map(toDeclaration) }] }),
    ...(hasTools && prompt.forbidCalls && { toolConfig: { functionCallingConfig: { mode: "NONE" } } }),
    generationConfig: {
      maxOutputTokens: info.maxOutput,
      ...(version >= 2.5 && { thinkingConfig: { includeThoughts: true, ...thinkingDepth(prompt.effort, info.id) } }),
    },
  };
}

/** An id that gives no version counts as the newest. */
function versionOf(id: string): number {
  return Number(/gemini-(\d+(?:\.\d+)?)/.exec(id)?.[1] ?? Infinity);
}

function thinkingDepth(effort: Effort | undefined, id: string): JsonObject {
  if (!effort) return {};
  const level = commonEffort(effort);
  if (versionOf(id) < 3) return { thinkingBudget: BUDGETS[level] };
  const lacksLevel = level === "medium" && id.includes("gemini-3-pro");
  return { thinkingLevel: lacksLevel ? "HIGH" : level.toUpperCase() };
}

function toDeclaration({ name, description, inputSchema }: ToolSpec): JsonObject {
  return { name, description, parametersJsonSchema: adaptSchema(inputSchema, "gemini") };
}

function toContents(turn: Turn, version: number): JsonObject[] {
  if (turn.role === "user") return [{ role: "user", parts: turn.content.map(toPart) }];
  const isSent = (part: JsonObject): boolean => !turn.isWithheld || !part.text || "thoughtSignature" in part;
  const parts = turn.native?.filter(isJsonObject).filter(isSent) ?? foreignParts(turn);
  const calls = parts.map((part) => part.functionCall).filter(isJsonObject);
  const nestsImages = version >= 3;
  const responses = turn.results.map((result, index) => toResponse(result, calls[index], nestsImages));
  const looseImages = nestsImages ? [] : turn.results.flatMap(imagesOf).map(toPart);
  return [
    { role: "model", parts },
    { role: "user", parts: responses },
    { role: "user", parts: looseImages },
  ].filter((content) => content.parts.length > 0);
}

function foreignParts({ text, calls }: AssistantTurn): JsonObject[] {
  const parts = calls.map(({ id, name, input }, index) => ({
    functionCall: { id, name, args: input },
    ...(index === 0 && { thoughtSignature: NO_SIGNATURE }),
  }));
  return text ? [{ text }, ...parts] : parts;
}

function toResponse(result: ToolMessage, call: JsonObject | undefined, nestsImages: boolean): JsonObject {
  const images = nestsImages ? imagesOf(result) : [];
  return {
    functionResponse: {
      ...(call?.id !== undefined && { id: call.id }),
      name: result.name,
      response: { [result.isError ? "error" : "output"]: textOf(result) || "See the image." },
      ...(images.length > 0 && { parts: images.map(toPart) }),
    },
  };
}

function toPart(block: Content): JsonObject {
  return block.type === "text" ? { text: block.text } : { inlineData: { mimeType: block.mediaType, data: block.data } };
}
