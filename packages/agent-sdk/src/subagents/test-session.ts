import {
  type AgentEvent,
  type JsonObject,
  type Model,
  type ModelRequest,
  type ToolMessage,
  textOf,
} from "@haru/agent-core";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { createScratch, type Files, type Scratch, type ScriptedTurn, scriptedModel } from "@haru/testkit";
import { InteractiveSession } from "../interactive-session.ts";
import type { SessionOptions } from "../session-types.ts";

type Step = ScriptedTurn | ((request: ModelRequest, signal: AbortSignal) => ScriptedTurn | Promise<ScriptedTurn>);

/** The replies of each conversation, by its first prompt. One step alone is repeated; a list ends with "ok". */
export type Scripts = Record<string, Step[] | Step>;

export interface Rig extends AsyncDisposable {
  scratch: Scratch;
  session: InteractiveSession;
  events: AgentEvent[];
  notices(): string[];
  requests(prompt: string): ModelRequest[];
  /** What the conversation with this first prompt was last sent of its calls' results. */
  results(prompt: string): string[];
  tools(prompt: string): string[];
  /** Closes the session, and opens it again from its file. */
  resume(options?: Partial<SessionOptions>): Promise<InteractiveSession>;
}

export function call(name: string, input: JsonObject): ScriptedTurn {
  return { calls: [{ name, input }] };
}

/** Each is a prompt, or `type: prompt`. */
export function delegate(...tasks: string[]): ScriptedTurn {
  const inputOf = ([first = "", prompt]: string[]): JsonObject =>
    prompt === undefined ? { prompt: first } : { subagent_type: first, prompt };
  return { calls: tasks.map((task) => ({ name: "Agent", input: inputOf(task.split(": ")) })) };
}

export function agentFile(name: string, fields = "", body = "Do it."): string {
  return `---\nname: ${name}\ndescription: Does ${name}\n${fields}\n---\n${body}\n`;
}

export async function openRig(
  scripts: Scripts,
  files: Files = {},
  options: Partial<SessionOptions> = {},
): Promise<Rig> {
  const scratch = createScratch(files);
  const seen: ModelRequest[] = [];
  const events: AgentEvent[] = [];
  const model = routedModel(scripts, seen);
  const open = async (more: Partial<SessionOptions>): Promise<InteractiveSession> => {
    const session = await InteractiveSession.create({
      cwd: scratch.project,
      env: scratch.env,
      model,
      ...options,
      ...more,
    });
    session.subscribe((event) => events.push(event));
    return session;
  };
  const requests = (prompt: string): ModelRequest[] =>
    seen.filter((request) => firstPromptOf(request).startsWith(prompt));
  const rig: Rig = {
    scratch,
    events,
    requests,
    session: await open({}).catch((error: unknown) => {
      scratch[Symbol.dispose]();
      throw error;
    }),
    notices: () => events.flatMap((event) => (event.type === "notice" ? event.text : [])),
    results: (prompt) =>
      (requests(prompt).at(-1)?.messages ?? [])
        .filter((message): message is ToolMessage => message.role === "tool")
        .map(textOf),
    tools: (prompt) => requests(prompt)[0]?.tools.map(({ name }) => name) ?? [],
    async resume(more = {}) {
      await rig.session.close();
      rig.session = await open({ continue: true, ...more });
      return rig.session;
    },
    async [Symbol.asyncDispose]() {
      await rig.session.close();
      scratch[Symbol.dispose]();
    },
  };
  return rig;
}

function routedModel(scripts: Scripts, seen: ModelRequest[]): Model {
  return {
    info: scriptedModel([]).info,
    async *stream(request, signal) {
      const number = seen.push(structuredClone(request));
      const script = Object.entries(scripts).find(([prompt]) => firstPromptOf(request).startsWith(prompt))?.[1] ?? [];
      const round = request.messages.filter(({ role }) => role === "assistant").length;
      const step = (Array.isArray(script) ? script[round] : script) ?? { text: "ok" };
      const turn = typeof step === "function" ? await step(request, signal) : step;
      for await (const event of scriptedModel([turn]).stream(request, signal)) {
        const blocks = event.type === "reply" ? event.message.content : [];
        for (const block of blocks) if (block.type === "tool_call") block.id += `-${number}`;
        yield event;
      }
    },
  };
}

function firstPromptOf({ messages }: ModelRequest): string {
  const first = messages.find((message) => message.role === "user" && message.source === "user");
  return first ? textOf(first) : "";
}
