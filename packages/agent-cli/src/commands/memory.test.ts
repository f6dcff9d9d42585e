import { once } from "node:events";
import { existsSync, readdirSync, readlinkSync } from "node:fs";
import { createScratch, runHaru, spawnHaru, startModelServer, startTerminal, startTui } from "@haru/testkit";
import { expect, test, vi } from "vitest";

const M = "~/.haru/memory";
const MODEL = ["--model", "anthropic/claude-sonnet-5-6"];
const FACTS = JSON.stringify({ facts: [{ fact: "Lives in Busan", quote: "I live in Busan", reason: "Home" }] });

test("what is said in a script is logged, promoted, recalled and reverted", async () => {
  using scratch = createScratch();
  await using server = await startModelServer((_, index) => ({ text: index === 3 ? FACTS : "Fine." }));
  const haru = (args, stdin) => runHaru(scratch, args, { env: server.env, stdin });
  await haru([...MODEL, "-p", "I live in Jeju"]);
  expect(existsSync(scratch.path(M))).toBe(false);
  await haru([...MODEL, "-p", "--memory", "I live in Busan"]);
  await haru([...MODEL, "-p", "--memory"], "I live in Daegu");

  const promoted = await haru(["memory", "promote", ...MODEL]);
  expect(promoted).toMatchObject({ code: 0, stdout: expect.stringContaining("Reviewed 1 day, and promoted 1 fact.") });
  expect(server.requests[3].text).not.toMatch(/Jeju|Daegu|Fine/);
  expect((await haru(["memory", "log"])).stdout).toMatch(
    /\+ Lives in Busan.*reason: Home.*source: daily\/.*“I live in Busan”/s,
  );
  expect(JSON.parse((await haru(["memory", "log", "--json"])).stdout)).toMatchObject([
    { changes: [{ reason: "Home" }] },
  ]);
  await haru([...MODEL, "-p", "--memory", "Hello"]);
  expect(server.requests[4].text).toContain("Lives in Busan");

  expect((await haru(["memory", "revert", "1"])).code).toBe(0);
  expect(scratch.read(`${M}/profile.md`)).not.toContain("Busan");
  expect(await haru(["memory", "revert", "7"])).toMatchObject({ code: 1, stderr: "haru: There is no promotion 7.\n" });
  expect(server.violations).toEqual([]);
});

test("a promotion that is killed leaves no lock, and its day is reviewed by the next", async () => {
  using scratch = createScratch({ [`${M}/daily/2026-12-01.md`]: "- I live in Busan\n" });
  await using server = await startModelServer([{ after: new Promise(() => {}) }, { text: FACTS }]);
  const child = spawnHaru(scratch, ["memory", "promote", ...MODEL], { env: server.env });
  await vi.waitFor(() => expect(server.requests).toHaveLength(1), { timeout: 15_000 });
  child.kill("SIGKILL");
  await once(child, "close");
  expect((await runHaru(scratch, ["memory", "promote", ...MODEL], { env: server.env })).code).toBe(0);
  expect(scratch.read(`${M}/profile.md`)).toBe("# Profile\n\n- Lives in Busan (2026-12-01, daily log)\n");
});

test("forget needs --yes in a script, and a vault needs no model", async () => {
  using scratch = createScratch({ [`${M}/profile.md`]: "- Lives in Busan\n- Likes tea\n" });
  const refused = await runHaru(scratch, ["memory", "forget", "busan"]);
  expect(refused).toMatchObject({
    code: 1,
    stdout: expect.stringMatching(/profile.md:1 {2}Lives in Busan.*Add --yes/s),
  });
  expect((await runHaru(scratch, ["memory", "forget", "--yes", "in", "busan"])).code).toBe(0);
  expect((await runHaru(scratch, ["memory", "vault", "vault"])).code).toBe(0);
  expect(readlinkSync(scratch.path("vault/profile.md"))).toBe(scratch.path(`${M}/profile.md`));
  expect(scratch.read("vault/profile.md")).toBe("- Likes tea\n");
});

test("Ctrl+C at forget's question keeps everything, and exits as a signal would", async () => {
  using scratch = createScratch({ [`${M}/profile.md`]: "- Lives in Busan\n" });
  await using terminal = startTerminal(scratch, ["memory", "forget", "busan"]);
  await terminal.waitFor(/ or .*\?$/);
  terminal.type("\x03");
  expect([await terminal.exited, scratch.read(`${M}/profile.md`)]).toEqual([130, "- Lives in Busan\n"]);
});

test("the interface asks before it forgets, and can delete the session that it is in", async () => {
  await using tui = await startTui([{ text: "Noted." }]);
  const { terminal, scratch, idleAfter } = tui;
  terminal.type("I live in Busan\r");
  await idleAfter("Noted.");
  terminal.type("/forget busan\r");
  await terminal.waitFor(/Forget 1 item for good\?.*I live in Busan.*Forget them/s);
  terminal.type("\r");
  await terminal.waitFor(/this session.*Delete them/s);
  terminal.type("\x1b[B\r");
  await idleAfter("Deleted 1 session.");
  expect(readdirSync(scratch.path("~/.haru/sessions"), { recursive: true }).join()).not.toContain(".jsonl");
});
