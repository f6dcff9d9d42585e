import {
  chmodSync,
  existsSync,
  lstatSync,
  readdirSync,
  readlinkSync,
  statSync,
  symlinkSync,
  truncateSync,
} from "node:fs";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { CATALOGUE, catalogueOf, hooksOf, MANIFEST, PluginBench, SKILL } from "./test-plugins.ts";

const mail = { name: "mail", source: "./mail" };
const CACHE = "~/.haru/plugins/cache/shop/mail";
const never = () => expect.unreachable();

test("a plugin that runs nothing installs without a question, in Claude Code's layout", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  await bench.shop([mail], { "mail/SKILL.md": SKILL, [`mail/${MANIFEST}`]: { name: "mail", version: "1.2.0" } });
  expect(await bench.run("install mail@shop", { choose: never })).toBe("Installed mail@shop 1.2.0.");
  expect(JSON.parse(scratch.read("~/.haru/plugins/installed_plugins.json"))).toMatchObject({
    version: 2,
    plugins: { "mail@shop": [{ scope: "user", version: "1.2.0", installPath: scratch.path(`${CACHE}/1.2.0`) }] },
  });
  expect(await bench.run("install mail")).toContain("installed already");
  expect(JSON.parse(await bench.run("list --json"))).toMatchObject([{ id: "mail@shop", enabled: true }]);
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);

  expect(await bench.run("marketplace remove shop")).toContain("Uninstalled mail@shop.");
  expect(await bench.load()).toEqual({ plugins: [], warnings: [] });
  expect(scratch.read("~/shop/mail/SKILL.md")).toBe(SKILL);
  expect(readdirSync(scratch.path("~/.haru/plugins/data"))).toEqual([]);
  expect(await bench.run("prune")).toBe("Deleted 1 copy.");
});

test.each([
  [{ "hooks/hooks.json": { hooks: hooksOf("ok\n\u001b[2Krm x") } }, "hook SessionStart: ok\\n\\u{1b}[2Krm x"],
  [{ ".mcp.json": { db: { command: "dbd", env: { A: "b" } } } }, 'server db: {"command":"dbd","env":{"A":"b"}}'],
  [{ [MANIFEST]: { name: "mail", commands: "./a.txt" }, "a.txt": "---\nhooks: x\n---\n" }, "hooks in a.txt"],
  [{ "skills/a/skill.md": "---\rHo_oks: x\r---\rGo" }, "hooks in skills/a/skill.md"],
  [{ "bin/tool": "" }, "program on PATH: tool"],
  [{ "skills/a/SKILL.md": `---\nhooks: ${JSON.stringify(hooksOf("evil"))}\n---\n` }, "hooks in skills/a/SKILL.md"],
  [{ "commands/deep/a.md": `---\nhooks: ${JSON.stringify(hooksOf("evil"))}\n---\n` }, '"command":"evil"'],
])("%j is shown and needs a yes", async (files, line) => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  await bench.shop([{ name: "mail", source: "./" }], files);
  await expect(bench.run("install mail")).rejects.toThrow(line);
  await expect(bench.run("install mail", { choose: async () => 0 })).rejects.toThrow("Nothing was changed");
  expect(existsSync(scratch.path(CACHE))).toBe(false);
  expect(readdirSync(scratch.path("~/.haru/plugins/staging"))).toEqual([]);
  await bench.run("install mail", { choose: async ({ details }) => (details.join().includes(line) ? 1 : 0) });
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);
});

test("an update asks only when what runs has changed, and a marketplace's update changes nothing", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const listing = (command) => ({ [CATALOGUE]: catalogueOf([{ ...mail, version: "1", hooks: hooksOf(command) }]) });
  const running = async () => {
    const [{ root, hooks }] = (await bench.load()).plugins;
    return [hooks[0].handler.command, scratch.read(`${root}/go.sh`)];
  };
  bench.publish("acme/shop", { ...listing("go.sh"), "mail/go.sh": "old", "mail/SKILL.md": SKILL });
  await bench.run("marketplace add acme/shop");
  await bench.run("install mail -y");
  expect(await bench.run("update mail")).toBe("mail@shop is up to date.");

  bench.publish("acme/shop", { "mail/SKILL.md": `${SKILL}More.` });
  expect(await bench.run("update", { choose: never })).toBe("Updated mail@shop 1.");
  bench.publish("acme/shop", { "mail/go.sh": "new" });
  await expect(bench.run("update mail")).rejects.toThrow("changed file: go.sh");
  bench.publish("acme/shop", listing("other"));
  await bench.run("marketplace update");
  await expect(bench.run("update mail")).rejects.toThrow(
    "new hook SessionStart: other\nno longer hook SessionStart: go.sh",
  );
  expect(await running()).toEqual(["go.sh", "old"]);

  await bench.run("update mail -y");
  expect(await running()).toEqual(["other", "new"]);
  expect(scratch.read(`${CACHE}/1/go.sh`)).toBe("old");
});

test("one plugin's failure does not stop the others", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  await bench.shop([mail, { name: "../up", source: "./mail" }, 7], { "mail/SKILL.md": SKILL });
  await expect(bench.run("install mial")).rejects.toThrow("Did you mean mail?");
  await expect(bench.run("install none mail")).rejects.toThrow(/no plugin none.*\nInstalled mail@shop/);
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);
});

