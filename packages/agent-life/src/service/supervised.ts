import { changeMarkOf } from "../files/disk.ts";
import { post } from "../serve/outbox.ts";

export { skipBacklog } from "../backup/backlog.ts";
export { storedVariables } from "./variables.ts";

const LOOK_MS = 60_000;

/**
 * Calls `restart` once another executable has taken this one's place and stayed for a whole look. Until then the service
 * would run the old haru, and start the new one for its skills. If the file goes, the user is told.
 */
export function watchExecutable(haruHome: string, path: string, restart: () => void): Disposable {
  const first = changeMarkOf(path);
  let last = first;
  const timer = setInterval(() => {
    const now = changeMarkOf(path);
    const hasSettled = now !== first && now === last;
    last = now;
    if (!hasSettled) return;
    if (now) {
      clearInterval(timer);
      restart();
    } else tellOfLoss(haruHome, path, `executable-gone/${first}`);
  }, LOOK_MS).unref();
  return { [Symbol.dispose]: () => clearInterval(timer) };
}

function tellOfLoss(haruHome: string, path: string, key: string): void {
  const text = `${path} is gone, so haru's service cannot start again. Run: haru service install`;
  try {
    post(haruHome, { key, text, format: "plain", hasOutsideText: false });
  } catch {
    // The next look tries again.
  }
}
