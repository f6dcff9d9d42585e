import { type Agent, type Attachment, entriesOf, reminder } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Program } from "../programs/types.ts";
import { localeIn, RUN_SKILL } from "../session/calls.ts";
import { answerWithSkill } from "../session/run-skill.ts";
import { keyOf } from "./fold.ts";
import { lastingNotes } from "./lasting-notes.ts";
import { openQuestionOf, type Route, record, sincePrompt } from "./records.ts";
import { MAX_MESSAGE, type Match, matchRules } from "./rules.ts";

export interface Message {
  text: string;
  isQueued: boolean;
}

/** Takes a message as the answer to an open question, or else sends it down the tiers. */
export async function route(life: Life, agent: Agent, message: Message, signal: AbortSignal): Promise<Attachment[]> {
  const { text } = message;
  const exemption = exemptionOf(life, agent, message);
  const open = openQuestionOf(agent.timeline.entries);
  const known = offers(agent, RUN_SKILL) ? await life.programs.list(localeIn(life)) : [];
  const programs = exemption ? [] : known;
  const matches = await matchRules(text, programs, { isInRepository: Boolean(life.repository), warn: life.host.warn });

  const notes: Attachment[] = [];
  if (open) {
    const { settle } = await import("./settle.ts");
    const settled = await settle(life, agent, { open, text, programs, isRequest: matches.length > 0 }, signal);
    if (settled.isTaken) return settled.attachments;
    notes.push(...settled.attachments);
  }
  if (exemption) recordRoute(agent, { tier: "default" }, exemption);
  else notes.push(...(await sendDown(life, agent, { text, programs, matches }, signal)));
  return [...notes, ...lastingNotes(known, agent.timeline.entries)];
}

/** Why the message is left to the model, whatever it says. */
function exemptionOf({ hasPipedInput }: Life, agent: Agent, { isQueued }: Message): string | undefined {
  if (isQueued) return "it came in the middle of a turn";
  if (hasPipedInput) return "it holds piped input";
  const [prompt] = entriesOf(sincePrompt(agent.timeline.entries), "prompt");
  if (prompt?.message.content.some(({ type }) => type !== "text")) return "it holds an image";
  return offers(agent, "StructuredOutput") ? "the answer has to fit a schema" : undefined;
}

function offers(agent: Agent, tool: string): boolean {
  return agent.tools().some(({ name }) => name === tool);
}

async function sendDown(
  life: Life,
  agent: Agent,
  { text, programs, matches }: { text: string; programs: Program[]; matches: Match[] },
  signal: AbortSignal,
): Promise<Attachment[]> {
  const [match, rival] = matches;
  if (match && !rival) {
    const { id } = match.program.manifest;
    recordRoute(agent, { tier: "rule", skill: id }, `${id}, by ${match.rule}`);
    return answerWithSkill(life, agent, { id, args: match.args, approval: "ask" }, signal);
  }

  const why = rival && `it fits ${matches.map(({ program }) => program.manifest.id).join(" and ")}`;
  const hinted = life.repository || text.length > MAX_MESSAGE ? [] : programs.filter(carriesHint(text));
  if (hinted.length === 0) {
    recordRoute(agent, { tier: "default" }, why);
    return [];
  }

  const { choose } = await import("./choose.ts");
  const choice = await choose(agent, text, [...new Set([...hinted, ...programs])], signal);
  if ("program" in choice) {
    const { id } = choice.program.manifest;
    recordRoute(agent, { tier: "model", skill: id, isAction: true }, id);
    // A small model with one message in view would have to guess the arguments. The loop has the conversation.
    const note =
      `That message seems meant for the program skill "${id}". If so, call RunSkill, and leave out any input that ` +
      "the user has not given: haru asks for it. If not, ignore this.";
    return [{ topic: "route", content: [reminder(note)] }];
  }
  if ("failure" in choice) recordRoute(agent, { tier: "default" }, `the small model failed: ${choice.failure}`);
  else recordRoute(agent, { tier: "model", ...choice }, choice.isAction ? "another action" : "not an action");
  return [];
}

/** A Latin hint must begin a word. Korean and Japanese join words, so theirs may be anywhere. */
export function carriesHint(text: string): (program: Program) => boolean {
  const said = keyOf(text);
  const holds = (hint: string): boolean => {
    if (!/^[a-z\d]/.test(hint)) return hint !== "" && said.replaceAll(" ", "").includes(hint.replaceAll(" ", ""));
    return said
      .split(hint)
      .slice(0, -1)
      .some((before) => !/[a-z\d]$/.test(before));
  };
  return ({ manifest }) => manifest.invocation.hints.map(keyOf).some(holds);
}

function recordRoute(agent: Agent, data: Route, detail?: string): void {
  record(agent, "route", data, detail ? `${data.tier}: ${detail}` : data.tier);
}
