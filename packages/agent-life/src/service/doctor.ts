import {
  type Checks,
  ConfigError,
  type Diagnosis,
  InteractiveSession,
  loadDoctor,
  type Model,
  messageOf,
  type OutputBlock,
  outputOf,
} from "@haru/agent-sdk";
import { isSetByShell, SERVICES } from "../connections/services.ts";
import { connectedServices } from "../connections/store.ts";
import type { Finding } from "../connections/types.ts";
import { zoneOf } from "../dates/zones.ts";
import type { Home } from "../home.ts";
import { checkSchedules } from "../schedules/check.ts";
import { absentModel } from "../session/quiet-session.ts";
import { checkSecretFiles } from "./secret-files.ts";
import { checkService } from "./status.ts";
import { storedVariables } from "./variables.ts";

/** Every check of `haru doctor`. `running` is this program's own file. */
export async function examine(
  home: Home,
  { cwd, running }: { cwd: string; running: string },
  signal: AbortSignal,
): Promise<{ text: string; problems: number }> {
  const { runChecks, sessionChecks } = await loadDoctor();
  const open = (model?: Model): Promise<InteractiveSession> =>
    InteractiveSession.create({ cwd, env: home.env, model, persist: false });
  const failures: Checks = {};
  const failed = (error: unknown) => (): Diagnosis[] => [["failed", messageOf(error)]];
  const session = await open().catch(async (error: unknown) => {
    if (!(error instanceof ConfigError)) throw error;
    // An error that is not about the model comes again.
    const opened = await open(absentModel(error.message)).catch(() => undefined);
    failures[opened ? "Model" : "Settings"] = failed(error);
    return opened;
  });
  try {
    const checks: Checks = {
      ...(session && sessionChecks(session.host)),
      ...failures,
      "Secret files": () => checkSecretFiles(home.haruHome),
      ...(await connectionChecks(home)),
      "Time zone": () => [["ok", `${zoneOf(home.env)}, for to-dos, events and schedules. TZ sets another.`]],
      Schedules: async () => diagnosesOf(await checkSchedules(home)),
      Service: async (signal) => diagnosesOf(await checkService(home, running, signal)),
    };
    const { blocks, problems } = await runChecks(checks, signal);
    return { text: outputOf(blocks.map(withRowForEachLine)).text, problems };
  } finally {
    await session?.close();
  }
}

async function connectionChecks({ haruHome, env }: Home): Promise<Checks> {
  // A bot whose token only the service has is checked too.
  const home = { haruHome, env: { ...(await storedVariables(haruHome).catch(() => ({}))), ...env } };
  // Settings that cannot be read have failed their own check.
  const connected = await connectedServices(home.haruHome).catch(() => undefined);
  if (!connected) return {};
  const byShell = Object.keys(SERVICES).filter((name) => isSetByShell(name, home.env));
  const names = [...new Set([...connected, ...byShell])];
  if (names.length === 0) return { Connections: () => [["ok", "There is none. See haru connect."]] };
  const check = async (name: string, signal: AbortSignal): Promise<Diagnosis[]> => {
    const service = Object.hasOwn(SERVICES, name) ? SERVICES[name] : undefined;
    if (!service) return [["warning", "settings.json names this connection, and haru knows no such service."]];
    const findings = await (await service.connector()).connector.check(home, signal);
    // The row has the name already.
    return findings.map(({ verdict, text }) => [verdict, text.replace(new RegExp(`^${name}: `), "")]);
  };
  return Object.fromEntries(names.map((name) => [name, (signal: AbortSignal) => check(name, signal)]));
}

/** Keeps a finding's later lines in its column. */
function withRowForEachLine(block: OutputBlock): OutputBlock {
  if (block.type !== "table") return block;
  const rows = block.rows.flatMap(([mark = "", name = "", text = ""]) =>
    text.split("\n").map((line, index) => (index === 0 ? [mark, name, line] : ["", "", line])),
  );
  return { ...block, rows };
}

function diagnosesOf(findings: Finding[]): Diagnosis[] {
  return findings.map(({ verdict, text }) => [verdict, text]);
}
