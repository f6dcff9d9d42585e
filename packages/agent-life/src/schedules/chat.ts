import type { JsonObject } from "@haru/agent-sdk";
import { textArgument } from "../builtin/arguments.ts";
import { describeTime } from "../dates/describe.ts";
import { DateError } from "../dates/pieces.ts";
import { zoneOf } from "../dates/zones.ts";
import type { Locale } from "../locale.ts";
import { sayIn } from "../locale.ts";
import type { Kit, Proposal, SkillContext, SkillInput, SkillResult } from "../programs/types.ts";
import { draftSchedule, saveDraft } from "./add.ts";
import { describeWhat, describeWhen } from "./describe.ts";
import { allSchedules } from "./due.ts";
import { type Entry, keyOf, type Schedule } from "./entry.ts";
import { listingOf, serviceWarning } from "./listing.ts";
import { removeSchedule, withPlace } from "./manage.ts";
import { looksLikeCron } from "./times.ts";

/** What is saved and granted is what was shown, whatever has changed on disk while the user was reading. */
export async function proposeSchedule({ when, ...rest }: JsonObject, locale: Locale, kit: Kit): Promise<Proposal> {
  const [say, words] = [sayIn(locale), textArgument(when)];
  const home = { haruHome: kit.haruHome, env: kit.env };
  // Models write an empty string for what they mean to leave out.
  const given = Object.entries(rest).filter(([, value]) => !/^(?:""|\[\]|\{\})$/.test(JSON.stringify(value)));
  const { schedules } = await allSchedules({ ...home, zone: zoneOf(kit.env) });
  const old = schedules.find((each) => keyOf(each.id) === keyOf(textArgument(rest.id)));
  const timing = looksLikeCron(words) ? { cron: words } : { at: words };
  const wanted: Entry = {
    ...keptOf(
      old,
      given.map(([name]) => name),
    ),
    id: "",
    ...Object.fromEntries(given),
    ...timing,
  };
  const draft = await draftSchedule(home, wanted, locale).catch((error: unknown) => {
    if (!(error instanceof DateError)) throw error;
    throw new Error(
      say(
        `${error.message} For one that repeats, give a cron line, such as 30 7 * * 1-5.`,
        `${error.korean} 반복하려면 30 7 * * 1-5 같은 cron 식으로 적어 주세요.`,
      ),
    );
  });
  const { id, zone } = draft.schedule;
  const replacing = old ? [`${say("Replaces", "대체")}: ${describeWhat(old, { say, locale })}`] : [];
  return {
    text: [draft.text, ...replacing].join("\n"),
    reason: "it will run with these rights while nobody is there",
    async run(): Promise<SkillResult> {
      const { due } = await saveDraft(home, draft, old !== undefined);
      const next = due === null ? "" : ` · ${say("next", "다음")} ${describeTime(due, zone, { locale })} ${zone}`;
      const lines = [`${say("Scheduled", "예약함:")} ${id}${next}`, await serviceWarning({ ...home, say })];
      return { summary: lines.filter(Boolean).join("\n"), data: { id } };
    },
  };
}

/** Given only a new time, a schedule keeps all the rest. Given new work, it keeps none of its rights. */
function keptOf(old: Schedule | undefined, given: string[]): Partial<Entry> {
  if (!old) return {};
  const { description, zone, channel, timeout, skill, workflow, prompt, args, allow, folder } = old;
  const work = { skill, workflow, prompt, args, allow: allow.length > 0 ? allow : undefined, folder };
  const isNewWork = given.some((name) => /^(?:skill|workflow|prompt)$/.test(name));
  return { description, zone, ...(isNewWork ? {} : work), channel, timeout };
}

export async function showSchedules(_: SkillContext, { sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const { locale } = sources;
  const { text } = await withPlace(kit, (place) => listingOf({ ...place, locale, say: sayIn(locale) }));
  return { summary: text };
}

export async function dropSchedule(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const [id, { locale, timezone }] = [textArgument(args.id), sources];
  const speaker = { locale, say: sayIn(locale) };
  const old = (await allSchedules({ ...kit, zone: timezone })).schedules.find((each) => keyOf(each.id) === keyOf(id));
  await withPlace(kit, (place) => removeSchedule(place, id));
  // Enough to make it again.
  const was = old ? [describeWhat(old, speaker), describeWhen(old, speaker), ...old.allow] : [];
  return { summary: [`${speaker.say("Removed", "삭제함:")} ${id}`, ...was].join(" · ") };
}
