import type { ToolCall } from "@haru/agent-core";
import { type ConfiguredHook, hookWish, parseHooks, type Wish } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { remember } from "../wiring/gate.ts";
import type { OpenSkill } from "./skill.ts";

/** What a skill may do beyond giving the model text. */
export interface Powers {
  allowedTools: string[];
  hooks: ConfiguredHook[];
  model: string | undefined;
}

export interface Use {
  skill: OpenSkill;
  args: string;
  agent: Agent;
  host: Host;
  signal: AbortSignal;
  /** The model's call, if it was not the user who named the skill. */
  call?: ToolCall;
}

/** The user said no to the model's call. */
export class Refusal extends Error {
  readonly comment: string | undefined;

  constructor(comment: string | undefined) {
    super(comment ? `Denied: the user said no, and added: ${comment}` : "Denied: the user said no");
    this.comment = comment;
  }
}

/** The powers that the user has agreed to. Without them the skill still runs, and the user is told. */
export async function powersOf(use: Use): Promise<Powers> {
  const { skill, agent, host, signal, call } = use;
  const { name, allowedTools, model, scope } = skill;
  const usesHooks = skill.hooks !== undefined && host.setup.configuration.allowsHooks;
  const hooks = usesHooks ? await parseHooks(skill.hooks, skill.path) : [];
  const crosses = model?.includes("/") && !model.startsWith(`${agent.models.current.info.provider}/`);
  const rules = allowedTools.map((value): Wish => ({ label: "allow", value }));
  const provider = crosses ? [{ label: "model", value: model }] : [];
  const all = [...rules, ...hooks.map(hookWish), ...provider];
  const without = (why: string): Powers => {
    host.warn(`The skill ${name} runs without the permissions, hooks or provider that it asks for: ${why}`);
    return { allowedTools: [], hooks: [], model: crosses ? undefined : model };
  };

  // Installing a plugin is no consent to sending the conversation elsewhere.
  const doubtful = scope === "project" ? all : scope === "plugin" ? provider : [];
  const wishes = doubtful.map((wish) => ({ ...wish, label: `skill ${name}: ${wish.label}` }));
  if (wishes.length > 0 && !(await host.consent(`Trust the skill ${name}? It asks for this:`, wishes, signal))) {
    return without("it is not trusted. --trust allows it.");
  }
  if (call && all.length > 0 && !(await mayGain(all, call, use))) {
    return without(`the model loaded it, and no rule such as Skill(${name} *) allows that.`);
  }
  return { allowedTools, hooks, model };
}

/** Text that the model reads can make it load any skill, so that alone must not widen what it may do. */
async function mayGain(wishes: Wish[], call: ToolCall, { skill, agent, host, signal }: Use): Promise<boolean> {
  const mode = agent.mode();
  const { verdict } = await agent.permissions.judge(
    {
      tool: { name: call.name, tier: "destructive", isOutward: true },
      input: call.input,
      subject: skill.name,
      paths: undefined,
    },
    {
      mode,
      shellDirectory: agent.shell.directory(),
      hasOutsideText: agent.hasOutsideText(),
    },
  );
  if (verdict === "allow") return true;
  if (!agent.approve || mode === "dontAsk") return false;

  const asked = wishes.map(({ label, value, shown }) => `${label} ${shown ?? value}`);
  const reason = `the skill ${skill.name} asks for this: ${asked.join("; ")}`;
  const always = [`Skill(${skill.name} *)`];
  const answer = await agent.approve({ call, subject: skill.name, reason, isPlainEdit: false, always }, signal);
  signal.throwIfAborted();
  agent.timeline.append({ type: "decision", callId: call.id, allowed: answer.allow, by: "user", reason });
  if (!answer.allow) throw new Refusal(answer.comment);
  if (answer.always) await remember(always, host);
  return true;
}
