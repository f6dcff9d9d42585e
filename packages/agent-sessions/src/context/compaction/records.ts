import { headOf } from "@haru/agent-core";
import { changedFilesOf } from "../../checkpoints/changed-files.ts";
import type { Entry } from "../../timeline/entries.ts";
import { receiptsOf, todosOf } from "../../timeline/views.ts";

const MAX_FILES = 50;
const RECEIPTS = { count: 20, length: 200 };

/** What a summary must not get wrong, so it is computed and no model writes it. */
export function recordsOf(entries: readonly Entry[]): string {
  const changed = changedFilesOf(entries).map(({ path, change }) => `${path} (${change})`);
  const files = changed.slice(-MAX_FILES);
  if (changed.length > files.length) files.push(`and ${changed.length - files.length} more`);
  const receipts = receiptsOf(entries)
    .slice(-RECEIPTS.count)
    .map(({ status, title, text }) => headOf(`${status}: ${title}: ${text}`.replace(/\s+/g, " "), RECEIPTS.length));
  return [
    list("Open to-dos, as last written:", openTodos(entries)),
    list("Files changed so far:", files),
    list("The latest receipts:", receipts),
  ]
    .filter(Boolean)
    .join("\n\n");
}

function list(title: string, lines: string[]): string {
  return lines.length > 0 ? [title, ...lines].join("\n- ") : "";
}

function openTodos(entries: readonly Entry[]): string[] {
  return todosOf(entries).flatMap(({ status, content }) => (status === "completed" ? [] : `[${status}] ${content}`));
}
