import { chmodSync, existsSync } from "node:fs";
import { DatabaseSync } from "node:sqlite";
import { createScratch, type Scratch } from "@haru/testkit";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { builtInProgram } from "./listing.ts";
import { createNotify } from "./notify.ts";
import { runProgram } from "./run.ts";
import { TestSkills } from "./test-skills.ts";
import type { Program, Services, SkillContext } from "./types.ts";
import { forgetVariables, missingVariables, storeVariable } from "./variables.ts";

let scratch: Scratch;
let services: Services;
let programs: Record<string, Program>;
beforeEach(() => {
  scratch = createScratch();
  programs = {};
  services = { ...new TestSkills(scratch, "typescript").services, runSkill: run };
});
afterEach(() => {
  vi.useRealTimers();
  scratch[Symbol.dispose]();
});

function add(id, manifest, handler) {
  const source = { manifest: { id, ...manifest }, reach: "own-data", load: async () => handler };
  programs[id] = builtInProgram(source, services.haruHome, "en");
}
function run(id, args = {}, signal = new AbortController().signal) {
  return runProgram(programs[id], args, services, signal);
}
const MEMORY = { memory: { namespace: "n", read: true, write: true } };
const FILE = "~/.haru/memory/skill-memory/n.json";

test("a side effect that runs out of time is unknown, and its ctx is dead", async () => {
  let kept: SkillContext;
  add("hang", { ...MEMORY, side_effect: true, timeout: "200ms" }, (ctx) => {
    kept = ctx;
    return new Promise(() => {});
  });
  expect((await run("hang")).status).toBe("unknown");
  await expect(kept.history.append({})).rejects.toThrow("run is over");
});

test("a skill that was interrupted before it started did nothing", async () => {
  const handler = vi.fn();
  add("send", { side_effect: true }, handler);
  expect((await run("send", {}, AbortSignal.abort())).status).toBe("error");
  expect(handler).not.toHaveBeenCalled();
});

test("the clock stops while another skill runs", async () => {
  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout", "performance"] });
  add("approved", { timeout: "1h" }, () => ({ summary: String(Boolean(vi.advanceTimersByTime(600_000))) }));
  add("outer", { timeout: 5 }, (ctx) => ctx.skills.run("approved"));
  expect(await run("outer")).toMatchObject({ status: "ok", summary: "true" });
});

test("a skill that has notified or called another is not retried", async () => {
  const inner = vi.fn(() => ({}));
  services.notify = inner;
  add("inner", {}, inner);
  const retry = { max_attempts: 3 };
  add("calls", { retry }, (ctx) => ctx.skills.run("inner").then(() => ({ status: "error" })));
  add("notifies", { retry }, (ctx) => ctx.notify({ title: "a" }).then(() => ({ status: "error" })));
  await run("calls");
  await run("notifies");
  expect(inner).toHaveBeenCalledTimes(2);
});

test("a ring of skills ends", async () => {
  add("ring", MEMORY, (ctx) => ctx.skills.run("ring"));
  expect((await run("ring")).summary).toContain("4 deep: ring → ring");
});

test("two skills that each wait for the other's memory end, and lose nothing", async () => {
  const holding = { a: Promise.withResolvers(), b: Promise.withResolvers() };
  for (const [own, other] of ["ab", "ba"]) {
    const memory = { namespace: own, write: true };
    add(`write-${own}`, { memory, timeout: "100ms" }, () => ({}));
    add(own, { memory }, async (ctx) => {
      await ctx.memory.set("done", true);
      holding[own].resolve();
      await holding[other].promise;
      return { summary: (await ctx.skills.run(`write-${other}`)).summary };
    });
  }
  const outcomes = await Promise.all([run("a"), run("b")]);
  expect(outcomes.map(({ summary }) => summary).join()).toContain("Another skill is still using the memory");
  for (const name of "ab") expect(scratch.read(`~/.haru/memory/skill-memory/${name}.json`)).toContain('"done": true');
});

test.each([
  ['{"a": 1,', "n.json:1: not valid JSON"],
  ['{"__version": 2}', "a later haru wrote this file"],
])("memory that cannot be read stops the run, and stays: %s", async (text, cause) => {
  scratch.write({ [FILE]: text });
  const handler = vi.fn();
  add("write", { memory: { namespace: "n", write: true } }, handler);
  expect((await run("write")).summary).toContain(cause);
  expect([scratch.read(FILE), handler.mock.calls]).toEqual([text, []]);
});

test("an output is appended to a note as it was saved by hand", async () => {
  scratch.write({ "~/.haru/memory/notes/a.md": Buffer.from("\ufeff# 메모\r\n- 하나", "utf16le") });
  const outputs = [{ id: "o", path: "notes", filename: "a.md", append: true }];
  add("memo", { outputs }, (_, { args }) => ({ outputs: { o: { content: args.text } } }));
  await Promise.all([run("memo", { text: "- 둘" }), run("memo", { text: "- 둘" })]);
  expect(scratch.read("~/.haru/memory/notes/a.md")).toBe("# 메모\r\n- 하나\r\n- 둘\r\n- 둘\r\n");
});

