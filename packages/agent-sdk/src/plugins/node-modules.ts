import { existsSync } from "node:fs";
import { mkdir, rename, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { isJsonObject, type Json } from "@haru/agent-core";
import type { PluginContext } from "./context.ts";
import { readObject } from "./files.ts";
import { npmFlags } from "./npm.ts";
import { Stage } from "./staging.ts";

const PLACE = /^(\/node_modules\/(@\w[\w.-]*\/)?\w[\w.-]*)+$/;

/** Installs the packages that a plugin's npm lock file pins, with no script run. */
export async function addNodeModules(context: PluginContext, root: string): Promise<void> {
  const name = ["npm-shrinkwrap.json", "package-lock.json"].find((each) => existsSync(join(root, each)));
  if (!name) throw new Error("It has no package-lock.json.");
  const lock = await readObject(join(root, name));
  if (!isJsonObject(lock.packages)) throw new Error(`Its ${name} is from before npm 7.`);
  const [odd] = Object.entries(lock.packages).find(([path, pinned]) => path !== "" && !isPlain(path, pinned)) ?? [];
  if (odd) throw new Error(`${odd} does not come from a registry.`);

  await Stage.use(context, async (stage) => {
    context.progress("Fetching its npm packages");
    // Away from the plugin's own .npmrc, which could name a program for npm to run.
    const folder = join(stage.folder, "project");
    await mkdir(folder);
    await writeFile(join(folder, "package.json"), JSON.stringify(await readObject(join(root, "package.json"))));
    await writeFile(join(folder, "package-lock.json"), JSON.stringify(lock));
    await stage.run("npm", ["ci", `--prefix=${folder}`, "--omit=dev", "--no-audit", "--no-fund", ...npmFlags(stage)]);
    await rename(join(folder, "node_modules"), join(root, "node_modules"));
  });
}

/** npm prepares a folder or a git repository by running its scripts. */
function isPlain(path: string, pinned: Json): boolean {
  if (!isJsonObject(pinned) || pinned.link || !PLACE.test(`/${path}`)) return false;
  return pinned.resolved === undefined
    ? /^\d[\w.+-]*$/.test(String(pinned.version))
    : /^https?:\/\/[^#]+\.tgz(\?[^#]*)?$/.test(String(pinned.resolved));
}
