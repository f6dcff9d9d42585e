import { InteractiveSession, type SessionOptions } from "@haru/agent-sdk";
// biome-ignore lint/style/noRestrictedImports: only tests import this file
import { createScratch, type Files, type Scratch, scriptedModel } from "@haru/testkit";
import { onTestFinished } from "vitest";
import { ENGLISH } from "../language/say.ts";
import { createTheme } from "../theme.ts";
import { Composer, type Submission } from "./composer.ts";
import { composerView } from "./composer-view.ts";
import type { Key } from "./keys.ts";

export interface TestComposer {
  composer: Composer;
  session: InteractiveSession;
  scratch: Scratch;
  sent: Submission[];
  notices: string[];
  /** A string is typed, except for the names of keys in angle brackets: `hi<enter>`. */
  press(...inputs: (string | Key)[]): void;
  /** The draft and what is under it, unstyled. */
  lines(width?: number): string[];
}

type TestOptions = Partial<SessionOptions> & { files?: Files; scratch?: Scratch };

/** A composer on a real session in a scratch project, both of which end with the test. */
export async function startComposer({
  files,
  scratch = createScratch(files),
  ...options
}: TestOptions = {}): Promise<TestComposer> {
  const env = { ...scratch.env, ...options.env };
  const model = scriptedModel(Array.from({ length: 5 }, () => ({ text: "Done." })));
  const session = await InteractiveSession.create({ cwd: scratch.project, model, ...options, env });
  const [sent, notices]: [Submission[], string[]] = [[], []];
  const composer = new Composer({
    session,
    env,
    changed: () => {},
    notify: (text) => notices.push(text),
    withTerminal: (run) => run(),
  });
  onTestFinished(async () => {
    composer.close();
    await session.close();
    scratch[Symbol.dispose]();
  });
  const press = (...inputs: (string | Key)[]): void => {
    for (const key of inputs.flatMap(keysOf)) {
      const pressed = composer.press(key);
      if (pressed.type === "submit") sent.push(pressed.submission);
    }
  };
  const lines = (width = 80): string[] => {
    const canvas = { width, theme: createTheme({ NO_COLOR: "1" }), say: ENGLISH };
    const { input, below } = composerView(composer.state, { maxRows: 8, placeholder: "" }, canvas);
    return [...input.lines, ...below.filter(Boolean)].map((line) => line.trimEnd());
  };
  return { composer, session, scratch, sent, notices, press, lines };
}

function keysOf(input: string | Key): Key[] {
  if (typeof input !== "string") return [input];
  return Array.from(input.matchAll(/<([a-z+_]+)>|./gsu), ([text, name]) => (name ? { name } : { name: "text", text }));
}
