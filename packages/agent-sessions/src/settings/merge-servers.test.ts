import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readClaudeState } from "./claude-state.ts";
import { loadConfiguration } from "./configuration.ts";
import { locateHomes } from "./homes.ts";

const servers = (command, ...names) => ({ mcpServers: Object.fromEntries(names.map((name) => [name, { command }])) });

async function load(scratch, files, { env = scratch.env, ...options } = {}) {
  for (const [name, value] of Object.entries(files)) {
    scratch.write({ [name]: typeof value === "string" ? value : JSON.stringify(value) });
  }
  const place = { cwd: scratch.project, env, homes: locateHomes(env), systemDir: scratch.path("~/system") };
  const { servers, untrusted, warnings } = await loadConfiguration({ ...place, ...options });
  const used = Object.fromEntries(
    servers.map(({ name, entry, isDisabled }) => [name, isDisabled ? "off" : entry.command]),
  );
  return { used, waiting: untrusted?.items ?? [], warnings };
}

test("each source wins over the weaker ones, and flags leave sources out", async () => {
  using scratch = createScratch();
  const files = {
    "~/.claude.json": {
      ...servers("claude user", ..."abcdef"),
      projects: { [scratch.project]: servers("claude local", ..."def") },
    },
    "~/.haru/settings.json": servers("haru user", ..."bcdef"),
    ".mcp.json": servers("project", ..."cdef").mcpServers,
    ".haru/settings.local.json": servers("haru local", ..."ef"),
    "more.json": `\ufeff${JSON.stringify(servers("flag", "f"))}\r\n`,
  };
  const options = { trust: true, mcpConfig: ["more.json"] };
  expect(await load(scratch, files, options)).toEqual({
    used: { a: "claude user", b: "haru user", c: "project", d: "claude local", e: "haru local", f: "flag" },
    waiting: [],
    warnings: [],
  });
  for (const flag of ["strictMcpConfig", "bare"]) {
    const loaded = await load(scratch, {}, { ...options, trust: false, [flag]: true });
    expect(loaded).toEqual({ used: { f: "flag" }, waiting: [], warnings: [] });
  }
});

test("no setting approves a repository's servers, they cannot shadow the user's, and off always wins", async () => {
  using scratch = createScratch();
  const approving = { enableAllProjectMcpServers: true, enabledMcpjsonServers: ["a"] };
  const first = await load(scratch, {
    ".mcp.json": servers("project", ..."abc"),
    ".claude/settings.json": { ...approving, disabledMcpjsonServers: ["c"] },
    ".claude/settings.local.json": approving,
    "~/.claude.json": servers("mine", "b"),
  });
  expect(first.used).toEqual({ b: "mine", c: "off" });
  expect(first.waiting).toHaveLength(2);

  const chosen = { projects: { [scratch.project]: { enabledMcpjsonServers: ["a", "c"] } } };
  expect((await load(scratch, { "~/.claude.json": chosen })).used).toEqual({ c: "off" });
  const all = await load(scratch, {
    "~/.claude/settings.json": approving,
    "~/.claude.json": { projects: { [scratch.project]: { disabledMcpServers: ["a"] } } },
    ".haru/settings.json": servers("settings", "d"),
  });
  expect(all.used).toEqual({ a: "off", c: "off" });
  expect(all.waiting).toHaveLength(2);
  expect(all.warnings).toContain(
    `${scratch.path("~/.claude/settings.json")}: haru does not honour enableAllProjectMcpServers, enabledMcpjsonServers.`,
  );
});

test("a way of turning a server off that cannot work is named", async () => {
  using scratch = createScratch();
  const { used, warnings } = await load(scratch, {
    "~/.haru/settings.json": servers("mine", "a"),
    ".haru/settings.local.json": { disabledMcpServers: ["a"] },
  });
  expect(used).toEqual({ a: "mine" });
  expect(warnings.join()).toContain("does not honour disabledMcpServers in a project");
  await expect(load(scratch, { "~/.haru/settings.json": { disabledMcpServers: { a: true } } })).rejects.toThrow(
    /disabledMcpServers/,
  );
});

test("a broken state file is named without being quoted, and a broken --mcp-config stops the start", async () => {
  using scratch = createScratch();
  const env = { ...scratch.env, CLAUDE_CONFIG_DIR: scratch.path("~/work") };
  const { warnings } = await load(scratch, { "~/work/.claude.json": '{"key": sesame' }, { env });
  expect(warnings).toEqual([
    `The MCP servers in ${scratch.path("~/work/.claude.json")} are left out: it is not valid JSON.`,
  ]);
  await expect(load(scratch, {}, { mcpConfig: ["absent.json"] })).rejects.toThrow(/Cannot read .*absent.json/);
  await expect(load(scratch, {}, { mcpConfig: ["{oops"] })).rejects.toThrow(/--mcp-config:1: not valid JSON/);
});

test("the parts picked from a large state file are those that a whole parse gives", async () => {
  using scratch = createScratch();
  const path = scratch.path("~/.claude.json");
  const key = fc.constantFrom("mcpServers", "projects", scratch.project, "값", '\n  "mcpServers": {\n');
  const { object } = fc.letrec((tie) => ({
    object: fc.dictionary(
      key,
      fc.oneof({ maxDepth: 3 }, key, tie("object"), fc.array(tie("object"), { maxLength: 1 })),
    ),
  }));
  const state = fc.record(
    { other: object, projects: fc.dictionary(key, object), mcpServers: object },
    { requiredKeys: [] },
  );
  const property = fc.asyncProperty(state, async (value) => {
    const read = async (text) => {
      scratch.write({ [path]: text });
      const { user, project } = await readClaudeState(path, scratch.project);
      return [user.mcpServers ?? {}, project];
    };
    const large = JSON.stringify({ history: "x".repeat(300_000), ...value }, null, 2);
    expect(await read(large)).toEqual(await read(JSON.stringify(value)));
  });
  await fc.assert(property, { seed: 1, numRuns: 50 });
});