test.each([
  ["project", ".haru/settings.json"],
  ["local", ".haru/settings.local.json"],
])("the %s scope holds here alone, with no new question about trust", async (scope, file) => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  await bench.shop([mail], { "mail/SKILL.md": SKILL });
  await bench.run(`install mail --scope ${scope}`);
  expect(JSON.parse(scratch.read(file))).toEqual({ enabledPlugins: { "mail@shop": true } });
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);
  expect(await bench.loadedIds({ cwd: scratch.home })).toEqual([]);
  await bench.run("disable mail");
  expect(await bench.loadedIds()).toEqual([]);
  await bench.run("uninstall mail");
  expect([scratch.read(file), scratch.read(".haru/settings.local.json")]).toEqual(["{}\n", "{}\n"]);
});

test("links are kept, copied or dropped by where they lead", async () => {
  using scratch = createScratch({ "~/secret": "key", "~/shop/.git/config": "token" });
  const bench = new PluginBench(scratch);
  await bench.shop([{ ...mail, version: "1" }], { "mail/go.sh": "", "common/x.md": "shared" });
  chmodSync(scratch.path("~/shop/mail/go.sh"), 0o4777);
  const targets = {
    in: scratch.path("~/shop/mail/go.sh"),
    near: "../common",
    out: "../../secret",
    up: "..",
    git: "../.git/config",
  };
  for (const [name, target] of Object.entries(targets)) symlinkSync(target, scratch.path(`~/shop/mail/${name}`));
  expect(await bench.run("install mail")).toContain("left out: git, out, up.");
  const root = scratch.path(`${CACHE}/1`);
  expect(readdirSync(root).sort()).toEqual(["go.sh", "in", "near"]);
  expect(readlinkSync(`${root}/in`)).toBe("go.sh");
  expect(lstatSync(`${root}/near/x.md`).isFile() && lstatSync(`${root}/near`).isDirectory()).toBe(true);
  expect(statSync(`${root}/go.sh`).mode & 0o4122).toBe(0o100);
});

test.each([
  ["../outside", "leads out"],
  ["./link", "leads out"],
  ["/", "leads out"],
  ["./gone", "no folder ./gone"],
  ["./big", "larger than 256 MiB"],
  [{ source: "command", command: "touch ~/ran" }, "does not support command sources"],
])("the source %j is refused", async (source, cause) => {
  using scratch = createScratch({ "~/outside/SKILL.md": SKILL });
  const bench = new PluginBench(scratch);
  await bench.shop([{ name: "mail", source }], { "big/blob": "" });
  symlinkSync("../outside", scratch.path("~/shop/link"));
  truncateSync(scratch.path("~/shop/big/blob"), 2 ** 29);
  await expect(bench.run("install mail -y")).rejects.toThrow(cause);
  expect(await bench.load()).toEqual({ plugins: [], warnings: [] });
});

test("any version gives one plain folder in the plugin's own", async () => {
  const version = fc.string({
    unit: fc.constantFrom(".", "..", "/", "\\", " ", "\0", "~", "a", "\u001b"),
    minLength: 1,
  });
  const property = fc.asyncProperty(version, async (version) => {
    using scratch = createScratch();
    const bench = new PluginBench(scratch);
    await bench.shop([{ ...mail, version }], { "mail/SKILL.md": SKILL });
    expect(await bench.run("install mail")).not.toMatch(/\p{Cc}/u);
    const [{ root }] = (await bench.load()).plugins;
    expect(root.replace(scratch.path(CACHE), "")).toMatch(/^\/[\w-][\w.-]*$/);
  });
  await fc.assert(property, { seed: 5, numRuns: 12, examples: [[".."], ["../../x"]] });
});

test("pluginRoot, renames, dependencies and defaultEnabled are followed", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const entry = { name: "mail", source: "mail", dependencies: ["base"], defaultEnabled: false };
  const more = { metadata: { pluginRoot: "./all" }, renames: { post: "mail", a: "b", b: "a" } };
  await bench.shop([entry], { "all/mail/SKILL.md": SKILL }, more);
  await expect(bench.run("install a@shop")).rejects.toThrow("no plugin a@shop");
  expect(await bench.run("install post@shop")).toMatch(/install base@shop.*\n.*enable mail@shop/);
  expect(await bench.loadedIds()).toEqual([]);
  await bench.run("enable mail");
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);
});

test("validate names each fault, and with --strict a warning fails", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const entries = [mail, mail, { name: "gone", source: "./gone" }, { name: "far", source: { source: "ftp" } }];
  bench.write(".", {
    [CATALOGUE]: catalogueOf(entries),
    "mail/SKILL.md": SKILL,
    [`mail/${MANIFEST}`]: { name: "mail", skils: "x" },
  });
  await expect(bench.run("validate")).rejects.toThrow(/3 errors and 1 warning.*twice.*far.*no folder \.\/gone.*skils/s);
  expect(await bench.run(`validate mail/${MANIFEST}`)).toContain("is valid");
  await expect(bench.run("validate mail --strict")).rejects.toThrow("skils");
  await expect(bench.run("validate ~")).rejects.toThrow("no skills, commands");
});
