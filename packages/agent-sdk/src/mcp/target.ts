import { resolve } from "node:path";
import { type JsonObject, LONGEST_TIMER_MS } from "@haru/agent-core";
import { secretVariables } from "@haru/agent-sessions";
import * as z from "zod";
import { commandEnvironment } from "../command-environment.ts";
import type { Definition, Surroundings } from "./definitions.ts";
import type { HostedServer } from "./types.ts";

const START_MS = 30_000;
const SHORTEST_CALL_MS = 1000;

export interface OAuthSettings {
  clientId?: string;
  clientSecret?: string;
  clientMetadataUrl?: string;
  callbackPort?: number;
  scopes?: string;
  authServerMetadataUrl?: string;
  grant?: "authorization_code" | "client_credentials";
  privateKey?: string;
  algorithm?: string;
}

interface Common {
  name: string;
  cwd: string;
  /** The whole environment of its processes. */
  env: Record<string, string>;
  startMs: number;
  /** Undefined unless the user set one. */
  callMs: number | undefined;
  /** What is doubtful about its entry. */
  warnings: string[];
}

export interface StdioTarget extends Common {
  type: "stdio";
  command: string;
  args: string[];
}

export interface RemoteTarget extends Common {
  type: "http" | "sse";
  url: string;
  headers: Record<string, string>;
  headersHelper: string | undefined;
  oauth: OAuthSettings;
}

/** All that it takes to reach a server. It may hold secrets, so it is never shown. */
export type Target = StdioTarget | RemoteTarget | (Common & { type: "hosted"; handle: HostedServer });

const text = z.union([z.string(), z.number(), z.boolean()]).transform(String);

const entrySchema = z
  .object({
    type: z.enum(["stdio", "http", "streamable-http", "sse"], "haru speaks stdio, http and sse"),
    command: z.string().min(1),
    args: z.array(text),
    env: z.record(z.string(), text),
    cwd: z.string(),
    url: z.string(),
    headers: z.record(z.string(), text),
    headersHelper: z.string(),
    timeout: z.number(),
    oauth: z
      .object({
        clientId: z.string(),
        clientSecret: z.string(),
        clientMetadataUrl: z.string(),
        callbackPort: z.int().min(1).max(65_535),
        scopes: z.union([z.string(), z.array(z.string()).transform((scopes) => scopes.join(" "))]),
        authServerMetadataUrl: z.string(),
        grant: z.enum(["authorization_code", "client_credentials"]),
        privateKey: z.string(),
        algorithm: z.string(),
      })
      .partial(),
  })
  .partial();

/** Throws what is wrong with an entry. */
export function checkEntry(entry: JsonObject): z.infer<typeof entrySchema> {
  const { data, error } = entrySchema.safeParse(entry);
  if (!data) throw new Error(error.issues.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; "));
  const needed = data.type === "stdio" || (!data.type && !data.url) ? "command" : "url";
  if (!data[needed]) throw new Error(`its entry has no ${needed}`);
  return data;
}

export function targetOf({ name, entry, variables, hosted }: Definition, around: Surroundings): Target {
  const { cwd, configuration } = around.setup;
  const env: Record<string, string> = { ...commandEnvironment(around), CLAUDE_PROJECT_DIR: cwd, ...variables };
  const warnings: string[] = [];
  const startMs = milliseconds(env.MCP_TIMEOUT, 1) ?? START_MS;
  const callMs = milliseconds(entry.timeout, SHORTEST_CALL_MS) ?? milliseconds(env.MCP_TOOL_TIMEOUT, 1);
  const common = { name, cwd, env, startMs, callMs, warnings };
  if (hosted) return { ...common, type: "hosted", handle: hosted };

  const expand = (written: string): string =>
    written.replace(/\$\{([A-Za-z_]\w*)(?::-([^}]*))?\}/g, (whole, variable: string, fallback?: string) => {
      const value = Object.hasOwn(env, variable) ? env[variable] : undefined;
      if (fallback !== undefined) return value || fallback;
      if (value !== undefined) return value;
      const isKey = secretVariables(configuration.settings).includes(variable);
      warnings.push(
        isKey ? `${variable} holds a secret of haru's, which no server is given` : `${variable} is not set`,
      );
      return whole;
    });
  const expandAll = <T extends object>(values: T): T =>
    Object.fromEntries(
      Object.entries(values).map(([key, value]) => [key, typeof value === "string" ? expand(value) : value]),
    ) as T;

  const { type, command, args = [], url = "", headers = {}, headersHelper, oauth = {}, ...rest } = checkEntry(entry);
  if (command && (type ?? "stdio") === "stdio") {
    const place = { cwd: resolve(cwd, expand(rest.cwd ?? "")), env: { ...env, ...expandAll(rest.env ?? {}) } };
    return { ...common, ...place, type: "stdio", command: expand(command), args: args.map(expand) };
  }
  if (!type) warnings.push('it has a url but no type, so haru tries "http"');
  const address = URL.parse(expand(url));
  if (!address || !/^https?:$/.test(address.protocol)) {
    throw new Error(["its url is not an http or https address", ...warnings].join("; "));
  }
  const remote = { url: address.href, headers: expandAll(headers), headersHelper, oauth: expandAll(oauth) };
  return { ...common, ...remote, type: type === "sse" ? "sse" : "http" };
}

function milliseconds(value: unknown, least: number): number | undefined {
  return Number(value) >= least ? Math.min(Math.ceil(Number(value)), LONGEST_TIMER_MS) : undefined;
}
