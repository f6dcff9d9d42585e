import {
  type Content,
  isJsonObject,
  type JsonObject,
  messageOf,
  type Tier,
  type Tool,
  type ToolContext,
  type ToolOutput,
  textBlock,
  unlessAborted,
} from "@haru/agent-core";
import { adoptSchema, type StandardSchema } from "./tool-schema.ts";

export interface ToolDefinition<Input, Schema = StandardSchema<Input> | JsonObject>
  extends Pick<Tool<Input>, "name" | "description" | "paths" | "bringsOutsideText" | "isOutward" | "needsApproval"> {
  /** A zod schema, another library's Standard Schema, or plain JSON Schema. It must describe an object. */
  input: Schema;
  /** By default `destructive`: each call needs approval or a rule. */
  tier?: Tier;
  /** What the user is shown of a call. By default, its whole input. */
  subject?(input: Input): string;
  /** Gives text, a `ToolOutput`, or any other value, which the model reads as JSON. */
  run(input: Input, context: ToolContext): unknown;
}

/** Makes a tool for `SessionOptions.tools`. Throws if no model could be offered it. */
export function defineTool<Input>(definition: ToolDefinition<Input, StandardSchema<Input>>): Tool<Input>;
export function defineTool<Input = JsonObject>(definition: ToolDefinition<Input, JsonObject>): Tool<Input>;
export function defineTool<Input>(definition: ToolDefinition<Input>): Tool<Input> {
  const { name, tier = "destructive", subject = showInput } = definition;
  if (!/^[a-z_][\w-]{0,63}$/i.test(name)) {
    throw new Error(`The tool name "${name}" must be up to 64 letters, digits, "_" and "-", and begin with a letter.`);
  }
  if (!["read", "write", "destructive"].includes(tier)) {
    throw new Error(`The tier of ${name} must be "read", "write" or "destructive".`);
  }
  try {
    return {
      ...definition,
      ...adoptSchema<Input>(definition.input),
      tier,
      subject,
      // A tool that does not watch its signal must not make the turn unstoppable.
      run: (input, context) => unlessAborted(outputOf(definition, input, context), context.signal),
    };
  } catch (error) {
    throw new Error(`The tool ${name} cannot be used: ${messageOf(error)}`, { cause: error });
  }
}

function showInput(input: unknown): string {
  return JSON.stringify(input, withBigInts) ?? "";
}

async function outputOf<Input>(tool: ToolDefinition<Input>, input: Input, context: ToolContext): Promise<ToolOutput> {
  const value = await tool.run(input, context);
  if (isToolOutput(value)) return value;
  const text = typeof value === "string" ? value : JSON.stringify(value, withBigInts);
  return { content: [textBlock(text?.toWellFormed() || "(no output)")] };
}

function withBigInts(_key: string, value: unknown): unknown {
  return typeof value === "bigint" ? String(value) : value;
}

function isToolOutput(value: unknown): value is ToolOutput {
  if (!isJsonObject(value) || !Array.isArray(value.content) || value.content.length === 0) return false;
  const isOwnKey = (key: string): boolean => /^(content|isError|details|outsideText|declined)$/.test(key);
  return Object.keys(value).every(isOwnKey) && value.content.every(isContent);
}

function isContent(block: unknown): block is Content {
  if (!isJsonObject(block)) return false;
  if (block.type === "text") return typeof block.text === "string";
  return block.type === "image" && typeof block.data === "string" && typeof block.mediaType === "string";
}
