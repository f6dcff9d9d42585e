import type { Agent, JsonObject } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { keepAnswer, keptAnswer } from "../memory/answers.ts";
import { type Input, lastingKey } from "../programs/inputs.ts";
import type { Manifest } from "../programs/types.ts";
import { readValue } from "./read-value.ts";

/** The kept answers for these inputs. One that no longer fits its schema is left out, and so is asked for again. */
export async function keptValues(life: Life, manifest: Manifest, inputs: Input[]): Promise<JsonObject> {
  const values: JsonObject = {};
  for (const input of inputs.filter(({ isLasting }) => isLasting)) {
    const answer = await keptAnswer(life.host.setup.homes.haruHome, lastingKey(manifest, input));
    const value = answer === undefined ? undefined : readValue(answer, input.schema);
    if (value !== undefined) values[input.name] = value;
  }
  return values;
}

/** It is the skill's own setting, so it is kept in a repository and in a script too. */
export async function keepIfLasting(
  life: Life,
  agent: Agent,
  { manifest, input, question, answer }: { manifest: Manifest; input: Input; question: string; answer: string },
): Promise<void> {
  if (!input.isLasting) return;
  const session = agent.path ? `, session ${agent.timeline.sessionId}` : "";
  const source = `skill ${manifest.id}, ${life.channel}${session}`;
  await keepAnswer(life.host.setup.homes.haruHome, { key: lastingKey(manifest, input), question, answer, source });
}
