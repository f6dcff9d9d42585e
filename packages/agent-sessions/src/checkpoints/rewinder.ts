import { section } from "@haru/agent-core";
import { reminder } from "../context/reminder.ts";
import type { Entry, EntryOf } from "../timeline/entries.ts";
import type { Timeline } from "../timeline/timeline.ts";
import { entriesOf, openTurnOf } from "../timeline/views.ts";
import { netChanges } from "./history.ts";
import { followRenames } from "./moves.ts";
import { carryOut, planRestoration, type Restoration } from "./restore.ts";
import type { Project } from "./snapshot.ts";
import { caveatsOf, describeRestoration, shownPath, titleOf } from "./wording.ts";

export type RewindScope = "both" | "conversation" | "code";

export interface RewindReport {
  /** For the user. */
  text: string;
  /** Some file should have been restored and was not. */
  hasFailures: boolean;
  /** The conversation is now a different one. */
  rewound: boolean;
}

interface Move {
  headline: string;
  /** The entries whose file changes are reversed. Absent when files stay as they are. */
  reverse?: readonly Entry[];
  /** The entry that the conversation goes on from. Absent when it stays as it is. */
  branchId?: string;
  undone: string[];
  reverses?: string;
}

const NOTHING: Restoration = { steps: [], left: [], failed: [] };
const MAX_LINES_FOR_MODEL = 60;

/** Files have one history, `timeline.all`, whichever branch the conversation is on; a rewind is a change like any other. */
export class Rewinder {
  readonly #timeline: Timeline;
  readonly #project: Project;
  readonly #formerRoots: string[];

  constructor(timeline: Timeline, project: Project, formerRoots: string[]) {
    this.#formerRoots = formerRoots;
    this.#timeline = timeline;
    this.#project = project;
  }

