import { appendFileSync, existsSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { localTime, printable } from "@haru/agent-sdk";
import type { Store } from "./store.ts";

const BETWEEN_ENTRIES = /(?<=\n\n)(?=\d{4}-\d\d-\d\d \d\d:\d\d\n)/;

/** Where what no chat could take is written. Its writers take turns by the store's lock. */
export function messageLogOf(store: Store): string {
  return join(dirname(store.path), "messages.log");
}

export function logMessage(store: Store, text: string): void {
  const entry = `${localTime(new Date())}\n${printable(text)}\n\n`;
  store.atomically(() => appendFileSync(messageLogOf(store), entry, { mode: 0o600 }));
}

/** Each begins with its local time. */
export function loggedMessages(store: Store): string[] {
  const path = messageLogOf(store);
  return existsSync(path) ? readFileSync(path, "utf8").split(BETWEEN_ENTRIES).filter(Boolean) : [];
}

export function dropLogged(store: Store, goes: (entry: string) => boolean): void {
  const path = messageLogOf(store);
  store.atomically(() => {
    const entries = loggedMessages(store);
    if (!entries.some(goes)) return;
    writeFileSync(`${path}.new`, entries.filter((entry) => !goes(entry)).join(""), { mode: 0o600 });
    renameSync(`${path}.new`, path);
  });
}
