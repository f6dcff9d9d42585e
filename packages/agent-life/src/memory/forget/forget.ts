import {
  type CommandResult,
  ConfigError,
  counted,
  deleteSession,
  type Homes,
  localTime,
  messageOf,
  type OutputBlock,
  outputOf,
  type Question,
  type SessionListing,
  shorten,
} from "@haru/agent-sdk";
import { withMemoryLock } from "../../files/locks.ts";
import { settledJournal } from "../promotion/journal.ts";
import type { MemoryIndex } from "../search/index.ts";
import { flat, fold, shortPath } from "../wording.ts";
import { filesHolding, sessionsHolding } from "./elsewhere.ts";
import { noteTraces } from "./notes.ts";
import { derivedLines, promotionTraces } from "./promotions.ts";
import { historyTraces, skillMemoryTraces } from "./skill-data.ts";
import type { Attempt, Holds, Trace } from "./trace.ts";
import { workflowTraces } from "./workflow-runs.ts";

export interface ForgetOptions {
  homes: Homes;
  index: MemoryIndex;
  /** Erases without asking. */
  yes: boolean;
  /** Deletes the sessions that hold it without asking. */
  sessions: boolean;
  /** Absent where nobody can be asked. */
  choose?: (question: Question) => Promise<number | undefined>;
  /** The session that asks, which must be left before it can be deleted. */
  current?: { id: string; leave(): Promise<void> };
}

const [MAX_ASKED_LINES, PART_LENGTH, PROMPT_LENGTH] = [12, 200, 50];

const say = (text: string): OutputBlock => ({ type: "text", text });
const heading = (text: string): OutputBlock => ({ type: "heading", text });
const quote = (lines: string[]): OutputBlock => ({ type: "text", text: lines.join("\n"), isQuoted: true });

/** Shows what holds the text, erases that once it is confirmed, and then sees to the sessions. */
export async function forget(text: string, options: ForgetOptions): Promise<CommandResult & { isDone: boolean }> {
  const { homes, choose } = options;
  const wanted = fold(text);
  if (!/[\p{L}\p{N}]/u.test(wanted)) throw new ConfigError("Say what to forget, as in /forget my old address.");
  const holds: Holds = (other) => fold(other).includes(wanted);

  const problems = new Set<string>();
  const attempt: Attempt = async (step) => {
    try {
      return await step();
    } catch (error) {
      problems.add(messageOf(error));
      return [];
    }
  };

  const found = await withMemoryLock(homes.haruHome, () => tracesOf(homes.haruHome, holds, attempt));
  const lines = linesOf(found, homes);
  if (lines.length > 0 && !options.yes) {
    const title = `Forget ${counted(lines.length, "item")} for good?`;
    const labels = [{ label: "Forget them" }, { label: "Keep them" }];
    if ((await choose?.({ title, details: abridged(lines), options: labels })) !== 0) {
      const isShown = choose !== undefined && abridged(lines) === lines;
      const advice = choose ? "Nothing was forgotten." : "Nothing was forgotten. Add --yes to remove all of these.";
      return { ...outputOf([...(isShown ? [] : [quote(lines)]), say(advice)]), isDone: false };
    }
  }

  const erased: string[] = [];
  await withMemoryLock(homes.haruHome, async () => {
    for (const trace of await tracesOf(homes.haruHome, holds, attempt)) {
      erased.push(...(await attempt(() => trace.erase().then(() => linesOf([trace], homes)))));
    }
  });
  // Also when nothing matched: the index may hold a line that was deleted by hand.
  await attempt(() => options.index.purge().then(() => []));
  const done = erased.length > 0 ? `Forgot ${counted(erased.length, "item")}.` : "Nothing in memory holds that.";
  const blocks = options.yes && erased.length > 0 ? [quote(erased)] : [];
  if (erased.length > 0 || problems.size === 0) blocks.push(say(done));

  const sessions = await attempt(() => sessionsHolding(homes.haruHome, holds));
  const { report, hasLeft } = await clearSessions(sessions, options, attempt);
  const beyond = (await attempt(() => filesHolding(homes, holds))).map((path) => shortPath(path, homes.userHome));
  if (beyond.length > 0) report.push(heading("These files hold it too, and haru does not change them"), quote(beyond));
  if (problems.size > 0) report.push(heading("It may be left where these steps failed"), say([...problems].join("\n")));
  return { ...outputOf([...blocks, ...report]), rewound: hasLeft, isDone: problems.size === 0 };
}

async function tracesOf(haruHome: string, holds: Holds, attempt: Attempt): Promise<Trace[]> {
  const [journal] = await attempt(async () => [await settledJournal(haruHome)]);
  const derived = journal && derivedLines(journal, holds);
  const { serveTraces } = await import("../../serve/retention.ts");
  const isDerived: Holds = (line) => derived?.has(line.trim()) ?? false;
  // The journal is last, so that a run which is cut off can still find what was derived.
  return [
    ...(await attempt(() => noteTraces(haruHome, holds, isDerived, attempt))),
    ...(await attempt(() => skillMemoryTraces(haruHome, holds))),
    ...(await historyTraces(haruHome, holds, attempt)),
    ...(await workflowTraces(haruHome, holds, attempt)),
    ...(await attempt(() => serveTraces(haruHome, holds))),
    ...(journal ? promotionTraces(haruHome, journal, holds) : []),
  ];
}

async function clearSessions(
  sessions: SessionListing[],
  { homes, choose, current, ...given }: ForgetOptions,
  attempt: Attempt,
): Promise<{ report: OutputBlock[]; hasLeft: boolean }> {
  if (sessions.length === 0) return { report: [], hasLeft: false };
  const lines = sessions.map(({ id, modified, name, firstPrompt }) =>
    id === current?.id
      ? `${id} · this session`
      : `${id} · ${localTime(modified)} · ${shorten(flat(name ?? firstPrompt), PROMPT_LENGTH)}`,
  );
  const question: Question = {
    title: `It is still in ${counted(sessions.length, "session")}. Delete for good?`,
    details: abridged(lines),
    options: [{ label: "Keep them" }, { label: "Delete them" }],
  };
  if (!given.sessions && (given.yes || !choose)) {
    const title = heading(`It is still in ${counted(sessions.length, "session")}`);
    return { report: [title, say(lines.join("\n")), say("Add --sessions to delete them too.")], hasLeft: false };
  }
  if (!given.sessions && (await choose?.(question)) !== 1) {
    return { report: [say(`Kept ${counted(sessions.length, "session")} that can still show it.`)], hasLeft: false };
  }

  const hasLeft = sessions.some(({ id }) => id === current?.id);
  if (hasLeft) await current?.leave();
  const deleted: SessionListing[] = [];
  for (const session of sessions) {
    deleted.push(...(await attempt(() => deleteSession(session, homes.haruHome).then(() => [session]))));
  }
  const done = [`Deleted ${counted(deleted.length, "session")}.`, ...(hasLeft ? ["Started a new session."] : [])];
  return { report: [say(done.join("\n"))], hasLeft };
}

function linesOf(traces: Trace[], { haruHome }: Homes): string[] {
  return traces.flatMap(({ path, parts }) =>
    parts.map(({ line, text }) => {
      const place = path.slice(haruHome.length + 1) + (line === undefined ? "" : `:${line}`);
      return `${place}  ${shorten(text.replace(/\s+/g, " "), PART_LENGTH)}`;
    }),
  );
}

function abridged(lines: string[]): string[] {
  const more = lines.length - MAX_ASKED_LINES;
  return more > 1 ? [...lines.slice(0, MAX_ASKED_LINES), `… ${more} more lines`] : lines;
}
