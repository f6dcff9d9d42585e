import { execFileSync } from "node:child_process";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";
import { textBlock } from "@haru/agent-core";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import { Timeline } from "../timeline/timeline.ts";
import { type Checkpoints, createCheckpoints, type RewindReport } from "./checkpoints.ts";
import type { CheckpointLimits } from "./limits.ts";

interface Place {
  project: string;
  home: string;
  env: Record<string, string>;
}

/** A session's checkpoints, driven as the gate drives them. For tests. */
export class TestSession {
  readonly timeline: Timeline;
  readonly checkpoints: Checkpoints;
  readonly warnings: string[] = [];
  readonly #place: Place;

  constructor(place: Place, limits: Partial<CheckpointLimits> = {}, stored: Entry[] = []) {
    this.#place = place;
    this.timeline = new Timeline("session", place.project, { save: () => {} }, stored);
    this.checkpoints = createCheckpoints({
      root: place.project,
      haruHome: join(place.home, ".haru"),
      userHome: place.home,
      env: place.env,
      timeline: this.timeline,
      warn: (text) => this.warnings.push(text),
      limits,
    });
  }

  restarted(): TestSession {
    return new TestSession(this.#place, {}, JSON.parse(JSON.stringify(this.timeline.all)));
  }

  prompt(text: string): EntryOf<"prompt"> {
    const message = { role: "user" as const, source: "user" as const, content: [textBlock(text)] };
    return this.timeline.append({ type: "prompt", message }) as EntryOf<"prompt">;
  }

  call(work: () => unknown, paths?: string[]): Promise<unknown> {
    const call = { callId: crypto.randomUUID(), paths };
    return this.checkpoints.around(call, async () => work(), new AbortController().signal);
  }

  /** Unwatched, as the user would run it. */
  byHand(command: string): string {
    const { project, env } = this.#place;
    return execFileSync("bash", ["-ec", command], { cwd: project, env, encoding: "utf8", stdio: "pipe" });
  }

  bash(command: string): Promise<unknown> {
    return this.call(() => this.byHand(command));
  }

  async undo(): Promise<RewindReport | undefined> {
    return (await this.checkpoints.rewinder()).undo();
  }

  async redo(): Promise<RewindReport | undefined> {
    return (await this.checkpoints.rewinder()).redo();
  }
}

/** Every path under `folder`, with its mode and its bytes or target. */
export function treeOf(folder: string, prefix: string = ""): Record<string, string> {
  const tree: Record<string, string> = {};
  for (const name of readdirSync(folder)) {
    const path = join(folder, name);
    const stats = lstatSync(path);
    const content = stats.isFile() ? readFileSync(path, "latin1") : stats.isSymbolicLink() ? readlinkSync(path) : "";
    tree[prefix + name] = `${stats.mode.toString(8)} ${content}`;
    if (stats.isDirectory()) Object.assign(tree, treeOf(path, `${prefix}${name}/`));
  }
  return tree;
}
