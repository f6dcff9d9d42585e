import { rmSync, statSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { sessionsFolder } from "./locations.ts";
import { Timeline } from "./timeline.ts";
import { TimelineFile } from "./timeline-file.ts";

const END = { type: "turn_end", end: { reason: "completed" } };
const parseLines = (text) =>
  text
    .trimEnd()
    .split("\n")
    .map((line) => JSON.parse(line));

test("entries form a chain under a versioned header, in a private file", () => {
  using scratch = createScratch();
  const file = new TimelineFile(scratch.path("sessions/s.jsonl"), expect.unreachable);
  const timeline = new Timeline("s", "/project", file);
  timeline.append(END);
  timeline.append(END);

  const saved = parseLines(scratch.read(file.path));
  file.close();
  expect(saved).toEqual(timeline.entries);
  expect(saved[0]).toMatchObject({ type: "session", version: 1, sessionId: "s", cwd: "/project" });
  expect(saved.map((entry) => entry.parentId)).toEqual([null, saved[0].id, saved[1].id]);
  expect(statSync(file.path).mode & 0o777).toBe(0o600);
  expect(statSync(scratch.path("sessions")).mode & 0o777).toBe(0o700);
});

test("a failed save is reported once, and made up for when the disk allows", () => {
  using scratch = createScratch({ sessions: "a file in the folder's place" });
  const warnings = [];
  const file = new TimelineFile(scratch.path("sessions/s.jsonl"), (text) => warnings.push(text));
  const timeline = new Timeline("s", "/project", file);
  timeline.append(END);
  timeline.append(END);
  rmSync(scratch.path("sessions"));
  timeline.append(END);
  file.close();

  expect(warnings).toEqual([expect.stringContaining("not being saved")]);
  expect(parseLines(scratch.read(file.path))).toEqual(timeline.entries);
});

test("projects with look-alike names get folders of their own", () => {
  const folders = ["/w/서버", "/w/문서", "/w/a.b", "/w/a-b", "/x/a-b"].map((cwd) => sessionsFolder("/h", cwd));
  expect(new Set(folders).size).toBe(5);
});
