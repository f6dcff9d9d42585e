import { type JsonObject, listOf, objectOf, printable, shorten } from "@haru/agent-sdk";
import { type Say, sayIn } from "../../locale.ts";
import type { SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { textArgument } from "../arguments.ts";

interface Look {
  icon: string;
  name: [en: string, ko: string];
  /** It keeps itself short, and a cut would hide an event, a sum, or news that then counts as read. */
  isWhole?: boolean;
}

const LINES = 8;
const WIDTH = 160;
const CAUSE_WIDTH = 240;
const LINK = /^\s*https?:\S+$/;
const LOOKS = new Map<string, Look>([
  ["calendar", { icon: "📅", name: ["Events", "일정"], isWhole: true }],
  ["mail-needs-reply", { icon: "📨", name: ["Mail to answer", "답장할 메일"] }],
  ["todo-list", { icon: "✅", name: ["To-dos", "할 일"] }],
  ["news", { icon: "📰", name: ["News", "뉴스"], isWhole: true }],
  ["meals", { icon: "🍚", name: ["Meals", "식단"] }],
  ["github", { icon: "🐙", name: ["GitHub", "GitHub"] }],
  ["stripe", { icon: "💳", name: ["Stripe", "Stripe"], isWhole: true }],
]);

/** Lays out a workflow's results as one message. What failed comes last, with its cause. */
export function briefingText(ctx: SkillContext, { args, sources }: SkillInput): SkillResult {
  const say = sayIn(sources.locale);
  const [sections, failures]: [string[], string[]] = [[], []];
  for (const step of listOf(args.steps).map(objectOf)) {
    const skill = textArgument(step.skill);
    const look = LOOKS.get(skill);
    const name = look ? say(...look.name) : textArgument(step.name);
    const fail = (cause: string): unknown => failures.push(`${name}: ${oneLine(cause, CAUSE_WIDTH)}`);
    const summary = textArgument(step.summary);
    if (step.status !== "ok" && step.status !== "skipped") fail(summary || String(step.status));
    else if (summary) {
      const lines = printable(summary)
        .split("\n")
        .filter((line) => line.trim());
      const shown = look?.isWhole
        ? lines
        : byAccount(lines).flatMap((block) => excerptOf(block, Number(args.lines ?? LINES), skill, say));
      sections.push([`${look?.icon ?? "🔹"} ${name}`, ...shown].join("\n"));
      for (const cause of hiddenFailures(objectOf(step.data), shown)) fail(cause);
    }
  }
  const format = { weekday: "long", month: "long", day: "numeric", timeZone: sources.timezone } as const;
  const today = new Date(ctx.now()).toLocaleDateString(say("en", "ko"), format);
  if (failures.length > 0) sections.push([say("⚠️ Could not be read", "⚠️ 가져오지 못함"), ...failures].join("\n"));
  return { summary: [say(`Briefing for ${today}`, `${today} 브리핑`), ...sections].join("\n\n") };
}

/** Each account has its own share, so that a busy one hides no other. */
function byAccount(lines: string[]): string[][] {
  return lines
    .join("\n")
    .split(/\n(?=\[[^\]\n]+\]$)/m)
    .map((block) => block.split("\n"));
}

/** Links go first. A line that would stand for only one more saves nothing. */
function excerptOf(all: string[], most: number, skill: string, say: Say): string[] {
  const lines = all.length > most ? all.filter((line) => !LINK.test(line)) : all;
  const room = most + (/^\[.+\]$/.test(lines[0] ?? "") ? 1 : 0);
  const shown = lines.length > room + 1 ? lines.slice(0, room) : lines;
  const more = shown.length < lines.length ? [say(`… the rest: /${skill}`, `… 나머지: /${skill}`)] : [];
  return [...shown.map((line) => (LINK.test(line) ? line : shorten(line, WIDTH))), ...more];
}

/** A source with several accounts goes on without one that fails, and may say so in a line that was cut. */
function hiddenFailures({ accounts }: JsonObject, shown: string[]): string[] {
  const text = oneLine(shown.join(" "), Infinity);
  return listOf(accounts)
    .map(objectOf)
    .flatMap(({ account, failure, error = failure }) =>
      typeof error === "string" && !text.includes(oneLine(error, Infinity))
        ? [account, error].filter(Boolean).join(": ")
        : [],
    );
}
