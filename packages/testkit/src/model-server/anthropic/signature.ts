import type { JsonObject } from "@haru/agent-core";
import { type Field, objects, string } from "../json.ts";
import { prefixSeals, SEAL_LENGTH, seal } from "../seal.ts";

export function blocksOf(content: Field): JsonObject[] {
  return typeof content === "string" ? [{ type: "text", text: content }] : objects(content);
}

/** What a signature vouches for: the model and text, the thinking block before it, and everything before it. */
export interface Binding {
  block: string;
  order: string;
  prefix: string;
}

function unmarked({ cache_control: _, ...block }: JsonObject): JsonObject {
  return Array.isArray(block.content) ? { ...block, content: objects(block.content).map(unmarked) } : block;
}

/** Each thinking block of the request with the binding it must have. `next` stands for the reply's own block. */
function bind(body: JsonObject, next: JsonObject[]): { block: JsonObject; expected: Binding }[] {
  const placed = [...objects(body.messages), { role: "assistant", content: next }].flatMap(({ role, content }) =>
    blocksOf(content).map((block) => ({ role: string(role), block: unmarked(block) })),
  );
  if (!placed.some(({ block }) => block.type === "thinking")) return [];
  const prefixes = prefixSeals([[blocksOf(body.system).map(unmarked), objects(body.tools).map(unmarked)], ...placed]);
  let previous: Field;
  return placed.flatMap(({ block }, index) => {
    if (block.type !== "thinking") return [];
    const expected = {
      block: seal(body.model, block.thinking),
      order: seal(previous),
      prefix: prefixes[index + 1] ?? "",
    };
    previous = block.signature;
    return [{ block, expected }];
  });
}

export function signThinking(body: JsonObject, thinking: string): string {
  const binding = bind(body, [{ type: "thinking", thinking }]).at(-1)?.expected;
  return [binding?.block, binding?.order, binding?.prefix].join("");
}

/** The parts of their bindings that the request's thinking blocks do not keep. */
export function brokenBindings(body: JsonObject): Set<keyof Binding> {
  const parts = ["block", "order", "prefix"] as const;
  return new Set(
    bind(body, []).flatMap(({ block, expected }) =>
      parts.filter(
        (part, n) => string(block.signature).slice(n * SEAL_LENGTH, (n + 1) * SEAL_LENGTH) !== expected[part],
      ),
    ),
  );
}
