import { join } from "node:path";
import { type Agent, type Entry, entriesOf, promptsIn, textOf } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { appending, editLines } from "../files/lines.ts";
import { withMemoryLock } from "../files/locks.ts";
import { diaryLine } from "./diary-line.ts";
import { knownSecrets } from "./known-secrets.ts";
import { personalFolder } from "./layout.ts";
import { keyOf, localMoment } from "./wording.ts";

/** The kind of the entry that says which line a turn added, so that the session does not recall its own words. */
export const DIARY_ENTRY = "diary";

export async function logTurn(life: Life, agent: Agent, entries: readonly Entry[]): Promise<void> {
  const { host, channel, hasPipedInput = false } = life;
  const texts = promptsIn(entries).flatMap((prompt) => (prompt.isShell ? [] : textOf(prompt)));
  const messages = texts.filter((text) => text.trim()).reverse();
  // A receipt may quote mail or a web page, which would later be recalled as if it were the user's own.
  const isQuotable = !agent.hasOutsideText();
  const receipts = entriesOf(entries, "receipt").map(({ receipt }) =>
    isQuotable ? receipt : { ...receipt, text: "" },
  );
  if (messages.length + receipts.length === 0) return;

  const { env } = host.options;
  const { haruHome } = host.setup.homes;
  const { day, time } = localMoment(new Date(entriesOf(entries, "prompt")[0]?.time ?? Date.now()), env);
  const line = diaryLine(
    { time, channel, messages, isPiped: hasPipedInput, receipts },
    await knownSecrets(haruHome, env),
  );
  const path = join(personalFolder(haruHome), "daily", `${day}.md`);
  await withMemoryLock(haruHome, () => editLines(path, (lines) => [appending(lines, [line], day)]));
  agent.timeline.append({ type: "custom", kind: DIARY_ENTRY, data: { key: keyOf(line) } });
}
