import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join } from "node:path";
import { createScratch } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";
import * as z from "zod";
import { MAX_OUTPUT_FILE_BYTES } from "../output-file.ts";
import { createShellTools } from "./shell-tools.ts";

function openShell(files = {}, env = {}) {
  const scratch = createScratch(files);
  const { tools, close } = createShellTools({ ...scratch.workspace, env: { ...scratch.env, ...env } });
  const call = async (name, input, context = {}) => {
    const tool = tools.find((candidate) => candidate.name === name);
    const signal = new AbortController().signal;
    const output = await tool.run(tool.input.parse(input), { signal, progress: () => {}, ...context });
    return { ...output, text: output.content[0].text };
  };
  const bash = (command, input = {}, context = {}) => call("Bash", { command, ...input }, context);
  return {
    scratch,
    tools,
    close,
    call,
    bash,
    background: async (command) => (await bash(command, { run_in_background: true })).details.jobId,
    [Symbol.asyncDispose]: async () => {
      await close();
      scratch[Symbol.dispose]();
    },
  };
}

const eventually = (check) => vi.waitFor(check, { timeout: 15_000, interval: 20 });
const isAlive = (pid) => /^\s*[^Z\s]/.test(spawnSync("ps", ["-o", "stat=", "-p", pid], { encoding: "utf8" }).stdout);

/** Each writes its id to a file of its name once it is in position. */
const STRAGGLERS = {
  plain: "sh -c 'echo $$ > plain; exec sleep 500' &",
  deaf: `sh -c 'sh -c "trap \\"\\" TERM HUP; echo \\$\\$ > deaf; exec sleep 500" & wait' &`,
  bare: "env -i /bin/sh -c 'echo $$ > bare; exec /bin/sleep 500' >/dev/null 2>&1 47>&- &",
  ...(process.platform === "linux" && {
    daemon: "setsid sh -c 'echo $$ > daemon; exec sleep 500' >/dev/null 2>&1 47>&- &",
  }),
};
const ALL_STRAGGLERS = Object.values(STRAGGLERS).join("\n");

async function livePids(scratch, names = Object.keys(STRAGGLERS)) {
  await eventually(() => expect(names.filter((name) => !scratch.read(name).endsWith("\n"))).toEqual([]));
  const pids = names.map((name) => scratch.read(name).trim());
  expect(pids.filter(isAlive)).toEqual(pids);
  return pids;
}

