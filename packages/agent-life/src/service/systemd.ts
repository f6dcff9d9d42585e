import { rm } from "node:fs/promises";
import { isAbsolute, join } from "node:path";
import { ConfigError, type Environment, locateHomes } from "@haru/agent-sdk";
import { runnerOf } from "./programs.ts";
import type { Job, JobState, Manager } from "./types.ts";

/** The first systemd that can lengthen the pause between restarts. */
const BACKOFF_VERSION = 254;

export function systemd(name: string, env: Environment, signal: AbortSignal): Manager {
  const unit = `${name}.service`;
  const { XDG_CONFIG_HOME: config = "" } = env;
  const file = join(isAbsolute(config) ? config : join(locateHomes(env).userHome, ".config"), "systemd/user", unit);
  const [systemctl, loginctl] = [runnerOf("systemctl", env, signal), runnerOf("loginctl", env, signal)];
  const uid = String(process.getuid?.());
  const user = (...args: string[]): Promise<string> =>
    systemctl("--user", ...args).catch((error: Error) => {
      if (!/connect to .*bus/i.test(error.message)) throw error;
      throw new Error(`${error.message}\nLog in as this user yourself, over SSH or at the screen, not by su or sudo.`);
    });
  const isLingering = async (): Promise<boolean> =>
    /^Linger=yes/m.test(await loginctl("show-user", uid, "--property=Linger").catch(() => ""));

  return {
    name: "systemd",
    file,
    logCommand: `journalctl --user -u ${unit}`,
    render: async (job) => unitOf(job, Number(/\d+/.exec(await systemctl("--version"))?.[0])),
    executableIn: (text) => /^ExecStart="(.*)" serve$/m.exec(text)?.[1]?.replaceAll("%%", "%"),
    async start() {
      await user("daemon-reload");
      await user("enable", unit);
      await user("restart", unit);
      // A refusal shows among the caveats.
      if (!(await isLingering())) await loginctl("--no-ask-password", "enable-linger", uid).catch(() => {});
    },
    async remove() {
      await user("disable", "--now", unit);
      await rm(file, { force: true });
      await user("daemon-reload");
    },
    state: async () => stateOf(await user("show", unit, "--property=ActiveState,SubState,MainPID")),
    async caveats() {
      const isEnabled = /^UnitFileState=enabled$/m.test(await user("show", unit, "--property=UnitFileState"));
      const linger = `sudo loginctl enable-linger ${env.USER ?? uid}`;
      return [
        ...(isEnabled ? [] : ["It does not start with the machine. Run: haru service install"]),
        ...((await isLingering()) ? [] : [`It stops when you log out. Run: ${linger}`]),
      ];
    },
  };
}

function unitOf({ executable, env }: Job, version: number): string {
  if (/["'\\\p{Cc}]/u.test(executable)) {
    throw new ConfigError(`systemd cannot run ${executable}, whose path has a quote or a backslash. Move haru.`);
  }
  const pause =
    version >= BACKOFF_VERSION ? ["RestartSec=2", "RestartSteps=7", "RestartMaxDelaySec=300"] : ["RestartSec=30"];
  return `# Written by haru service install, which replaces it.
[Unit]
Description=haru: schedules and chats
StartLimitIntervalSec=0

[Service]
ExecStart=${quoted(executable)} serve
${Object.entries(env)
  .map(([name, value]) => `Environment=${quoted(`${name}=${value}`)}`)
  .join("\n")}
Restart=always
RestartPreventExitStatus=2
${pause.join("\n")}
SuccessExitStatus=143
KillMode=mixed
TimeoutStopSec=30

[Install]
WantedBy=default.target
`;
}

/** `$` is left alone: systemd expands it in a command's arguments, but not in its path or in `Environment`. */
function quoted(text: string): string {
  const escaped = (character: string): string => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`;
  return `"${text
    .replace(/["\\]/g, "\\$&")
    .replace(/\p{Cc}/gu, escaped)
    .replaceAll("%", "%%")}"`;
}

function stateOf(shown: string): JobState {
  const has = (line: string): boolean => shown.split("\n").includes(line);
  if (has("ActiveState=failed")) return { status: "failed" };
  if (/^SubState=auto-restart/m.test(shown)) return { status: "retrying" };
  const pid = Number(/^MainPID=(\d+)/m.exec(shown)?.[1]);
  return pid > 0 ? { status: "running", pid } : { status: "stopped" };
}
