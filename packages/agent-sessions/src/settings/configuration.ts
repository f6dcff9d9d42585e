import { ConfigError } from "@haru/agent-core";
import type { WrittenRule } from "../permissions/types.ts";
import type { Configuration, ConfigurationOptions, Untrusted } from "./configuration-types.ts";
import { readLayers, realFolder } from "./layers.ts";
import { mergeEnv } from "./merge-env.ts";
import { mergeHooks } from "./merge-hooks.ts";
import { mergePermissions } from "./merge-permissions.ts";
import { mergeServers } from "./merge-servers.ts";
import { mergeValues } from "./merge-values.ts";
import { isLocked, type Merging } from "./merging.ts";
import { Notices } from "./notices.ts";
import type { Settings } from "./settings.ts";
import { Trust, type Wish } from "./trust.ts";

/** Reads and merges every settings file. Writes nothing, and throws a `ConfigError` for what the user must fix. */
export async function loadConfiguration(options: ConfigurationOptions): Promise<Configuration> {
  const folder = realFolder(options.cwd);
  const notices = new Notices(options.homes.haruHome);
  const trust = new Trust(options.homes.haruHome, folder, options.trust ?? false);
  const merging: Merging = { layers: await readLayers(options, folder, notices), trust, notices };

  const hooks = await mergeHooks(merging);
  const permitted = await mergePermissions(merging, options);
  const settings = await mergeValues(merging);
  const servers = await mergeServers(merging, options);
  const env = await mergeEnv(merging, settings);

  async function saveAllowRules(texts: string[]): Promise<WrittenRule[]> {
    if (isLocked(merging, "allowManagedPermissionRulesOnly")) {
      throw new ConfigError("The managed settings allow no other allow rules, so none was saved.");
    }
    const { addAllowRules } = await import("./local-file.ts");
    // Trust comes first, so that a kill between the two saves leaves no rule that looks like a stranger's.
    await trust.grant(texts.map((value) => ({ label: "allow", value })));
    const source = await addAllowRules(texts, folder, options);
    return texts.map((text) => ({ behavior: "allow", text, source, anchor: options.cwd }));
  }

  const saveProjectSettings: Configuration["saveProjectSettings"] = async (scope, change, agreed) => {
    const { updateProjectFile } = await import("./local-file.ts");
    await trust.grant(agreed);
    await updateProjectFile(scope, folder, options, (values) => ({ ...change(values as Settings) }));
  };

  async function unagreed(wishes: Wish[]): Promise<Untrusted | undefined> {
    const asked = new Trust(options.homes.haruHome, folder, options.trust ?? false);
    for (const wish of wishes) await asked.admits({ owner: "project" }, wish);
    return asked.untrusted();
  }

  return {
    settings,
    ...permitted,
    ...hooks,
    ...servers,
    files: merging.layers.map(({ path }) => path),
    unagreed,
    env,
    warnings: await notices.list(),
    markWarned: () => notices.markWarned(),
    untrusted: trust.untrusted(),
    saveAllowRules,
    saveProjectSettings,
  };
}
