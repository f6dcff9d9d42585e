import { capText, textBlock } from "@haru/agent-core";
import type { PromptCommand } from "../commands/command.ts";
import { contentOf } from "./content.ts";
import { legalNames } from "./names.ts";
import type { OfferedPrompt } from "./offer.ts";
import type { Server } from "./server.ts";
import { limitsOf } from "./server-tools.ts";

export function promptCommands(server: Server, prefix: string): PromptCommand[] {
  const prompts = server.offer?.prompts ?? [];
  const names = legalNames(prompts.map(({ name }) => name));
  return prompts.map((prompt) => {
    const name = prefix + names.get(prompt.name);
    const argumentHint = prompt.arguments.map((one) => (one.required ? `<${one.name}>` : `[${one.name}]`)).join(" ");
    return {
      name,
      description: prompt.description ?? prompt.name,
      argumentHint: argumentHint || undefined,
      origin: server.name,
      async expand(text, { agent, signal }) {
        const values = argumentsOf(text, prompt);
        if (prompt.arguments.some((one) => one.required && !Object.hasOwn(values, one.name))) {
          throw new Error(`Usage: /${name} ${argumentHint}`);
        }
        const { messages } = await server.request(
          ({ client }) => client.getPrompt({ name: prompt.name, arguments: values }, limitsOf(server, signal)),
          signal,
        );
        const hasTurns = messages.some(({ role }) => role !== "user");
        const blocks = messages.flatMap(({ role, content }) =>
          hasTurns ? [textBlock(`[${role}]`), content] : [content],
        );
        const { outputDir } = agent.workspace;
        const content = (await contentOf([textBlock(`/${name} stands for:`), ...blocks], outputDir)).map(
          async (block) =>
            block.type === "text" ? textBlock(await capText(block.text.toWellFormed(), outputDir)) : block,
        );
        return [{ topic: "mcp-prompt", content: await Promise.all(content) }];
      },
    };
  });
}

/** A word or a quoted phrase for each argument in turn. The last takes all that is left. */
function argumentsOf(text: string, prompt: OfferedPrompt): Record<string, string> {
  const values: [string, string][] = [];
  let rest = text.trim();
  for (const [index, { name }] of prompt.arguments.entries()) {
    const isLast = index === prompt.arguments.length - 1;
    const match = (isLast ? /^(?:"([^"]*)"|'([^']*)'|(.+))$/s : /^(?:"([^"]*)"|'([^']*)'|(\S+))\s*/).exec(rest);
    if (!match) break;
    values.push([name, match[1] ?? match[2] ?? match[3] ?? ""]);
    rest = rest.slice(match[0].length);
  }
  return Object.fromEntries(values);
}
