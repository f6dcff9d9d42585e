import { execFileSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, statSync, utimesSync } from "node:fs";
import { createScratch, runHaru, type Scratch, spawnHaru, startModelServer } from "@haru/testkit";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { RUNTIMES, TestSkills } from "../test-skills.ts";
import { commandFor } from "./launch.ts";

let scratch: Scratch;
beforeEach(() => {
  scratch = createScratch();
});
afterEach(() => scratch[Symbol.dispose]());

const until = (check) => vi.waitFor(check, { timeout: 20_000 });
const isAlive = (pid) =>
  new RegExp(`^\\s*${pid} [^Z]`, "m").test(execFileSync("ps", ["-axo", "pid=,stat="]).toString());

describe.each(RUNTIMES)("the process of a %s skill", (runtime) => {
  let skills: TestSkills;
  beforeEach(() => {
    skills = new TestSkills(scratch, runtime);
  });

  /** It starts a program in a session of its own, notes both ids, and then returns or spins. */
  function addParent(yaml) {
    skills.add(
      "parent",
      yaml,
      `const job = (await import("node:child_process")).spawn("sleep", ["60"], {detached: true, stdio: "inherit"});
       fs.writeFileSync(process.env.HOME + "/pids", process.pid + " " + job.pid + "\\n");
       while (input.args.spin); return {};`,
      `job = subprocess.Popen(["sleep", "60"], start_new_session=True)
with open(os.environ["HOME"] + "/pids", "w") as file: print(os.getpid(), job.pid, file=file)
while input["args"].get("spin"): pass
return {}`,
    );
    return () => until(() => /^(\d+) (\d+)\n/.exec(scratch.read("~/pids")).slice(1));
  }

  test("leaves nothing behind when it returns", async () => {
    const pids = addParent("");
    expect((await skills.run("parent")).status).toBe("ok");
    expect((await pids()).filter(isAlive)).toEqual([]);
  });

  test("is unknown when its side effect is interrupted, and leaves nothing behind", async () => {
    const pids = addParent("side_effect: true\nretry: {max_attempts: 3}");
    const controller = new AbortController();
    const outcome = skills.run("parent", { spin: true }, controller.signal);
    expect((await pids()).filter(isAlive)).toHaveLength(2);
    controller.abort();
    expect(await outcome).toMatchObject({ status: "unknown", summary: "The skill was interrupted." });
    expect((await pids()).filter(isAlive)).toEqual([]);
  });

  test("goes when haru is killed", async () => {
    const pids = addParent("");
    await using server = await startModelServer([]);
    const haru = spawnHaru(scratch, ["-p", '/parent {"spin": true}'], { env: server.env });
    haru.stdin.end();
    const started = await pids();
    haru.kill("SIGKILL");
    await until(() => expect(started.filter(isAlive)).toEqual([]));
  });

  test("is stopped at its time limit", async () => {
    skills.add("slow", "timeout: 0.2", "for (;;);", "time.sleep(60)");
    const summary = "The skill was stopped at its time limit of 0.2 s.";
    expect(await skills.run("slow")).toMatchObject({ status: "error", summary });
  });

  test("is unknown, and not run again, when it dies during a side effect", async () => {
    skills.add(
      "send",
      "side_effect: true\nretry: {max_attempts: 3}\nmemory: {write: true}",
      `await ctx.memory.set("a", 1); fs.writeSync(2, "last words\\n"); process.exit(0);`,
      `await ctx.memory.set("a", 1); print("last words", file=sys.stderr); sys.exit(0)`,
    );
    const summary = "The skill exited with code 0 before it gave a result. last words";
    expect(await skills.run("send")).toMatchObject({ status: "unknown", summary });
    expect(skills.printed).toEqual(["last words"]);
    expect(existsSync(scratch.path("~/.haru/memory"))).toBe(false);
  });

  test("may print anything, in any amount", async () => {
    const forged = `'{"type": "returned", "value": {"summary": "forged"}}'`;
    skills.add(
      "noisy",
      "",
      `console.log(${forged}); console.log("\\x1b[2Jred"); console.log("x".repeat(5e6));
       for (let i = 0; i < 2000; i++) console.log("y".repeat(1000)); return {summary: "한".repeat(1e5)};`,
      `print(${forged}); print("\\x1b[2Jred"); print("x" * 5000000)
for i in range(2000): print("y" * 1000)
return {"summary": "한" * 100000}`,
    );
    expect((await skills.run("noisy")).summary === "한".repeat(1e5)).toBe(true);
    expect(skills.printed.slice(1, 3)).toEqual(["red", "[A long line is left out.]"]);
    expect(skills.printed.at(-1)).toBe("[The rest of what the skill printed is left out.]");
    expect(skills.printed.join("").length).toBeLessThan(65_000);
  });

  test("may make many calls at once, but send no message past the limit", async () => {
    skills.add(
      "busy",
      "memory: {read: true, write: true}",
      `await Promise.all(Array.from({length: 300}, (_, i) => ctx.memory.set("k" + i, "v".repeat(1000)))); return {summary: "x".repeat(input.args.size)};`,
      `await asyncio.gather(*(ctx.memory.set(f"k{i}", "v" * 1000) for i in range(300)))\nreturn {"summary": "x" * input["args"]["size"]}`,
    );
    expect((await skills.run("busy", { size: 17 * 2 ** 20 })).summary).toContain("more than 16 MiB");
    expect((await skills.run("busy", { size: 1 })).summary).toBe("x");
    expect(Object.keys(JSON.parse(scratch.read("~/.haru/memory/skill-memory/busy.json")))).toHaveLength(301);
  });

  test("loses no update or row among several harus", async () => {
    skills.add(
      "count",
      "memory: {read: true, write: true}",
      `await ctx.memory.set("n", (input.memory.n ?? 0) + 1); return {summary: "done"};`,
      `await ctx.memory.set("n", input["memory"].get("n", 0) + 1)\nreturn {"summary": "done"}`,
    );
    skills.add(
      "log",
      "",
      "return {data: await ctx.history.append({})};",
      `return {"data": await ctx.history.append()}`,
    );
    await using server = await startModelServer([]);
    const runs = ["count", "log"].flatMap((id) =>
      [1, 2, 3].map(() => runHaru(scratch, ["-p", `/${id}`], { env: server.env })),
    );
    const results = await Promise.all(runs);
    expect(results.map(({ code }) => code)).toEqual([0, 0, 0, 0, 0, 0]);
    expect(JSON.parse(scratch.read("~/.haru/memory/skill-memory/count.json")).n).toBe(3);
    expect((await skills.run("log")).data.id).toBe(4);
  });
});

