import { counted, oneLine } from "@haru/agent-core";
import {
  checkSessionName,
  findSession,
  listSessions,
  offeredSessions,
  type SessionListing,
  sessionNameOf,
} from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { outputOf } from "./output.ts";
import { localTime } from "./session-markdown.ts";
import { sessionQuestion } from "./session-question.ts";
import { UNCHANGED } from "./wording.ts";

const [MAX_LISTED, PROMPT_LENGTH] = [20, 60];

export function nameOf({ timeline }: Agent): string | undefined {
  return sessionNameOf(timeline.all);
}

export function clear(_args: string, context: CommandContext): Promise<CommandResult> {
  return leaveFor({}, "Started a new session.", context);
}

export async function resume(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host, choose, signal } = context;
  const scope = { haruHome: host.setup.homes.haruHome, cwd: agent.cwd };
  const offered = await offeredSessions(scope, host.options.offeredFolders);
  const others = offered.filter(({ id }) => id !== agent.timeline.sessionId);
  if (!args && others.length === 0) return { text: "There is no other session in this folder." };
  if (!args && !choose) return listOf(others);
  const chosen = args
    ? findSession(args, scope)
    : others[(await choose?.(sessionQuestion(others, Date.now()), signal)) ?? -1];
  if (!chosen) return UNCHANGED;
  if (chosen.id === agent.timeline.sessionId) return { text: "That is this session." };
  return leaveFor({ resume: chosen.id }, `Resumed ${chosen.name ?? chosen.id}.`, context);
}

export async function fork(args: string, context: CommandContext): Promise<CommandResult> {
  const { path, timeline } = context.agent;
  if (path === undefined) throw new Error("This session is not saved, so it cannot be forked.");
  if (timeline.all.length === 0) throw new Error("There is nothing to fork yet.");
  const original = nameOf(context.agent);
  const taken = await takenNames(context);
  let name = args ? freeName(args, [...taken, original?.toLowerCase()]) : undefined;
  // Under the original's name, the copy could not be told from it.
  for (let count = 2; original !== undefined && name === undefined; count++) {
    const numbered = `${oneLine(original, 190)} ${count}`;
    if (!taken.includes(numbered.toLowerCase())) name = numbered;
  }
  const text = `This is now a copy. /resume ${original ?? timeline.sessionId} goes back to the original.`;
  return leaveFor({ resume: timeline.sessionId, fork: true, name }, text, context);
}

export async function rename(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, host, ask, signal } = context;
  if (!args && !ask) throw new Error("Give a name, as in /rename login-bug.");
  const written =
    args || (await ask?.({ title: "Name this session.", options: [], initial: nameOf(agent) }, signal))?.[0];
  if (!written) return UNCHANGED;
  const name = freeName(written, await takenNames(context));
  agent.timeline.append({ type: "name", name });
  host.emit({ type: "changed" });
  return { text: `This session is now called ${name}.` };
}

async function leaveFor(
  choice: Parameters<Host["reopen"]>[0],
  done: string,
  { agent, host }: CommandContext,
): Promise<CommandResult> {
  const jobs = agent.shell.jobs().filter(({ isRunning }) => isRunning).length;
  await host.reopen(choice);
  return { text: jobs > 0 ? `${done}\nStopped ${counted(jobs, "background job")}.` : done, rewound: true };
}

async function otherSessions({ agent, host }: CommandContext): Promise<SessionListing[]> {
  const sessions = await listSessions({ haruHome: host.setup.homes.haruHome, cwd: agent.cwd });
  return sessions.filter(({ id }) => id !== agent.timeline.sessionId);
}

async function takenNames(context: CommandContext): Promise<(string | undefined)[]> {
  return (await otherSessions(context)).map(({ name }) => name?.toLowerCase());
}

function freeName(written: string, taken: (string | undefined)[]): string {
  const name = checkSessionName(written);
  if (taken.includes(name.toLowerCase())) throw new Error(`Another session in this folder is called ${name}.`);
  return name;
}

function listOf(sessions: SessionListing[]): CommandResult {
  const rows = sessions
    .slice(0, MAX_LISTED)
    .map(({ id, modified, name, firstPrompt }) => [
      id,
      localTime(modified),
      oneLine(name ?? firstPrompt, PROMPT_LENGTH),
    ]);
  return outputOf([
    { type: "table", rows },
    { type: "text", text: "/resume with an id or a name goes on with one." },
  ]);
}
