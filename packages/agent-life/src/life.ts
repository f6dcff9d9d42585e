import { type Extension, type Host, repositoryOf } from "@haru/agent-sdk";
import { createBuild } from "./build/extension.ts";
import type { Life, LifeOptions } from "./context.ts";
import { createMemory } from "./memory/extension.ts";
import { createPrograms } from "./programs/catalogue.ts";
import { createRouting } from "./routing/extension.ts";
import { createProgramSkills } from "./session/extension.ts";
import { createWorkflows } from "./workflows/extension.ts";

/** For `SessionOptions.extensions`. */
export function life(options: LifeOptions): (host: Host) => Extension[] {
  return (host) => {
    const { cwd, homes } = host.setup;
    const programs = createPrograms({ haruHome: homes.haruHome, env: host.options.env, warn: host.warn });
    const shared: Life = { ...options, host, repository: repositoryOf(cwd), programs };
    return [createProgramSkills, createRouting, createMemory, createWorkflows, createBuild].map((part) => part(shared));
  };
}
