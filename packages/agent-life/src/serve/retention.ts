import { existsSync } from "node:fs";
import { localTime } from "@haru/agent-sdk";
import { DAY_MS } from "../dates/calendar.ts";
import type { Holds, Trace } from "../memory/forget/trace.ts";
import { dropLogged, loggedMessages, messageLogOf } from "./message-log.ts";
import { Store, storePath } from "./store.ts";

/** Each place for a text. A message in the middle of its turn, such as the `/forget` itself, is erased at its end. */
const TEXTS = [
  {
    find: "SELECT seq, text || ' ' || ifnull(quoted, '') AS text FROM inbox WHERE status = 'waiting'",
    erase: "UPDATE inbox SET status = 'done', text = '', quoted = NULL WHERE seq = ?",
  },
  {
    find: "SELECT seq, text FROM outbox WHERE text != ''",
    erase: `UPDATE outbox SET text = '', detail = iif(status = 'waiting', 'It was forgotten.', detail),
            status = iif(status = 'waiting', 'failed', status) WHERE seq = ?`,
  },
  { find: "SELECT seq, text FROM untold", erase: "DELETE FROM untold WHERE seq = ?" },
];

/** Keys outlast texts, so that nothing is handled or posted twice. */
export function prune(store: Store): void {
  const before = (days: number): number => Date.now() - days * DAY_MS;
  store.atomically(() => {
    // One still waits only if its channel has been disconnected.
    store.run("DELETE FROM inbox WHERE status != 'begun' AND time < ?", before(3));
    store.run("DELETE FROM untold WHERE time < ?", before(2));
    store.run("UPDATE outbox SET text = '' WHERE status IN ('failed', 'unknown') AND time < ?", before(7));
    store.run(
      "DELETE FROM outbox WHERE status != 'waiting' AND time < iif(kind = 'delivery', ?, ?)",
      ...[before(400), before(7)],
    );
  });
  const oldest = localTime(new Date(before(30)));
  dropLogged(store, (entry) => entry < oldest);
}

/** For `/forget`. A message that holds the text goes whole. */
export function serveTraces(haruHome: string, holds: Holds): Trace[] {
  if (!existsSync(storePath(haruHome))) return [];
  const erasing = (erase: (store: Store) => void) => async (): Promise<void> => {
    using store = new Store(haruHome);
    erase(store);
  };
  using store = new Store(haruHome);
  const rows = TEXTS.flatMap(({ find, erase }) =>
    store.all<{ seq: number; text: string }>(find).flatMap((row) => (holds(row.text) ? { ...row, erase } : [])),
  );
  const logged = loggedMessages(store).filter(holds);
  const traces: Trace[] = [
    {
      path: store.path,
      parts: rows.map(({ text }) => ({ text })),
      erase: erasing((open) => open.atomically(() => rows.map(({ erase, seq }) => open.run(erase, seq)))),
    },
    {
      path: messageLogOf(store),
      parts: logged.map((text) => ({ text })),
      erase: erasing((open) => dropLogged(open, holds)),
    },
  ];
  return traces.filter(({ parts }) => parts.length > 0);
}