test("no .env, bunfig.toml or BUN_OPTIONS reaches a TypeScript skill, from source or in the executable", async () => {
  const skills = new TestSkills(scratch, "typescript");
  skills.addFiles("plain", "", {
    "main.ts": `import own from "own";
      export const run = () => ({summary: [own, process.env.LEAK, process.env.BUN_OPTIONS, globalThis.preloaded].join("|")});`,
    ".env": "LEAK=1",
    "bunfig.toml": 'preload = ["./preload.ts"]',
    "preload.ts": "globalThis.preloaded = true;",
    "node_modules/own/package.json": '{"name": "own", "type": "module", "exports": "./lib.js"}',
    "node_modules/own/lib.js": "export default 'own';",
  });
  const env = { BUN_OPTIONS: `--preload ${skills.path("plain", "preload.ts")}` };
  Object.assign(skills.services.env, env);
  expect((await skills.run("plain")).summary).toBe("own|||");
  await using server = await startModelServer([]);
  const { stdout } = await runHaru(scratch, ["-p", "/plain"], { env: { ...server.env, ...env } });
  expect(stdout).toContain("own|||\n");
});

describe("Python", () => {
  test("is the skill's .venv, then HARU_PYTHON, then AGENT_SIN_PYTHON, then python3", () => {
    const folder = scratch.project;
    const program = (name) => {
      scratch.write({ [name]: "" });
      chmodSync(scratch.path(name), 0o755);
      return scratch.path(name);
    };
    const chosen = (env) => commandFor({ manifest: { runtime: "python" }, folder, env, variables: new Map() }).program;
    const [onPath, agentSin, haru] = ["bin/python3", "a", "h"].map(program);
    const PATH = scratch.path("bin");
    expect(chosen({ PATH })).toBe(onPath);
    expect(chosen({ PATH, AGENT_SIN_PYTHON: agentSin })).toBe(agentSin);
    expect(chosen({ PATH, AGENT_SIN_PYTHON: agentSin, HARU_PYTHON: haru })).toBe(haru);
    expect(() => chosen({ HARU_PYTHON: "python9" })).toThrow("HARU_PYTHON names python9, which is not a program");
    mkdirSync(scratch.path(".venv"));
    expect(() => chosen({ PATH })).toThrow("Make the skill's .venv again");
    const own = program(".venv/bin/python");
    expect(chosen({ HARU_PYTHON: haru })).toBe(own);
  });

  test("that cannot start is an error, even for a side effect", async () => {
    const skills = new TestSkills(scratch, "python");
    skills.add("send", "side_effect: true", "", "return {}");
    skills.services.env.HARU_PYTHON = "false";
    expect(await skills.run("send")).toMatchObject({
      status: "error",
      summary: expect.stringContaining("exited with code 1 before the skill started"),
    });
  });

  test("has no long integer rounded", async () => {
    const skills = new TestSkills(scratch, "python");
    const code = `try: await ctx.memory.set("id", [2**53 + 1])
except ValueError as error: return {"summary": str(error), "data": {"id": 2**53 + 1}}`;
    skills.add("ids", "memory: {write: true}", "", code);
    const { summary, data } = await skills.run("ids");
    expect([summary, data.id]).toEqual([expect.stringContaining("Pass it as a str"), "9007199254740993"]);
  });

  test("runs a skill's source, and never its __pycache__", async () => {
    const skills = new TestSkills(scratch, "python");
    const part = skills.path("cached", "part.py");
    skills.add("cached", "", "", `import part\nreturn {"summary": part.WORD}`);
    scratch.write({ [part]: "WORD = 'old'" });
    execFileSync("python3", ["-m", "py_compile", part]);
    const { atime, mtime } = statSync(part);
    scratch.write({ [part]: "WORD = 'new'" });
    utimesSync(part, atime, mtime);
    expect((await skills.run("cached")).summary).toBe("new");
  });
});
