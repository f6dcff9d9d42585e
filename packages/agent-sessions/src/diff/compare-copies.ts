import { hunksOfBytes } from "@haru/agent-core";
import { changedFileOf } from "../checkpoints/changed-files.ts";
import type { PathState } from "../checkpoints/entries.ts";
import { type NetChange, netChanges } from "../checkpoints/history.ts";
import { DEFAULT_LIMITS } from "../checkpoints/limits.ts";
import { storeFolder } from "../checkpoints/location.ts";
import { followRenames } from "../checkpoints/moves.ts";
import { Store } from "../checkpoints/store.ts";
import { shownPath } from "../checkpoints/wording.ts";
import { realTarget } from "../permissions/paths.ts";
import { entriesOf } from "../timeline/views.ts";
import type { DiffPlace, FileDiff } from "./session-diff.ts";

export async function compareCopies({ entries, cwd, haruHome }: DiffPlace): Promise<FileDiff[]> {
  const real = (path: string): Promise<string> => realTarget(path).catch(() => path);
  const root = await real(cwd);
  const formerRoots = await Promise.all(entriesOf(entries, "moved").map(({ from }) => real(from)));
  const formerStores = formerRoots.map((former) => storeFolder(haruHome, former));
  const store = new Store(storeFolder(haruHome, root), DEFAULT_LIMITS, formerStores);
  return netChanges(followRenames(entries, formerRoots, root)).flatMap((change) => {
    const file = changedFileOf(change);
    return file ? { ...file, path: shownPath(file.path, root), read: () => read(change, store) } : [];
  });
}

async function read({ before, after, wasInterrupted }: NetChange, store: Store): ReturnType<FileDiff["read"]> {
  const [from, to] = [bytesOf(before, store), bytesOf(after, store)];
  if (!from || !to) return { hunks: [], note: "no copy was kept" };
  const hunks = await hunksOfBytes(from, to);
  if (!hunks) return { hunks: [], note: "not text" };
  return wasInterrupted ? { hunks, note: "includes changes made outside this session" } : { hunks };
}

function bytesOf(state: PathState, store: Store): Uint8Array | undefined {
  if (state?.kind === "unsaved") return undefined;
  if (state?.kind === "file") return store.load(state.copy);
  return Buffer.from(state?.kind === "link" ? `link to ${state.target}\n` : "");
}
