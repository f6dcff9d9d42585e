import { isAbsolute, resolve } from "node:path";
import { ConfigError, type Environment, expandHome, readVariable } from "@haru/agent-core";

export interface Homes {
  userHome: string;
  /** haru's own settings and state. */
  haruHome: string;
  /** Claude Code's folder, which haru only reads. */
  claudeHome: string;
}

export function locateHomes(env: Environment): Homes {
  const userHome = absolute("HOME", readVariable(env, "HOME") ?? "");
  const locate = (variable: string, usual: string): string => {
    const path = readVariable(env, variable) ?? usual;
    return absolute(variable, expandHome(path, userHome));
  };
  return { userHome, haruHome: locate("HARU_HOME", "~/.haru"), claudeHome: locate("CLAUDE_CONFIG_DIR", "~/.claude") };
}

/** A relative home would let whichever project haru starts in supply endpoints and keys. */
function absolute(variable: string, path: string): string {
  if (!isAbsolute(path)) throw new ConfigError(`Set ${variable} to an absolute path.`);
  return resolve(path);
}