test("a secret reaches no model, notification, output, error or other skill", async () => {
  const seen = [];
  const note = async (value) => seen.push(value) && { text: "" };
  Object.assign(services, { env: { KEY: "hunter22" }, ai: note, notify: note });
  const manifest = {
    required_env: ["KEY"],
    ai_steps: [{ id: "s", purpose: "p" }],
    outputs: [{ id: "o", filename: "o.md" }],
  };
  add("leaky", manifest, async (ctx, { args }) => {
    if (args.throws) throw new Error("401 for hunter22");
    await ctx.ai.run("s", { hunter22: "hunter22" });
    await ctx.notify({ body: "hunter22" });
    const summary = await ctx.skills.run("other", { key: "hunter22" }).catch(({ message }) => message);
    return { summary, outputs: { o: { content: "hunter22" } } };
  });
  expect((await run("leaky")).summary).toContain("hold a secret");
  expect(seen).toMatchObject([{ text: '{"[KEY]":"[KEY]"}' }, { body: "[KEY]" }]);
  expect(scratch.read("~/.haru/workspace/o.md")).toBe("[KEY]");
  expect((await run("leaky", { throws: true })).summary).toBe("401 for [KEY]");
});

test("a secret that is also the name of a field leaves the result whole", async () => {
  services.env = { A: "summary", B: "content" };
  add("odd", { required_env: ["A", "B"] }, async (ctx) => ({
    summary: (await ctx.history.append({ content: "kept" })).content,
  }));
  expect((await run("odd")).summary).toBe("kept");
});

test("a configured provider's key counts only if stored, and goes with the skill", async () => {
  const providers = { lab: { baseUrl: "http://127.0.0.1:1", apiKeyEnv: "LAB_KEY" } };
  scratch.write({
    "~/.haru/settings.json": JSON.stringify({ providers }),
    "~/.haru/credentials.json": '{"version": 1, "keys": {"openai": "kept"}}',
  });
  add("lab", { required_env: ["LAB_KEY"] }, () => ({}));
  const missing = async () => (await missingVariables(programs.lab, services.haruHome, { LAB_KEY: "x" })).length;
  expect(await missing()).toBe(1);
  await storeVariable(services.haruHome, "lab", "LAB_KEY", "its own");
  expect(await missing()).toBe(0);
  await forgetVariables(services.haruHome, "lab");
  expect(await missing()).toBe(1);
  expect(JSON.parse(scratch.read("~/.haru/credentials.json")).keys).toEqual({ openai: "kept" });
});

describe("a history", () => {
  const DATABASE = "~/.haru/skills/log/data/history.db";
  const call = (method, value) => run("log", { method, value });
  beforeEach(() =>
    add("log", {}, async (ctx, { args }) => ({ data: { got: await ctx.history[args.method](args.value) } })),
  );

  test("makes no file until it has a row, and refuses a time that is none", async () => {
    expect((await call("list", {})).data.got).toEqual([]);
    expect((await call("search", "a")).data.got).toEqual([]);
    for (const time of ["yesterday", "2027-02-30", "01/02/2027"]) {
      expect((await call("append", { time })).summary).toContain("time must be an ISO time");
    }
    expect((await call("list", { from: "2027-01-01" })).summary).toContain("from");
    expect(existsSync(scratch.path(DATABASE))).toBe(false);
  });

  test("takes a bare day as the whole local day", async () => {
    for (const time of ["2027-01-01T23:59", "2027-01-02", "2027-01-02 23:59:59", "2027-01-03"])
      await call("append", { time });
    const { got } = (await call("list", { since: "2027-01-02", until: "2027-01-02" })).data;
    expect(got.map(({ id }) => id)).toEqual([3, 2]);
  });

  test("forgets a row deleted from the file, and is left alone if a later haru wrote it", async () => {
    await call("append", { content: "secret plan" });
    const database = new DatabaseSync(scratch.path(DATABASE));
    expect(database.prepare("PRAGMA journal_mode").get().journal_mode).toBe("wal");
    database.exec("DELETE FROM history");
    expect((await call("search", "plan")).data.got).toEqual([]);
    database.exec("PRAGMA user_version = 2");
    database.close();
    expect((await call("append", {})).summary).toContain("a later haru wrote it");
  });
});

describe("the default notify", () => {
  function desktop(name, code) {
    scratch.write({ [`bin/${name}`]: `#!/bin/sh\nprintf '%s|' "$@" "$MINE" > "$HOME/args"\nexit ${code}` });
    chmodSync(scratch.path(`bin/${name}`), 0o755);
    return { PATH: scratch.path("bin"), HOME: scratch.home, MINE: "private" };
  }
  const message = { title: '-u "$(id)"', body: "<b>약</b> C:\\new" };

  test("keeps text as text", async () => {
    const linux = createNotify(desktop("notify-send", 0), undefined, "linux");
    expect(await linux(message)).toEqual({ ok: true, channel: "desktop" });
    expect(scratch.read("~/args")).toBe('--app-name=haru|--|-u "$(id)"|&lt;b&gt;약&lt;/b&gt; C:\\\\new||');
    const mac = createNotify(desktop("osascript", 0), undefined, "darwin");
    expect(await mac(message)).toEqual({ ok: true, channel: "macos" });
    expect(scratch.read("~/args")).toContain('end run|--|-u "$(id)"||<b>약</b> C:\\new|');
  });

  test("says where a message went, or that it went nowhere", async () => {
    const [env, shown] = [desktop("notify-send", 1), []];
    expect(await createNotify(env, undefined, "linux")(message)).toMatchObject({ ok: false });
    const notify = createNotify(env, (text) => shown.push(text), "linux");
    expect(await notify({ title: "a", body: "b" })).toEqual({ ok: true, channel: "stderr" });
    expect(await notify({ title: "c", channel: "mail" })).toMatchObject({ ok: false, channel: "mail" });
    expect(shown).toEqual(["a: b"]);
  });
});
