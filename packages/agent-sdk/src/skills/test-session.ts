import { type JsonObject, type ModelRequest, textOf } from "@haru/agent-core";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { type Scratch, type ScriptedStep, type ScriptedTurn, scriptedModel } from "@haru/testkit";
import { InteractiveSession } from "../interactive-session.ts";
import type { SessionOptions } from "../session-types.ts";

export interface TestSession extends AsyncDisposable {
  session: InteractiveSession;
  requests: ModelRequest[];
  notices: string[];
  /** All the messages of the latest request. */
  sent(): string;
}

/** A session whose model plays `steps`, and then answers "ok" to anything. */
export async function startSession(
  { project, env }: Scratch,
  options: Partial<SessionOptions> = {},
  steps: ScriptedStep[] = [],
): Promise<TestSession> {
  const model = scriptedModel([...steps, ...Array.from({ length: 100 }, () => ({ text: "ok" }))]);
  const session = await InteractiveSession.create({ cwd: project, env, model, ...options });
  const notices: string[] = [];
  session.subscribe((event) => {
    if (event.type === "notice") notices.push(event.text);
  });
  const sent = (): string => model.requests.at(-1)?.messages.map(textOf).join("\n") ?? "";
  return { session, requests: model.requests, notices, sent, [Symbol.asyncDispose]: () => session.close() };
}

export function skillFile(fields: string, body = "BODY"): string {
  return `---\n${fields}\n---\n${body}\n`;
}

export function calling(name: string, input: JsonObject): ScriptedTurn {
  return { calls: [{ name, input }] };
}