describe("results", () => {
  test("stdout and stderr come in order, also by their device names", async () => {
    await using shell = openShell();
    const command = "echo 1; echo 2 >&2; echo 3 > /dev/stderr; echo 4 > /dev/stdout";
    expect(await shell.bash(command)).toMatchObject({
      text: "1\n2\n3\n4",
      isError: false,
      details: { type: "command", command, exitCode: 0 },
    });
  });

  test.each([
    ["echo no; exit 3", /^Exit code 3\nno$/],
    ["set -e; false; echo unreachable", /^Exit code 1\n\(no output\)$/],
    ["echo 'open", /^Exit code [12]\n.*unexpected EOF/],
    ["kill -9 $$", /^Exit code 137\n/],
    ["echo last; kill 0", /^Exit code 143\nlast$/],
    ["kill -9 0", /^Killed by a signal\n/],
  ])("%s is an error that says how it ended", async (command, expected) => {
    await using shell = openShell();
    expect(await shell.bash(command)).toMatchObject({ isError: true, text: expect.stringMatching(expected) });
  });

  test.each([
    ["cat <<'E'\n$a \\n 'b' \"c\"\nE", "$a \\n 'b' \"c\""],
    ["echo $# # comment", "0"],
    ["true & wait; echo waited", "waited"],
    ["yes | head -1", "y"],
    ["exec > log; echo hidden", "(no output)"],
    ["set -x; true", expect.stringMatching(/^\++ true$/)],
    ["ps -ww -o args= -p $$ | grep -c 'needl[e]' || true # needle", "0"],
  ])("%j behaves as in a plain shell", async (command, expected) => {
    await using shell = openShell();
    expect(await shell.bash(command)).toMatchObject({ isError: false, text: expected });
  });

  test("a command may be longer than an argument can be, but may not hold a NUL", async () => {
    await using shell = openShell();
    const content = "줄 line\n".repeat(16_000);
    await shell.bash(`cat > big <<'E'\n${content}E`);
    expect(shell.scratch.read("big") === content).toBe(true);
    await expect(shell.bash("touch a\0b")).rejects.toThrow("NUL");
  });

  test("characters written a byte at a time reach progress and the result whole", async () => {
    await using shell = openShell();
    const writes = [...Buffer.from("값=漢😀")].map((byte) => `printf '\\x${byte.toString(16)}'; sleep 0.02`);
    const shown = [];
    const { text } = await shell.bash(writes.join("\n"), {}, { progress: (part) => shown.push(part) });
    expect([text, shown.join("")]).toEqual(["값=漢😀", "값=漢😀"]);
  });

  test("the user's start-up files are not run", async () => {
    await using shell = openShell({ "~/.bashrc": "echo rc", "~/.bash_profile": "echo profile" });
    expect((await shell.bash("echo only")).text).toBe("only");
  });

  test("a missing bash is named", async () => {
    await using shell = openShell({}, { PATH: "/nowhere" });
    await expect(shell.bash("true")).rejects.toThrow("Could not start bash");
  });

  test("the specs are small", async () => {
    await using shell = openShell();
    const specs = shell.tools.map(({ name, description, input }) => {
      const { $schema, ...schema } = z.toJSONSchema(input, { io: "input" });
      return { name, description, schema };
    });
    expect(JSON.stringify(specs).length).toBeLessThan(1250);
  });
});

describe("commands that want input", () => {
  const commit = "git init -q; touch a; git add a; git -c user.name=a -c user.email=a@a.test commit";
  test.each([
    ["sort", /\(no output\)/],
    [commit, /^Exit code 1\n.*empty commit message/s],
    ["read -rs password < /dev/tty", /^Exit code 1\n.*\/dev\/tty/],
  ])("%s ends by itself, in foreground and background", async (command, expected) => {
    await using shell = openShell({}, { GIT_EDITOR: "sleep 500 #", EDITOR: "sleep 500 #" });
    expect((await shell.bash(command)).text).toMatch(expected);
    const task_id = await shell.background(command);
    expect((await shell.call("TaskOutput", { task_id, block: true })).text).toMatch(expected);
  });
});

