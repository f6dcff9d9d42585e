import { type Tool, type ToolCall, type ToolOutput, textBlock } from "@haru/agent-core";
import * as z from "zod";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Catalogue } from "./catalogue.ts";
import { lineOf } from "./listing.ts";
import { keyOf } from "./naming.ts";
import type { Rendered } from "./render.ts";
import { opened } from "./skill.ts";

type SkillInput = { skill: string; args?: string };

const MAX_MATCHES = 10;
const MATCH_DESCRIPTION = 300;

/** A loaded skill goes to `deliver`, to become a message of its own: a tool's result would be capped, and later cleared. */
export function skillTool(
  catalogue: Catalogue,
  agent: Agent,
  host: Host,
  deliver: (skill: Rendered) => void,
): Tool<SkillInput> {
  return {
    name: "Skill",
    description: "Load a listed skill's instructions.",
    input: z.object({ skill: z.string().min(1), args: z.string().optional() }),
    tier: "write",
    paths: async () => [],
    // Rules and hooks must see the one name that a skill has, however the model spelled it.
    forwards: (input) => ({
      name: "Skill",
      input: { ...input, skill: catalogue.find(input.skill)?.name ?? input.skill },
    }),
    subject: ({ skill, args }) => (args ? `${skill} ${args}` : skill),
    async run(input, { signal, callId = "" }) {
      const { skill: name, args = "" } = input;
      const skill = catalogue.find(name);
      if (!skill) return search(catalogue, name, args);
      if (!skill.isForModel) throw new Error(`Only the user can start ${skill.name}, by typing /${skill.name}.`);

      const { useForModel } = await import("./use.ts");
      const call: ToolCall = { type: "tool_call", id: callId, name: "Skill", input };
      return useForModel({ skill: await opened(skill), args: args.trim(), agent, host, signal, call }, deliver);
    },
  };
}

function search({ skills }: Catalogue, name: string, args: string): ToolOutput {
  const words = keyOf(`${name} ${args}`).match(/[\p{L}\p{N}]+/gu) ?? [];
  const scored = skills
    .filter((skill) => skill.isForModel)
    .map((skill) => {
      const [own, text] = [keyOf(skill.name), keyOf(lineOf(skill, Infinity))];
      const score = words.reduce(
        (sum, word) => sum + word.length * (own.includes(word) ? 3 : Number(text.includes(word))),
        0,
      );
      return { skill, score };
    });
  const best = scored.filter(({ score }) => score > 0 || words.length === 0).sort((a, b) => b.score - a.score);
  const lines = best.slice(0, MAX_MATCHES).map(({ skill }) => lineOf(skill, MATCH_DESCRIPTION));
  const found = lines.length > 0 ? `The closest skills:\n${lines.join("\n")}` : "No skill matches.";
  if (name === "?") return { content: [textBlock(found)] };
  return { content: [textBlock(`There is no skill ${name}. ${found}`)], isError: true };
}
