import { resolve } from "node:path";
import {
  forget,
  listPromotions,
  makeVault,
  openMemoryIndex,
  type Place,
  type Promotion,
  promote,
  revertPromotion,
  withQuietSession,
} from "@haru/agent-life";
import { counted, expandHome, loadSettings, localTime, locateHomes } from "@haru/agent-sdk";
import { type Command, InvalidArgumentError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";
import { addMemorySearch } from "./memory-search.ts";

interface Outcome {
  lines: string[];
  code?: number;
}

export function define(program: Command, frame: Frame): void {
  const { cwd, env, home, stoppable, finish, finishWithJson } = frame;
  const { haruHome } = home;
  const open = async (): Promise<Place> => ({ cwd, env, haruHome, settings: await loadSettings(haruHome) });
  const show = ({ lines, code }: Outcome): Promise<void> => finish([lines.join("\n").trimEnd()], code);

  program.description("Search and look after memory.");
  addMemorySearch(program, frame, open);
  program
    .command("forget <text...>")
    .description("show what holds a text, and remove it from all of memory")
    .option("-y, --yes", "remove it without asking")
    .option("--sessions", "delete the sessions that hold it too")
    .action(async (words: string[], flags: { yes?: boolean; sessions?: boolean }) => {
      await show(await runForget(words.join(" "), flags, await open(), frame));
    });
  program
    .command("promote")
    .description("move lasting facts from the daily logs to the profile and the topics")
    .option("--model <provider/id>", "the model that reviews them; by default, your usual one")
    .action(async ({ model }: { model?: string }) => {
      await show(await runPromote(model, await open(), stoppable()));
    });
  program
    .command("log")
    .description("show each promotion's diff, reason and source, newest first")
    .option("--json", "an array of promotions")
    .action(async ({ json }: { json?: boolean }) => {
      const promotions = await listPromotions(haruHome);
      if (promotions.length === 0 && !json) remark("Nothing has been promoted.");
      await (json ? finishWithJson(promotions) : show({ lines: promotions.flatMap(linesOf) }));
    });
  program
    .command("revert")
    .argument("[id]", "by default, the latest", parseId)
    .description("undo a promotion")
    .action(async (id: number | undefined) => {
      await show({ lines: linesOf(await revertPromotion(haruHome, id)) });
    });
  program
    .command("vault <folder>")
    .description("link your memory into a folder, to open it in Obsidian")
    .action(async (folder: string) => {
      await show(await runVault(folder, await open()));
    });
}

async function runForget(
  text: string,
  flags: { yes?: boolean; sessions?: boolean },
  place: Place,
  { questions, stoppable }: Frame,
): Promise<Outcome> {
  const index = openMemoryIndex(place, remark);
  const result = await forget(text, {
    homes: locateHomes(place.env),
    index,
    yes: flags.yes ?? false,
    sessions: flags.sessions ?? false,
    choose: questions && ((question) => questions.choose(question, stoppable())),
  }).finally(() => index.close());
  return { lines: [result.text], code: result.isDone ? EXIT.ok : EXIT.failed };
}

async function runPromote(model: string | undefined, place: Place, signal: AbortSignal): Promise<Outcome> {
  const { reviewed, promotions, refused, failures } = await withQuietSession(
    // Not the current folder, whose project could choose the model that reads the diary.
    { cwd: locateHomes(place.env).userHome, env: place.env },
    async ({ host }, agent, signal) => {
      if (model !== undefined) await agent.models.switchTo(model);
      return promote(host, agent, signal);
    },
    { signal },
  );

  const facts = promotions.flatMap(({ changes }) => changes).length;
  const lines = promotions.flatMap(linesOf);
  if (reviewed.length + facts > 0) {
    lines.push(`Reviewed ${counted(reviewed.length, "day")}, and promoted ${counted(facts, "fact")}.`);
  } else if (failures.length === 0) lines.push("There is nothing new to review.");
  if (refused > 0) lines.push(`Left out ${counted(refused, "proposal")} that did not quote you, or held a secret.`);
  for (const { day, cause } of failures) remark(`${day} is not reviewed yet. ${cause}`);
  return { lines, code: failures.length > 0 ? EXIT.failed : EXIT.ok };
}

async function runVault(folder: string, { cwd, env, haruHome }: Place): Promise<Outcome> {
  const path = resolve(cwd, expandHome(folder, locateHomes(env).userHome));
  const links = await makeVault(haruHome, path);
  const taken = links.filter(({ status }) => status === "taken");
  for (const link of taken) remark(`${link.path} exists, and was left as it is. Move it, and run this again.`);
  const lines = links.flatMap((link) => (link.status === "taken" ? [] : `${link.path}: ${link.status}`));
  return { lines, code: taken.length > 0 ? EXIT.failed : EXIT.ok };
}

function linesOf({ id, time, state, changes }: Promotion): string[] {
  const details = changes.flatMap(({ file, added, removed, reason, source }) => [
    `  ${file}`,
    ...(removed === undefined ? [] : [`    - ${removed.replace(/^- /, "")}`]),
    `    + ${added.replace(/^- /, "")}`,
    ...(reason ? [`    reason: ${reason}`] : []),
    `    source: daily/${source.day}.md ${source.time && `${source.time} `}“${source.quote}”`,
  ]);
  return [`Promotion ${id} · ${localTime(new Date(time))} · ${state}`, ...details, ""];
}

function parseId(text: string): number {
  if (!/^\d+$/.test(text)) throw new InvalidArgumentError("It must be a number from `haru memory log`.");
  return Number(text);
}
