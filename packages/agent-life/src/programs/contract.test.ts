import { existsSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { createScratch, type Scratch } from "@haru/testkit";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { RUNTIMES, TestSkills } from "./test-skills.ts";
import { storeVariable } from "./variables.ts";

describe.each(RUNTIMES)("a %s skill", (runtime) => {
  const isPython = runtime === "python";
  let scratch: Scratch;
  let skills: TestSkills;
  beforeEach(() => {
    scratch = createScratch();
    skills = new TestSkills(scratch, runtime);
  });
  afterEach(() => {
    vi.useRealTimers();
    scratch[Symbol.dispose]();
  });
  const saved = (namespace) => JSON.parse(scratch.read(`~/.haru/memory/skill-memory/${namespace}.json`));
  const MEMORY = "memory: {namespace: todo, read: true, write: true}";

  test("runs when it was saved as UTF-16", async () => {
    skills.add("wide", "", 'return {summary: "한글"};', 'return {"summary": "한글"}');
    const entry = skills.path("wide", isPython ? "main.py" : "main.ts");
    scratch.write({ [entry]: Buffer.from(`\ufeff${scratch.read(entry)}`, "utf16le") });
    expect(await skills.run("wide")).toMatchObject({ status: "ok", summary: "한글" });
  });

  test("gets its input, logs, and tells the time", async () => {
    skills.services.locale = "ko";
    skills.services.env.TZ = "Asia/Seoul";
    skills.add(
      "echo",
      "input: {schema: {properties: {n: {type: integer}, city: {default: 서울}}}}",
      `ctx.log.info("a"); ctx.log.warn("b"); ctx.log.error("c"); return {title: "T", data: {input, now: ctx.now()}};`,
      `ctx.log.info("a"); ctx.log.warn("b"); ctx.log.error("c")\nreturn {"title": "T", "summary": None, "data": {"input": input, "now": ctx.now()}}`,
    );
    const outcome = await skills.run("echo", { n: "3" });
    expect(outcome).toMatchObject({ status: "ok", title: "T", summary: "T", suggestions: [], saved: [] });
    expect(outcome.data.input).toEqual({
      args: { n: 3, city: "서울" },
      trigger: { type: "manual", id: "manual", time: expect.stringMatching(/^\d{4}-.*Z$/) },
      sources: {
        workspace: scratch.path("~/.haru/workspace"),
        notes_dir: scratch.path("~/.haru/memory/notes"),
        memory_dir: scratch.path("~/.haru/memory"),
        index_dir: scratch.path("~/.haru/workspace/index"),
        logs_dir: scratch.path("~/.haru/workspace/logs"),
        locale: "ko",
        timezone: "Asia/Seoul",
      },
      memory: {},
    });
    expect(outcome.data.now).toMatch(isPython ? /T.*\+00:00$/ : /T.*Z$/);
    expect(skills.printed).toEqual(["a", "warning: b", "error: c"]);
  });

  test("may name its entry and handler, be synchronous, and import siblings and _shared", async () => {
    const files = isPython
      ? {
          "src/job.py": `from __future__ import annotations
import dataclasses, os, sys
sys.path.insert(0, os.path.join(os.path.dirname(__file__), "..", "..", "_shared"))
from haru_skill import Context, Input, Result
import near, far, calendar
@dataclasses.dataclass
class Words:
    text: str
def go(ctx: Context, input: Input) -> Result:
    return {"summary": Words(near.WORD + far.WORD).text, "data": {"isStandard": calendar.isleap(2028)}}`,
          "src/near.py": "WORD = 'near '",
          "src/calendar.py": "raise SystemExit",
          "../_shared/far.py": "WORD = 'far'",
        }
      : {
          "src/job.ts": `import { near } from "./near.ts"; import far from "../../_shared/far.cjs"; import own from "own";
export default { word: near, go() { return { summary: this.word + far, data: { isStandard: own } }; } };`,
          "src/near.ts": "export const near: string = 'near ';",
          "../_shared/far.cjs": "module.exports = 'far';",
          "node_modules/own/index.js": "module.exports = true;",
        };
    skills.addFiles("parts", `entry: src/job.${isPython ? "py" : "ts"}\nhandler: go`, files);
    expect(await skills.run("parts")).toMatchObject({ summary: "near far", data: { isStandard: true } });
    expect(existsSync(skills.path("parts", "src/__pycache__"))).toBe(false);
  });

  test("shares a namespace, sees its writes at once, and merges by key", async () => {
    scratch.write({ "~/.haru/memory/skill-memory/todo.json": '\ufeff{"__version": 1, "kept": 1, "items": ["a"]}' });
    skills.add(
      "add",
      MEMORY,
      `const set = await ctx.memory.set("items", [...input.memory.items, "나"]);
       return {data: {set, before: input.memory, now: await ctx.memory.get("items"), none: await ctx.memory.get("constructor") === undefined}};`,
      `done = await ctx.memory.set("items", input["memory"]["items"] + ["나"])
return {"data": {"set": done, "before": input["memory"], "now": await ctx.memory.get("items"), "none": await ctx.memory.get("constructor") is None}}`,
    );
    const { data } = await skills.run("add");
    expect(data).toEqual({ set: true, before: { kept: 1, items: ["a"] }, now: ["a", "나"], none: true });
    expect(saved("todo")).toEqual({ __version: 1, kept: 1, items: ["a", "나"] });
  });

  test("loses no write that it did not await", async () => {
    skills.add(
      "hasty",
      MEMORY,
      `const rows = await ctx.history.list(); for (let i = 0; i < 200; i++) ctx.history.append({content: "x".repeat(999)});
       ctx.memory.set("a", 1); return {data: {rows}};`,
      `rows = await ctx.history.list()
for _ in range(200): ctx.history.append(content="x" * 999)
ctx.memory.set("a", 1)
return {"data": {"rows": rows}}`,
    );
    await skills.run("hasty");
    expect(saved("todo").a).toBe(1);
    expect((await skills.run("hasty")).data.rows).toHaveLength(200);
  });

  test("has no right to memory by default", async () => {
    scratch.write({ "~/.haru/memory/skill-memory/shy.json": '{"a": 1}' });
    skills.add(
      "shy",
      "",
      `ctx.log.info(JSON.stringify([input.memory, await ctx.memory.get("a")])); await ctx.memory.set("a", 2);`,
      `import json\nctx.log.info(json.dumps([input["memory"], await ctx.memory.get("a")], separators=",:")); await ctx.memory.set("a", 2)`,
    );
    expect((await skills.run("shy")).summary).toContain("needs memory.write: true");
    expect(skills.printed[0]).toBe("[{},null]");
    expect(saved("shy")).toEqual({ a: 1 });
  });

  test.each(["skipped", "error"])("saves nothing when it says %s", async (status) => {
    skills.add(
      "no",
      `${MEMORY}\noutputs: [{id: o, path: notes, filename: o.md}]`,
      `await ctx.memory.set("a", 1); return {status: input.args.status, outputs: {o: {content: "x"}}};`,
      `await ctx.memory.set("a", 1)\nreturn {"status": input["args"]["status"], "outputs": {"o": {"content": "x"}}}`,
    );
    expect((await skills.run("no", { status })).status).toBe(status);
    expect(existsSync(scratch.path("~/.haru/memory"))).toBe(false);
  });

  test("appends to one output and replaces another, by the local date", async () => {
    vi.useFakeTimers({ toFake: ["Date"], now: new Date("2027-03-31T16:00:00Z") });
    skills.services.env.TZ = "Asia/Seoul";
    skills.add(
      "memo",
      `outputs:
  - {id: note, type: markdown, path: "notes/{{yyyy}}/{{MM}}", filename: "{{date}}.md", append: true, show_saved: false}
  - {id: last, type: markdown, path: "reports/{{dd}}", filename: "{{datetime}}.md"}`,
      `const o = {content: input.args.text, frontmatter: {tags: ["a: b"]}}; return {outputs: {note: o, last: o}};`,
      `o = {"content": input["args"]["text"], "frontmatter": {"tags": ["a: b"]}}\nreturn {"outputs": {"note": o, "last": o}}`,
    );
    await skills.run("memo", { text: "- 하나" });
    const report = scratch.path("~/.haru/workspace/reports/01/2027-03-31T16:00:00.000Z.md");
    expect((await skills.run("memo", { text: "- 둘" })).saved).toEqual([report]);
    const head = '---\ntags:\n  - "a: b"\n---\n\n';
    expect(scratch.read("~/.haru/memory/notes/2027/04/2027-04-01.md")).toBe(`${head}# 2027-04-01\n\n- 하나\n- 둘\n`);
    expect(scratch.read(report)).toBe(`${head}- 둘`);
  });

  test("cannot reach haru's own files with an output, and then saves nothing", async () => {
    scratch.write({ "~/.haru/memory/profile.md": "me", "~/.haru/settings.json": "{}", "~/.haru/memory/notes/a": "" });
    symlinkSync("../profile.md", scratch.path("~/.haru/memory/notes/link.md"));
    skills.add(
      "out",
      `${MEMORY}\noutputs: [{id: a, path: ., filename: settings.json}, {id: b, path: notes, filename: link.md}]`,
      `await ctx.memory.set("a", 1); return {outputs: {a: {content: "x"}, b: {content: "x"}}};`,
      `await ctx.memory.set("a", 1)\nreturn {"outputs": {"a": {"content": "x"}, "b": {"content": "x"}}}`,
    );
    const { status, summary } = await skills.run("out");
    expect([status, summary]).toEqual(["error", expect.stringContaining("link.md leads out of")]);
    expect([scratch.read("~/.haru/memory/profile.md"), scratch.read("~/.haru/settings.json")]).toEqual(["me", "{}"]);
    expect(readdirSync(scratch.path("~/.haru/workspace"))).toEqual([]);
    expect(existsSync(scratch.path("~/.haru/memory/skill-memory"))).toBe(false);
  });

  test("runs its AI steps, and notifies", async () => {
    const asked = [];
    skills.services.ai = async (request) => {
      asked.push(request);
      if (request.system === "Fail") throw new Error("overloaded");
      return { text: "맑음", provider: "p", modelId: "m" };
    };
    skills.services.notify = async (message) => ({ ok: true, channel: "test", detail: JSON.stringify(message) });
    skills.add(
      "ai",
      `ai_steps:
  - {id: sum, purpose: Sum up, model: chat}
  - {id: named, purpose: Other, model: haiku}
  - {id: maybe, purpose: Fail, optional: true}
  - {id: must, purpose: Fail}`,
      `const all = [];
       for (const [id, payload] of input.args.calls) all.push(await ctx.ai.run(id, payload).catch((e) => e.message));
       return {data: {all, sent: await ctx.notify({title: "t", body: "b", discordThreadId: "1"})}};`,
      `all = []
for step, payload in input["args"]["calls"]:
  try: all.append(await ctx.ai.run(step, payload))
  except Exception as error: all.append(str(error))
return {"data": {"all": all, "sent": await ctx.notify({"title": "t", "body": "b", "discordThreadId": "1"})}}`,
    );
    const calls = Object.entries({ sum: "as is", named: { a: 1 }, maybe: [1], must: "", undeclared: "" });
    const { data } = await skills.run("ai", { calls });
    expect(data.all).toEqual([
      { status: "ok", step_id: "sum", model_id: "m", provider: "p", text: "맑음" },
      expect.objectContaining({ step_id: "named" }),
      { status: "skipped", step_id: "maybe", reason: "overloaded", payload: [1] },
      "overloaded",
      expect.stringContaining('"undeclared" is not among ai_steps'),
    ]);
    expect(asked.slice(0, 2)).toEqual([
      { system: "Sum up", text: "as is", model: undefined },
      { system: "Other", text: '{"a":1}', model: "haiku" },
    ]);
    expect(data.sent).toEqual({ ok: true, channel: "test", detail: '{"title":"t","body":"b","discordThreadId":"1"}' });
  });

  test("keeps a history, and finds Korean in it", async () => {
    const rows = [
      { time: "2027-01-02T08:00:00+09:00", content: "팀 회의는 세 시", meta: { kg: 70 } },
      { time: "2027-01-01T23:30:00Z", meta: { meal: "김치찌개를 먹음" }, kcal: 500 },
      { time: "2020-05-05", content: "old meetings" },
    ];
    skills.add(
      "log",
      "",
      `for (const row of input.args.rows) await ctx.history.append(row);
       const found = []; for (const q of input.args.queries) found.push((await ctx.history.search(q)).map((r) => r.id));
       return {data: {found, all: await ctx.history.list(), one: await ctx.history.list({since: "2021-01-01", limit: 1})}};`,
      `for row in input["args"]["rows"]: await ctx.history.append(row)
found = [[r["id"] for r in await ctx.history.search(q)] for q in input["args"]["queries"]]
return {"data": {"found": found, "all": await ctx.history.list(), "one": await ctx.history.list(since="2021-01-01", limit=1)}}`,
    );
    const queries = ["회의를".normalize("NFD"), "김치찌개", "meeting", 'no" OR such*', ""];
    const { data } = await skills.run("log", { rows, queries });
    expect(data.found).toEqual([[1], [2], [3], [], []]);
    expect(data.all.map(({ id }) => id)).toEqual([2, 1, 3]);
    expect(data.one).toEqual([
      { id: 2, time: rows[1].time, meta: { kcal: 500, meal: "김치찌개를 먹음" }, content: "" },
    ]);
    expect(statSync(skills.path("log", "data/history.db")).mode & 0o777).toBe(0o600);
  });

  test("is retried after a throw and after an error, with fresh memory, unless it has a side effect", async () => {
    const code = [
      `const {id} = await ctx.history.append({}); await ctx.memory.set("try" + id, 1);
       if (id === 1) throw new Error("first"); return {status: id === 2 ? "error" : "ok", summary: "try " + id};`,
      `n = (await ctx.history.append())["id"]; await ctx.memory.set(f"try{n}", 1)
if n == 1: raise ValueError("first")
return {"status": "error" if n == 2 else "ok", "summary": f"try {n}"}`,
    ];
    skills.add("twice", `${MEMORY}\nretry: {max_attempts: 2, delay_ms: 1}`, ...code);
    skills.add("once", "retry: {max_attempts: 1}\nmemory: {write: true}", ...code);
    skills.add("send", "retry: {max_attempts: 2}\nmemory: {write: true}\nside_effect: true", ...code);
    const [twice, once, send] = await Promise.all(["twice", "once", "send"].map((id) => skills.run(id)));
    expect(twice).toMatchObject({ status: "ok", summary: "try 3" });
    expect(saved("todo")).toEqual({ __version: 1, try3: 1 });
    expect(once).toMatchObject({ status: "error", summary: "try 2" });
    expect(send).toMatchObject({ status: "error", summary: isPython ? "ValueError: first" : "first" });
  });

  test("sees only the variables it declared, and its secrets are masked", async () => {
    const yaml =
      "required_env: [TOKEN, {name: CITY, secret: false}, {name: OPENAI_API_KEY}, {name: NO, optional: true}]";
    const code = [
      `const t = process.env.TOKEN; console.log("out", t); ctx.log.info(encodeURIComponent(t));
       await ctx.history.append({content: t});
       return {summary: t + " in " + process.env.CITY, data: {env: process.env, rows: await ctx.history.list(), n: process.env.OPENAI_API_KEY.length}};`,
      `import urllib.parse
t = os.environ["TOKEN"]; print("out", t); ctx.log.info(urllib.parse.quote(t, safe=""))
await ctx.history.append(content=t)
return {"summary": t + " in " + os.environ["CITY"], "data": {"env": dict(os.environ), "rows": await ctx.history.list(), "n": len(os.environ["OPENAI_API_KEY"])}}`,
    ];
    skills.add("env", yaml, ...code);
    skills.add("other", yaml, ...code);
    Object.assign(skills.services.env, { TOKEN: " ", CITY: "Seoul", OPENAI_API_KEY: "for-haru", MINE: "private" });
    const refusal = "did not start, because it needs TOKEN, OPENAI_API_KEY to be set.";
    expect((await skills.run("env")).summary).toBe(`env ${refusal}`);

    await storeVariable(skills.services.haruHome, "env", "TOKEN", "s3/cr+et\n");
    await storeVariable(skills.services.haruHome, "env", "OPENAI_API_KEY", "for-the-skill");
    const { summary, data } = await skills.run("env");
    expect(summary).toBe("[TOKEN] in Seoul");
    expect(data).toMatchObject({
      env: { TOKEN: "[TOKEN]", HOME: scratch.home },
      rows: [{ content: "[TOKEN]" }],
      n: 13,
    });
    expect(data.env).not.toHaveProperty("MINE");
    expect(skills.printed.sort()).toEqual(["[TOKEN]", "out [TOKEN]"]);
    expect((await skills.run("other")).summary).toBe(`other ${refusal}`);
    expect(statSync(scratch.path("~/.haru/credentials.json")).mode & 0o777).toBe(0o600);
  });

  test("calls skills of its own namespace without waiting for itself or losing a write", async () => {
    skills.add(
      "count",
      MEMORY,
      `await ctx.memory.set("n", ((await ctx.memory.get("n")) ?? 0) + 1); return {summary: "counted"};`,
      `await ctx.memory.set("n", (await ctx.memory.get("n") or 0) + 1)\nreturn {"summary": "counted"}`,
    );
    skills.add(
      "outer",
      MEMORY,
      `await ctx.memory.set("n", 10); const [a] = await Promise.all([ctx.skills.run("count"), ctx.skills.run("count")]);
       return {summary: a.summary + await ctx.memory.get("n")};`,
      `await ctx.memory.set("n", 10); a, _ = await asyncio.gather(ctx.skills.run("count"), ctx.skills.run("count"))
return {"summary": a["summary"] + str(await ctx.memory.get("n"))}`,
    );
    expect((await skills.run("outer")).summary).toBe("counted12");
    await Promise.all([skills.run("count"), skills.run("count"), skills.run("count")]);
    expect(saved("todo").n).toBe(15);
  });

  test("says what is wrong with its result or its code", async () => {
    skills.add("give", "", "return input.args.value;", `return input["args"].get("value")`);
    expect((await skills.run("give")).summary).toContain("result: must be an object");
    expect((await skills.run("give", { value: { status: "done" } })).summary).toContain("result.status: must be");
    skills.add("odd", "", "return {data: {n: 1n}};", `return {"data": {"n": float("nan")}}`);
    expect((await skills.run("odd")).summary).toContain("result is not JSON");
    skills.add("typo", "", "return {;", "return {;");
    expect((await skills.run("typo")).summary).toMatch(/main\.(ts:3|py, line 3)/);
    skills.add("nameless", "handler: go", "", "pass");
    expect((await skills.run("nameless")).summary).toContain("no function named go");
  });
});
