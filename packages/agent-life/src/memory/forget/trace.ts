import { readdirSync, statSync } from "node:fs";
import { join } from "node:path";
import { kindAt, realOrSame } from "@haru/agent-sdk";

/** Whether a text holds what is to be forgotten. */
export type Holds = (text: string) => boolean;

/** What one file holds of it. */
export interface Trace {
  path: string;
  /** All that erasing removes. In a history, `line` is the row's id. */
  parts: { line?: number; text: string }[];
  erase(): Promise<void>;
}

/** Does one step. If it fails, the user is told, and the other steps still go ahead. */
export type Attempt = <T>(step: () => Promise<T[]> | T[]) => Promise<T[]>;

/** Follows links, and gives each file once, by its own path if that lies in the folder. */
export function filesUnder(root: string, isSkipped: (name: string, path: string) => boolean): string[] {
  const [files, seen, pending] = [[] as string[], new Set<string>(), [root]];
  const visit = (path: string): void => {
    const [kind, real] = [kindAt(path), realOrSame(path)];
    if (!kind || seen.has(real)) return;
    seen.add(real);
    if (kind === "file" && statSync(path).isFile()) files.push(path);
    for (const entry of kind === "folder" ? readdirSync(path, { withFileTypes: true }) : []) {
      const inner = join(path, entry.name);
      if (isSkipped(entry.name, inner)) continue;
      if (entry.isSymbolicLink()) pending.push(inner);
      else visit(inner);
    }
  };
  for (const path of pending) visit(path);
  return files.sort();
}

/** The strings and numbers in a value. With `hasOwnKeys`, its keys are somebody's words too. */
export function textsIn(value: unknown, hasOwnKeys: boolean): string[] {
  if (typeof value === "string" || typeof value === "number") return [String(value)];
  if (typeof value !== "object" || value === null) return [];
  const keys = hasOwnKeys && !Array.isArray(value) ? Object.keys(value) : [];
  return [...keys, ...Object.values(value).flatMap((inner) => textsIn(inner, hasOwnKeys))];
}

export function parsedOrSame(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}
