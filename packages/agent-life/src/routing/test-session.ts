import {
  type ApprovalRequest,
  type CreateOptions,
  InteractiveSession,
  type Model,
  type TurnResult,
} from "@haru/agent-sdk";
import { life } from "../life.ts";

export interface TestSession extends AsyncDisposable {
  session: InteractiveSession;
  model: Model;
  notices: string[];
  approvals: ApprovalRequest[];
  send(text: string): Promise<TurnResult>;
  /** The line of `/trace` that gives the last prompt's route. */
  route(): Promise<string | undefined>;
}

/** A session whose user approves everything. Its model is the small model too. */
export async function openSession(
  { project, env }: { project: string; env: Record<string, string> },
  model: Model,
  options: CreateOptions = {},
): Promise<TestSession> {
  const notices: string[] = [];
  const approvals: ApprovalRequest[] = [];
  const session = await InteractiveSession.create({
    cwd: project,
    env,
    model,
    extensions: [life({ channel: "terminal", memory: false })],
    async approve(request) {
      approvals.push(request);
      return { allow: true };
    },
    ...options,
  });
  session.subscribe((event) => event.type === "notice" && notices.push(event.text));
  return {
    session,
    model,
    notices,
    approvals,
    send: (text) => session.send(text),
    route: async () => /^route +(.+)/m.exec((await session.send("/trace")).text)?.[1],
    [Symbol.asyncDispose]: () => session.close(),
  };
}
