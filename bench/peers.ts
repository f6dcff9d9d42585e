// The agents that haru is compared with. They are no dependency: they go to a cache folder, and run with no network.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir, networkInterfaces } from "node:os";
import { delimiter, join } from "node:path";
import type { ModelServer, Scratch } from "../packages/testkit/src/index.ts";
import { type Comparison, ensure, run } from "./measure.ts";
import type { Launch } from "./window.ts";

interface Peer {
  name: string;
  package: string;
  version: string;
  /** Writes what it needs to start with no questions, and to talk to the server alone. */
  prepare(scratch: Scratch, server: ModelServer): Launch;
}

const CACHE = process.env.HARU_BENCH_CACHE ?? join(homedir(), ".cache/haru-bench");
const NODE = "24";
const [NODE_FOLDER, MODULES] = [join(CACHE, `node-${NODE}`), join(CACHE, "node_modules")];
const [KEY, MODEL] = ["dummy-key", "claude-sonnet-4-6"];
const OFFLINE = ["unshare", "--net", "--map-root-user", "sh", "-c", 'ip link set lo up && exec "$@"', "sh"];

export const PEERS = {
  claude: {
    name: "Claude Code",
    package: "@anthropic-ai/claude-code",
    version: "2.1.358",
    prepare(scratch, { url }) {
      const state = {
        hasCompletedOnboarding: true,
        customApiKeyResponses: { approved: [KEY] },
        projects: { [scratch.project]: { hasTrustDialogAccepted: true } },
      };
      scratch.write({ "~/.claude.json": JSON.stringify(state) });
      return {
        program: join(MODULES, `@anthropic-ai/claude-code-linux-${process.arch}/claude`),
        args: ["--model", MODEL],
        env: { ANTHROPIC_BASE_URL: url, ANTHROPIC_API_KEY: KEY, CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1" },
        prompt: "❯",
      };
    },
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
  },
} satisfies Record<string, Peer>;

export function titleOf({ name, version }: Peer): string {
  return `${name} ${version}`;
}

/** Refuses to give a peer's command anywhere but inside `withPeers`. */
export function launchOf(peer: Peer, scratch: Scratch, server: ModelServer): Launch {
  ensure(Object.keys(networkInterfaces()).join() === "lo", `${peer.name} to have no network but loopback`);
  return peer.prepare(scratch, server);
}

/** Runs a module's exported benchmark in a network namespace that has only loopback. Without one, nothing is run. */
export async function withPeers(module: string, benchmark: () => Promise<Comparison[]>): Promise<Comparison[]> {
  const isOffline = Bun.which("unshare") && Bun.spawnSync([...OFFLINE, "true"]).success;
  if (!isOffline || !Bun.which("micromamba")) {
    console.error(`Skipped: the peers need ${isOffline ? "micromamba" : "a network namespace (unshare and ip)"}.`);
    return [];
  }
  await install();
  const script = `const { ${benchmark.name}: benchmark } = await import(${JSON.stringify(module)});
    console.log(JSON.stringify(await benchmark()));`;
  const env = { PATH: process.env.PATH ?? "", HARU_BENCH_CACHE: CACHE };
  return JSON.parse(await run([...OFFLINE, process.execPath, "-e", script], { project: import.meta.dirname, env }));
}

async function install(): Promise<void> {
  const packages = Object.values(PEERS).map((peer) => `${peer.package}@${peer.version}`);
  const receipt = join(CACHE, `installed-${Bun.hash([NODE, ...packages].join())}`);
  if (existsSync(receipt)) return;
  console.error(`Installing Node ${NODE}, ${packages.join(", ")} in ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  // The installers need the user's registry settings. None of the peers' own code runs here.
  const env = { ...process.env, PATH: [join(NODE_FOLDER, "bin"), process.env.PATH].join(delimiter) };
  const place = { project: CACHE, env };
  await run(["micromamba", "create", "-yq", "-p", NODE_FOLDER, "-c", "conda-forge", `nodejs=${NODE}`], place);
  await run(
    ["npm", "install", "--prefix", CACHE, "--ignore-scripts", "--no-audit", "--save-exact", ...packages],
    place,
  );
  writeFileSync(receipt, "");
}
