import { type AgentEvent, type ApprovalRequest, type JsonObject, type ModelRequest, textOf } from "@haru/agent-core";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { type Scratch, type ScriptedStep, scriptedModel } from "@haru/testkit";
import type { Host } from "../host.ts";
import { InteractiveSession } from "../interactive-session.ts";
import type { SessionOptions } from "../session-types.ts";

export interface Bench extends AsyncDisposable {
  session: InteractiveSession;
  host: Host;
  requests: ModelRequest[];
  asked: ApprovalRequest[];
  events: AgentEvent[];
  notices(): string;
  statuses(): Record<string, string>;
  /** A turn with no call. */
  say(prompt?: string): Promise<ModelRequest | undefined>;
  /** A turn in which the model makes this call. Gives the text of its result. */
  call(name: string, input?: JsonObject): Promise<string>;
}

/** For this folder's tests: a session with these servers, whose user approves everything. */
export async function openBench(scratch: Scratch, servers: object, options?: Partial<SessionOptions>): Promise<Bench> {
  const steps: ScriptedStep[] = [];
  const model = scriptedModel(steps);
  const asked: ApprovalRequest[] = [];
  const events: AgentEvent[] = [];
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model,
    mcpConfig: [JSON.stringify(servers)],
    approve: async (request) => ({ allow: asked.push(request) > 0 }),
    ...options,
  });
  session.subscribe((event) => events.push(event));
  const { host } = session;
  const play = (prompt: string, ...script: ScriptedStep[]): Promise<unknown> => {
    steps.splice(model.requests.length, steps.length, ...script, { text: "done" });
    return session.send(prompt);
  };
  return {
    session,
    host,
    requests: model.requests,
    asked,
    events,
    notices: () => events.flatMap((event) => (event.type === "notice" ? event.text : [])).join("\n"),
    statuses: () => Object.fromEntries(host.mcp.servers().map(({ name, status }) => [name, status])),
    say: (prompt = "hello") => play(prompt).then(() => model.requests.at(-1)),
    async call(name, input = {}) {
      await play("go", { calls: [{ name, input }] });
      const last = session.entries.findLast((entry) => entry.type === "result");
      return last ? textOf(last.message) : "";
    },
    [Symbol.asyncDispose]: () => session.close(),
  };
}
