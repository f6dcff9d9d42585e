import { counted, shorten } from "@haru/agent-core";
import type { ActionCommand, Command, OutputBlock, PromptCommand } from "../commands/command.ts";
import { outputOf } from "../commands/output.ts";
import type { Catalogue } from "./catalogue.ts";
import { opened, originOf, type Skill } from "./skill.ts";

const MAX_STACKED = 6;
const SHOWN_DESCRIPTION = 120;

export function commandsOf(catalogue: Catalogue): Command[] {
  const skills = catalogue.skills.filter(({ isForUser }) => isForUser);
  return [listCommand(catalogue), reloadCommand(catalogue), ...skills.map((skill) => commandOf(skill, catalogue))];
}

function commandOf(skill: Skill, catalogue: Catalogue): PromptCommand {
  const { name, aliases, description, argumentHint, scope } = skill;
  return {
    name,
    aliases,
    description,
    argumentHint,
    origin: scope === "bundled" ? undefined : originOf(skill),
    async expand(typed, { host, agent, signal }) {
      const { useAsCommands } = await import("./use.ts");
      const { stack, args } = stacked([skill], typed, catalogue);
      const skills = await Promise.all([...new Set(stack)].map(opened));
      return useAsCommands(
        skills.map((skill) => ({ skill, args, agent, host, signal })),
        agent,
      );
    },
  };
}

/** In `/a /b text`, both skills get the text. */
function stacked(stack: Skill[], args: string, catalogue: Catalogue): { stack: Skill[]; args: string } {
  const [word = "", name] = /^\/(\S+)\s*/.exec(args) ?? [];
  const next = name === undefined ? undefined : catalogue.find(name);
  if (!next?.isForUser) return { stack, args };
  if (stack.length === MAX_STACKED) throw new Error(`One prompt can start at most ${MAX_STACKED} skills.`);
  return stacked([...stack, next], args.slice(word.length), catalogue);
}

function listCommand(catalogue: Catalogue): ActionCommand {
  return {
    name: "skills",
    description: "List the skills, and where they come from",
    argumentHint: "[filter]",
    isInstant: true,
    async run(filter, { host }) {
      await catalogue.refresh();
      const matching = catalogue.skills.filter((skill) =>
        `${skill.name} ${originOf(skill)} ${skill.description}`.toLowerCase().includes(filter.toLowerCase()),
      );
      const commands = new Map(host.commands().map((command) => [command.name, command]));
      const rows = matching.map((skill) => {
        // A built-in command may have its name.
        const isTyped = skill.isForUser && commands.get(skill.name)?.description === skill.description;
        const name = isTyped ? `/${skill.name}` : skill.name;
        return [name, originOf(skill), startedBy(skill, isTyped), shorten(skill.description, SHOWN_DESCRIPTION)];
      });
      const table: OutputBlock =
        rows.length > 0
          ? { type: "table", rows, quoted: matching.map(({ name }) => name) }
          : { type: "text", text: "No skill matches." };
      return outputOf([table, ...problemsOf(catalogue)]);
    },
  };
}

function startedBy({ isForModel }: Skill, isTyped: boolean): string {
  if (isForModel) return isTyped ? "" : "model only";
  return isTyped ? "you only" : "nobody";
}

function reloadCommand(catalogue: Catalogue): ActionCommand {
  return {
    name: "reload-skills",
    description: "Look for skills and commands again",
    async run(_, { host, signal }) {
      await catalogue.refresh();
      const links = catalogue.withheldLinks;
      if (links.length > 0 && (await host.consent("Follow these links to skills?", links, signal)))
        await catalogue.refresh();
      return outputOf([
        { type: "text", text: `Found ${counted(catalogue.skills.length, "skill")}.` },
        ...problemsOf(catalogue),
      ]);
    },
  };
}

function problemsOf({ problems }: Catalogue): OutputBlock[] {
  return problems.map((text) => ({ type: "text", text }));
}
