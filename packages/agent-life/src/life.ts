import { type Extension, type Host, repositoryOf, stateSource } from "@haru/agent-sdk";
import { createBuild } from "./build/extension.ts";
import type { Life, LifeOptions } from "./context.ts";
import { createMemory } from "./memory/extension.ts";
import { createPrograms } from "./programs/catalogue.ts";
import { createRouting } from "./routing/extension.ts";
import { createProgramSkills } from "./session/extension.ts";
import { createWorkflows } from "./workflows/extension.ts";

export function lifeOf(options: LifeOptions, host: Host): Life {
  const { cwd, homes } = host.setup;
  const programs = createPrograms(
    homes.haruHome,
    host.warn,
    async () => (await import("./schedules/skills.ts")).SKILLS,
  );
  return { ...options, host, repository: repositoryOf(cwd), programs };
}

/** Gives each host one, for a session that is put together from only some of the parts. */
export function lifePerHost(options: LifeOptions): (host: Host) => Life {
  const lives = new WeakMap<Host, Life>();
  return (host) => {
    const life = lives.get(host) ?? lifeOf(options, host);
    lives.set(host, life);
    return life;
  };
}

/** A conversation can move between a chat and the terminal, and its system prompt cannot change. */
function createStyle({ style }: Life): Extension {
  const usual = "The user is now at a terminal. What was said of writing for a chat no longer holds.";
  const source = stateSource("channel", {
    current: () => style ?? usual,
    assumed: () => usual,
    describe: (text) => text,
  });
  return { sources: (agent) => (agent.identity ? [] : [source]) };
}

/** For `SessionOptions.extensions`. */
export function life(options: LifeOptions): (host: Host) => Extension[] {
  return (host) => {
    const shared = lifeOf(options, host);
    return [createProgramSkills, createRouting, createMemory, createWorkflows, createBuild, createStyle].map((part) =>
      part(shared),
    );
  };
}
