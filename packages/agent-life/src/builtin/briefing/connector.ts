import { messageOf } from "@haru/agent-sdk";
import { askFor, askZone } from "../../connections/questions.ts";
import { connectedServices, saveConnection } from "../../connections/store.ts";
import type { Connector, Finding } from "../../connections/types.ts";
import { clockText } from "../../dates/calendar.ts";
import { describeTime } from "../../dates/describe.ts";
import { zoneOf } from "../../dates/zones.ts";
import type { Home } from "../../home.ts";
import { createPrograms } from "../../programs/catalogue.ts";
import { addSchedule } from "../../schedules/add.ts";
import type { Schedule } from "../../schedules/entry.ts";
import { readSchedules } from "../../schedules/file.ts";
import { servingNow } from "../../serve/status.ts";
import { readWorkflow, type Workflow } from "../../workflows/definition.ts";
import type { WorkflowFile } from "../../workflows/files.ts";
import { BRIEFING, briefingFile, saveBriefingFile } from "./workflow.ts";

const USUAL_CRON = "30 7 * * *";
const NOT_SERVING = "haru serve is not running, so no briefing is sent. Run haru service install, or haru serve.";

export const connector: Connector = {
  async connect(dialog, home) {
    const { haruHome, env } = home;
    const before = await scheduleIn(home);
    // Days that the user has chosen by hand, such as weekdays, stay.
    const [, minute, hour, days] = /^(\d+) +(\d+) +(.+)$/.exec(before?.cron ?? USUAL_CRON) ?? [];
    const initial = days ? clockText(Number(hour) * 60 + Number(minute)) : "07:30";
    const time = await askFor(dialog, "Time of the briefing", initial, cronTimeOf, "Give a time such as 07:30.");
    const zone = await askZone(dialog, before?.zone ?? zoneOf(env), env);

    const path = await saveBriefingFile(haruHome, zone === zoneOf(env) ? undefined : zone);
    await saveConnection(haruHome, "briefing", { config: {}, secrets: {} });
    const { steps } = await workflowIn(home, { name: BRIEFING, path });
    const { description, args, allow = [], folder, channel, timeout } = before ?? {};
    const entry = {
      ...{ id: BRIEFING, cron: `${time} ${days ?? "* * *"}`, zone, workflow: BRIEFING },
      ...{ description, args, allow: allow.length > 0 ? allow : undefined, folder, channel, timeout },
    };
    const { due } = await addSchedule(home, entry, { replace: before !== undefined });

    const connected = await connectedServices(haruHome);
    const absent = steps.flatMap(({ needs }) => (needs && !connected.has(needs) ? needs : []));
    if (due !== null) dialog.say(`The next briefing is due ${describeTime(due, zone, { locale: "en" })} (${zone}).`);
    if (absent.length > 0) dialog.say(`These join it once you connect them: ${absent.join(", ")}.`);
    dialog.say(`To see it now: haru workflow run briefing. To change it, edit ${path}.`);
    if (!connected.has("telegram") && !connected.has("discord") && !env.TELEGRAM_BOT_TOKEN) {
      dialog.say("To get it on your phone, run haru connect telegram or haru connect discord.");
    }
    dialog.say(
      "A sleeping laptop sends nothing: the briefing then comes once, on waking. An always-on host is on time.",
    );
    dialog.say((await servingNow(haruHome)) ? "haru serve is running, and will send it." : NOT_SERVING);
  },

  async check(home) {
    const finding = (verdict: Finding["verdict"], text: string): Finding[] => [{ verdict, text }];
    const file = briefingFile(home.haruHome);
    if (!file) return finding("failed", "Its workflow file is gone. Run haru connect briefing.");
    try {
      await workflowIn(home, file);
    } catch (error) {
      return finding("failed", messageOf(error).replaceAll("\n", "; "));
    }
    const schedule = await scheduleIn(home);
    if (!schedule?.enabled) return finding("warning", "It is not scheduled. Run haru connect briefing.");
    if (!(await servingNow(home.haruHome))) return finding("warning", NOT_SERVING);
    return finding("ok", `Scheduled for ${schedule.cron ?? schedule.at} (${schedule.zone}).`);
  },
};

async function workflowIn(home: Home, file: WorkflowFile): Promise<Workflow> {
  return readWorkflow(file, await createPrograms(home.haruHome, () => {}).list("en"));
}

async function scheduleIn({ haruHome, env }: Home): Promise<Schedule | undefined> {
  const { schedules } = await readSchedules(haruHome, zoneOf(env));
  return schedules.find(({ id, workflow }) => id.toLowerCase() === BRIEFING && workflow?.toLowerCase() === BRIEFING);
}

/** The minute and the hour, as cron has them. */
function cronTimeOf(answer: string): string | undefined {
  const [, before, hours, minutes = "0", after] =
    /^(오전|오후)? ?(\d\d?)(?:(?:[:.]|시 ?)(\d\d)분?|시)? ?(?:([ap])\.?m\.?)?$/i.exec(
      answer.replace(/^아침/, "오전").replace(/시 ?반$/, ":30"),
    ) ?? [];
  const half = before ?? after?.toLowerCase();
  if (!hours || Number(hours) > (half ? 12 : 23) || Number(minutes) > 59) return undefined;
  const hour = half ? (Number(hours) % 12) + (half === "p" || half === "오후" ? 12 : 0) : Number(hours);
  return `${Number(minutes)} ${hour}`;
}
