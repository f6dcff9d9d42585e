import { join, resolve } from "node:path";
import { readIfPresent } from "./store.ts";

/** A text that changes when HEAD moves. It is read from files, because running git would obey the folder's config. */
export function headMark(repository: string): string {
  const dotGit = join(repository, ".git");
  const gitDir = resolve(repository, textOf(dotGit)?.replace("gitdir: ", "") ?? dotGit);
  const common = resolve(gitDir, textOf(join(gitDir, "commondir")) ?? ".");
  const head = textOf(join(gitDir, "HEAD")) ?? "";
  if (!head.startsWith("ref: ")) return head;
  const ref = head.slice("ref: ".length);
  const commit =
    textOf(join(common, ref)) ??
    textOf(join(common, "packed-refs"))
      ?.split("\n")
      .find((line) => line.endsWith(` ${ref}`))
      ?.split(" ")[0] ??
    textOf(join(common, "reftable", "tables.list"));
  return `${ref} ${commit}`;
}

function textOf(path: string): string | undefined {
  return readIfPresent(path)?.toString().trim();
}
