import { inspect } from "node:util";
import {
  ConfigError,
  InteractiveSession,
  loadSettings,
  locateHomes,
  offeredSessions,
  printable,
  type SessionOptions,
  sessionQuestion,
} from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { remark } from "../stdout.ts";
import { terminalCommands } from "./commands/index.ts";
import type { Controller } from "./controller.ts";
import { Cancelled, OpeningQuestions } from "./picker/opening-questions.ts";
import { Appearance } from "./screen/appearance.ts";
import { Display } from "./screen/display.ts";
import { copyText } from "./terminal/clipboard.ts";
import { needsPaintedCaret, typingModes } from "./terminal/modes.ts";
import { theTerminal } from "./terminal/terminal.ts";

type TuiOptions = Omit<SessionOptions, "approve" | "choose" | "ask">;

export interface TuiExtras {
  /** Sent as the first message. */
  prompt?: string;
  /** Shown under the title. */
  banner?: string;
  /** Asks which of this folder's sessions to resume. */
  pickSession?: boolean;
  inline?: boolean;
  /** Called once the first frame is drawn. */
  opened?(): void;
}

interface Ending {
  code: number;
  crash?: unknown;
}

/** By title. On a first run the set-up comes between two openings, and the second must not ask again. */
const openingAnswers = new Map<string, number | undefined>();

/** Runs a session in the terminal until the user leaves. Resolves with the exit code. */
export async function runTui(options: TuiOptions, extras: TuiExtras = {}): Promise<number> {
  const ending = Promise.withResolvers<Ending>();
  const stopWatching = watchProcess(ending.resolve);
  // From here on an Enter that is typed ahead stays an Enter.
  const release = theTerminal().use(typingModes(options.env));
  const { code, crash, farewell } = await runSession(options, extras, ending)
    .catch((error: unknown): Outcome => {
      if (error instanceof Cancelled) return { code: EXIT.interrupted };
      throw error;
    })
    .finally(() => {
      release();
      stopWatching();
    });
  if (crash !== undefined) remark(`haru crashed: ${inspect(crash)}`);
  if (farewell && code !== EXIT.hungUp) process.stdout.write(`${farewell}\n`);
  return code;
}

type Outcome = Ending & { farewell?: string };

async function runSession(
  options: TuiOptions,
  { prompt, banner, pickSession, inline, opened }: TuiExtras,
  { promise: ended, resolve: end }: PromiseWithResolvers<Ending>,
): Promise<Outcome> {
  const { env } = options;
  const [terminal, appearance] = [theTerminal(), new Appearance(env)];
  const exit = (): void => end({ code: EXIT.ok });
  const crash = (error: unknown): void => end({ code: EXIT.failed, crash: error });
  const copy = (text: string): Promise<void> => copyText(text, env, (sequence) => terminal.write(sequence));
  let opening: OpeningQuestions | undefined;
  const openingQuestions = async (): Promise<OpeningQuestions> => {
    await appearance.follow(await loadSettings(locateHomes(env).haruHome));
    opening ??= new OpeningQuestions({
      theme: appearance.theme,
      say: appearance.say,
      paintsCaret: needsPaintedCaret(env),
    });
    return opening;
  };

  let controller: Controller | undefined;
  const isExpected = (saysSo = false): boolean =>
    controller !== undefined && (saysSo || controller.conversation.isRunningCommand) && controller.composer.isEmpty;
  const create = async (): Promise<InteractiveSession | Ending> => {
    const resume = pickSession ? await pickedSession(options, await openingQuestions()) : options.resume;
    if (pickSession && resume === undefined) return { code: EXIT.ok };
    return InteractiveSession.create({
      ...options,
      resume,
      commands: [...(options.commands ?? []), ...terminalCommands({ copy, exit })],
      approve: async (request, signal) => controller?.dialogs.approve(request, signal) ?? { allow: false },
      ask: async (question, signal) => controller?.dialogs.ask(question, signal, isExpected(question.isExpected)),
      choose: async (question, signal) => {
        if (controller) return controller.dialogs.choose(question, signal, isExpected());
        if (!openingAnswers.has(question.title)) {
          openingAnswers.set(question.title, await (await openingQuestions()).ask(question, false, signal));
        }
        return openingAnswers.get(question.title);
      },
    });
  };
  const session = await Promise.race([create(), ended]);
  if (!(session instanceof InteractiveSession)) return session;

  let display: Display | undefined;
  try {
    display = new Display(session, {
      env,
      terminal,
      appearance,
      inline,
      banner,
      editor: opening?.typedAhead,
      copy,
      exit,
      crash,
    });
    controller = display.controller;
    await display.open(prompt);
    opened?.();
  } catch (error) {
    crash(error);
  }
  const ending = await ended;
  try {
    await display?.close();
  } finally {
    // The keyboard is kept a little longer, so that the last reports of keys and the mouse do not reach the shell.
    terminal.use([]);
    await session.close(ending.code === EXIT.ok ? "prompt_input_exit" : "other");
  }
  const lead = appearance.theme.muted(appearance.say("To go on from here:"));
  return session.isSaved ? { ...ending, farewell: `${lead} haru --resume ${printable(session.id)}` } : ending;
}

async function pickedSession(
  { cwd, env, offeredFolders }: TuiOptions,
  opening: OpeningQuestions,
): Promise<string | undefined> {
  const sessions = await offeredSessions({ haruHome: locateHomes(env).haruHome, cwd }, offeredFolders);
  if (sessions.length === 0) throw new ConfigError("There is no session to resume in this folder.");
  return sessions[(await opening.ask(sessionQuestion(sessions, Date.now()), true)) ?? -1]?.id;
}

function watchProcess(end: (ending: Ending) => void): () => void {
  const crashed = (crash: unknown): void => end({ code: EXIT.failed, crash });
  const hungUp = (): void => end({ code: EXIT.hungUp });
  // Ctrl+C in an editor signals haru too.
  const stopSignals = onExitSignal((code) => (code === EXIT.interrupted && theTerminal().isLent) || end({ code }));
  process.on("uncaughtException", crashed).on("unhandledRejection", crashed);
  // These stay: a closed terminal goes on failing until the process exits.
  process.stdin.on("end", hungUp).on("error", hungUp);
  process.stdout.on("error", hungUp);
  return () => {
    stopSignals();
    process.off("uncaughtException", crashed).off("unhandledRejection", crashed);
  };
}
