import type { Json } from "../model/json.ts";
import {
  type AssistantMessage,
  type Content,
  callsOf,
  type ImageBlock,
  type Message,
  type ToolCall,
  type ToolMessage,
  textBlock,
  textOf,
} from "../model/messages.ts";
import { type ModelInfo, type ModelRequest, modelName } from "../model/model.ts";
import { estimateTokens } from "../model/tokens.ts";
import { PORTABLE_ID } from "./calls.ts";

export interface UserTurn {
  role: "user";
  content: Content[];
}

export interface AssistantTurn {
  role: "assistant";
  text: string;
  calls: ToolCall[];
  /** One for each call, in the same order. */
  results: ToolMessage[];
  /** Present only if the model being asked wrote this reply. */
  native?: Json[];
  /** `native` still holds prose that is not to be sent. */
  isWithheld?: boolean;
}

export type Turn = UserTurn | AssistantTurn;

/** A request whose history any protocol can take: it opens with the user, and nothing in it is blank or unpaired. */
export interface Prompt extends Omit<ModelRequest, "messages"> {
  turns: Turn[];
}

const UNKNOWN_OUTCOME = "No result was recorded, so the outcome of this call is unknown. Check before repeating it.";

/** Adapts a copy of the stored history. Adding messages never changes what the earlier ones become. */
export function preparePrompt(request: ModelRequest, info: ModelInfo): Prompt {
  const { system, tools, messages: _, ...rest } = request;
  const messages = request.messages.map(wellFormedOnce);
  const turns: Turn[] = [];
  const usedIds = new Set<string>();
  let needsUser = true;

  const addUser = (content: Content[]): void => {
    if (content.length === 0) return;
    const last = turns.at(-1);
    if (last?.role === "user") last.content.push(...content);
    else turns.push({ role: "user", content });
    needsUser = false;
  };

  for (const [index, message] of messages.entries()) {
    if (message.role === "user") addUser(visibleContent(message.content, info));
    if (message.role !== "assistant") continue;
    const turn = assistantTurn(message, resultsAfter(messages, index), usedIds, info);
    if (turn.text === "" && turn.calls.length === 0) continue;
    if (needsUser) addUser([textBlock("Continue.")]);
    turns.push(turn);
    const resumesItself = message.stop === "pause" && turn.native !== undefined;
    needsUser = turn.calls.length === 0 && !resumesItself;
  }
  if (needsUser) addUser([textBlock("Continue.")]);
  return { ...rest, system: system.trim() ? system.toWellFormed() : "", tools: tools.map(wellFormedOnce), turns };
}

function resultsAfter(messages: readonly Message[], replyIndex: number): ToolMessage[] {
  const results: ToolMessage[] = [];
  for (let index = replyIndex + 1; index < messages.length; index++) {
    const message = messages[index];
    if (message?.role === "assistant") break;
    if (message?.role === "tool") results.push(message);
  }
  return results;
}

function assistantTurn(
  message: AssistantMessage,
  unclaimed: ToolMessage[],
  usedIds: Set<string>,
  info: ModelInfo,
): AssistantTurn {
  const text = textOf({ content: message.content.filter((block) => block.type === "text" && block.text.trim()) });
  const turn: AssistantTurn = { role: "assistant", text, calls: [], results: [] };
  let isUnchanged = true;
  for (const stored of callsOf(message)) {
    const call = { ...stored, id: portableId(stored.id, usedIds), name: portableName(stored.name) };
    const found = unclaimed.findIndex((result) => result.callId === stored.id);
    turn.calls.push(call);
    turn.results.push(resultFor(call, found < 0 ? undefined : unclaimed.splice(found, 1)[0], info));
    isUnchanged &&= call.id === stored.id && call.name === stored.name;
  }
  if (isUnchanged && message.model === modelName(info) && message.native?.length) turn.native = message.native;
  if (message.isWithheld) turn.isWithheld = true;
  return turn;
}

function resultFor(call: ToolCall, stored: ToolMessage | undefined, info: ModelInfo): ToolMessage {
  const isError = stored?.isError ?? true;
  let content = visibleContent(stored?.content ?? [textBlock(UNKNOWN_OUTCOME)], info);
  if (isError) content = replaceImages(content, "the call failed");
  if (content.length === 0) content = [textBlock(isError ? "(failed with no output)" : "(no output)")];
  return { role: "tool", callId: call.id, name: call.name, content, isError };
}

function visibleContent(content: Content[], info: ModelInfo): Content[] {
  const filled = content.filter((block) => block.type === "image" || block.text.trim());
  return info.images ? filled : replaceImages(filled, "this model cannot see images");
}

export function replaceImages(
  content: Content[],
  reason: string,
  isMeant: (image: ImageBlock) => boolean = (): boolean => true,
): Content[] {
  return content.map((block) =>
    block.type === "image" && isMeant(block) ? textBlock(`[An image was left out: ${reason}.]`) : block,
  );
}

function portableId(id: string, used: Set<string>): string {
  const stem = id.replace(/[^\w-]/g, "_").slice(0, 32);
  let candidate = id;
  for (let suffix = 1; !PORTABLE_ID.test(candidate) || used.has(candidate); suffix++) candidate = `${stem}_${suffix}`;
  used.add(candidate);
  return candidate;
}

/** A model can call a tool that does not exist, by a name that no provider would take back. */
function portableName(name: string): string {
  const plain = name.replace(/[^\w-]/g, "_");
  return (/^[A-Za-z_]/.test(plain) ? plain : `_${plain}`).slice(0, 64);
}

const wellFormedCopies = new WeakMap<object, unknown>();

/** What is stored never changes, so one copy serves every request. */
function wellFormedOnce<T extends object>(stored: T): T {
  if (!wellFormedCopies.has(stored)) wellFormedCopies.set(stored, wellFormed(stored));
  return wellFormedCopies.get(stored) as T;
}

/** A deep copy in which no string or key holds half a character. */
function wellFormed<T>(value: T): T {
  if (typeof value === "string") return value.toWellFormed() as T;
  if (Array.isArray(value)) return value.map(wellFormed) as T;
  if (typeof value !== "object" || value === null) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key.toWellFormed(), wellFormed(item)])) as T;
}

/** Counts only what every server reads: no images, and no earlier reasoning. */
export function estimatePromptTokens({ system, tools, turns }: Prompt): number {
  const texts = turns.flatMap((turn) =>
    turn.role === "user"
      ? [textOf(turn)]
      : [turn.text, ...turn.calls.map((call) => JSON.stringify(call.input)), ...turn.results.map(textOf)],
  );
  return [system, JSON.stringify(tools), ...texts].reduce((sum, text) => sum + estimateTokens(text), 0);
}

export function imagesOf(message: { content: Content[] }): ImageBlock[] {
  return message.content.filter((block) => block.type === "image");
}

export function dataUrl(image: ImageBlock): string {
  return `data:${image.mediaType};base64,${image.data}`;
}
