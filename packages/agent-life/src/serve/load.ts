import type { Home } from "../home.ts";

export { SERVE_WORKER_COMMAND } from "./worker/protocol.ts";

/** The package's entry is loaded at every start, and this only for `haru serve`. */
export function loadServe(): Promise<typeof import("./serve.ts")> {
  return import("./serve.ts");
}

export async function runServeWorker(home: Home): Promise<void> {
  await (await import("./worker/main.ts")).work(home);
}
