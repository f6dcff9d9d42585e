import { symlinkSync } from "node:fs";
import { relative } from "node:path";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { readPlugin } from "./read-plugin.ts";
import { hooksOf, MANIFEST, PluginBench, SKILL } from "./test-plugins.ts";

async function read(files, entry, links = {}) {
  using scratch = createScratch({ "outside/SKILL.md": SKILL, "outside/hooks.json": "{}" });
  new PluginBench(scratch).write("mail", { "README.md": "", ...files });
  for (const [name, target] of Object.entries(links)) symlinkSync(target, scratch.path(`mail/${name}`));
  const contents = await readPlugin(scratch.path("mail"), entry && { name: "mail", source: "./mail", ...entry });
  const short = (paths) => paths.map((path) => relative(contents.root, path));
  const { skillFolders, commandPaths, agentPaths } = contents;
  return { ...contents, skills: short(skillFolders), commands: short(commandPaths), agents: short(agentPaths) };
}

const named = (more) => ({ [MANIFEST]: { name: "mail", ...more } });
const usual = { "skills/a/SKILL.md": SKILL, "commands/c.md": "", "agents/g.md": "" };
const extra = { "more/b/SKILL.md": SKILL, "more/c.md": "", "crew/g.md": "" };

test.each([undefined, {}, { strict: false }])(
  "without a manifest, the default places count (entry %j)",
  async (entry) => {
    const found = await read({ ...usual, "bin/tool": "" }, entry);
    expect(found).toMatchObject({ name: "mail", skills: ["skills/a"], commands: ["commands"], agents: ["agents"] });
    expect(found.binFolder).toBe(`${found.root}/bin`);
  },
);

test("a manifest adds skills, replaces commands and agents, and may have stray keys", async () => {
  const manifest = named({ skills: "./more", commands: "./more/c.md", agents: ["./crew"], category: 7 });
  expect(await read({ ...usual, ...extra, ...manifest })).toMatchObject({
    skills: ["skills/a", "more/b"],
    commands: ["more/c.md"],
    agents: ["crew"],
    problems: [],
  });
});

test("an entry adds to a manifest, whose version wins", async () => {
  const found = await read({ ...usual, ...extra, ...named({ version: "2" }) }, { version: "1", agents: "./crew" });
  expect(found).toMatchObject({ agents: ["agents", "crew"], about: { version: "2" } });
});

test("with strict false, a manifest may not declare components", async () => {
  await expect(read({ ...extra, ...named({ agents: "./crew" }) }, { strict: false })).rejects.toThrow(
    "declares agents",
  );
  expect(await read({ ...extra, ...named({}) }, { strict: false, agents: "./crew" })).toMatchObject({
    agents: ["crew"],
  });
});

test("an entry at the marketplace's root has just the skills that it lists, if any exists", async () => {
  const files = { "skills/a/SKILL.md": SKILL, "skills/b/SKILL.md": SKILL };
  expect((await read(files, { source: "./", skills: ["./skills/b"] })).skills).toEqual(["skills/b"]);
  expect(await read(files, { source: "./", skills: ["./gone"] })).toMatchObject({
    skills: ["skills/a", "skills/b"],
    problems: ["./gone does not exist."],
  });
});

test("skills are found under categories and at the root, once each, and not inside another", async () => {
  const files = { "skills/post/sort/SKILL.md": SKILL, "skills/post/sort/agents/x/SKILL.md": SKILL };
  const links = { "skills/alias": "post/sort", "skills/loop": ".", "skills/out": "../../outside" };
  expect(await read(files, undefined, links)).toMatchObject({ skills: ["skills/post/sort"], agents: [] });
  expect((await read({ "SKILL.md": SKILL })).skills).toEqual([""]);
});

test("hooks and servers merge with their default files, each file once, wrapped or not", async () => {
  const found = await read({
    "hooks/hooks.json": { description: "x", hooks: hooksOf("one", "Stop", { rewakeMessage: "x" }) },
    "more.json": hooksOf("two", "Stop"),
    ".mcp.json": { db: { command: "dbd", description: "x" } },
    "web.json": { mcpServers: { web: { url: "https://a.test/mcp" } } },
    ...named({
      hooks: ["./hooks/hooks.json", "./more.json", hooksOf("three", "Stop")],
      mcpServers: ["./web.json", { inline: { command: "x" } }],
    }),
  });
  expect(found.hooks.map(({ handler }) => handler.command)).toEqual(["one", "two", "three"]);
  expect(Object.keys(found.servers)).toEqual(["db", "web", "inline"]);
  expect(found.problems).toEqual([]);
});

test("an empty hooks file is named", async () => {
  expect((await read({ "hooks/hooks.json": "" })).problems).toEqual(["hooks/hooks.json is empty."]);
});

test("what haru does not support is named, and the rest is read", async () => {
  const found = await read({
    ...usual,
    "hooks/hooks.json": { modules: ["./mod.ts"], hooks: { ...hooksOf("x"), ...hooksOf("y", "FileChanged") } },
    ".lsp.json": {},
    "output-styles/x.md": "",
    "package.json": { dependencies: { left: "1" } },
    "package-lock.json": {},
  });
  const parts = ["in-process mods", "FileChanged hooks", "language servers", "output styles", "npm dependencies"];
  expect(found).toMatchObject({ unsupported: parts, skills: ["skills/a"], hooks: [{ event: "SessionStart" }] });
});

test.each([
  ["a BOM and CRLF", (text) => `\ufeff${text.replaceAll("\n", "\r\n")}`],
  ["UTF-16", (text) => Buffer.from(`\ufeff${text}`, "utf16le")],
])("a manifest with %s reads the same", async (_, save) => {
  const manifest = save(JSON.stringify({ name: "우편", agents: ".\\crew" }, null, 2));
  expect(await read({ ...extra, [MANIFEST]: manifest })).toMatchObject({ name: "우편", agents: ["crew"] });
});

test.each([
  [named({ skills: 3 }), "skills: expected a path or a list of paths"],
  [{ [MANIFEST]: {} }, "plugin.json: name"],
  [{ [MANIFEST]: '{\n"name": "x",\n}' }, /plugin.json:\d: not valid JSON/],
  [{ "hooks/hooks.json": { hooks: { Stop: [{ hooks: [{ type: "command" }] }] } } }, "Stop.0.hooks.0.command"],
  [named({ skills: "../outside" }), "leads out of its folder"],
  [named({ hooks: "./link/hooks.json" }), "leads out of its folder"],
  [named({ commands: "/etc" }), "leads out of its folder"],
])("%j fails with its cause", async (files, cause) => {
  await expect(read(files, undefined, { link: "../outside" })).rejects.toThrow(cause);
});
