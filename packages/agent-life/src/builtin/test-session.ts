import type { Json, JsonObject, Model } from "@haru/agent-sdk";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { createScratch, type Scratch, type ScriptedStep, scriptedModel } from "@haru/testkit";
import { onTestFinished, vi } from "vitest";
import { openLife } from "../session/test-skills.ts";

interface Options {
  connections: JsonObject;
  now: string;
  zone?: string;
  language?: string;
  steps?: ScriptedStep[];
  files?: Record<string, string>;
}

interface Connected {
  scratch: Scratch;
  haruHome: string;
  model: Model & { requests: unknown[] };
  session: Awaited<ReturnType<typeof openLife>>;
  /** Sends a message, and gives what the user then reads. */
  send(text: string): Promise<string>;
  /** What the model was sent as the only message of a request. */
  payload(index: number): Json;
}

/** For tests: a session at a fixed time, in a home with these connections. */
export async function openConnected({
  connections,
  now,
  zone = "UTC",
  language,
  steps = [],
  files,
}: Options): Promise<Connected> {
  vi.setSystemTime(now);
  const scratch = createScratch({ "~/.haru/settings.json": JSON.stringify({ connections, language }), ...files });
  const model = scriptedModel(steps);
  const session = await openLife(scratch, { model, env: { ...scratch.env, TZ: zone } });
  onTestFinished(async () => {
    await session.close();
    scratch[Symbol.dispose]();
    vi.useRealTimers();
  });
  return {
    scratch,
    haruHome: scratch.path("~/.haru"),
    model,
    session,
    async send(message) {
      const { text, receipts } = await session.send(message);
      return (
        receipts.map((each) => (each.status === "done" ? each.text : `${each.status}: ${each.text}`)).join("\n") || text
      );
    },
    payload: (index) => JSON.parse(Object(model.requests[index]?.messages[0]?.content[0]).text),
  };
}
