import { watch } from "node:fs";

const SETTLE_MS = 100;

/** Calls `changed` soon after any of these files is written. Where the system cannot watch, it never does. */
export function watchFiles(folder: string, names: string[], changed: () => void): Disposable {
  let timer: NodeJS.Timeout | undefined;
  try {
    const watcher = watch(folder, (_, name) => {
      // A file that is replaced may be reported by the name of its draft.
      if (name !== null && !names.some((each) => name.includes(each))) return;
      clearTimeout(timer);
      timer = setTimeout(changed, SETTLE_MS);
    }).on("error", () => {});
    return {
      [Symbol.dispose](): void {
        clearTimeout(timer);
        watcher.close();
      },
    };
  } catch {
    return { [Symbol.dispose](): void {} };
  }
}
