import { relative, sep } from "node:path";

/** Whether `path` is `folder` or lies below it. Links are not followed. */
export function isInside(folder: string, path: string): boolean {
  return relative(folder, path).split(sep)[0] !== "..";
}
