import { chmodSync, existsSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, onTestFinished, test } from "vitest";
import { copyText } from "./clipboard.ts";

function desktop() {
  const program = '#!/bin/sh\n/bin/cat > "$HOME/copied"\n';
  const scratch = createScratch({ xsel: program, pbcopy: program });
  onTestFinished(() => scratch[Symbol.dispose]());
  for (const name of ["xsel", "pbcopy"]) chmodSync(scratch.path(name), 0o755);
  const written = [];
  const copy = (text, env) =>
    copyText(text, { PATH: scratch.project, HOME: scratch.home, DISPLAY: ":0", ...env }, (sent) => written.push(sent));
  return { scratch, written, copy };
}

test("copies through the terminal and the first program that works", async () => {
  const { scratch, written, copy } = desktop();
  await copy("값\t\x1b\n");
  expect([written, scratch.read("~/copied")]).toEqual([["\x1b]52;c;6rCSCRsK\x07"], "값\t\x1b\n"]);
});

test("over SSH only the terminal is asked, and through tmux too", async () => {
  const { scratch, written, copy } = desktop();
  await copy("hi", { SSH_TTY: "/dev/pts/1", TMUX: "on" });
  expect(written).toEqual(["\x1b]52;c;aGk=\x07\x1bPtmux;\x1b\x1b]52;c;aGk=\x07\x1b\\"]);
  expect(existsSync(scratch.path("~/copied"))).toBe(false);
});

test("a text too big for the terminal goes to a program, or is refused", async () => {
  const { scratch, written, copy } = desktop();
  const text = "가".repeat(300_000);
  await expect(copy(text, { SSH_TTY: "/dev/pts/1" })).rejects.toThrow("cannot copy");
  await copy(text);
  expect([written, scratch.read("~/copied") === text]).toEqual([[], true]);
});
