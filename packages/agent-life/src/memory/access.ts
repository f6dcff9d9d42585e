import { type Agent, isInside } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { isPersonalPlace, personalFolder, projectFolders, workRepository } from "./layout.ts";

/** What a session may read and write without being asked to. */
export interface Access {
  isOn: boolean;
  /** The personal folder, where it belongs. */
  personal: string | undefined;
  /** The repository's folders, haru's own first. */
  project: string[];
}

export function accessOf({ host, memory, repository }: Life): Access {
  const { homes, configuration } = host.setup;
  if (!memory || configuration.settings.memory?.enabled === false) {
    return { isOn: false, personal: undefined, project: [] };
  }
  const work = workRepository(homes, repository);
  return {
    isOn: true,
    personal: isPersonalPlace(homes, repository, configuration.settings) ? personalFolder(homes.haruHome) : undefined,
    project: work === undefined ? [] : projectFolders(homes, work),
  };
}

/** The user's rules can withhold Claude Code's files. haru's own are withheld from every tool, so that cannot count. */
export function mayShow({ host }: Life, agent: Agent, path: string): boolean {
  return isInside(host.setup.homes.haruHome, path) || !agent.permissions.isWithheld(path);
}
