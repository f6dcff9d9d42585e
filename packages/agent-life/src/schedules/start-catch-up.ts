import { existsSync } from "node:fs";
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { locateHomes, type SessionOptions } from "@haru/agent-sdk";
import { personalFolder } from "../memory/layout.ts";

/** Long enough for the screen to be drawn, and the first keys to be taken. */
const CATCH_UP_DELAY_MS = 2000;

/** Promotes in the background what no service has. Gives a function that stops it, and waits for that. */
export function startCatchUp({ env, model }: Pick<SessionOptions, "env" | "model">): () => Promise<void> {
  const controller = new AbortController();
  const { signal } = controller;
  const work = async (): Promise<void> => {
    await sleep(CATCH_UP_DELAY_MS, undefined, { signal });
    const { haruHome } = locateHomes(env);
    if (!existsSync(join(personalFolder(haruHome), "daily"))) return;
    await (await import("./catch-up.ts")).catchUp({ haruHome, env }, model, signal);
  };
  // Whatever keeps it from starting also stops `haru schedule list`, which can say so.
  const working = work().catch(() => {});
  return () => {
    controller.abort();
    return working;
  };
}
