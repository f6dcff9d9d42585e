import { formatCost } from "@haru/agent-sdk";
import { describeTime } from "../dates/describe.ts";
import { reachesOut } from "../session/calls.ts";
import { type Schedule, SILENT } from "./entry.ts";
import type { Place } from "./place.ts";
import type { Survey } from "./survey.ts";
import { nextOf, onceOf } from "./times.ts";

type Speaker = Pick<Place, "say" | "locale">;

export function describeWhat({ kind, skill, workflow, prompt, args = {} }: Schedule, { say }: Speaker): string {
  const given = Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : "";
  return {
    skill: `${say("skill", "스킬")} ${skill}${given}`,
    workflow: `${say("workflow", "워크플로")} ${workflow}${given}`,
    prompt: `${say("prompt", "프롬프트")} ${JSON.stringify(prompt)}`,
    promotion: say("memory promotion", "기억 정리"),
  }[kind];
}

export function describeWhen({ cron, at = "", zone }: Schedule, speaker: Speaker): string {
  const when = cron ?? `${speaker.say("once, at", "한 번,")} ${describeTime(onceOf(at, zone), zone, speaker)}`;
  return `${when} · ${zone}`;
}

/** All that the user agrees to. Every value is kept to its line, so that none can pass for another. */
export function describeGrant(schedule: Schedule, { workflow, skills }: Survey, cap: number, speaker: Speaker): string {
  const { say } = speaker;
  const { id, kind, cron, zone, allow, folder, channel } = schedule;
  const coming = cron ? timesOf(cron, zone).map((time) => describeTime(time, zone, speaker)) : [];
  const steps = (workflow?.steps ?? []).map(({ skill, args }, index) => {
    const given = Object.keys(args).length > 0 ? ` ${JSON.stringify(args)}` : "";
    return `  ${index + 1}. ${skill}${given}`;
  });
  const acting = [...skills].flatMap(([name, program]) => (program && reachesOut(program) ? name : []));
  const rights = [
    kind === "prompt" &&
      say(
        "read your memory and connected services, and change your memos, to-dos and logs",
        "기억과 연결된 서비스 읽기, 메모·할 일·기록 변경",
      ),
    kind === "prompt" && folder && say(`read the files in ${folder}`, `${folder} 안의 파일 읽기`),
    acting.length > 0 &&
      say(
        `run ${acting.join(", ")} unasked, with the code as it is now, also after reading what strangers wrote`,
        `${acting.join(", ")}: 지금의 코드 그대로, 남이 쓴 글을 읽은 뒤에도 묻지 않고 실행`,
      ),
    ...allow,
  ].filter(Boolean);
  const sent =
    channel === SILENT
      ? say("only failures are sent", "실패만 알림")
      : (channel ?? say("your first connected chat", "처음 연결된 채팅"));
  return [
    `${say("Schedule", "예약")}: ${id}`,
    `${say("Runs", "실행")}: ${describeWhat(schedule, speaker)}`,
    ...steps,
    `${say("When", "시각")}: ${describeWhen(schedule, speaker)}`,
    ...(coming.length > 0 ? [`${say("Next", "다음")}: ${coming.join(", ")}`] : []),
    `${say("Rights", "권한")}:${rights.length > 0 ? "" : say(" only to run that", " 위 작업의 실행만")}`,
    ...rights.map((right) => `  - ${right}`),
    `${say("Result", "결과")}: ${sent}`,
    say(
      `All schedules together spend up to ${formatCost(cap)} a day.`,
      `모든 예약의 하루 지출 한도: ${formatCost(cap)}`,
    ),
  ]
    .map((line) => line.replace(/[\n\r\u2028\u2029]/g, " "))
    .join("\n");
}

function timesOf(cron: string, zone: string): number[] {
  const first = nextOf(cron, zone, Date.now());
  const second = nextOf(cron, zone, first);
  return [first, second, nextOf(cron, zone, second)];
}
