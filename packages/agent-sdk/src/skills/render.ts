import { dirname } from "node:path";
import { estimateTokens, Halt, textOf } from "@haru/agent-core";
import type { Attachment } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { invoke } from "../invoke.ts";
import { attachMentions } from "../mentions.ts";
import type { OpenSkill } from "./skill.ts";
import { fillTemplate } from "./template.ts";

/** A skill as the model is to read it. */
export interface Rendered {
  skill: OpenSkill;
  text: string;
  mentioned: Attachment[];
}

const MAX_COMMANDS = 50;
const WINDOW_SHARE = 0.5;
/** For these, exit code 1 is an answer and not a failure. */
const ANSWERS_WITH_ONE =
  /(^|[|;&\n])\s*([ef]?grep|rg|find|diff|test|\[|git\s+(diff|grep))\s("[^"]*"|'[^']*'|[<>]&|[^|;&\n"'])*$/;

export function variablesOf({ path, plugin }: OpenSkill, { cwd }: Agent): Record<string, string> {
  return { ...plugin?.variables, CLAUDE_PROJECT_DIR: cwd, ...(path && { CLAUDE_SKILL_DIR: dirname(path) }) };
}

/** Gives what `${NAME}` stands for in a skill's text. A plugin decides which of its own values may be shown. */
export function variableOf(name: string, skill: OpenSkill, agent: Agent): string | undefined {
  if (name === "CLAUDE_SESSION_ID") return agent.timeline.sessionId;
  if (name === "CLAUDE_EFFORT") return agent.models.effort ?? "default";
  if (name === "CLAUDE_PROJECT_DIR" || name === "CLAUDE_SKILL_DIR") return variablesOf(skill, agent)[name];
  const placeholder = `\${${name}}`;
  const value = skill.plugin?.substitute(placeholder);
  return value === placeholder ? undefined : value;
}

/** Puts in the arguments, runs the inline commands and reads the mentioned files. */
export async function render(
  skill: OpenSkill,
  args: string,
  agent: Agent,
  host: Host,
  signal: AbortSignal,
): Promise<Rendered> {
  const { name, body, argumentNames, path, kind } = skill;
  checkSize(body, skill, agent);
  const pieces = fillTemplate(body.trim(), { args, argumentNames, variable: (key) => variableOf(key, skill, agent) });
  const prose = pieces.map((piece) => ("text" in piece ? piece.text : " ")).join("");
  if (pieces.filter((piece) => "command" in piece).length > MAX_COMMANDS) {
    throw new Error(`The skill ${name} has more than ${MAX_COMMANDS} inline commands.`);
  }
  const folder = path && kind === "skills" ? ` Its own files ({baseDir}) are in ${dirname(path)}.` : "";
  let text = `Instructions of the skill ${name}.${folder}\n\n`;
  for (const piece of pieces)
    text += "text" in piece ? piece.text : await outputOf(piece.command, skill, agent, host, signal);
  checkSize(text, skill, agent);
  return { skill, text: text.toWellFormed(), mentioned: await attachMentions(prose, agent, host, signal) };
}

function checkSize(text: string, { name }: OpenSkill, { models }: Agent): void {
  const tokens = estimateTokens(text);
  if (tokens <= models.current.info.contextWindow * WINDOW_SHARE) return;
  throw new Error(`The skill ${name} takes about ${tokens} tokens, which is over half of this model's context.`);
}

async function outputOf(
  command: string,
  skill: OpenSkill,
  agent: Agent,
  host: Host,
  signal: AbortSignal,
): Promise<string> {
  if (host.setup.configuration.settings.disableSkillShellExecution)
    return "[Not run: settings turn skills' commands off.]";
  if ((skill.shell ?? "bash") !== "bash")
    throw new Error(`The skill ${skill.name} needs ${skill.shell}, and haru runs only bash.`);
  if (command.trim() === "") return "";
  const result = await invoke(agent, { name: "Bash", input: { command }, approval: "none" }, signal);
  signal.throwIfAborted();
  if (result.halt !== undefined) throw new Halt(result.halt);
  const output = textOf(agent.compactor.admit(result).message);
  if (!result.message.isError) return output;
  const exitCode = result.details?.type === "command" ? result.details.exitCode : null;
  if (exitCode === 1 && ANSWERS_WITH_ONE.test(command.trim())) return output.replace(/^Exit code 1\n/, "");
  throw new Error(
    result.denied
      ? `The skill ${skill.name} may not run \`${command}\`. Its commands never ask, so a rule must allow them. ${output}`
      : `The skill ${skill.name} stopped, because \`${command}\` failed. ${output}`,
  );
}
