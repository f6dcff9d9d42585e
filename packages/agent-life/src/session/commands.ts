import type { Command } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { declaredInputsOf, mainInputOf } from "../programs/inputs.ts";
import type { Program } from "../programs/types.ts";

/** Typing it is the user's approval. */
export function commandOf(life: Life, { manifest, source }: Program): Command {
  const { id, description, invocation } = manifest;
  const alias = invocation.command?.replace(/^\//, "");
  const inputs = declaredInputsOf(manifest);
  const main = mainInputOf(inputs);
  const hints = inputs.map((each) => {
    const hint = each === main && inputs.length === 1 ? each.name.toUpperCase() : `${each.name}=`;
    return each.isRequired ? hint : `[${hint}]`;
  });
  return {
    name: id,
    aliases: alias && alias !== id ? [alias] : undefined,
    description,
    argumentHint: hints.join(" ") || undefined,
    origin: "folder" in source ? "user" : "built-in",
    async expand(text, { agent, signal }) {
      const [{ readArguments }, { answerWithSkill }] = await Promise.all([
        import("./read-arguments.ts"),
        import("./run-skill.ts"),
      ]);
      return answerWithSkill(life, agent, { id, args: readArguments(text, manifest), approval: "given" }, signal);
    },
  };
}
