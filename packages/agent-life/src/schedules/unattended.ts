import { join } from "node:path";
import {
  type Agent,
  type Extension,
  type InteractiveSession,
  isOwnCall,
  locateHomes,
  objectOf,
  type SessionOptions,
  type Tool,
} from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { makeFolder } from "../files/disk.ts";
import { lifePerHost } from "../life.ts";
import { createMemory } from "../memory/extension.ts";
import { callOf, RUN_SKILL, reachesOut } from "../session/calls.ts";
import { createProgramSkills } from "../session/extension.ts";
import { openEvenWithoutModel } from "../session/quiet-session.ts";
import { repeatReason } from "../session/repeats.ts";
import { RUNNING_VARIABLE, type Schedule, skillIn } from "./entry.ts";
import type { Grant } from "./grants.ts";
import type { Place } from "./place.ts";
import { schedulesFolder } from "./state.ts";
import { folderOf, MISSING, pinOf, SCHEDULING } from "./survey.ts";

const NOBODY_IS_THERE =
  "This is a scheduled run. Nobody can answer a question or approve anything, and your last reply is sent to the user.";

/** A session with the schedule's own rights and no others. The user's deny rules and hooks can refuse. It saves nothing. */
export async function openUnattended(
  place: Place,
  schedule: Schedule,
  grant: Grant | undefined,
  model?: SessionOptions["model"],
): Promise<{ session: InteractiveSession; life: Life }> {
  const isPrompt = schedule.kind === "prompt";
  const rules = schedule.allow.filter((rule) => !skillIn(rule));
  const named = [schedule.skill, ...schedule.allow.map(skillIn)];
  const pins = Object.entries(grant?.skills ?? {}).filter(
    ([id, pin]) => pin !== MISSING && (named.includes(id) || grant?.steps?.skills.includes(id)),
  );
  const lifeIn = lifePerHost({ memory: isPrompt, channel: "schedule" });
  const session = await openEvenWithoutModel({
    cwd: await workingFolder(place, schedule),
    env: { ...place.env, TZ: schedule.zone, [RUNNING_VARIABLE]: schedule.id },
    model,
    persist: false,
    permissionMode: "dontAsk",
    inheritsRights: false,
    allowedTools: [...rules, ...pins.map(([id]) => `${RUN_SKILL}(${id})`)],
    disallowedTools: SCHEDULING.map((id) => `${RUN_SKILL}(${id})`),
    strictMcpConfig: !rules.some((rule) => /^mcp__/i.test(rule)),
    appendSystemPrompt: NOBODY_IS_THERE,
    extensions: [
      (host) => pinnedSkills(lifeIn(host), new Map(pins), schedule.id, place),
      (host) => (isPrompt ? createMemory(lifeIn(host)) : []),
    ],
  });
  return { session, life: lifeIn(session.host) };
}

/** By default it is an empty one, since a session reads its folder unasked. Promotion has no tools. */
async function workingFolder(place: Place, schedule: Schedule): Promise<string> {
  if (schedule.kind === "promotion") return locateHomes(place.env).userHome;
  const empty = join(schedulesFolder(place.haruHome), "empty");
  await makeFolder(empty);
  return folderOf(place, schedule) ?? empty;
}

/** Puts the grant in the place of the user's lasting consents. */
function pinnedSkills(life: Life, pins: Map<string, string>, id: string, { say }: Place): Extension {
  const skills = createProgramSkills(life);
  const bind = (tool: Tool, agent: Agent): Tool => ({
    ...tool,
    async prepare(input, callId, signal) {
      const prepared = await tool.prepare?.(input, callId, signal);
      if (!prepared) throw new Error(`${tool.name} was not prepared.`);
      const { program } = callOf(agent, callId);
      if (!program || !reachesOut(program) || prepared.isExact) return prepared;

      const skill = program.manifest.id;
      const unconsented = { ...prepared, consent: undefined };
      if (!pins.has(skill))
        return { ...unconsented, needsApproval: `this schedule has no rule ${RUN_SKILL}(${skill})` };
      if (pins.get(skill) !== (await pinOf(program))) {
        throw new Error(
          say(
            `Not run: the code of ${skill} has changed since it was scheduled. To allow it: haru schedule grant ${id}`,
            `예약한 뒤 ${skill}의 코드가 바뀌어 실행하지 않았습니다. 허용하려면: haru schedule grant ${id}`,
          ),
        );
      }
      if (prepared.needsApproval === undefined) return unconsented;
      // The grant holds after outside text. It is no leave to do a thing twice.
      const args = objectOf(prepared.input.args);
      return { ...unconsented, needsApproval: repeatReason(life.host.agent.timeline, skill, args, !isOwnCall(callId)) };
    },
  });
  return { ...skills, tools: (agent) => (skills.tools?.(agent) ?? []).map((tool) => bind(tool, agent)) };
}
