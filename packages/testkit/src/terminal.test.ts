import { expect, test } from "vitest";
import { createScratch } from "./scratch.ts";
import { startTerminal } from "./terminal.ts";

test("shows what a program prints, with the cursor counted in cells", async () => {
  using scratch = createScratch();
  const shell = 'read line; printf "%s %s> " "$(stty size)" "$line"; read line; exit 3';
  await using terminal = startTerminal(scratch, [], { shell });
  terminal.resize(40, 10);
  terminal.type("배포\r");
  expect(await terminal.waitFor(">")).toBe("배포\n10 40 배포>");
  expect(terminal.cursor()).toEqual({ row: 1, column: 12, visible: true });
  terminal.type("\r");
  expect(await terminal.exited).toBe(3);
});

test("hanging up sends SIGHUP", async () => {
  using scratch = createScratch();
  const shell = 'trap "exit 7" HUP; echo ready; while :; do sleep 0.05; done';
  await using terminal = startTerminal(scratch, [], { shell });
  await terminal.waitFor("ready");
  terminal.hangUp();
  expect(await terminal.exited).toBe(7);
});
