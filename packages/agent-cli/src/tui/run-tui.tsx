import { inspect } from "node:util";
import { InteractiveSession, type SessionOptions } from "@haru/agent-sdk";
import { render } from "ink";
import type { ReactNode } from "react";
import { onExitSignal } from "../signals.ts";
import { printable } from "../terminal-text.ts";
import { Controller } from "./controller.ts";
import { PLAIN_TEXT } from "./markdown/markdown.ts";
import { InlineScreen } from "./screen/inline-screen.tsx";
import { needsPaintedCaret } from "./screen/painted-caret.ts";
import { createTheme } from "./theme.ts";

export interface TuiExtras {
  /** Sent as the first message. */
  prompt?: string;
  /** Shown under the title. */
  banner?: string;
}

interface Ending {
  code: number;
  crash?: unknown;
}

const HUNG_UP = 129;

/** Runs a session in the terminal until the user leaves. Resolves with the exit code. */
export async function runTui(options: Omit<SessionOptions, "approve">, extras: TuiExtras = {}): Promise<number> {
  const { promise: ended, resolve: end } = Promise.withResolvers<Ending>();
  const session = await InteractiveSession.create({
    ...options,
    approve: (request, signal) => controller.approve(request, signal),
  });
  const controller: Controller = new Controller(session, () => end({ code: 0 }));
  const stopWatching = watchProcess(end);
  try {
    await showUntil(ended, (crash) => end({ code: 1, crash }), controller, options, extras);
  } finally {
    await session.close();
    stopWatching();
  }
  const { code, crash } = await ended;
  if (crash !== undefined) process.stderr.write(`haru crashed: ${printable(inspect(crash))}\n`);
  return code;
}

async function showUntil(
  ended: Promise<Ending>,
  onCrash: (error: unknown) => void,
  controller: Controller,
  { cwd, env }: Pick<SessionOptions, "cwd" | "env">,
  { prompt, banner }: TuiExtras,
): Promise<void> {
  const { conversation } = controller;
  conversation.apply({ type: "add", item: { type: "welcome", cwd } });
  if (banner) conversation.apply({ type: "add", item: { type: "notice", tone: "warning", text: printable(banner) } });

  const theme = createTheme(env);
  let markdown = PLAIN_TEXT;
  const screen = (): ReactNode => (
    <InlineScreen {...{ controller, theme, markdown }} stdout={process.stdout} paintsCaret={needsPaintedCaret(env)} />
  );
  // Ink does this only after the first frame, when an Enter already typed would have become a line feed.
  process.stdin.setRawMode(true);
  // Ink would draw nothing when CI is set, and its default frame limit delays keys.
  const ink = render(screen(), { interactive: true, exitOnCtrlC: false, maxFps: 240, incrementalRendering: true });
  ink.waitUntilExit().catch(onCrash);
  try {
    await ink.waitUntilRenderFlush();
    markdown = (await import("./markdown/marked-markdown.ts")).createMarkdown(theme);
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
