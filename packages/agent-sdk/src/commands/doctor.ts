import { execFile } from "node:child_process";
import { mkdir, mkdtemp, rmdir, stat } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { counted, findEndpoint, messageOf, modelName, probeEndpoint, ripgrepPath } from "@haru/agent-core";
import { loadConfiguration } from "@haru/agent-sessions";
import { SYSTEM_DIR } from "../configure.ts";
import type { Host } from "../host.ts";
import { modelConfigOf } from "../models.ts";
import { loadPlugins } from "../plugins/load.ts";
import { type Checks, type Diagnosis, runChecks } from "./checks.ts";
import type { CommandContext, CommandResult } from "./command.ts";
import { outputOf } from "./output.ts";
import { shortPath } from "./wording.ts";

type Context = Pick<CommandContext, "host" | "agent" | "signal">;

const PROGRAM_TIMEOUT_MS = 5_000;
const HOW_TO_TRUST = "Start haru here to see them and decide.";

/** What a session needs in order to work. */
export function sessionChecks(host: Host): Checks {
  const bound =
    (check: (context: Context) => Promise<Diagnosis[]> | Diagnosis[]): Checks[string] =>
    (signal) =>
      check({ host, agent: host.agent, signal });
  return {
    Settings: bound(settings),
    Model: bound(model),
    Credentials: bound(credentials),
    Home: bound(home),
    bash: bound((context) => program("bash", "failed", "Commands and hooks cannot run.", context)),
    ripgrep: bound(async (context) => program(await ripgrepPath(), "failed", "Grep cannot run.", context)),
    git: bound((context) => program("git", "warning", "Plugins cannot be installed from repositories.", context)),
    Plugins: bound(plugins),
    "MCP servers": bound(servers),
    Terminal: bound(terminal),
  };
}

export async function doctor(_args: string, context: CommandContext): Promise<CommandResult> {
  context.host.emit({ type: "progress", text: "Checking" });
  const { blocks } = await runChecks(sessionChecks(context.host), context.signal);
  const text = "In a shell, haru doctor also checks connections, schedules and the service.";
  return outputOf([...blocks, { type: "text", text }]);
}

/** Loads them as the next start would. */
async function settings({ host }: Context): Promise<Diagnosis[]> {
  const { cwd, homes, given } = host.setup;
  const { files, warnings, untrusted } = await loadConfiguration({
    ...host.options,
    cwd,
    homes,
    given,
    systemDir: SYSTEM_DIR,
  });
  const skipped = untrusted
    ? [`Skipped ${counted(untrusted.items.length, "setting")} of this folder, which is not trusted.\n${HOW_TO_TRUST}`]
    : [];
  return withWarnings(files.map((path) => shortPath(path, host)).join(", ") || "There is no settings file.", [
    ...warnings,
    ...skipped,
  ]);
}

async function plugins({ host }: Context): Promise<Diagnosis[]> {
  const { plugins: loaded, warnings } = await loadPlugins(host.setup, host.options);
  return withWarnings(loaded.map(({ name }) => name).join(", ") || "None is loaded.", warnings);
}

function withWarnings(sound: string, warnings: string[]): Diagnosis[] {
  return [["ok", sound], ...warnings.map((text): Diagnosis => ["warning", text])];
}

async function model({ agent, host, signal }: Context): Promise<Diagnosis[]> {
  const { info } = agent.models.current;
  const name = modelName(info);
  if (agent.models.current === host.options.model)
    return [["ok", `${name} is supplied by the program, and was not checked.`]];
  const endpoint = findEndpoint(info.provider, await modelConfigOf(host));
  const address = new URL(endpoint.baseUrl).host;
  const { status, models } = await probeEndpoint(info.provider, endpoint, signal).catch((error: unknown) => {
    throw new Error(`${address} does not answer: ${messageOf(error)}`);
  });
  const isRefused = status === 401 || status === 403 || (status === 400 && endpoint.protocol === "gemini");
  if (isRefused && !endpoint.keySource) return [["failed", `${address} wants a key, and there is none.`]];
  if (isRefused) return [["failed", `${address} refuses the key from ${endpoint.keySource} (${status}).`]];
  if (status !== 200)
    return [["warning", `${address} answers, but lists no models (${status}), so the key was not checked.`]];
  if (models.length > 0 && !models.some((id) => id.startsWith(info.id))) {
    return [["warning", `${address} answers, but does not list ${info.id}.`]];
  }
  return [["ok", endpoint.apiKey ? `${address} takes the key for ${name}.` : `${address} answers for ${name}.`]];
}

async function credentials({ host }: Context): Promise<Diagnosis[]> {
  const path = join(host.setup.homes.haruHome, "credentials.json");
  const stats = await stat(path).catch(() => undefined);
  if (!stats) return [["ok", "No key is stored."]];
  const shown = shortPath(path, host);
  if ((stats.mode & 0o077) === 0) return [["ok", `Only you can read ${shown}.`]];
  return [["failed", `Others have access to your keys. Run: chmod 600 ${shown}`]];
}

async function home({ host }: Context): Promise<Diagnosis[]> {
  const { haruHome } = host.setup.homes;
  await mkdir(haruHome, { recursive: true, mode: 0o700 });
  await rmdir(await mkdtemp(join(haruHome, "doctor-")));
  return [["ok", `${shortPath(haruHome, host)} can be written.`]];
}

async function program(file: string, without: Diagnosis[0], loss: string, context: Context): Promise<Diagnosis[]> {
  const options = { env: context.agent.workspace.env, timeout: PROGRAM_TIMEOUT_MS, signal: context.signal };
  return promisify(execFile)(file, ["--version"], options).then(
    ({ stdout }): Diagnosis[] => [["ok", /\d+\.[\d.]*\d/.exec(stdout)?.[0] ?? "It runs."]],
    (): Diagnosis[] => [[without, `It is missing or does not run.\n${loss}`]],
  );
}

async function servers({ host, signal }: Context): Promise<Diagnosis[]> {
  await host.mcp.ready?.(signal);
  const findings = host.mcp.servers().map(({ name, status, problem, tools }): Diagnosis => {
    if (status === "connected") return ["ok", `${name} has ${counted(tools, "tool")}.`];
    const verdict = status === "failed" ? "failed" : status === "disabled" ? "ok" : "warning";
    return [verdict, [`${name}: ${status}`, problem].filter(Boolean).join("\n")];
  });
  return findings.length > 0 ? findings : [["ok", "None is loaded."]];
}

function terminal({ host }: Context): Diagnosis[] {
  const { TERM, TERM_PROGRAM, LC_ALL, LC_CTYPE, LANG } = host.options.env;
  const locale = LC_ALL || LC_CTYPE || LANG || "C";
  const isUsable = TERM && TERM !== "dumb";
  const findings: Diagnosis[] = [
    isUsable
      ? ["ok", [TERM_PROGRAM, TERM, locale].filter(Boolean).join(", ")]
      : ["warning", "TERM is not set to a terminal that can draw."],
  ];
  if (!/utf-?8/i.test(locale))
    findings.push(["warning", `The locale ${locale} is not UTF-8, so commands may garble text.`]);
  return findings;
}
