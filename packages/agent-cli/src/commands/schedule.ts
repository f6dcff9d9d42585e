import { resolve } from "node:path";
import { loadSchedules, type Schedules } from "@haru/agent-life";
import { isJsonObject, type JsonObject, parseJson } from "@haru/agent-sdk";
import { type Command, InvalidArgumentError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { collect, parseCount } from "../flags/values.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";

type Entry = Parameters<Schedules["addSchedule"]>[1];
type SchedulePlace = Parameters<Schedules["listingOf"]>[0];

interface Output {
  text: string;
  json: unknown;
  code?: number;
}

type Work = (schedules: Schedules, place: SchedulePlace) => Promise<Output>;

export function define(program: Command, { cwd, home, stoppable, finish, finishWithJson }: Frame): void {
  const show = async (json: boolean | undefined, work: Work): Promise<void> => {
    const schedules = await loadSchedules();
    const output = await schedules.withPlace({ ...home, log: remark }, (place) =>
      work(schedules, { ...place, locale: "en", say: (english) => english }),
    );
    await (json ? finishWithJson(output.json, output.code) : finish([output.text], output.code));
  };

  program.description("Run things at set times.");
  const command = (usage: string, about: string): Command =>
    program.command(usage).description(about).option("--json", "print JSON");
  command("add <id>", "add a schedule, and grant it what it names")
    .option("--cron <line>", 'when it repeats, such as "30 7 * * 1-5"')
    .option("--at <time>", 'when it runs once, such as "tomorrow 3pm"')
    .option("--zone <name>", "an IANA zone; by default, this machine's")
    .option("--skill <id>", "the program skill to run")
    .option("--workflow <name>", "the workflow to run")
    .option("--prompt <text>", "what to ask the model")
    .option("--args <json>", "the skill's or the workflow's arguments, as an object", parseArguments)
    .option("--allow <rule>", "what it may do unasked; repeat it for more", collect)
    .option("--folder <path>", "where a prompt works; by default, an empty folder")
    .option("--channel <name>", "telegram, discord, desktop, or none to hear only of failures")
    .option("--timeout <time>", "its time limit; by default, 15m")
    .option("--description <text>", "a note for yourself")
    .option("--replace", "replace the schedule that has this id")
    .action((id: string, { json, replace, ...flags }: Omit<Entry, "id"> & { json?: boolean; replace?: boolean }) =>
      show(json, async (schedules, place) => {
        const folder = flags.folder && (/^~(\/|$)/.test(flags.folder) ? flags.folder : resolve(cwd, flags.folder));
        const { text, schedule, due } = await schedules.addSchedule(home, { id, ...flags, folder }, { replace });
        const warning = await schedules.serviceWarning(place);
        if (warning) remark(warning);
        return { text, json: schedules.jsonOf({ schedule, due, last: undefined, trouble: undefined }) };
      }),
    );
  command("list", "list the schedules, with their next and last runs").action(({ json }: { json?: boolean }) =>
    show(json, (schedules, place) => schedules.listingOf(place)),
  );
  command("remove <id>", "remove a schedule").action((id: string, { json }: { json?: boolean }) =>
    show(json, async (schedules, place) => {
      await schedules.removeSchedule(place, id);
      return { text: `Removed ${id}.`, json: { id, removed: true } };
    }),
  );
  command("grant <id>", "allow it the code and the steps that have changed since it was scheduled").action(
    (id: string, { json }: { json?: boolean }) =>
      show(json, async (schedules, place) => ({
        text: await schedules.renewGrant(place, id),
        json: { id, granted: true },
      })),
  );
  command("run <id>", "run it now, with its own rights, and print the result")
    .option("--send", "also send the result, as a run at its time would")
    .action((id: string, { json, send }: { json?: boolean; send?: boolean }) =>
      show(json, (schedules, place) => run(schedules, place, id, { isWatched: !send, signal: stoppable() })),
    );
  command("history [id]", "show the runs and their deliveries, newest first")
    .option("--limit <count>", "how many", parseCount, 20)
    .action((id: string | undefined, { json, limit }: { json?: boolean; limit: number }) =>
      show(json, async (schedules, place) => {
        const runs = schedules.historyOf(place, id, limit);
        const lines = runs.flatMap((each) => [
          `${each.job} · ${schedules.describeRun(place, each)}`,
          ...(each.cause ? [each.cause.replace(/^/gm, "  ")] : []),
        ]);
        return {
          text: lines.join("\n") || `There are no runs${id ? ` of ${id}` : ""}.`,
          json: runs.map(schedules.jsonOfRun),
        };
      }),
    );
}

async function run(
  schedules: Schedules,
  place: SchedulePlace,
  id: string,
  options: { isWatched: boolean; signal: AbortSignal },
): Promise<Output> {
  const { status, text, cause } = await schedules.runByHand(place, id, options);
  if (status !== "ok" || !text)
    remark([`${id}: ${status}`, !text.endsWith(cause ?? "") && cause].filter(Boolean).join("\n"));
  const hasWorked = status === "ok" || status === "partial" || status === "skipped";
  return {
    text,
    json: { id, status, text, cause: cause ?? null },
    code: hasWorked ? EXIT.ok : EXIT.failed,
  };
}

function parseArguments(text: string): JsonObject {
  const value = parseJson(text);
  if (!isJsonObject(value)) throw new InvalidArgumentError('It must be a JSON object, such as {"city":"Seoul"}.');
  return value;
}
