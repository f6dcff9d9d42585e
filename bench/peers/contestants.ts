// How each agent is started with no questions asked, and made to talk to the loopback server alone.
import { join } from "node:path";
import type { Scratch } from "../../packages/testkit/src/index.ts";
import type { ScriptedCall } from "../../packages/testkit/src/model-server/wire.ts";
import { bash } from "../cat-rounds.ts";
import { KEY, type ScriptServer } from "../script-server.ts";
import { haruLaunch, type Launch } from "../window.ts";
import { MODULES, NODE_FOLDER } from "./install.ts";

export interface Contestant {
  name: string;
  /** Writes its settings, and says how to start its interface. */
  prepare(scratch: Scratch, server: ScriptServer): Launch;
  /** What is added to the arguments to send one prompt with no interface. */
  headless: string[];
  shell(command: string): ScriptedCall;
  /** What the screen shows once it has finished starting, if it draws its prompt before that. */
  started?: string;
}

export interface Peer extends Contestant {
  package: string;
  version: string;
}

const [ASK, MODEL] = ["Go.", "claude-sonnet-4-6"];

export function haru(name: string, program: string): Contestant {
  return { name, prepare: (_, server) => ({ ...haruLaunch(server), program }), headless: ["-p", ASK], shell: bash };
}

/** Claude Code and Codex are started as their native programs, which spares them their Node launchers. */
export const PEERS: Record<string, Peer> = {
  claude: {
    name: "Claude Code",
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    prepare(scratch, { env }) {
      const state = {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY] },
        projects: { [scratch.project]: { hasTrustDialogAccepted: true } },
      };
      scratch.write({ "~/.claude.json": JSON.stringify(state) });
      return {
        program: join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
        args: ["--model", MODEL],
        env: { ...env, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
        prompt: "❯",
      };
    },
    headless: ["-p", ASK, "--allowedTools", "Bash"],
    shell: bash,
  },
  codex: {
    name: "Codex",
    package: "@openai/codex",
    version: "0.177.4",
    prepare(scratch, { url }) {
      const settings = [
        'model = "gpt-5.4"',
        'model_provider = "loopback"',
        `model_providers.loopback = { name = "Loopback", base_url = "${url}/v1", env_key = "LOOPBACK_KEY" }`,
        'approval_policy = "never"',
        'sandbox_mode = "danger-full-access"',
        "check_for_update_on_startup = false",
        "analytics.enabled = false",
        "features.plugins = false",
        `projects.${JSON.stringify(scratch.project)}.trust_level = "trusted"`,
      ];
      scratch.write({ "~/.codex/config.toml": `${settings.join("\n")}\n` });
      const target = `${process.arch === "x64" ? "x86_64" : "aarch64"}-unknown-linux-musl`;
      return {
        program: join(MODULES, `@openai/codex-linux-${process.arch}/vendor/${target}/bin/codex`),
        args: [],
        env: { LOOPBACK_KEY: KEY },
        prompt: "›",
      };
    },
    headless: ["exec", ASK],
    shell: (cmd) => ({ name: "exec_command", input: { cmd, login: false } }),
    started: "gpt-5.4",
  },
  pi: {
    name: "pi",
    package: "@earendil-works/pi-coding-agent",
    version: "1.11.0",
    prepare(scratch, { url }) {
      scratch.write({ "~/.pi/agent/models.json": JSON.stringify({ providers: { anthropic: { baseUrl: url } } }) });
      return {
        program: join(NODE_FOLDER, "bin/node"),
        args: [join(MODULES, ".bin/pi"), "--model", `anthropic/${MODEL}`],
        env: { ANTHROPIC_API_KEY: KEY, PI_OFFLINE: "1" },
        prompt: MODEL,
      };
    },
    headless: ["-p", ASK],
    shell: (command) => ({ name: "bash", input: { command } }),
  },
};
