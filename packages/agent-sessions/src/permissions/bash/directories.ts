import { resolve } from "node:path";
import { kindAt } from "../paths.ts";
import { parseFlags } from "./flags.ts";
import { isComputed, locate } from "./locate.ts";
import type { Invocation, ShellPlace } from "./types.ts";

/** Where `cd`, `pushd` or `popd` goes. Undefined when that cannot be told beforehand. */
export function destinationOf({ name, args, directory }: Invocation, place: ShellPlace): string | undefined {
  const parsed = parseFlags(args, "-LP");
  const [operand, ...others] = parsed.operands;
  if (name === "popd" || !parsed.isListed || others.length > 0) return undefined;
  if (!operand) return name === "cd" ? place.userHome : undefined;
  if (isComputed(operand) || /^(-|\+\d+)$/.test(operand.value)) return undefined;
  if (place.env.CDPATH && !/^\.{0,2}(\/|$)/.test(operand.value)) return undefined;
  const logical = resolve(directory, operand.value);
  return !parsed.has("-P") && kindAt(logical) === "folder" ? logical : locate(directory, operand.value);
}

/** The folders that the shell may be in at one point of a script. */
export class Directories {
  current: string[];
  /** Where it would still be if a `cd` to a missing folder failed. That matters only once `&&` no longer guards. */
  #left: string[] = [];

  constructor(start: string) {
    this.current = [start];
  }

  move(targets: string[], isSure: boolean): void {
    if (targets.some((target) => kindAt(target) !== "folder")) this.#left.push(...this.current);
    this.current = [...new Set([...targets, ...(isSure ? [] : this.current)])];
  }

  include(others: string[]): void {
    this.current = [...new Set([...this.current, ...others])];
  }

  includeFailures(): void {
    this.include(this.#left.splice(0));
  }

  /** For what runs in a shell of its own. */
  apart(walk: () => void): void {
    const [current, left] = [this.current, this.#left];
    this.#left = [];
    walk();
    [this.current, this.#left] = [current, left];
  }

  /** For what may or may not run. */
  maybe(walk: () => void): void {
    const before = this.current;
    walk();
    this.include(before);
  }
}
