import type { JsonObject } from "@haru/agent-core";
import { type Field, object, objects, present, string } from "../json.ts";
import { checkFunctions, checkReasoning, gptVersion } from "../openai-rules.ts";
import { firstViolation, isOneOf, type Reasons, type Rules, repeated } from "../rules.ts";
import type { RecordedRequest } from "../types.ts";

interface ChatRequest {
  body: JsonObject;
  messages: JsonObject[];
  functions: JsonObject[];
  /** Whose server this stands for, going by the model's id. */
  vendor: "openai" | "deepseek" | "other";
}

function isEmptyList(value: Field): boolean {
  return Array.isArray(value) && value.length === 0;
}

const RULES: Rules<ChatRequest> = {
  *C1({ messages }): Reasons {
    let open = new Set<Field>();
    for (const { role, tool_call_id, tool_calls } of [...messages, {}]) {
      if (role === "tool") {
        if (!open.delete(tool_call_id)) yield `the tool message for ${tool_call_id} follows no such call`;
      } else {
        for (const id of open) yield `the call ${id} is not followed at once by its tool message`;
        open = new Set(objects(tool_calls).map((call) => call.id));
      }
    }
  },
  *C2({ body, messages, functions }): Reasons {
    const calls = messages.flatMap((message) => objects(message.tool_calls));
    for (const id of repeated(calls.map((call) => call.id))) yield `two calls have the id ${id}`;
    for (const { id, function: called } of calls) {
      if (!/^.{1,40}$/.test(string(id))) yield `the call id ${id} must have 1 to 40 characters`;
      if (typeof object(called).arguments !== "string") yield "arguments must be a string";
    }
    for (const { role, content, tool_calls } of messages) {
      if (isEmptyList(tool_calls)) yield "tool_calls is empty";
      if (role === "assistant" && !content && !tool_calls) yield "an assistant message has neither content nor calls";
    }
    if (messages.length === 0) yield "messages is empty";
    if (isEmptyList(body.tools)) yield "tools is empty";
    if (body.tool_choice && !body.tools) yield "tool_choice needs tools";
    if (body.stream_options && !body.stream) yield "stream_options needs stream";
    if (functions.length > 128) yield "there are over 128 tools";
  },
  *C3({ messages }): Reasons {
    for (const { role, content } of messages) {
      if (role === "tool" && objects(content).some((part) => part.type !== "text")) yield "a tool message is not text";
      if (role === "assistant" && typeof (content ?? "") !== "string") yield "assistant content must be a string";
    }
  },
  *C4({ body, functions }): Reasons {
    if (gptVersion(body.model) >= 5.6 && functions.length > 0 && body.reasoning_effort !== "none") {
      yield `${body.model} takes function tools here only with reasoning_effort none`;
    }
  },
  *C5({ body, functions, vendor }): Reasons {
    if (vendor !== "openai") return;
    if ("max_tokens" in body && !/^gpt-[34]/.test(string(body.model)))
      yield "use max_completion_tokens, not max_tokens";
    yield* checkReasoning(body, body.reasoning_effort);
    yield* checkFunctions(functions);
  },
  *C6({ body, messages, functions, vendor }): Reasons {
    if (vendor === "openai") return;
    for (const name of present(body, ["max_completion_tokens", "store", "prompt_cache_key"]))
      yield `${name} is unknown`;
    if (functions.some((declared) => "strict" in declared)) yield "strict is unknown";
    for (const [index, { role }] of messages.entries()) {
      if (!isOneOf(role, ["system", "user", "assistant", "tool"])) yield `the role ${role} is unknown`;
      if (role === "system" && index > 0) yield "a system message must be first";
    }
  },
  *C7({ body, messages, vendor }): Reasons {
    if (vendor !== "deepseek" || object(body.thinking).type === "disabled") return;
    if (messages.some((message) => message.tool_calls && typeof message.reasoning_content !== "string")) {
      yield "reasoning_content must be sent back with calls in thinking mode";
    }
    const effort = body.reasoning_effort ?? "high";
    if (!isOneOf(effort, ["low", "high", "max"])) yield `${body.model} does not support effort ${effort}`;
  },
};

function vendorOf(model: string): ChatRequest["vendor"] {
  if (/^(gpt-|o)\d/.test(model)) return "openai";
  // With a tag, as in `deepseek-r1:8b`, it is a local copy.
  return /^deepseek-[^:/]+$/.test(model) ? "deepseek" : "other";
}

export function checkChat({ body }: RecordedRequest): string | undefined {
  return firstViolation(RULES, {
    body,
    messages: objects(body.messages),
    functions: objects(body.tools).flatMap((tool) =>
      tool.type === "openrouter:web_search" ? [] : [object(tool.function)],
    ),
    vendor: vendorOf(string(body.model)),
  });
}
