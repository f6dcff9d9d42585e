import { join } from "node:path";
import { type Environment, locateHomes } from "@haru/agent-sdk";

/** Where chats work. It is outside haru's home, which no tool may read or write freely. */
export function chatFolder(env: Environment): string {
  return join(locateHomes(env).userHome, "haru-chats");
}
