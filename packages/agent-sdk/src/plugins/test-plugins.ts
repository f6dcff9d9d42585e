import { execFileSync } from "node:child_process";
import { loadConfiguration, locateHomes } from "@haru/agent-sessions";
import type { SessionOptions } from "../session-types.ts";
import type { PluginAccess } from "./context.ts";
import { loadPlugins } from "./load.ts";
import { managePlugins } from "./manage.ts";

interface Scratch {
  project: string;
  env: Record<string, string>;
  path(name: string): string;
  write(files: Record<string, string | Uint8Array>): void;
}

export const MANIFEST = ".claude-plugin/plugin.json";
export const CATALOGUE = ".claude-plugin/marketplace.json";
export const SKILL = "---\ndescription: Sorts mail\n---\nSort it.\n";

export function hooksOf(command: string, event = "SessionStart", more: object = {}): object {
  return { [event]: [{ hooks: [{ type: "command", command, ...more }] }] };
}

export function catalogueOf(plugins: unknown[], more: object = {}): object {
  return { name: "shop", owner: { name: "Shop" }, plugins, ...more };
}

/** What the plugin tests do in a scratch home. There, every GitHub address leads to a repository in `~/github`. */
export class PluginBench {
  readonly #scratch: Scratch;

  constructor(scratch: Scratch) {
    this.#scratch = scratch;
    const redirect = `[url "file://${scratch.path("~/github")}/"]\ninsteadOf = https://github.com/\n`;
    const user = "[user]\nname = Test\nemail = test@example.test\n[init]\ndefaultBranch = main\n";
    scratch.write({ "~/.gitconfig": `${redirect}${user}[uploadpack]\nallowFilter = true\n` });
  }

  /** Objects are written as JSON. */
  write(folder: string, files: Record<string, unknown>): void {
    for (const [name, value] of Object.entries(files)) {
      const content = typeof value === "string" || value instanceof Uint8Array ? value : JSON.stringify(value);
      this.#scratch.write({ [`${folder}/${name}`]: content });
    }
  }

  git(repo: string, ...args: string[]): string {
    const place = { cwd: this.#scratch.path(`~/github/${repo}.git`), env: this.#scratch.env };
    return execFileSync("git", args, { ...place, encoding: "utf8", stdio: "pipe" }).trim();
  }

  /** Commits files to `owner/repo`, and gives the commit's id. */
  publish(repo: string, files: Record<string, unknown>): string {
    this.write(`~/github/${repo}.git`, files);
    this.git(repo, "init", "--quiet");
    this.git(repo, "add", ".");
    this.git(repo, "commit", "--quiet", "--message", "Change");
    return this.git(repo, "rev-parse", "HEAD");
  }

  /** Adds a marketplace `shop` in the folder `~/shop`. */
  async shop(plugins: unknown[], files: Record<string, unknown> = {}, more: object = {}): Promise<void> {
    this.write("~/shop", { [CATALOGUE]: catalogueOf(plugins, more), ...files });
    await this.run("marketplace add ~/shop");
  }

  async run(line: string, access: Partial<PluginAccess> = {}): Promise<string> {
    const { project: cwd, env } = this.#scratch;
    const quiet = { signal: new AbortController().signal, progress: () => {}, warn: () => {} };
    return (await managePlugins(line.split(" "), { cwd, env, ...quiet, ...access })).text;
  }

  /** The managed settings are in `~/system`. */
  async load(options: Partial<SessionOptions> = {}): ReturnType<typeof loadPlugins> {
    const { project, env } = this.#scratch;
    const place = { cwd: options.cwd ?? project, homes: locateHomes(env) };
    const systemDir = this.#scratch.path("~/system");
    const configuration = await loadConfiguration({ ...place, env, systemDir, settingSources: options.settingSources });
    return loadPlugins({ ...place, configuration }, options);
  }

  async loadedIds(options: Partial<SessionOptions> = {}): Promise<string[]> {
    return (await this.load(options)).plugins.map(({ id }) => id);
  }
}
