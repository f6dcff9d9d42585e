import { existsSync } from "node:fs";
import { escapeRegExp, type Homes, isJsonObject, type Json, realOrSame } from "@haru/agent-sdk";
import type { About } from "./about.ts";

/** Gives a text, or a path, with the new homes wherever it named the old ones. */
export type Mover = (text: string) => string;

export interface Movers {
  /** For what the user wrote. */
  written: Mover;
  /** For what haru files things under, which has no link on the way. */
  real: Mover;
}

export function moversOf(about: About, { haruHome, userHome }: Homes, realHaruHome: string): Movers {
  const pairs = (haru: string, user: string): Map<string, string> =>
    new Map([
      ...about.userHome.map((old): [string, string] => [old, user]),
      ...about.haruHome.map((old): [string, string] => [old, haru]),
    ]);
  return { written: moverOf(pairs(haruHome, userHome)), real: moverOf(pairs(realHaruHome, realOrSame(userHome))) };
}

/** `/home/mina` is not in `/home/minaj`, in `/mnt/home/mina`, or in `https://host/home/mina`. */
export function moverOf(moves: Map<string, string>): Mover {
  const olds = [...moves.keys()].filter((old) => old !== "/").sort((a, b) => b.length - a.length);
  if (olds.length === 0) return (text) => text;
  const escaped = olds.map(escapeRegExp);
  const name = String.raw`[\p{L}\p{M}\p{N}_.~-]`;
  const pattern = new RegExp(`(?<!${name})(?:${escaped.join("|")})(?!${name})`, "gu");
  return (text) => text.replace(pattern, (old) => moves.get(old) ?? old);
}

export function movedJson(value: Json, move: Mover): Json {
  if (typeof value === "string") return move(value);
  if (Array.isArray(value)) return value.map((item) => movedJson(item, move));
  if (!isJsonObject(value)) return value;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, movedJson(item, move)]));
}

/** The path, or with a number after it if that is taken. */
export function freePath(path: string): string {
  let free = path;
  for (let count = 2; existsSync(free); count++) free = `${path}-${count}`;
  return free;
}
