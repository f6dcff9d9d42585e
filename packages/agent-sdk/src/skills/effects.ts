import { realpathSync } from "node:fs";
import { dirname } from "node:path";
import { ConfigError, EFFORTS, modelName } from "@haru/agent-core";
import { ruleProblem, type WrittenRule } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { Powers } from "./consent.ts";
import { variableOf, variablesOf } from "./render.ts";
import { quote } from "./shell-text.ts";
import type { OpenSkill } from "./skill.ts";

const VARIABLE = /\$\{([\w.]+)\}/g;

/** For each conversation, what takes back the lasting effects of each skill. */
const lasting = new WeakMap<Agent, Map<string, (() => void)[]>>();

/** A skill's rules and effort last until the turn ends; its hooks, and the right to read its files, from now on. */
export function applyEffects(skill: OpenSkill, powers: Powers, agent: Agent, host: Host): void {
  agent.afterTurn.push(agent.permissions.add(rulesOf(skill, powers, agent, host)));
  useEffort(skill, agent, host);

  const effects = lasting.get(agent) ?? new Map<string, (() => void)[]>();
  lasting.set(agent, effects);
  for (const undo of effects.get(skill.name) ?? []) undo();
  const hooks = powers.hooks.map((hook) => ({
    ...hook,
    ...(agent.identity && hook.event === "Stop" && { event: "SubagentStop", matcher: undefined }),
    variables: variablesOf(skill, agent),
  }));
  effects.set(skill.name, [agent.hooks.add(hooks), agent.permissions.add(ownFiles(skill))]);
}

/** A project's skill gets no such rule, since a link could make any folder its own. */
function ownFiles({ name, scope, kind, path, plugin }: OpenSkill): WrittenRule[] {
  const folder = plugin?.root ?? (kind === "skills" && (scope === "user" || scope === "managed") && dirname(path));
  const anchors = folder ? new Set([folder, realpathSync(folder)]) : [];
  return [...anchors].map((anchor) => ({ behavior: "allow", text: "Read(/**)", source: `the skill ${name}`, anchor }));
}

function rulesOf(skill: OpenSkill, { allowedTools }: Powers, agent: Agent, host: Host): WrittenRule[] {
  const shown = new Set(agent.tools().map(({ name }) => name.toLowerCase()));
  const unknown = new Set<string>();
  const ruleOf = (behavior: "allow" | "deny", written: string): WrittenRule[] => {
    const filled = written.replace(VARIABLE, (whole, name: string) => variableOf(name, skill, agent) ?? whole);
    const tool = /^[\w*.-]*/.exec(filled)?.[0] ?? "";
    // A restriction that cannot be read covers the whole tool.
    const text = behavior === "deny" && filled.includes("(") && ruleProblem(filled) ? tool : filled;
    const isValid = ruleProblem(text) === undefined;
    if (!isValid || !(shown.has(tool.toLowerCase()) || /^mcp__|\*/.test(tool))) unknown.add(written);
    return isValid ? [{ behavior, text, source: `the skill ${skill.name}`, anchor: agent.cwd, isPassing: true }] : [];
  };
  const rules = [
    ...allowedTools.flatMap((text) => spellingsOf(text, skill, agent)).flatMap((text) => ruleOf("allow", text)),
    ...skill.disallowedTools.flatMap((text) => spellingsOf(text, skill, agent)).flatMap((text) => ruleOf("deny", text)),
  ];
  if (unknown.size > 0 && skill.scope !== "bundled" && !lasting.get(agent)?.has(skill.name)) {
    host.warn(`The skill ${skill.name} names tools or rules that do not exist here: ${[...unknown].join(", ")}`);
  }
  return rules;
}

/** A rule matches a command as it is written, and the path of a skill's script may be written in quotes. */
function spellingsOf(rule: string, skill: OpenSkill, agent: Agent): string[] {
  const command = /^Bash\(([^"']*\$\{[^"']*)\)$/.exec(rule)?.[1];
  if (command === undefined) return [rule];
  const quoted = command.replace(/\$\{[\w.]+\}[^\s:]*/g, (path) => (path.endsWith("*") ? `"${path}` : `"${path}"`));
  const bare = command.replace(VARIABLE, (whole, name: string) => {
    const value = variableOf(name, skill, agent);
    return value === undefined ? whole : quote(value);
  });
  return [`Bash(${bare})`, `Bash(${quoted})`];
}

function useEffort({ name, effort }: OpenSkill, { models, afterTurn }: Agent, host: Host): void {
  if (effort === undefined || effort === "inherit") return;
  const [before, chosen] = [models.effort, EFFORTS.find((known) => known === effort)];
  if (chosen === undefined) host.warn(`The skill ${name} asks for an unknown effort: ${effort}`);
  else models.effort = chosen;
  afterTurn.push(() => {
    if (models.effort === chosen) models.effort = before;
  });
}

/** Changes the model until the turn ends. */
export async function useModel(
  { name }: OpenSkill,
  wanted: string | undefined,
  agent: Agent,
  host: Host,
): Promise<void> {
  if (wanted === undefined) return;
  const { models, timeline } = agent;
  const before = models.current;
  try {
    if (/\s/.test(wanted)) throw new ConfigError(`${wanted} is not a model's id.`);
    const chosen = await models.named(wanted);
    if (modelName(chosen.info) === modelName(before.info)) return;
    models.current = chosen;
    agent.afterTurn.push(() => {
      if (models.current !== chosen) return;
      models.current = before;
      // Or else a resumed session would go on with the skill's model.
      timeline.append({ type: "model", model: modelName(before.info) });
    });
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    host.warn(`The skill ${name} runs on the session's model: ${error.message}`);
  }
}