  /** The prompts of the conversation, oldest first. */
  checkpoints(): { prompt: EntryOf<"prompt">; title: string }[] {
    return entriesOf(this.#timeline.entries, "prompt").map((prompt) => ({ prompt, title: titleOf(prompt) }));
  }

  /** What rewinding the code to before this prompt would do. */
  preview(prompt: EntryOf<"prompt">): string[] {
    const since = this.#since(prompt.id);
    return this.#describe(planRestoration(netChanges(since), this.#project), since, false);
  }

  rewind(prompt: EntryOf<"prompt">, scope: RewindScope): RewindReport {
    const all = this.#history();
    const what = scope === "both" ? "code and conversation" : scope;
    const headline = `Rewound the ${what} to before "${titleOf(prompt)}".`;
    const branchId = scope === "code" ? undefined : (prompt.parentId ?? undefined);
    if (scope === "conversation") return this.#make({ headline, branchId, undone: undoneIn(all) });
    const reverse = this.#since(prompt.id);
    const undone = [...undoneIn(all.slice(0, -reverse.length)), ...entriesOf(reverse, "prompt").map(({ id }) => id)];
    return this.#make({ headline, reverse, branchId, undone });
  }

  /** Takes back the latest prompt that changed files, or may have. */
  undo(): RewindReport | undefined {
    const all = this.#history();
    const undone = undoneIn(all);
    let end = all.length;
    for (let start = end - 1; start >= 0; start--) {
      const prompt = all[start];
      if (prompt?.type !== "prompt") continue;
      const reverse = all.slice(start, end).filter(({ type }) => type !== "rewind");
      end = start;
      if (undone.includes(prompt.id)) continue;
      if (netChanges(reverse).length === 0 && caveatsOf(reverse, this.#project.root).length === 0) continue;
      return this.#make({ headline: `Undo of "${titleOf(prompt)}".`, reverse, undone: [...undone, prompt.id] });
    }
    return undefined;
  }

  /** Reverses the latest undo or rewind. After a new prompt it brings back only files, or that prompt would be lost. */
  redo(): RewindReport | undefined {
    const all = this.#history();
    const reversed = new Set<string>();
    let isOvertaken = false;
    for (let at = all.length - 1; at >= 0; at--) {
      const entry = all[at];
      if (entry?.type === "prompt") isOvertaken = true;
      if (entry?.type !== "rewind") continue;
      if (entry.reverses) reversed.add(entry.reverses);
      if (entry.reverses || reversed.has(entry.id) || (isOvertaken && entry.changes.length === 0)) continue;
      const earlier = undoneIn(all.slice(0, at));
      const later = undoneIn(all).filter((id) => !entry.undone.includes(id));
      const branchId = isOvertaken ? undefined : entry.leftId;
      const stays = entry.leftId && !branchId ? " The conversation has gone on since, so it stays as it is." : "";
      return this.#make({
        headline: `Reversed the last ${entry.leftId ? "rewind" : "undo"}.${stays}`,
        reverse: entry.leftId && entry.changes.length === 0 ? undefined : [entry],
        branchId,
        undone: [...earlier, ...later],
        reverses: entry.id,
      });
    }
    return undefined;
  }

  #make({ headline, reverse, branchId, undone, reverses }: Move): RewindReport {
    const timeline = this.#timeline;
    const done = reverse ? carryOut(planRestoration(netChanges(reverse), this.#project), this.#project) : NOTHING;
    const hasFailures = done.failed.length > 0;
    const lines = reverse ? this.#describe(done, reverse, true) : [];
    // With nothing done and something to mend, the same command can be tried again.
    if (hasFailures && done.steps.length === 0) {
      return { text: ["Nothing was restored or rewound.", ...lines].join("\n"), hasFailures, rewound: false };
    }

    // Files that could not be restored are better explained by the conversation that changed them.
    const rewound = branchId !== undefined && !hasFailures;
    if (branchId && !rewound) lines.push("The conversation was not rewound, because of the files that failed.");
    const outcome = hasFailures ? "Only some files were restored." : headline;
    const body = { type: "rewind" as const, changes: done.steps, undone, reverses };
    if (rewound) {
      timeline.branchFrom(branchId, { ...body, leftId: timeline.entries.at(-1)?.id });
      this.#endCutTurn();
      this.#tellWhatDiffersSince(branchId);
    } else {
      timeline.append(body);
      if (done.steps.length > 0) this.#tell(`The user had haru restore files. ${outcome}`, lines);
    }
    return { text: [outcome, ...lines].join("\n"), hasFailures, rewound };
  }

  /** Before a message that was queued, the turn that it joined is still open. */
  #endCutTurn(): void {
    const last = openTurnOf(this.#timeline.entries).findLast(({ type }) => type === "prompt" || type === "reply");
    if (!last) return;
    const isAnswered = last.type === "reply" && last.message.stop === "end";
    this.#timeline.append({ type: "turn_end", end: { reason: isAnswered ? "completed" : "interrupted" } });
  }

  #describe(restoration: Restoration, entries: readonly Entry[], isDone: boolean): string[] {
    const files = describeRestoration(restoration, this.#project.root, isDone);
    const caveats = caveatsOf(entries, this.#project.root);
    return [...(files.length > 0 ? files : ["There is no recorded file change to reverse."]), ...caveats];
  }

  #tellWhatDiffersSince(entryId: string): void {
    const { root } = this.#project;
    const since = this.#since(entryId).slice(1);
    const paths = netChanges(since).map(({ path }) => shownPath(path, root));
    const lines = [...caveatsOf(since, root), ...section("These differ from what the conversation shows:", paths)];
    if (lines.length > 0)
      this.#tell("The user rewound the conversation, but not every later change was reversed.", lines);
  }

  #tell(headline: string, lines: string[]): void {
    const omitted = lines.length - MAX_LINES_FOR_MODEL;
    const shown = omitted > 0 ? [...lines.slice(0, MAX_LINES_FOR_MODEL), `(${omitted} more lines)`] : lines;
    const text = [headline, ...shown, "Read a file again before you rely on it."].join("\n");
    this.#timeline.append({
      type: "context",
      topic: "rewind",
      message: { role: "user", source: "context", content: [reminder(text)] },
    });
  }

  #history(): readonly Entry[] {
    return followRenames(this.#timeline.all, this.#formerRoots, this.#project.root);
  }

  #since(entryId: string): readonly Entry[] {
    const all = this.#history();
    return all.slice(all.findLastIndex(({ id }) => id === entryId));
  }
}

function undoneIn(entries: readonly Entry[]): string[] {
  return entries.findLast((entry) => entry.type === "rewind")?.undone ?? [];
}
