import { spawnSync } from "node:child_process";
import { renameSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import { Runner } from "./runner.ts";

const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });
const pgrep = (...args) => spawnSync("pgrep", args, { encoding: "utf8" }).stdout.split("\n").filter(Boolean);

/** A runner that has run one command, and has been asked to prepare for the next. */
async function prepared(files = {}, added = {}) {
  const scratch = createScratch({ "a/old": "", ...files });
  const env = { ...scratch.env, ...added };
  const runner = new Runner(env);
  const run = async (command, folder = "a") => {
    let output = "";
    const { ended } = await runner.start(command, scratch.path(folder), (text) => {
      output += text;
    });
    expect((await ended).exitCode).toBe(0);
    return output.trim();
  };
  const mark = await run("compgen -e HARU_TASK_");
  runner.prepare(scratch.path("a"));
  return {
    scratch,
    env,
    runner,
    run,
    /** The supervisor of the second command, and its forks. */
    helpers: () => pgrep("-f", `${mark} 2x`),
    [Symbol.asyncDispose]: async () => {
      await runner.close();
      scratch[Symbol.dispose]();
    },
  };
}

describe("a shell that was started ahead", () => {
  test("runs the next command", async () => {
    await using rig = await prepared();
    await eventually(() => expect(rig.helpers()).not.toEqual([]));
    expect(await rig.run("env | grep -c '^HARU_TASK_.*=2x$'")).toBe("1");
  });

  test("is passed over in another folder, and ends", async () => {
    await using rig = await prepared();
    expect(await rig.run("ls", ".")).toBe("a");
    await eventually(() => expect(rig.helpers()).toEqual([]));
  });

  test("is passed over once its folder has been replaced", async () => {
    await using rig = await prepared();
    renameSync(rig.scratch.path("a"), rig.scratch.path("b"));
    rig.scratch.write({ "a/new": "" });
    expect(await rig.run("ls")).toBe("new");
  });

  test("is passed over once the environment has changed", async () => {
    await using rig = await prepared();
    rig.env.LATE = "yes";
    expect(await rig.run("echo $LATE")).toBe("yes");
  });

  test("is passed over once it has been killed", async () => {
    await using rig = await prepared();
    const [supervisor] = pgrep("-P", String(process.pid)).filter((pid) => rig.helpers().includes(pid));
    process.kill(-supervisor, "SIGKILL");
    await eventually(() => expect(pgrep("-P", String(process.pid))).not.toContain(supervisor));
    expect(await rig.run("echo alive")).toBe("alive");
  });

  test("does not exist with BASH_ENV, whose file runs once for each command", async () => {
    await using rig = await prepared({ "a/setup": "echo ran >> log" }, { BASH_ENV: "./setup" });
    expect(rig.helpers()).toEqual([]);
    expect(await rig.run("cat log")).toBe("ran\nran");
  });

  test("outlasts TMOUT, and so does its command", async () => {
    await using rig = await prepared({}, { TMOUT: "1" });
    expect(await rig.run("sleep 1.5; echo lived $TMOUT")).toBe("lived 1");
  });

  test("ends with the session", async () => {
    await using rig = await prepared();
    await rig.runner.close();
    await eventually(() => expect(rig.helpers()).toEqual([]));
  });
});
