import type { Command } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Program } from "../programs/types.ts";
import { mainParameterOf, parametersOf } from "./signature.ts";

/** Typing it is the user's approval. */
export function commandOf(life: Life, { manifest, source }: Program): Command {
  const { id, description, invocation } = manifest;
  const alias = invocation.command?.replace(/^\//, "");
  const parameters = parametersOf(manifest);
  const main = mainParameterOf(parameters);
  const hints = parameters.map((each) => {
    const hint = each === main && parameters.length === 1 ? each.name.toUpperCase() : `${each.name}=`;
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
