import { renameSync, rmSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { waitingLetters } from "../serve/outbox.ts";
import { Store } from "../serve/store.ts";
import { watchExecutable } from "./supervised.ts";

const MINUTE = 60_000;

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

test("a replaced executable restarts the service once it has stopped changing", () => {
  using scratch = createScratch({ haru: "1", next: "2" });
  const restart = vi.fn();
  using _watch = watchExecutable(scratch.path("~/.haru"), scratch.path("haru"), restart);
  vi.advanceTimersByTime(10 * MINUTE);
  renameSync(scratch.path("next"), scratch.path("haru"));
  vi.advanceTimersByTime(MINUTE);
  scratch.write({ haru: "2, still being copied" });
  vi.advanceTimersByTime(MINUTE);
  expect(restart).not.toHaveBeenCalled();
  vi.advanceTimersByTime(10 * MINUTE);
  expect(restart).toHaveBeenCalledOnce();
});

test("an executable that has gone leaves the service running, and the user is told once", () => {
  using scratch = createScratch({ haru: "1" });
  const restart = vi.fn();
  using _watch = watchExecutable(scratch.path("~/.haru"), scratch.path("haru"), restart);
  rmSync(scratch.path("haru"));
  vi.advanceTimersByTime(5 * MINUTE);
  using store = new Store(scratch.path("~/.haru"));
  expect(waitingLetters(store).map(({ text }) => text)).toEqual([expect.stringContaining("haru service install")]);
  expect(restart).not.toHaveBeenCalled();
});
