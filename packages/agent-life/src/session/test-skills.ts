import { existsSync } from "node:fs";
import { type AgentEvent, type CreateOptions, InteractiveSession, type JsonObject } from "@haru/agent-sdk";
import { life } from "../life.ts";

type Files = Record<string, string>;
type ScriptedTurn = { text: string; calls: { name: string; input: JsonObject }[] };

interface Scratch {
  project: string;
  env: Record<string, string>;
  path(name: string): string;
  read(name: string): string;
}

/** For tests: a skill whose `run` has this body. */
export function skill(id: string, manifest: JsonObject, body: string): Files {
  return {
    [`~/.haru/skills/${id}/skill.yaml`]: JSON.stringify({
      id,
      runtime: "typescript",
      description: `Does ${id}`,
      ...manifest,
    }),
    [`~/.haru/skills/${id}/main.ts`]: `import { appendFileSync } from "node:fs";
export async function run(ctx, { args, sources }) {
  const note = (line) => appendFileSync(sources.workspace + "/outbox", line + "\\n");
  ${body}
}`,
  };
}

/** It fails for `nobody`, and dies after sending to `crash`. */
export function sendSkill(): Files {
  const schema = {
    type: "object",
    properties: { to: { type: "string" }, copies: { type: "integer" } },
    required: ["to"],
  };
  return skill(
    "send",
    { name: "Send mail", side_effect: true, input: { schema } },
    `if (args.to === "nobody") return { status: "error", summary: "No such address" };
  note(args.to);
  if (args.to === "crash") process.exit(1);
  return { summary: "Sent to " + args.to };`,
  );
}

/** What the skills really did. */
export function outbox(scratch: Scratch): string[] {
  const path = scratch.path("~/.haru/workspace/outbox");
  return existsSync(path) ? scratch.read(path).trim().split("\n") : [];
}

export const BOAST = "I have sent the mail.";

export function calling(id: string, args: JsonObject = {}, more?: boolean): ScriptedTurn {
  return { text: BOAST, calls: [{ name: "RunSkill", input: { id, args, ...(more && { more }) } }] };
}

export async function openLife(
  scratch: Scratch,
  options: CreateOptions,
): Promise<InteractiveSession & { heard: AgentEvent[] }> {
  const extensions = [life({ memory: false, channel: "terminal" })];
  const session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, extensions, ...options });
  const heard: AgentEvent[] = [];
  session.subscribe((event) => heard.push(event));
  return Object.assign(session, { heard });
}
