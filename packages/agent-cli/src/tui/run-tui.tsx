import { inspect } from "node:util";
import { ConfigError, InteractiveSession, listSessions, locateHomes, type SessionOptions } from "@haru/agent-sdk";
import { render } from "ink";
import type { ReactNode } from "react";
import { onExitSignal } from "../signals.ts";
import { printable } from "../terminal-text.ts";
import { Controller } from "./controller.ts";
import { ENGLISH } from "./language/say.ts";
import { type Markdown, PLAIN_TEXT } from "./markdown/markdown.ts";
import { Cancelled, OpeningQuestions } from "./picker/opening-questions.tsx";
import { sessionQuestion } from "./picker/session-question.ts";
import { InlineScreen } from "./screen/inline-screen.tsx";
import { INK_OPTIONS, type Look } from "./screen/parts.tsx";
import { needsPaintedCaret } from "./terminal/modes.ts";
import { createTheme } from "./theme.ts";
import type { Item } from "./transcript/transcript.ts";

type TuiOptions = Omit<SessionOptions, "approve" | "choose">;

export interface TuiExtras {
  /** Sent as the first message. */
  prompt?: string;
  /** Shown under the title. */
  banner?: string;
  /** Asks which of this folder's sessions to resume. */
  pickSession?: boolean;
  inline?: boolean;
}

interface Ending {
  code: number;
  crash?: unknown;
}

const [HUNG_UP, INTERRUPTED] = [129, 130];

/** Runs a session in the terminal until the user leaves. Resolves with the exit code. */
export async function runTui(options: TuiOptions, extras: TuiExtras = {}): Promise<number> {
  const look = { theme: createTheme(options.env), say: ENGLISH, paintsCaret: needsPaintedCaret(options.env) };
  const opening = new OpeningQuestions(look);
  try {
    if (!extras.pickSession) return await runSession(options, extras, opening, look);
    const resume = await pickSession(options, opening);
    return resume === undefined ? 0 : await runSession({ ...options, resume }, extras, opening, look);
  } catch (error) {
    if (error instanceof Cancelled) return INTERRUPTED;
    throw error;
  }
}

async function pickSession({ cwd, env }: TuiOptions, opening: OpeningQuestions): Promise<string | undefined> {
  const sessions = await listSessions({ haruHome: locateHomes(env).haruHome, cwd });
  if (sessions.length === 0) throw new ConfigError("There is no session to resume in this folder.");
  return sessions[(await opening.ask(sessionQuestion(sessions, Date.now()), true)) ?? -1]?.id;
}

async function runSession(
  options: TuiOptions,
  extras: TuiExtras,
  opening: OpeningQuestions,
  look: Look,
): Promise<number> {
  const { promise: ended, resolve: end } = Promise.withResolvers<Ending>();
  let controller: Controller | undefined;
  const session = await InteractiveSession.create({
    ...options,
    approve: async (request, signal) => controller?.approve(request, signal) ?? { allow: false },
    choose: (question, signal) => controller?.choose(question, signal) ?? opening.ask(question, false, signal),
  });
  const stopWatching = watchProcess(end);
  try {
    const items = openingItems(session, extras.banner);
    controller = new Controller(session, () => end({ code: 0 }), { items, editor: opening.typedAhead });
    await showUntil(ended, (crash) => end({ code: 1, crash }), controller, look, extras.prompt);
  } catch (crash) {
    end({ code: 1, crash });
  }
  const { code, crash } = await ended;
  await session.close(code === 0 ? "prompt_input_exit" : "other").finally(stopWatching);
  if (crash !== undefined) process.stderr.write(`haru crashed: ${printable(inspect(crash))}\n`);
  if (session.isSaved && code !== HUNG_UP) {
    process.stdout.write(`${look.theme.muted("To go on from here:")} haru --resume ${printable(session.id)}\n`);
  }
  return code;
}

function openingItems({ cwd, name }: InteractiveSession, banner: string | undefined): Item[] {
  const welcome: Item = { type: "welcome", cwd, name };
  return banner ? [welcome, { type: "notice", tone: "warning", text: printable(banner) }] : [welcome];
}

async function showUntil(
  ended: Promise<Ending>,
  onCrash: (error: unknown) => void,
  controller: Controller,
  look: Look,
  prompt: string | undefined,
): Promise<void> {
  const { conversation } = controller;
  const loadMarkdown = async (): Promise<Markdown> =>
    (await import("./markdown/marked-markdown.ts")).createMarkdown(look.theme);
  // Ink does this only after the first frame, when an Enter already typed would have become a line feed.
  process.stdin.setRawMode(true);
  // The first frame waits for the parser only if it has replies to print, for they are printed once.
  let markdown = conversation.transcript.items.some(({ type }) => type === "reply") ? await loadMarkdown() : PLAIN_TEXT;
  const screen = (): ReactNode => <InlineScreen {...look} {...{ controller, markdown }} />;
  const ink = render(screen(), INK_OPTIONS);
  ink.waitUntilExit().catch(onCrash);
  try {
    await ink.waitUntilRenderFlush();
    if (markdown === PLAIN_TEXT) markdown = await loadMarkdown();
    ink.rerender(screen());
    if (prompt) conversation.submit(prompt);
    await ended;
    controller.close();
    ink.rerender(screen());
  } finally {
    ink.unmount();
  }
}

function watchProcess(end: (ending: Ending) => void): () => void {
  const crashed = (crash: unknown): void => end({ code: 1, crash });
  const hungUp = (): void => end({ code: HUNG_UP });
  const stopSignals = onExitSignal((code) => end({ code }));
  process.on("uncaughtException", crashed).on("unhandledRejection", crashed);
  // These stay: a closed terminal goes on failing until the process exits.
  process.stdin.on("end", hungUp).on("error", hungUp);
  process.stdout.on("error", hungUp);
  return () => {
    stopSignals();
    process.off("uncaughtException", crashed).off("unhandledRejection", crashed);
  };
}
