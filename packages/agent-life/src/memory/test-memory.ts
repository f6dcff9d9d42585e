import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { type CreateOptions, InteractiveSession, textOf } from "@haru/agent-sdk";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { type Scratch, type ScriptedStep, scriptedModel } from "@haru/testkit";
import type { LifeOptions } from "../context.ts";
import { life } from "../life.ts";

export interface TestSession extends AsyncDisposable {
  session: InteractiveSession;
  model: ReturnType<typeof scriptedModel>;
  /** The text of every message of the latest request. */
  sent(): string;
}

export const OK: ScriptedStep[] = Array.from({ length: 12 }, () => ({ text: "The model's prose." }));

export async function openSession(
  scratch: Scratch,
  steps: ScriptedStep[] = OK,
  { assistant, ...options }: CreateOptions & { assistant?: Partial<LifeOptions> } = {},
): Promise<TestSession> {
  const model = scriptedModel(steps);
  const extensions = [life({ memory: true, channel: "terminal", ...assistant }), ...(options.extensions ?? [])];
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model,
    ...options,
    extensions,
  });
  const sent = (): string => (model.requests.at(-1)?.messages ?? []).map(textOf).join("\n");
  return { session, model, sent, [Symbol.asyncDispose]: () => session.close() };
}

/** The files below a folder whose name or bytes hold the text, in any case, Unicode form or encoding. */
export function filesWith(folder: string, text: string): string[] {
  const forms = [text.normalize("NFC"), text.normalize("NFD")].map((form) => form.toLowerCase());
  const files = readdirSync(folder, { recursive: true, withFileTypes: true }).filter((entry) => entry.isFile());
  return files.flatMap(({ parentPath, name }) => {
    const path = join(parentPath, name);
    const bytes = readFileSync(path);
    const readings = [name, bytes.toString(), bytes.toString("utf16le")].map((reading) => reading.toLowerCase());
    return readings.some((reading) => forms.some((form) => reading.includes(form)))
      ? path.slice(folder.length + 1)
      : [];
  });
}
