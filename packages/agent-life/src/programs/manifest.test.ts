import { mkdirSync, renameSync, rmSync, symlinkSync } from "node:fs";
import { createScratch, type Scratch } from "@haru/testkit";
import { afterEach, beforeEach, describe, expect, test } from "vitest";
import { BUILT_INS } from "../builtin/index.ts";
import { createPrograms } from "./catalogue.ts";
import { codeHash } from "./code-hash.ts";
import { readProgram } from "./read-program.ts";

let scratch: Scratch;
beforeEach(() => {
  scratch = createScratch({ "s/main.py": "", "s/main.ts": "" });
});
afterEach(() => scratch[Symbol.dispose]());

const HEAD = "id: mail\nruntime: python\n";
async function read(yaml, locale = "en") {
  scratch.write({ "s/skill.yaml": yaml });
  return (await readProgram(scratch.path("s"), locale)).manifest;
}

describe("skill.yaml", () => {
  test.each([
    ["python", "main.py"],
    ["typescript", "main.ts"],
  ])("has defaults in %s, and tolerates unknown keys", async (runtime, entry) => {
    const unknown =
      "triggers: [{cron: x}]\nversion: 2\ninvocation: {discord_slash: {options: [{name: a, type: string}]}}";
    expect(await read(`id: mail\nruntime: ${runtime}\n${unknown}`)).toEqual({
      id: "mail",
      name: "mail",
      description: "",
      runtime,
      entry,
      handler: "run",
      invocation: { phrases: [], patterns: [], hints: [] },
      inputSchema: { type: "object" },
      outputs: [],
      aiSteps: [],
      memory: { namespace: "mail", read: false, write: false },
      retry: { maxAttempts: 0, delayMs: 0 },
      requiredEnv: [],
      timeoutMs: 120_000,
      isRaw: false,
      hasSideEffect: false,
      bringsOutsideText: false,
      examples: [],
    });
  });

  test("has haru's own keys", async () => {
    const manifest = await read(`${HEAD}timeout: 1.5m
outside_text: true
output_mode: raw
invocation: {command: mail.send, phrases: check mail, patterns: ['mail (?P<to>.+)'], hints: [메일]}
input: {schema: {properties: {to: {type: String, ask: To whom?, lasting: yes, maxLength: "9"}}, required: to}}
examples: [{args: {to: a}, ai: {draft: {a: 1}}, expect: {summary_includes: Sent, data: {n: 1}}}]`);
    expect(manifest).toMatchObject({
      timeoutMs: 90_000,
      bringsOutsideText: true,
      isRaw: true,
      invocation: { command: "mail.send", phrases: ["check mail"], patterns: ["mail (?<to>.+)"], hints: ["메일"] },
      inputSchema: {
        properties: { to: { type: "string", ask: "To whom?", lasting: true, maxLength: 9 } },
        required: ["to"],
      },
      examples: [
        {
          name: "example 1",
          ai: { draft: '{"a":1}' },
          expect: { status: "ok", summaryIncludes: ["Sent"], data: { n: 1 } },
        },
      ],
    });
  });

  test("takes _i18n at any depth: the locale's, then English, then the plain key", async () => {
    const yaml = `${HEAD}name_i18n: {en: Mail, ko: 메일}\nname: plain\ndescription: plain\ndescription_i18n: {ko: 보냄}
ai_steps: [{id: a, purpose_i18n: {en: Sum, ko: 요약}}]`;
    expect(await read(yaml, "ko")).toMatchObject({ name: "메일", description: "보냄", aiSteps: [{ purpose: "요약" }] });
    expect(await read(yaml, "ja")).toMatchObject({ name: "Mail", description: "plain", aiSteps: [{ purpose: "Sum" }] });
  });

  test("reads the same as people save it", async () => {
    const yaml = `${HEAD}name: 메일\nside_effect: true\nmemory:\n  read: true\n`;
    const clean = await read(yaml);
    for (const variant of [
      `\ufeff${yaml.replaceAll("\n", "\r\n\r\n")}`,
      yaml.replaceAll("\n", "\r"),
      Buffer.from(`\ufeff${yaml}`, "utf16le"),
      `---\n${yaml}---\n`,
      'ID: mail\nRuntime: Python\nName: 메일\nsideEffect: "Yes"\nMemory: {Read: on}',
      yaml.replace("  ", "\u00a0\u00a0"),
    ]) {
      expect(await read(variant)).toEqual(clean);
    }
  });

  test.each([
    ["side_efect: true", "side_efect: is not a field. Did you mean side_effect?"],
    ["side_effects: true", "Did you mean side_effect?"],
    ["has_side_effect: true", "Did you mean side_effect?"],
    ["outside_txt: true", "Did you mean outside_text?"],
    ["side_effect: 1", "side_effect: must be true or false, not 1"],
    ["side_effect: ture", 'side_effect: must be true or false, not "ture"'],
    ["side_effect:", "side_effect: must be true or false"],
    ["side_effect: false\nside-effect: true", "side_effect: is written twice"],
    ["side_effect: true\nside_effect: false", "not valid YAML: Map keys must be unique at line 4"],
    ["memory:\n  read: true\n  side_effect: true", "memory.side_effect: belongs at the top level"],
    ["description: |\n  Sends mail\n  side_effect: true", "description: holds side_effect: true"],
    ["---\nside_effect: true", "several YAML documents"],
    ["memory: {namespace: ../settings}", "memory.namespace: must be"],
    ["memory: true", "memory: must be a map"],
    ["outputs: [{id: a, path: notes/.., filename: profile.md}]", "outputs[0].path: must be a relative path"],
    ["outputs: [{id: a, path: /etc, filename: a}]", "outputs[0].path: must be a relative path"],
    ["outputs: [{id: a, filename: '{{mm}}'}]", "outputs[0].filename: {{mm}} is none of"],
    ["outputs: [{id: a, type: json, filename: a}]", 'outputs[0].type: must be markdown, not "json"'],
    ["ai_steps: [{id: a, purpose: b}, {id: a, purpose: c}]", "ai_steps: two have the id a"],
    ["invocation: {phrases: ['']}", "invocation.phrases[0]: must be text that is not empty"],
    ["invocation: {patterns: ['(']}", "invocation.patterns[0]: "],
    ["input: {schema: {properties: {a: {type: str}}}}", "input.schema.properties.a.type: must be one of"],
    ["input: {schema: {properties: {a: {type: integer, default: x}}}}", "input.schema: a default is wrong. a must be"],
    ["input: {properties: {}}", "input.properties: belongs under input.schema"],
    ["required_env: [BUN_OPTIONS]", "required_env[0].name: BUN_OPTIONS changes which code runs"],
    ["retry: {max_attempts: -1}", "retry.max_attempts: must be a whole number"],
    ["timeout: soon", "timeout: must be seconds"],
    ["entry: gone.py", "entry: gone.py is not a file"],
    ["entry: ../other.py", "entry: ../other.py leads out"],
    [`# ${"x".repeat(300_000)}`, "is larger than 256 KiB"],
  ])("refuses case %#", async (yaml, cause) => {
    const { message } = await read(HEAD + yaml).catch((error) => error);
    expect(message).toContain(`${scratch.path("s/skill.yaml")}: `);
    expect(message).toContain(cause);
  });

  test("names every problem at once", async () => {
    const { message } = await read("id: My Skill\nenabled: maybe").catch((error) => error);
    expect(message.split("\n").map((line) => line.split(": ")[1])).toEqual(["id", "runtime", "enabled"]);
  });

  test("keeps the entry in the folder's code, after links", async () => {
    scratch.write({ "out.py": "", "s/data/in.py": "" });
    symlinkSync("../out.py", scratch.path("s/link.py"));
    await expect(read(`${HEAD}entry: link.py`)).rejects.toThrow("leads out of the skill's folder");
    await expect(read(`${HEAD}entry: data/in.py`)).rejects.toThrow("not for code");
  });
});

