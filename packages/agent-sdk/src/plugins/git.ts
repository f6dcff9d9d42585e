import { mkdir, writeFile } from "node:fs/promises";
import { join, posix } from "node:path";
import type { Stage } from "./staging.ts";
import { withoutCredentials } from "./text.ts";

export interface Revision {
  url: string;
  ref?: string;
  /** Wins over `ref`. */
  sha?: string;
  /** The one folder to take. */
  path?: string;
}

const REMOTE_URL = /^(https?|ssh|git):\/\/(?!-)([^\s/]*@)?[^\s/@-]\S*$|^\w[\w.-]*@\w[\w.-]*:[^\s-]\S*$/i;
const REF = /^[^\s\p{Cc}+^~:?*[\\-][^\s\p{Cc}^~:?*[\\]*$/u;
const SETTINGS = ["core.hooksPath=/dev/null", "core.fsmonitor=false", "submodule.recurse=false", "gc.auto=0"];
/** These outrank the repository's own attributes, which could name a filter program. */
const ATTRIBUTES = "* -filter -text -ident -working-tree-encoding\n";
const VARIABLES = {
  GIT_ALLOW_PROTOCOL: "https:http:ssh:git:file",
  GIT_TERMINAL_PROMPT: "0",
  GCM_INTERACTIVE: "never",
  SSH_ASKPASS_REQUIRE: "never",
  // Set when haru itself is run by a git hook.
  GIT_INDEX_FILE: undefined,
  GIT_OBJECT_DIRECTORY: undefined,
  GIT_COMMON_DIR: undefined,
};

/** Writes one commit's files, and nothing of git's own, into a new folder. `mayBeLocal` allows a `file:` URL. */
export async function checkOut(
  stage: Stage,
  revision: Revision,
  mayBeLocal: boolean,
): Promise<{ folder: string; commit: string }> {
  const { url, ref, sha } = revision;
  const path = posix.normalize(revision.path ?? "").replace(/^\.\/?$|\/+$/, "");
  const shown = withoutCredentials(url);
  if (!REMOTE_URL.test(url) && !(mayBeLocal && url.startsWith("file:///"))) {
    throw new Error(`${shown} is refused: a git URL must be https, http, ssh or git.`);
  }
  if (ref !== undefined && !REF.test(ref)) throw new Error(`${ref} is not the name of a branch or a tag.`);
  if (sha !== undefined && !/^[0-9a-f]{40}$/i.test(sha)) throw new Error(`${sha} is not a full commit id.`);
  if (/^(\/|\.\.(\/|$))/.test(path)) throw new Error(`The path ${revision.path} leads out of its folder.`);

  const [store, folder] = [join(stage.folder, "git"), join(stage.folder, "checkout")];
  const variables = { ...VARIABLES, GIT_DIR: store, GIT_WORK_TREE: folder };
  const git = (...args: string[]): Promise<string> =>
    stage.run("git", [...SETTINGS.flatMap((setting) => ["-c", setting]), ...args], variables);
  const fetch = (...args: string[]): Promise<string> =>
    git(
      "fetch",
      "--progress",
      "--no-tags",
      "--no-recurse-submodules",
      ...(path ? ["--filter=blob:none"] : []),
      ...args,
    );

  stage.context.progress(`Fetching ${shown}`);
  await mkdir(folder);
  await git("init", "--quiet", "--template=");
  await mkdir(join(store, "info"), { recursive: true });
  await writeFile(join(store, "info", "attributes"), ATTRIBUTES);
  await git("config", "--local", "remote.origin.url", url);
  await fetch("--depth=1", "origin", sha ?? ref ?? "HEAD").catch((error: unknown) => {
    // Some servers give a commit only as part of a branch or a tag.
    if (!sha) throw error;
    return fetch("origin", "+refs/heads/*:refs/all/heads/*", "+refs/tags/*:refs/all/tags/*");
  });
  const commit = await git("rev-parse", "--verify", `${sha ?? "FETCH_HEAD"}^{commit}`).catch(() => undefined);
  stage.signal.throwIfAborted();
  if (!commit || (sha && commit !== sha.toLowerCase())) throw new Error(`${shown} has no commit ${sha ?? ref}.`);
  const kind = await git("cat-file", "-t", `${commit}:${path}`).catch(() => undefined);
  stage.signal.throwIfAborted();
  if (kind !== "tree") throw new Error(`${shown} has no folder ${path}.`);
  await git("read-tree", "--reset", "-u", `${commit}:${path}`);
  return { folder, commit };
}
