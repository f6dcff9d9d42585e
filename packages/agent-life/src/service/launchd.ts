import { appendFile, mkdir, rm } from "node:fs/promises";
import { dirname, join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { ConfigError, type Environment, locateHomes, messageOf } from "@haru/agent-sdk";
import { shellWord } from "../text/shell-word.ts";
import { runnerOf } from "./programs.ts";
import type { Job, JobState, Manager } from "./types.ts";

const STOP_SECONDS = 30;
const POLL_MS = 250;

export function launchd(name: string, env: Environment, signal: AbortSignal): Manager {
  const library = join(locateHomes(env).userHome, "Library");
  const label = `local.${name}`;
  const [file, log] = [join(library, "LaunchAgents", `${label}.plist`), join(library, "Logs", `${name}.log`)];
  const domain = `gui/${process.getuid?.()}`;
  const target = `${domain}/${label}`;
  const launchctl = runnerOf("launchctl", env, signal);
  const described = (): Promise<string | undefined> => launchctl("print", target).catch(() => undefined);

  /** `bootout` returns before the job has gone, and until then launchd refuses to load it again. */
  async function unload(): Promise<void> {
    if ((await described()) === undefined) return;
    const said = await launchctl("bootout", target).catch(messageOf);
    for (let waited = 0; (await described()) !== undefined; waited += POLL_MS) {
      if (waited > (STOP_SECONDS + 5) * 1000) throw new Error(`launchd did not stop ${label}. ${said}`);
      await sleep(POLL_MS, undefined, { signal });
    }
  }

  return {
    name: "launchd",
    file,
    logCommand: `tail ${shellWord(log)}`,
    render: async (job) => plistOf(job, label, log),
    executableIn(text) {
      const written = /<key>ProgramArguments<\/key>\s*<array>\s*<string>(.*?)<\/string>/s.exec(text)?.[1];
      return written?.replace(/&#(\d+);/g, (_, code: string) => String.fromCharCode(Number(code)));
    },
    async start() {
      await mkdir(dirname(log), { recursive: true });
      await appendFile(log, "", { mode: 0o600 });
      await unload();
      try {
        await launchctl("enable", target);
        await launchctl("bootstrap", domain, file);
      } catch (error) {
        throw new Error(`${messageOf(error)}\nlaunchd runs it only while you are logged in at the Mac's screen.`);
      }
    },
    async remove() {
      await unload();
      await rm(file, { force: true });
    },
    state: async () => stateOf((await described()) ?? ""),
    caveats: async () => [],
  };
}

/** launchd starts it again after any exit code but 0. */
function plistOf({ executable, env }: Job, label: string, log: string): string {
  const variables = Object.entries(env).map(([name, value]) => `    <key>${name}</key>${string(value)}`);
  return `<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0">
<dict>
  <key>Label</key>${string(label)}
  <key>ProgramArguments</key><array>${string(executable)}${string("serve")}</array>
  <key>EnvironmentVariables</key>
  <dict>
${variables.join("\n")}
  </dict>
  <key>RunAtLoad</key><true/>
  <key>KeepAlive</key><dict><key>SuccessfulExit</key><false/></dict>
  <key>ThrottleInterval</key><integer>30</integer>
  <key>ExitTimeOut</key><integer>${STOP_SECONDS}</integer>
  <key>StandardOutPath</key>${string(log)}
  <key>StandardErrorPath</key>${string(log)}
</dict>
</plist>
`;
}

function string(text: string): string {
  if (/\p{Cc}/u.test(text)) throw new ConfigError(`launchd cannot be given ${JSON.stringify(text)}.`);
  return `<string>${text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`)}</string>`;
}

function stateOf(described: string): JobState {
  const pid = Number(/^\s*pid = (\d+)/m.exec(described)?.[1]);
  if (pid > 0) return { status: "running", pid };
  return { status: /^\s*last exit code = [1-9]/m.test(described) ? "retrying" : "stopped" };
}