describe("the catalogue", () => {
  const add = (folder, yaml) =>
    scratch.write({ [`${folder}/skill.yaml`]: `runtime: python\n${yaml}`, [`${folder}/main.py`]: "" });
  function open() {
    const warnings = [];
    const programs = createPrograms(scratch.path("~/.haru"), (text) => warnings.push(text));
    const own = async () => (await programs.list("en")).filter(({ source }) => source.folder);
    return { warnings, programs, names: async () => (await own()).map(({ manifest }) => manifest.name) };
  }

  test("lists the user's enabled skills as they are now, and names a broken one once", async () => {
    add("~/.haru/skills/b", "id: b");
    add("~/.haru/skills/a-copy", "id: b\nname: copy");
    add("~/.haru/skills/off", "id: off\nenabled: false\ntimeout: never");
    add("~/.haru/skills/bad", "id: Bad");
    add("~/.haru/skills/_shared", "id: shared");
    add(".haru/skills/project", "id: project");
    scratch.write({ "~/.haru/skills/prose/SKILL.md": "", "~/.haru/skills/old/data/x": "", "~/.haru/skills/file": "" });
    const { warnings, names } = open();
    expect(await names()).toEqual(["b"]);
    add("~/.haru/skills/b", "id: b\nname: renamed");
    expect(await names()).toEqual(["renamed"]);
    expect(warnings).toEqual([
      expect.stringContaining("bad/skill.yaml: id"),
      expect.stringContaining("already the id"),
    ]);
  });

  test("lets a skill replace a built-in one only with override", async () => {
    const { id } = BUILT_INS[0].manifest;
    const { warnings, programs } = open();
    const source = async () => (await programs.list("en")).find(({ manifest }) => manifest.id === id)?.source;
    add("~/.haru/skills/mine", `id: ${id}`);
    expect(await source()).toBe(BUILT_INS[0]);
    expect(warnings).toEqual([expect.stringContaining("add override: true")]);
    add("~/.haru/skills/mine", `id: ${id}\noverride: true`);
    expect(await source()).toEqual({ folder: scratch.path("~/.haru/skills/mine") });
    add("~/.haru/skills/mine", `id: ${id}\noverride: true\nenabled: false`);
    expect(await source()).toBe(BUILT_INS[0]);
  });
});

