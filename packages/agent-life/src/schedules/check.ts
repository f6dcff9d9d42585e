import { counted } from "@haru/agent-sdk";
import type { Finding } from "../connections/types.ts";
import type { Home } from "../home.ts";
import { describeProblem } from "./file.ts";
import { hasSchedules, type Listed, listSchedules, withPlace } from "./manage.ts";

/** For `haru doctor`. With no file of schedules, it has nothing to say. */
export async function checkSchedules(home: Home): Promise<Finding[]> {
  if (!hasSchedules(home.haruHome)) return [];
  const { listed, problems } = await withPlace(home, (place) => listSchedules({ ...place, say: (english) => english }));
  const findings: Finding[] = [
    ...problems.map((problem): Finding => ({ verdict: "failed", text: describeProblem(problem) })),
    ...listed.flatMap(findingsOf),
  ];
  const coming = listed.filter(({ schedule, due }) => schedule.kind !== "promotion" && due !== null).length;
  return findings.length > 0 ? findings : [{ verdict: "ok", text: `${counted(coming, "schedule")} to come` }];
}

function findingsOf({ schedule: { id }, due, last, trouble }: Listed): Finding[] {
  if (trouble) return [{ verdict: "failed", text: `${id}: ${trouble.replaceAll("\n", "; ")}` }];
  if (due === null || !last) return [];
  const see = `See haru schedule history ${id}`;
  if (/^(?:failed|unknown|capped)$/.test(last.status)) {
    return [{ verdict: "warning", text: `${id}: its last run ended as ${last.status}. ${see}` }];
  }
  const isLost = last.delivery?.status === "failed";
  return isLost ? [{ verdict: "warning", text: `${id}: its last result was not delivered. ${see}` }] : [];
}
