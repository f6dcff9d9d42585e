import { join, resolve } from "node:path";
import { isInside } from "@haru/agent-core";
import { realTarget } from "../permissions/paths.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { entriesOf } from "../timeline/views.ts";
import { IgnoreFiles } from "./ignored.ts";
import { Journal } from "./journal.ts";
import { type CheckpointLimits, DEFAULT_LIMITS } from "./limits.ts";
import { storeFolder } from "./location.ts";
import { Recorder } from "./recorder.ts";
import { Rewinder } from "./rewinder.ts";
import type { Project } from "./snapshot.ts";
import { Store } from "./store.ts";
import { Watcher } from "./watcher.ts";

export interface CheckpointOptions {
  root: string;
  /** Other working directories. Commands are not watched there, and reports say so. */
  directories?: string[];
  haruHome: string;
  userHome: string;
  env: Record<string, string | undefined>;
  timeline: Timeline;
  warn(text: string): void;
  limits?: Partial<CheckpointLimits>;
}

export interface OpenCheckpoints {
  watcher: Watcher;
  rewinder: Rewinder;
}

export async function openCheckpoints(options: CheckpointOptions): Promise<OpenCheckpoints> {
  const { haruHome, env, timeline, warn } = options;
  // A path that cannot be resolved fails later, where the failure is recorded with the call.
  const real = (path: string): Promise<string> => realTarget(resolve(options.root, path)).catch(() => path);
  const [root, userHome] = await Promise.all([real(options.root), real(options.userHome)]);
  const formerRoots = await Promise.all(entriesOf(timeline.all, "moved").map(({ from }) => real(from)));
  const formerStores = formerRoots.map((former) => storeFolder(haruHome, former));
  const directories = await Promise.all((options.directories ?? []).map(real));
  const limits = { ...DEFAULT_LIMITS, ...options.limits };
  const project: Project = {
    root,
    userHome,
    ownFolders: await Promise.all([haruHome, env.HARU_HOME || join(userHome, ".haru")].map(real)),
    unwatched: directories.filter((directory) => !isInside(root, directory)),
    limits,
    store: new Store(storeFolder(haruHome, root), limits, formerStores),
    ignoreFiles: new IgnoreFiles(),
  };
  const journal = new Journal(project.store.journalOf(timeline.sessionId), root);
  return {
    watcher: new Watcher(new Recorder(project, journal, warn), timeline, warn),
    rewinder: new Rewinder(timeline, project, formerRoots),
  };
}
