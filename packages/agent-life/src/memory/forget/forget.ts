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
} from "@haru/agent-sdk";
import { withMemoryLock } from "../files.ts";
import { settledJournal } from "../promotion/journal.ts";
import type { MemoryIndex } from "../search/index.ts";
import { flat, fold, shortened, shortPath } from "../wording.ts";
import { filesHolding, sessionsHolding } from "./elsewhere.ts";
import { noteTraces } from "./notes.ts";
import { derivedLines, promotionTraces } from "./promotions.ts";
import { historyTraces, skillMemoryTraces } from "./skill-data.ts";
import type { Holds, Trace } from "./trace.ts";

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
const quote = (lines: string[]): OutputBlock => ({ type: "text", text: lines.join("\n"), isQuoted: true });

/** Shows what holds the text, erases that once it is confirmed, and then sees to the sessions. */
export async function forget(text: string, options: ForgetOptions): Promise<CommandResult & { isConfirmed: boolean }> {
  const { homes, choose } = options;
  const wanted = fold(text);
  if (!/[\p{L}\p{N}]/u.test(wanted)) throw new ConfigError("Say what to forget, as in /forget my old address.");
  const holds: Holds = (other) => fold(other).includes(wanted);

  const found = await withMemoryLock(homes.haruHome, () => tracesOf(homes.haruHome, holds));
  const lines = linesOf(found, homes);
  if (lines.length > 0 && !options.yes) {
    const title = `Forget ${counted(lines.length, "item")} for good?`;
    const labels = [{ label: "Forget them" }, { label: "Keep them" }];
    if ((await choose?.({ title, details: abridged(lines), options: labels })) !== 0) {
      const advice = choose ? "Nothing was forgotten." : "Nothing was forgotten. Add --yes to remove all of these.";
      return { ...outputOf([quote(lines), say(advice)]), isConfirmed: false };
    }
  }

  const erased = await withMemoryLock(homes.haruHome, async () => {
    const traces = await tracesOf(homes.haruHome, holds);
    for (const trace of traces) await trace.erase();
    return linesOf(traces, homes);
  });
  // Also when nothing matched: the index may hold a line that was deleted by hand.
  await options.index.purge();
  const blocks = [
    say(erased.length > 0 ? `Forgot ${counted(erased.length, "item")}.` : "Nothing in memory holds that."),
  ];
  if (options.yes && erased.length > 0) blocks.unshift(quote(erased));

  const { report, hasLeft } = await clearSessions(await sessionsHolding(homes.haruHome, holds), options);
  const beyond = (await filesHolding(homes, holds)).map((path) => shortPath(path, homes.userHome));
  if (beyond.length > 0) {
    report.push({ type: "heading", text: "These files hold it too, and haru does not change them" }, quote(beyond));
  }
  return { ...outputOf([...blocks, ...report]), rewound: hasLeft, isConfirmed: true };
}

async function tracesOf(haruHome: string, holds: Holds): Promise<Trace[]> {
  const journal = await settledJournal(haruHome);
  const derived = derivedLines(journal, holds);
  // The journal is last, so that a run which is cut off can still find what was derived.
  return [
    ...(await noteTraces(haruHome, holds, (line) => derived.has(line.trim()))),
    ...(await skillMemoryTraces(haruHome, holds)),
    ...historyTraces(haruHome, holds),
    ...promotionTraces(haruHome, journal, holds),
  ];
}

async function clearSessions(
  sessions: SessionListing[],
  { homes, choose, current, ...given }: ForgetOptions,
): Promise<{ report: OutputBlock[]; hasLeft: boolean }> {
  if (sessions.length === 0) return { report: [], hasLeft: false };
  const lines = sessions.map(({ id, modified, name, firstPrompt }) =>
    id === current?.id
      ? `${id} · this session`
      : `${id} · ${localTime(modified)} · ${shortened(flat(name ?? firstPrompt), PROMPT_LENGTH)}`,
  );
  const question: Question = {
    title: `It is still in ${counted(sessions.length, "session")}. Delete for good?`,
    details: abridged(lines),
    options: [{ label: "Keep them" }, { label: "Delete them" }],
  };
  if (!given.sessions && (given.yes || (await choose?.(question)) !== 1)) {
    const heading: OutputBlock = { type: "heading", text: `It is still in ${counted(sessions.length, "session")}` };
    return { report: [heading, say(lines.join("\n")), say("Add --sessions to delete them too.")], hasLeft: false };
  }

  const hasLeft = sessions.some(({ id }) => id === current?.id);
  if (hasLeft) await current?.leave();
  const problems: string[] = [];
  for (const session of sessions) {
    await deleteSession(session, homes.haruHome).catch((error: unknown) => problems.push(messageOf(error)));
  }
  const done = `Deleted ${counted(sessions.length - problems.length, "session")}.`;
  return { report: [say([done, ...problems, ...(hasLeft ? ["Started a new session."] : [])].join("\n"))], hasLeft };
}

function linesOf(traces: Trace[], { haruHome }: Homes): string[] {
  return traces.flatMap(({ path, parts }) =>
    parts.map(({ line, text }) => {
      const place = path.slice(haruHome.length + 1) + (line === undefined ? "" : `:${line}`);
      return `${place}  ${shortened(text.replace(/\s+/g, " "), PART_LENGTH)}`;
    }),
  );
}

function abridged(lines: string[]): string[] {
  const more = lines.length - MAX_ASKED_LINES;
  return more > 1 ? [...lines.slice(0, MAX_ASKED_LINES), `… ${more} more lines`] : lines;
}