describe("ending", () => {
  test.each([
    ["a quiet child", "sleep 500 &"],
    ["a chatty child", "while :; do echo chat; sleep 0.01; done &"],
    ["a child in its own session", "perl -MPOSIX -e 'setsid; sleep 20' &"],
  ])("the call returns while %s keeps the pipe", async (_name, child) => {
    await using shell = openShell();
    const { text, isError } = await shell.bash(`${child} echo up $!`);
    expect(isError).toBe(false);
    expect(isAlive(/up (\d+)/.exec(text)[1])).toBe(true);
  });

  test("a timeout is capped by the environment and returns partial output", async () => {
    await using shell = openShell({}, { BASH_MAX_TIMEOUT_MS: "700" });
    expect(await shell.bash("echo partial; sleep 500 & sleep 500", { timeout: 500_000 })).toMatchObject({
      text: expect.stringMatching(/^Timed out after 700 ms.*\npartial/),
      isError: true,
      details: { exitCode: null },
    });
  });

  test("a timeout returns even if a child that cannot be found keeps the pipe", async () => {
    await using shell = openShell();
    // It has a session of its own, no mark and no parent, and ends when the scratch folder does.
    const hidden = `(env -i "$(command -v perl)" -MPOSIX -e 'setsid; POSIX::close 47; sleep 1 while -e $ARGV[0]' "$PWD" & echo $! > hidden)`;
    const { text } = await shell.bash(`${hidden}; echo partial; sleep 500`, { timeout: 700 });
    expect(text).toMatch(/^Timed out after 700 ms.*\npartial/);
    await livePids(shell.scratch, ["hidden"]);
  });

  test("an abort returns partial output and ends this command's processes only", async () => {
    await using shell = openShell();
    const earlier = (await shell.bash("sleep 500 & echo $!")).text;
    const abort = new AbortController();
    const shown = [];
    const context = { signal: abort.signal, progress: (part) => shown.push(part) };
    const result = shell.bash(`${ALL_STRAGGLERS}\necho partial; wait`, {}, context);
    const pids = await livePids(shell.scratch);
    await eventually(() => expect(shown).toEqual(["partial\n"]));
    abort.abort();
    expect((await result).text).toMatch(/^Interrupted.*\npartial/);
    expect([earlier, ...pids].filter(isAlive)).toEqual([earlier]);
  });

  test("nothing runs after an abort or after close", async () => {
    await using shell = openShell();
    await expect(shell.bash("touch ran", {}, { signal: AbortSignal.abort() })).rejects.toThrow("Interrupted");
    await shell.close();
    await expect(shell.bash("touch ran")).rejects.toThrow("session has ended");
    expect(existsSync(shell.scratch.path("ran"))).toBe(false);
  });

  test("a finished command leaves no helper behind", async () => {
    await using shell = openShell();
    const token = (await shell.bash("echo $__haru_token")).text;
    expect(token).toMatch(/^[0-9a-f]{16}$/);
    await eventually(() => expect(spawnSync("pgrep", ["-f", token]).status).toBe(1));
  });

  test("close ends all that commands left behind, and nothing of another session", async () => {
    await using shell = openShell();
    await using other = openShell();
    const bystander = (await other.bash("sleep 500 & echo $!")).text;
    for (const command of Object.values(STRAGGLERS)) await shell.bash(command);
    const pids = await livePids(shell.scratch);
    await shell.close();
    expect([bystander, ...pids].filter(isAlive)).toEqual([bystander]);
  });

  test.each(["is killed", "exits without closing"])("nothing is left when the host %s", async (how) => {
    using scratch = createScratch();
    const host = spawnHost(scratch, Object.values(STRAGGLERS), "process.stdin.resume();");
    const exited = once(host, "exit");
    const pids = await livePids(scratch);
    if (how === "is killed") host.kill("SIGKILL");
    else host.stdin.end();
    await exited;
    await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
  });
});

test("a command cannot draw on the host's terminal, and ends when that terminal closes", async () => {
  using scratch = createScratch();
  writeHost(scratch, ["echo DRAWN > /dev/tty", ALL_STRAGGLERS], "setInterval(() => {}, 1000);");
  let screen = "";
  const data = (_terminal, bytes) => {
    screen += Buffer.from(bytes).toString();
  };
  const host = Bun.spawn([process.execPath, "host.mjs"], {
    cwd: scratch.project,
    env: scratch.env,
    terminal: { data },
  });
  const pids = await livePids(scratch);
  host.terminal.close();
  await host.exited;
  expect(screen).toMatch(/^Exit code 1\s+.*\/dev\/tty/);
  await eventually(() => expect(pids.filter(isAlive)).toEqual([]));
});

/** A program that runs the commands and prints each result. */
function writeHost(scratch, commands, ending) {
  scratch.write({
    "host.mjs": `
      import { createShellTools } from ${JSON.stringify(join(import.meta.dirname, "shell-tools.ts"))};
      const { tools } = createShellTools(${JSON.stringify(scratch.workspace)});
      for (const command of ${JSON.stringify(commands)}) {
        const { content } = await tools[0].run({ command }, { signal: new AbortController().signal, progress() {} });
        console.log(content[0].text);
      }
      ${ending}`,
  });
}

function spawnHost(scratch, commands, ending = "", limits = ":") {
  writeHost(scratch, commands, ending);
  const args = ["-c", `${limits}; exec "$0" host.mjs`, process.execPath];
  return spawn("bash", args, { cwd: scratch.project, env: scratch.env });
}

