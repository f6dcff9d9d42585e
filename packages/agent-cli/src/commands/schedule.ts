import { resolve } from "node:path";
import { loadSchedules, type Place, type Schedules } from "@haru/agent-life";
import { isJsonObject, type JsonObject, locateHomes, parseJson } from "@haru/agent-sdk";
import { Command, CommanderError, InvalidArgumentError } from "commander";
import { EXIT } from "../exit-codes.ts";
import { onExitSignal } from "../signals.ts";
import { jsonLine, print, remark } from "../stdout.ts";
import { printable } from "../terminal-text.ts";

type Entry = Parameters<Schedules["addSchedule"]>[1];
type SchedulePlace = Parameters<Schedules["listingOf"]>[0];

interface Output {
  text: string;
  json: unknown;
  code?: number;
}

/** `haru schedule …`, given what follows `schedule`. */
export async function runScheduleCommand(args: string[], { cwd, env }: Pick<Place, "cwd" | "env">): Promise<number> {
  const schedules = await loadSchedules();
  const home = { haruHome: locateHomes(env).haruHome, env };
  let code: number = EXIT.ok;
  const show = async (json: boolean | undefined, work: (place: SchedulePlace) => Promise<Output>): Promise<void> => {
    const output = await schedules.withPlace({ ...home, log: remark }, (place) =>
      work({ ...place, locale: "en", say: (english) => english }),
    );
    const text = json ? jsonLine(output.json) : output.text && `${printable(output.text)}\n`;
    code = (await print(text)) || (output.code ?? EXIT.ok);
  };

  const program = new Command("haru schedule").description("Run things at set times.").exitOverride();
  program.configureOutput({ writeErr: (text) => process.stderr.write(printable(text)) });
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
    .option("--allow <rule>", "what it may do unasked; repeat it for more", (rule, rules: string[] = []) => [
      ...rules,
      rule,
    ])
    .option("--folder <path>", "where a prompt works; by default, an empty folder")
    .option("--channel <name>", "telegram, discord, desktop, or none to hear only of failures")
    .option("--timeout <time>", "its time limit; by default, 15m")
    .option("--description <text>", "a note for yourself")
    .option("--replace", "replace the schedule that has this id")
    .action((id: string, { json, replace, ...flags }: Omit<Entry, "id"> & { json?: boolean; replace?: boolean }) =>
      show(json, async (place) => {
        const folder = flags.folder && (/^~(\/|$)/.test(flags.folder) ? flags.folder : resolve(cwd, flags.folder));
        const { text, schedule, due } = await schedules.addSchedule(home, { id, ...flags, folder }, { replace });
        const warning = await schedules.serviceWarning(place);
        if (warning) remark(warning);
        return { text, json: schedules.jsonOf({ schedule, due, last: undefined, trouble: undefined }) };
      }),
    );
  command("list", "list the schedules, with their next and last runs").action(({ json }: { json?: boolean }) =>
    show(json, schedules.listingOf),
  );
  command("remove <id>", "remove a schedule").action((id: string, { json }: { json?: boolean }) =>
    show(json, async (place) => {
      await schedules.removeSchedule(place, id);
      return { text: `Removed ${id}.`, json: { id, removed: true } };
    }),
  );
  command("grant <id>", "allow it the code and the steps that have changed since it was scheduled").action(
    (id: string, { json }: { json?: boolean }) =>
      show(json, async (place) => ({ text: await schedules.renewGrant(place, id), json: { id, granted: true } })),
  );
  command("run <id>", "run it now, with its own rights, and print the result")
    .option("--send", "also send the result, as a run at its time would")
    .action((id: string, { json, send }: { json?: boolean; send?: boolean }) =>
      show(json, (place) => run(schedules, place, id, send ?? false)),
    );
  command("history [id]", "show the runs and their deliveries, newest first")
    .option("--limit <count>", "how many", parseCount, 20)
    .action((id: string | undefined, { json, limit }: { json?: boolean; limit: number }) =>
      show(json, async (place) => {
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
  try {
    await program.parseAsync(args, { from: "user" });
  } catch (error) {
    if (error instanceof CommanderError) return error.exitCode === 0 ? EXIT.ok : EXIT.usage;
    throw error;
  }
  return code;
}

async function run(schedules: Schedules, place: SchedulePlace, id: string, sends: boolean): Promise<Output> {
  const controller = new AbortController();
  let signalled: number | undefined;
  const stopListening = onExitSignal((exitCode) => {
    signalled = exitCode;
    controller.abort();
  });
  const options = { isWatched: !sends, signal: controller.signal };
  const { status, text, cause } = await schedules.runByHand(place, id, options).finally(stopListening);
  if (status !== "ok" || !text)
    remark([`${id}: ${status}`, !text.endsWith(cause ?? "") && cause].filter(Boolean).join("\n"));
  const hasWorked = status === "ok" || status === "partial" || status === "skipped";
  return {
    text,
    json: { id, status, text, cause: cause ?? null },
    code: signalled ?? (hasWorked ? EXIT.ok : EXIT.failed),
  };
}

function parseArguments(text: string): JsonObject {
  const value = parseJson(text);
  if (!isJsonObject(value)) throw new InvalidArgumentError('It must be a JSON object, such as {"city":"Seoul"}.');
  return value;
}

function parseCount(text: string): number {
  if (!/^[1-9]\d{0,5}$/.test(text)) throw new InvalidArgumentError("It must be a whole number above 0.");
  return Number(text);
}
