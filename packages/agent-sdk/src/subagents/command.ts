import { oneLine } from "@haru/agent-core";
import { reminder } from "@haru/agent-sessions";
import type { Command, OutputBlock } from "../commands/command.ts";
import { outputOf } from "../commands/output.ts";
import type { Mention } from "../extension.ts";
import type { Catalogue } from "./catalogue.ts";
import type { AgentDefinition } from "./definition.ts";

const DESCRIPTION_LENGTH = 120;

export function agentsCommand(catalogue: Catalogue): Command {
  return {
    name: "agents",
    argumentHint: "[name]",
    description: "List the subagents, or show one",
    isInstant: true,
    async run(name) {
      await catalogue.refresh();
      if (name) return outputOf(detailsOf(catalogue.named(name)));
      const rows = catalogue.agents.map((role) => [
        role.name,
        role.origin,
        oneLine(role.description, DESCRIPTION_LENGTH),
      ]);
      return outputOf([
        { type: "table", rows, quoted: catalogue.agents.map((role) => role.name) },
        { type: "text", text: "To add one, write a Markdown file in .agents/agents or ~/.haru/agents." },
      ]);
    },
  };
}

function detailsOf(role: AgentDefinition): OutputBlock[] {
  const rows = [
    ["From", role.source],
    ["Model", role.model ?? "inherit"],
    ["Tools", role.tools ? role.tools.join(", ") || "none" : "all"],
    ["Without", role.disallowedTools.join(", ")],
    ["Access", role.isReadOnly ? "read-only" : ""],
    ["Skills", role.skills?.join(", ") ?? ""],
    ["Servers", Object.keys(role.servers ?? {}).join(", ")],
    ["Not honoured", role.ignored?.join(", ") ?? ""],
  ];
  return [
    { type: "heading", text: role.name, isQuoted: true },
    { type: "text", text: role.description },
    { type: "table", rows: rows.filter(([, value]) => value) },
  ];
}

export function mentionOf({ name, description }: AgentDefinition): Mention {
  const text = `The user asks for the agent ${name}. Call Agent with subagent_type ${JSON.stringify(name)} for this.`;
  return {
    name: `agent-${name.replaceAll(" ", "-")}`,
    description: oneLine(description, DESCRIPTION_LENGTH),
    attach: async () => ({ topic: "mention", content: [reminder(text)] }),
  };
}
