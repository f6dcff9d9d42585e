import {
  type Environment,
  HOSTED_PROVIDERS,
  LOCAL_PROVIDERS,
  loadSettings,
  readJsonFile,
  secretVariables,
  updateJsonFile,
} from "@haru/agent-sdk";
import { credentialsFile } from "../files/credentials.ts";

export type Variables = Record<string, string>;

const CHANNELS = ["TELEGRAM", "DISCORD"];

/** Never secret. */
export const PLAIN: readonly string[] = [
  ...["TZ", "LANG", "LC_ALL", "LC_CTYPE", "LC_MESSAGES", "CLAUDE_CONFIG_DIR", "HARU_PYTHON", "AGENT_SIN_PYTHON"],
  ...["ANTHROPIC_MODEL", "HARU_LLM_BACKEND", "MCP_TIMEOUT", "MCP_TOOL_TIMEOUT"],
  ...["NODE_EXTRA_CA_CERTS", "SSL_CERT_FILE", "NO_PROXY", "no_proxy"],
];

/** Where requests go. One that is lost would send them, with their keys, somewhere else. */
export function addressVariables(): string[] {
  return [
    ...HOSTED_PROVIDERS.flatMap(({ baseUrlVariable }) => baseUrlVariable ?? []),
    ...LOCAL_PROVIDERS.values(),
    ...CHANNELS.map((channel) => `${channel}_API_ROOT`),
    ...["HTTP_PROXY", "HTTPS_PROXY", "http_proxy", "https_proxy"],
  ];
}

/** The models' keys, the bots' tokens and users, and what MCP servers and hooks take from the environment. */
export async function keyVariables(haruHome: string): Promise<string[]> {
  const settings = await loadSettings(haruHome);
  const { mcpServers = {}, hooks = {} } = settings as Record<string, unknown>;
  const named = [...JSON.stringify([mcpServers, hooks]).matchAll(/\$\{?([A-Z_][A-Z\d_]*)/g)].flatMap(([, name = ""]) =>
    /^(HOME|PATH|PWD|USER|SHELL|TMPDIR|HARU_HOME|CLAUDE_\w+)$/.test(name) ? [] : name,
  );
  const bots = CHANNELS.flatMap((channel) => [`${channel}_BOT_TOKEN`, `${channel}_ALLOWED_USER_IDS`]);
  return [...secretVariables(settings), ...bots, ...named];
}

export function pick(env: Environment, names: readonly string[]): Variables {
  return Object.fromEntries(names.flatMap((name) => (env[name]?.trim() ? [[name, env[name]]] : [])));
}

/** What the service has of the shell's environment, beyond what its unit says. */
export async function storedVariables(haruHome: string): Promise<Variables> {
  return (await readJsonFile(credentialsFile(haruHome, "service"))).service ?? {};
}

export async function storeVariables(haruHome: string, added: Variables): Promise<void> {
  if (Object.keys(added).length === 0) return;
  await updateJsonFile(credentialsFile(haruHome, "service"), (stored) => ({
    ...stored,
    service: { ...stored.service, ...added },
  }));
}

/** Gives the names that it deleted. */
export async function forgetVariables(haruHome: string, isGone: (name: string) => boolean): Promise<string[]> {
  const gone = Object.keys(await storedVariables(haruHome)).filter(isGone);
  if (gone.length === 0) return [];
  await updateJsonFile(credentialsFile(haruHome, "service"), ({ service = {}, ...rest }) => {
    const kept = Object.entries(service).filter(([name]) => !isGone(name));
    return kept.length > 0 ? { ...rest, service: Object.fromEntries(kept) } : rest;
  });
  return gone;
}
