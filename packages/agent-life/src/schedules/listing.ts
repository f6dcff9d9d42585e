import { formatCost, type JsonObject, shorten } from "@haru/agent-sdk";
import { describeTime } from "../dates/describe.ts";
import { servingNow } from "../serve/status.ts";
import { describeWhat, describeWhen } from "./describe.ts";
import { describeProblem } from "./file.ts";
import { isoOrNull, jsonOfRun, type Listed, listSchedules, type Run } from "./manage.ts";
import type { Place } from "./place.ts";
import { dailyCapOf, spentToday } from "./spending.ts";

const KOREAN_STATUSES: Record<Run["status"], string> = {
  running: "실행 중",
  ok: "성공",
  partial: "일부 성공",
  skipped: "건너뜀",
  capped: "지출 한도",
  failed: "실패",
  unknown: "알 수 없음",
};

export async function listingOf(place: Place): Promise<{ text: string; json: JsonObject[] }> {
  const { listed, problems } = await listSchedules(place);
  const [spent, cap] = [spentToday(place), await dailyCapOf(place.haruHome)].map(formatCost);
  const text = [
    ...listed.map((each) => blockOf(place, each)),
    ...problems.map((problem) => `${place.say("Broken:", "오류:")} ${describeProblem(problem)}`),
    place.say(`Spent today: ${spent} of ${cap}`, `오늘 지출: ${spent} / ${cap}`),
    await serviceWarning(place),
  ];
  const broken = problems.map((problem) => ({ id: problem.id ?? null, next: null, problem: describeProblem(problem) }));
  return { text: text.filter(Boolean).join("\n"), json: [...listed.map(jsonOf), ...broken] };
}

export async function serviceWarning({ haruHome, say }: Pick<Place, "haruHome" | "say">): Promise<string | undefined> {
  if (await servingNow(haruHome)) return undefined;
  return say(
    "No schedule runs until haru serve does. To keep it running: haru service install",
    "haru serve가 꺼져 있어 예약이 실행되지 않습니다. 계속 켜 두려면: haru service install",
  );
}

/** Its time is in the schedule's zone if that is given, or else in the machine's, which it names. */
export function describeRun(place: Place, { started, status, due, usd, delivery }: Run, zone?: string): string {
  const { say } = place;
  const sent = delivery && [delivery.status, delivery.channel, delivery.detail].filter(Boolean).join(", ");
  return [
    zone ? describeTime(started, zone, place) : `${describeTime(started, place.zone, place)} ${place.zone}`,
    say(status, KOREAN_STATUSES[status]),
    due === null && say("by hand", "직접 실행"),
    usd > 0 && formatCost(usd),
    sent && `${say("delivery", "전달")}: ${sent}`,
  ]
    .filter(Boolean)
    .join(" · ");
}

export function jsonOf({ schedule: { timeoutMs: _, ...schedule }, due, last, trouble }: Listed): JsonObject {
  const written: JsonObject = JSON.parse(JSON.stringify(schedule));
  return { ...written, next: isoOrNull(due), last: last ? jsonOfRun(last) : null, problem: trouble ?? null };
}

function blockOf(place: Place, { schedule, due, last, trouble }: Listed): string {
  const { say } = place;
  const { id, enabled, zone, allow, description } = schedule;
  const late = due !== null && due <= Date.now() ? say(" (overdue)", " (밀림)") : "";
  const over = enabled ? say("over", "끝남") : say("off", "꺼짐");
  const what = describeWhat(schedule, place);
  const details = [
    description,
    describeWhen(schedule, place),
    `${say("next", "다음")}: ${due === null ? over : describeTime(due, zone, place)}${late}`,
    allow.length > 0 && `${say("allows", "허용")}: ${allow.join(", ")}`,
    last && `${say("last", "최근")}: ${describeRun(place, last, zone)}`,
    trouble,
  ];
  const lines = details.flatMap((line) => (line ? line.replace(/^/gm, "  ") : []));
  return [`${id}: ${shorten(what, 120)}`, ...lines].join("\n");
}
