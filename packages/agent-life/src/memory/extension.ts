import { existsSync } from "node:fs";
import { join } from "node:path";
import type { Agent, Command, ContextSource, Extension, Tool } from "@haru/agent-sdk";
import * as z from "zod";
import type { Life } from "../context.ts";
import { fileIn, namesIn } from "../files/disk.ts";
import { accessOf, mayShow } from "./access.ts";
import { PROFILE, PROJECT_FILE } from "./layout.ts";
import type { MemoryIndex } from "./search/index.ts";

/** One session's memory. */
export interface Memory {
  life: Life;
  index(): Promise<MemoryIndex>;
}

export interface SearchInput {
  query: string;
  personal?: boolean;
}

const SEARCH = "MemorySearch";
const PERSONAL_SEARCH = "PersonalMemorySearch";

export function createMemory(life: Life): Extension {
  const { host } = life;
  let opened: Promise<MemoryIndex> | undefined;
  const open = async (): Promise<MemoryIndex> => {
    const { homes, configuration } = host.setup;
    const place = { haruHome: homes.haruHome, env: host.options.env, settings: configuration.settings };
    return (await import("./search/index.ts")).openMemoryIndex(place, host.warn);
  };
  const memory: Memory = { life, index: () => (opened ??= open()) };
  const close = async (): Promise<void> => {
    const index = opened;
    opened = undefined;
    (await index)?.close();
  };
  const commands = commandsOf(memory);

  return {
    optionalTools: (agent) =>
      !agent.identity && (accessOf(life).isOn || hasHistories(host.setup.homes.haruHome))
        ? [searchTool(memory, agent, SEARCH)]
        : [],
    findTool: (name, agent) =>
      !agent.identity && (name === SEARCH || name === PERSONAL_SEARCH) ? searchTool(memory, agent, name) : undefined,
    sources: (agent) =>
      agent.identity ? [] : [standing(life, agent, "profile"), standing(life, agent, "project-memory")],
    commands: () => commands,
    async intercept({ text }, agent, signal) {
      const { personal, project } = accessOf(life);
      const hasPersonal = personal !== undefined && (existsSync(personal) || hasHistories(host.setup.homes.haruHome));
      if (!hasPersonal && !project.some((folder) => existsSync(folder))) return [];
      return (await import("./recall.ts")).recall(memory, agent, text, signal);
    },
    async turnEnded({ entries }, agent) {
      if (agent.path === undefined || accessOf(life).personal === undefined) return;
      await (await import("./diary.ts")).logTurn(life, agent, entries);
    },
    reload: close,
    close,
  };
}

/** A file that the conversation holds from its start, and is given again when it has changed. */
function standing(life: Life, agent: Agent, topic: "profile" | "project-memory"): ContextSource {
  return {
    topic,
    async poll(entries, isNewTurn) {
      if (!isNewTurn) return undefined;
      const { personal, project } = accessOf(life);
      const profile = personal === undefined ? [] : [fileIn(personal, PROFILE)];
      const paths = topic === "profile" ? profile : project.map((folder) => fileIn(folder, PROJECT_FILE));
      if (paths.length === 0) return undefined;
      const last = entries.findLast((entry) => entry.type === "context" && entry.topic === topic);
      const present = paths.filter((path) => existsSync(path) && mayShow(life, agent, path));
      if (!last && present.length === 0) return undefined;
      const told = last?.type === "context" ? last.keys?.[0] : undefined;
      return (await import("./standing.ts")).standingNote(topic, present, told, life.host.warn);
    },
  };
}

function searchTool(memory: Memory, agent: Agent, name: string): Tool<SearchInput> {
  const tool: Tool<SearchInput> = {
    name,
    tier: "read",
    description: "Searches the user's memory and skill histories. They add to it with /remember.",
    input: z.object({ query: z.string().trim().min(1).max(1000), personal: z.boolean().optional() }),
    schema: {
      type: "object",
      properties: { query: { type: "string" }, personal: { type: "boolean", description: "Also from a repository" } },
      required: ["query"],
    },
    subject: ({ query }) => query,
    run: async ({ query }, { signal }) =>
      (await import("./find.ts")).searchForModel(memory, agent, { query, personal: name === PERSONAL_SEARCH }, signal),
  };
  if (name === PERSONAL_SEARCH) return { ...tool, needsApproval: "it would bring personal memory into a repository" };
  return {
    ...tool,
    forwards({ query, personal }) {
      const access = accessOf(memory.life);
      return { name: personal && access.isOn && !access.personal ? PERSONAL_SEARCH : SEARCH, input: { query } };
    },
  };
}

function commandsOf(memory: Memory): Command[] {
  const group = "Memory";
  return [
    {
      name: "memory",
      group,
      description: "Search memory, or show where it is kept",
      argumentHint: "[query]",
      run: async (args, context) => (await import("./commands.ts")).showMemory(memory, args, context),
    },
    {
      name: "remember",
      group,
      description: "Keep something in memory, word for word",
      argumentHint: "[--personal] <text>",
      run: async (args) => (await import("./commands.ts")).remember(memory.life, args),
    },
    {
      name: "forget",
      group,
      description: "Remove something from all of memory",
      argumentHint: "<text>",
      run: async (args, context) => (await import("./commands.ts")).forgetFromSession(memory, args, context),
    },
  ];
}

function hasHistories(haruHome: string): boolean {
  const skills = join(haruHome, "skills");
  return namesIn(skills).some((id) => existsSync(join(skills, id, "data", "history.db")));
}