describe("long output", () => {
  test("the result fits the cap with its status and notice, and the file holds everything", async () => {
    await using shell = openShell();
    const { text } = await shell.bash("seq 50000; cd /; exit 1");
    expect(text.length).toBeLessThanOrEqual(30_000);
    expect(text).toMatch(/^Exit code 1\n1\n2\n.*characters left out.*\n50000\n\[\/ is outside/s);
    const saved = readFileSync(/Read (\S+)/.exec(text)[1], "utf8");
    expect(saved === Array.from({ length: 50_000 }, (_, index) => `${index + 1}\n`).join("")).toBe(true);
  });

  test.each(["foreground", "background"])("endless output in the %s stays under the caps", async (where) => {
    await using shell = openShell();
    const command = "yes | head -c 40000000; touch flooded; yes";
    const flooded = () => eventually(() => expect(existsSync(shell.scratch.path("flooded"))).toBe(true));
    let result: { text: string };
    if (where === "background") {
      const task_id = await shell.background(command);
      await flooded();
      result = await shell.call("TaskStop", { task_id });
    } else {
      const abort = new AbortController();
      void flooded().then(() => abort.abort());
      result = await shell.bash(command, {}, { signal: abort.signal });
    }
    expect(result.text.length).toBeLessThanOrEqual(30_000);
    expect(result.text).toContain("the first 32 MiB");
    const { outputDir } = shell.scratch.workspace;
    expect(readdirSync(outputDir).map((name) => statSync(join(outputDir, name)).size)).toEqual([MAX_OUTPUT_FILE_BYTES]);
  });

  test("a write that fails part-way is reported, and the next command runs", async () => {
    using scratch = createScratch();
    const host = spawnHost(scratch, ["seq 200000", "echo alive"], "", "trap '' XFSZ; ulimit -f 200");
    const printed = Buffer.concat(await host.stdout.toArray()).toString();
    expect(printed).toMatch(/could not be saved: EFBIG.*\n200000\nalive\n$/s);
  });
});

describe("background tasks", () => {
  test("each read gives the status and only new output, and the directory stays", async () => {
    await using shell = openShell({ "sub/file": "" });
    const task_id = await shell.background("cd sub; echo one; until [ -e go ]; do sleep 0.02; done; echo two; exit 4");
    await eventually(async () => expect((await shell.call("TaskOutput", { task_id })).text).toBe("Running\none"));
    expect((await shell.call("TaskOutput", { task_id, timeout: 20 })).text).toBe("Running\n(no output)");
    shell.scratch.write({ "sub/go": "" });
    expect((await shell.call("TaskOutput", { task_id, block: true })).text).toBe("Exit code 4\ntwo");
    expect((await shell.bash("pwd")).text).toBe(shell.scratch.project);
  });

  test("stopping lets a task clean up, and leaves the others running", async () => {
    await using shell = openShell();
    await shell.background("sleep 500 & echo $! > other; wait");
    const task_id = await shell.background("trap 'echo bye; exit' TERM; sleep 500 & echo $! > plain; wait");
    const pids = await livePids(shell.scratch, ["plain", "other"]);
    expect((await shell.call("TaskStop", { task_id })).text).toMatch(/^Stopped\n.*bye/s);
    expect(pids.map(isAlive)).toEqual([false, true]);
  });

  test.runIf(STRAGGLERS.daemon)("stopping a finished task ends the daemon that it started", async () => {
    await using shell = openShell();
    const task_id = await shell.background(`${STRAGGLERS.daemon} until [ -s daemon ]; do sleep 0.01; done`);
    await shell.call("TaskOutput", { task_id, block: true });
    const pids = await livePids(shell.scratch, ["daemon"]);
    await shell.bash("true");
    await shell.call("TaskStop", { task_id });
    expect(pids.filter(isAlive)).toEqual([]);
  });

  test("an unknown id lists the known ones", async () => {
    await using shell = openShell();
    const known = await shell.background("true");
    await expect(shell.call("TaskStop", { task_id: "nope" })).rejects.toThrow(`Known tasks: ${known}`);
  });
});
