import { expect, test } from "vitest";
import { Collector } from "./collector.ts";

/** The collections that follow these frames, each with the number of its frame. */
function collections(frames, usedBytes = 50e6) {
  const seen = [];
  let drawn = 0;
  const collector = new Collector({
    usedBytes: () => usedBytes,
    collectSoon: () => seen.push(`soon ${drawn}`),
    collectAll: () => seen.push(`all ${drawn}`),
  });
  for (const isBusy of frames) {
    drawn++;
    collector.afterFrame(isBusy);
  }
  return seen;
}

const turn = (frames) => [...Array(frames - 1).fill(true), false];

test("the program is stopped only when a turn ends, never while it runs or for typing alone", () => {
  const typing = Array(60).fill(false);
  expect(collections([...turn(120), ...typing])).toEqual(["soon 50", "soon 100", "all 120", "soon 170"]);
});

test("short turns share a collection", () => {
  expect(collections([...turn(20), ...turn(20), ...turn(20), ...turn(20)])).toEqual(["soon 50", "all 60"]);
});

test("a very long session is never stopped", () => {
  expect(collections(turn(120), 200e6)).toEqual(["soon 50", "soon 100"]);
});
