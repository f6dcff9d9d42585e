import type { OpenQuestion } from "@haru/agent-core";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import * as kit from "@haru/testkit";
import { onTestFinished } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";
import type { SessionOptions } from "../session-types.ts";

interface TestOptions extends Partial<SessionOptions> {
  files?: kit.Files;
  script?: kit.Script;
  serverOptions?: kit.ModelServerOptions;
  /** A part of the label to choose, or the text to type, for each question in turn. Without it nobody can be asked. */
  answers?: (string | undefined)[];
}

export interface TestSession {
  scratch: kit.Scratch;
  server: kit.ModelServer;
  session: InteractiveSession;
  questions: OpenQuestion[];
  /** A command's output, or its error after `Error: `. */
  say(input: string): Promise<string>;
  /** Another session in the same folder. */
  another(options?: Partial<SessionOptions>): Promise<InteractiveSession>;
}

/** A session against a model server, which lasts as long as the test. */
export async function startSession({
  files,
  script,
  serverOptions,
  answers,
  ...options
}: TestOptions = {}): Promise<TestSession> {
  const scratch = kit.createScratch(files);
  const server = await kit.startModelServer(script ?? (() => ({ text: "ok" })), serverOptions);
  const env = { ...scratch.env, ...server.env, ...options.env };
  const sessions: InteractiveSession[] = [];
  onTestFinished(async () => {
    await Promise.all([...sessions.map((session) => session.close()), server[Symbol.asyncDispose]()]);
    scratch[Symbol.dispose]();
  });
  const another = async (more: Partial<SessionOptions> = {}): Promise<InteractiveSession> => {
    const session = await InteractiveSession.create({ cwd: scratch.project, ...more, env });
    sessions.push(session);
    return session;
  };
  const questions: OpenQuestion[] = [];
  const answerTo = (question: OpenQuestion): string | undefined => answers?.[questions.push(question) - 1];
  const user: Partial<SessionOptions> = {
    async choose(question) {
      const wanted = answerTo(question);
      return wanted === undefined ? undefined : question.options.findIndex(({ label }) => label.includes(wanted));
    },
    async ask(question) {
      const typed = answerTo(question);
      return typed === undefined ? undefined : [typed];
    },
  };
  const session = await another({ ...(answers && user), ...options });
  const say = async (input: string): Promise<string> => {
    const { end, text } = await session.send(input);
    return "message" in end ? `Error: ${end.message}` : text;
  };
  return { scratch, server, session, questions, say, another };
}