describe("a skill's hash", () => {
  const hash = async (folder = "s") => codeHash(await readProgram(scratch.path(folder), "en"));
  beforeEach(() => scratch.write({ "s/skill.yaml": HEAD }));

  test("changes with anything that could be loaded", async () => {
    scratch.write({ "far/lib.py": "" });
    symlinkSync("../far", scratch.path("s/linked"));
    symlinkSync("../s", scratch.path("far/ring"));
    const seen = new Set([await hash()]);
    const files = ["s/main.py", "s/lib/data/a.py", "_shared/i18n.py", "far/lib.py", "s/node_modules/a/index.js"];
    files.push("s/.venv/lib/__pycache__/a.pyc", "s/site-packages/__pycache__/a.pyc", "node_modules/b/index.js");
    for (const name of files) {
      for (const text of ["one", "other"]) {
        scratch.write({ [name]: text });
        seen.add(await hash());
      }
    }
    rmSync(scratch.path("s/main.ts"));
    expect(seen.add(await hash()).size).toBe(2 * files.length + 2);
  });

  test("stays through runs and a move", async () => {
    const before = await hash();
    scratch.write({ "s/data/history.db": "rows", "s/__pycache__/main.pyc": "", "s/.git/HEAD": "" });
    mkdirSync(scratch.path("elsewhere"));
    renameSync(scratch.path("s"), scratch.path("elsewhere/moved"));
    expect(await hash("elsewhere/moved")).toBe(before);
  });
});
