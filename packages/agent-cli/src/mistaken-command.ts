import { meantBy } from "@haru/agent-sdk";
import { SETUP, SUBCOMMANDS } from "./subcommands.ts";

/** A second word that makes the first a command, where `map the code` is a prompt. */
const ACTION = /^(list|add|get|set|remove|install|uninstall|run|status|search|import|marketplace|login|logout)$/;

const UPGRADE = "To upgrade, run git pull in haru's clone, and install it again.";
const LOG_IN = "haru setup stores a provider's key.";
/** Other agents' subcommands, and what to do in haru. */
const ELSEWHERE = new Map([
  ["update", UPGRADE],
  ["upgrade", UPGRADE],
  ["login", LOG_IN],
  ["auth", LOG_IN],
  ["setup-token", LOG_IN],
  ["logout", "Stored keys are in ~/.haru/credentials.json."],
  ["config", "In a session, /config shows and changes the settings."],
  ["resume", "Did you mean haru --resume?"],
  ["version", "Did you mean haru --version?"],
]);

/** Why these words, which would go to the model, look like an attempt at a subcommand. */
export function mistakenCommand([first = "", second]: string[]): string | undefined {
  if (!/^[a-z-]+$/i.test(first) || (second !== undefined && !ACTION.test(second))) return undefined;
  const names = [SETUP.name, "help", ...SUBCOMMANDS.map(({ name }) => name)];
  if (SUBCOMMANDS.some(({ name }) => name === first)) return `The subcommand ${first} goes first, before any flag.`;
  const meant = meantBy(first, names);
  const advice = ELSEWHERE.get(first) ?? (meant && `Did you mean haru ${meant}?`);
  return advice && `There is no subcommand ${first}. ${advice}`;
}
