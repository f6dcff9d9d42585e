import { type Agent, type AssistantMessage, type Host, type ModelRequest, messageOf } from "@haru/agent-sdk";
import { withMemoryLock, withNamedLock } from "../../files/locks.ts";
import { askModel } from "../../session/ask-model.ts";
import type { Statement } from "../diary-line.ts";
import { knownSecrets } from "../known-secrets.ts";
import { maskSecrets } from "../secrets.ts";
import { batchesOf, digestOf, loggedDays, statementsOf } from "./days.ts";
import { changesFor, readShelves } from "./facts.ts";
import { commitJournal, type Promotion, settledJournal } from "./journal.ts";
import { type Proposal, proposalsIn, reviewRequest } from "./review.ts";

export interface PromotionReport {
  /** The days that are now wholly reviewed, and were not before. */
  reviewed: string[];
  promotions: Promotion[];
  /** How many proposed facts were left out, because they did not quote the user or held a secret. */
  refused: number;
  /** These days stay unreviewed, for the next run. */
  failures: { day: string; cause: string }[];
}

interface Batch {
  day: string;
  path: string;
  statements: Statement[];
}

const MAX_BAD_REPLIES = 3;
const REQUEST_MS = 180_000;
const SQLITE_BUSY = 5;

/** Reviews all that the daily logs hold and no model has seen. With nothing new, it asks no model. */
export async function promote(host: Host, agent: Agent, signal: AbortSignal): Promise<PromotionReport> {
  if (host.setup.configuration.settings.memory?.enabled === false) {
    throw new Error("Memory is off: the setting memory.enabled is false.");
  }
  try {
    return await withNamedLock(host.setup.homes.haruHome, "promotion", () => reviewDays(host, agent, signal));
  } catch (error) {
    throw (error as { errcode?: number }).errcode === SQLITE_BUSY ? new Error("Another promotion is running.") : error;
  }
}

async function reviewDays(host: Host, agent: Agent, signal: AbortSignal): Promise<PromotionReport> {
  const { haruHome } = host.setup.homes;
  const report: PromotionReport = { reviewed: [], promotions: [], refused: 0, failures: [] };
  const { reviewed } = await withMemoryLock(haruHome, () => settledJournal(haruHome));
  const secrets = await knownSecrets(haruHome, host.options.env);
  // What was written by hand has not been masked yet.
  const mask = (text: string): string => maskSecrets(text, secrets);

  async function reviewDay(day: string, path: string): Promise<void> {
    const seen = new Set(reviewed[day]);
    const fresh = (await statementsOf(path)).filter((statement) => !seen.has(digestOf(statement)));
    for (const statements of batchesOf(fresh)) {
      const masked = statements.map(({ time, text }) => ({ time, text: mask(text) }));
      const proposals = proposalsIn(await ask(agent, reviewRequest(day, masked, await readShelves(haruHome)), signal));
      if (!proposals) return void report.failures.push({ day, cause: "The model's reply was not a list of facts." });
      await withMemoryLock(haruHome, () => apply(haruHome, { day, path, statements }, proposals, mask, report));
    }
    if (fresh.length > 0) report.reviewed.push(day);
  }

  for (const { day, path } of loggedDays(haruHome)) {
    try {
      await reviewDay(day, path);
    } catch (error) {
      report.failures.push({ day, cause: signal.aborted ? "It was interrupted." : messageOf(error) });
      break;
    }
    if (report.failures.length >= MAX_BAD_REPLIES) break;
  }
  return report;
}

async function ask(agent: Agent, request: ModelRequest, signal: AbortSignal): Promise<AssistantMessage> {
  signal.throwIfAborted();
  if (agent.budget.check() === "max_budget") throw new Error("The budget is spent.");
  const bounded = AbortSignal.any([signal, AbortSignal.timeout(REQUEST_MS)]);
  const reply = await askModel(agent, agent.models.current, request, "memory promotion", bounded);
  if (!reply) throw new Error("The model gave no reply.");
  return reply;
}

/** Everything is read again, since the user may have edited or forgotten something while the model worked. */
async function apply(
  haruHome: string,
  { day, path, statements }: Batch,
  proposals: Proposal[],
  mask: (text: string) => string,
  report: PromotionReport,
): Promise<void> {
  const journal = await settledJournal(haruHome);
  const present = new Set((await statementsOf(path)).map(digestOf));
  const standing = statements.filter((statement) => present.has(digestOf(statement)));
  const sources = standing.map(({ time, text }) => ({ time, text: mask(text) }));
  const { changes, refused } = changesFor(proposals, day, sources, await readShelves(haruHome));

  journal.reviewed[day] = [...new Set([...(journal.reviewed[day] ?? []), ...standing.map(digestOf)])];
  const id = (journal.promotions.at(-1)?.id ?? 0) + 1;
  const made: Promotion[] =
    changes.length > 0 ? [{ id, time: new Date().toISOString(), state: "applying", changes }] : [];
  journal.promotions.push(...made);
  await commitJournal(haruHome, journal);
  report.promotions.push(...made);
  report.refused += refused;
}
