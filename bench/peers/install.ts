// The peers are no dependency of haru's. They go to a cache folder, and none of their code runs on the way.
import { existsSync, mkdirSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join, resolve } from "node:path";
import { ensure, run } from "../measure.ts";

const NODE_VERSION = "24";
export const CACHE = resolve(process.env.HARU_BENCH_CACHE ?? join(homedir(), ".cache/haru-bench"));
export const [NODE_FOLDER, MODULES] = [join(CACHE, `node-${NODE_VERSION}`), join(CACHE, "node_modules")];

export async function install(packages: string[]): Promise<void> {
  const receipt = join(CACHE, `installed-${Bun.hash([NODE_VERSION, ...packages].join())}`);
  if (existsSync(receipt)) return;
  console.error(`Installing Node ${NODE_VERSION}, ${packages.join(", ")} in ${CACHE}`);
  mkdirSync(CACHE, { recursive: true });
  // The installers need the user's registry settings.
  const env = { ...process.env, PATH: [join(NODE_FOLDER, "bin"), process.env.PATH].join(delimiter) };
  const place = { project: CACHE, env };
  if (!existsSync(join(NODE_FOLDER, "bin/node"))) {
    ensure(Bun.which("micromamba") !== null, "micromamba, to install Node for pi");
    await run(["micromamba", "create", "-yq", "-p", NODE_FOLDER, "-c", "conda-forge", `nodejs=${NODE_VERSION}`], place);
  }
  await run(
    ["npm", "install", "--prefix", CACHE, "--ignore-scripts", "--no-audit", "--save-exact", ...packages],
    place,
  );
  writeFileSync(receipt, "");
}
