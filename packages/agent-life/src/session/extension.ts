import {
  type Agent,
  type Command,
  type Extension,
  isJsonObject,
  type JsonObject,
  messageOf,
  parseJson,
  type Tool,
} from "@haru/agent-sdk";
import * as z from "zod";
import type { Life } from "../context.ts";
import type { Program } from "../programs/types.ts";
import { localeIn, RUN_SKILL, type SkillCallInput } from "./calls.ts";
import { commandOf } from "./commands.ts";
import { Endings } from "./endings.ts";
import { listingSource } from "./listing.ts";

/** Long enough for a screen to be drawn first. A prompt that comes sooner starts the search itself. */
const FIRST_SEARCH_MS = 50;

export function createProgramSkills(life: Life): Extension {
  const { host } = life;
  const { builtInTools } = host.options;
  if (builtInTools && !builtInTools.some((name) => name.toLowerCase() === RUN_SKILL.toLowerCase())) return {};

  let programs: Program[] = [];
  let commands: Command[] = [];
  const refresh = async (): Promise<void> => {
    clearTimeout(firstSearch);
    const before = JSON.stringify(commands);
    programs = await life.programs.list(localeIn(life));
    commands = programs.map((program) => commandOf(life, program));
    if (JSON.stringify(commands) !== before) host.emit({ type: "changed" });
  };
  const firstSearch = setTimeout(
    () => refresh().catch((error) => host.warn(messageOf(error))),
    FIRST_SEARCH_MS,
  ).unref();

  const joined = new WeakMap<Agent, { tool: Tool; endings: Endings }>();
  const partsOf = (agent: Agent): { tool: Tool; endings: Endings } => {
    const parts = joined.get(agent) ?? {
      tool: toolFor(life, agent),
      endings: new Endings(life, agent, () => programs),
    };
    joined.set(agent, parts);
    return parts;
  };
  return {
    ready: refresh,
    reload: refresh,
    close: async () => clearTimeout(firstSearch),
    commands: () => commands,
    explainMissing: async (name) =>
      (await import("../connections/skill-owner.ts")).connectHint(host.setup.homes.haruHome, name),
    tools: (agent) => [partsOf(agent).tool],
    findTool: (name) => standInFor(name, programs),
    sources: (agent) => [listingSource(agent, () => programs)],
    replyFilter: (agent) => partsOf(agent).endings,
    callEnded: (call, result, agent) => partsOf(agent).endings.callEnded(call, result),
  };
}

/** The listing reads like functions, and some models call it so. Such a call is the RunSkill call that it means. */
function standInFor(name: string, programs: Program[]): Tool<JsonObject> | undefined {
  const id = name.replaceAll("_", "-");
  if (!programs.some(({ manifest }) => manifest.id === id)) return undefined;
  return {
    name,
    description: "",
    input: z.custom<JsonObject>(isJsonObject),
    tier: "destructive",
    subject: () => id,
    forwards: (args) => ({ name: RUN_SKILL, input: { id, args } }),
    run: () => Promise.reject(new Error(`${name} only forwards.`)),
  };
}

function toolFor(life: Life, agent: Agent): Tool<SkillCallInput> {
  return {
    name: RUN_SKILL,
    description: "Run a listed program skill. An action's receipt ends your turn, unless more is true.",
    // Some models write the arguments as JSON text, or beside the id. A `dry_run` there must not be lost.
    input: z
      .looseObject({
        id: z.string(),
        args: z
          .preprocess(
            (args) => (typeof args === "string" ? (parseJson(args) ?? args) : args),
            z.custom<JsonObject>(isJsonObject, "expected an object"),
          )
          .optional(),
        more: z.boolean().optional(),
      })
      .transform(({ id, args, more, ...beside }) => ({
        id,
        args: { ...(beside as JsonObject), ...args },
        ...(more !== undefined && { more }),
      })),
    schema: {
      type: "object",
      properties: { id: { type: "string" }, args: { type: "object" }, more: { type: "boolean" } },
      required: ["id"],
    },
    tier: "destructive",
    isUnwatched: true,
    subject: ({ id }) => id,
    prepare: async (input, callId, signal) =>
      (await import("./prepare.ts")).prepare(life, agent, input, callId, signal),
    run: () => Promise.reject(new Error("A skill runs only through the gate.")),
  };
}
