import { type Agent, type Model, type ModelRequest, type Settings, textBlock, textOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { createNotify } from "../programs/notify.ts";
import type { Services } from "../programs/types.ts";
import { askModel } from "./ask-model.ts";
import { localeIn, type SkillCall } from "./calls.ts";
import { notRun } from "./outcomes.ts";
import { runSkill } from "./run-skill.ts";

const MAX_DEPTH = 4;

/** What a session lends the skill `id`, which has `depth` skills running above it. */
export function servicesFor(
  life: Life,
  agent: Agent,
  id: string,
  { depth, zone }: SkillCall,
  progress: (text: string) => void,
): Services {
  const { host } = life;
  return {
    haruHome: host.setup.homes.haruHome,
    env: zone ? { ...host.options.env, TZ: zone } : host.options.env,
    locale: localeIn(life),
    notify: createNotify(host.options.env, (text) => host.warn(`${id}: ${text}`)),
    progress: (line) => progress(`${line}\n`),
    async runSkill(inner, args, signal) {
      if (depth + 1 >= MAX_DEPTH) return notRun("error", `Not run: skills may be nested ${MAX_DEPTH} deep at most.`);
      const request = { args, approval: "ask", depth: depth + 1, zone } as const;
      const name = /^workflow:(.+)/.exec(inner)?.[1];
      if (name === undefined) return runSkill(life, agent, { ...request, id: inner }, signal);
      return (await import("../workflows/as-skill.ts")).runAsSkill(life, agent, { ...request, name }, signal);
    },
    async ai({ system, text, model: name }, signal) {
      if (agent.budget.isSpent()) throw new Error("The spending limit has been reached.");
      const model = await modelFor(name, agent, host.setup.configuration.settings);
      const request: ModelRequest = {
        system,
        tools: [],
        messages: [{ role: "user", source: "context", content: [textBlock(text.toWellFormed())] }],
        cacheKey: `${agent.timeline.sessionId}-skill`,
      };
      const reply = await askModel(agent, model, request, `skill ${id}`, signal);
      if (reply?.stop === "refusal") throw new Error("The model refused.");
      if (reply?.stop !== "end") throw new Error("The model's answer was cut off.");
      return { text: textOf(reply), provider: model.info.provider, modelId: model.info.id };
    },
  };
}

/** A skill's author cannot move the user's data to another provider: only a model in the user's settings crosses. */
function modelFor(name: string | undefined, { models }: Agent, settings: Settings): Promise<Model> | Model {
  if (name === undefined || name === "chat" || name === "builder") return models.current;
  const crosses = name.includes("/") && !name.startsWith(`${models.current.info.provider}/`);
  const isUsers = settings.model === name || Object.hasOwn(settings.models ?? {}, name);
  return crosses && !isUsers ? models.current : models.named(name);
}
