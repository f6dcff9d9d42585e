// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are plugins' placeholders
import { existsSync, readdirSync, statSync } from "node:fs";
import { createScratch, scriptedModel } from "@haru/testkit";
import { expect, test } from "vitest";
import { InteractiveSession } from "../interactive-session.ts";
import { CATALOGUE, catalogueOf, hooksOf, MANIFEST, PluginBench, SKILL } from "./test-plugins.ts";

/** Writes what Claude Code leaves after installing these plugins, each given as its files. */
function installInClaude(scratch, bench, plugins, { entry = {}, record = {} } = {}) {
  const home = scratch.path("~/.claude/plugins");
  const installed = {};
  for (const [name, files] of Object.entries(plugins)) {
    const installPath = `${home}/cache/shop/${name}/1`;
    bench.write(installPath, { "skills/a/SKILL.md": SKILL, ...files });
    installed[`${name}@shop`] = [{ scope: "user", installPath, version: "1", ...record }];
  }
  const entries = Object.keys(plugins).map((name) => ({ name, source: `./${name}`, ...entry }));
  bench.write(home, {
    "installed_plugins.json": { version: 2, plugins: installed },
    "known_marketplaces.json": {
      shop: { source: { source: "github", repo: "acme/shop" }, installLocation: `${home}/marketplaces/shop` },
    },
    [`marketplaces/shop/${CATALOGUE}`]: catalogueOf([...entries, { name: "extra", source: "./extra" }]),
    "marketplaces/shop/extra/commands/x.md": "X",
  });
}

const stamps = (folder) =>
  readdirSync(folder, { recursive: true }).map((name) => [name, statSync(`${folder}/${name}`).mtimeMs]);

test("with no plugins, nothing is written", async () => {
  using scratch = createScratch();
  expect(await new PluginBench(scratch).load()).toEqual({ plugins: [], warnings: [] });
  expect(existsSync(scratch.path("~/.haru"))).toBe(false);
});

test("Claude Code's plugins and marketplaces are used in place, and its folder never changes", async () => {
  using scratch = createScratch({ "~/.claude/settings.json": '{"enabledPlugins": {"mail@shop": true}}' });
  const bench = new PluginBench(scratch);
  installInClaude(scratch, bench, { mail: {} }, { entry: { hooks: hooksOf("true") } });
  const before = stamps(scratch.path("~/.claude"));

  const [mail] = (await bench.load()).plugins;
  expect(mail).toMatchObject({ root: scratch.path("~/.claude/plugins/cache/shop/mail/1"), hooks: [{}] });
  expect(mail.variables.CLAUDE_PLUGIN_DATA).toBe(scratch.path("~/.haru/plugins/data/mail-shop"));
  await bench.run("disable mail");
  await bench.run("install extra@shop");
  expect(await bench.loadedIds()).toEqual(["extra@shop"]);
  expect(JSON.parse(scratch.read("~/.haru/settings.json")).enabledPlugins["mail@shop"]).toBe(false);
  for (const line of ["uninstall mail", "update mail", "marketplace remove shop"]) {
    await expect(bench.run(line)).rejects.toThrow("Claude Code");
  }
  expect(stamps(scratch.path("~/.claude"))).toEqual(before);
});

test("the first version of Claude Code's record is read", async () => {
  using scratch = createScratch({ "~/mail/SKILL.md": SKILL });
  const bench = new PluginBench(scratch);
  const plugins = { "mail@shop": { installPath: scratch.path("~/mail") } };
  bench.write("~/.claude/plugins", { "installed_plugins.json": { version: 1, plugins } });
  expect(await bench.loadedIds()).toEqual(["mail@shop"]);
});

test("only true enables, and without a setting defaultEnabled decides", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const shy = (name) => ({ [MANIFEST]: { name, defaultEnabled: false } });
  installInClaude(scratch, bench, { usual: {}, off: {}, list: {}, shy: shy("shy"), on: shy("on") });
  const enabledPlugins = { "off@shop": false, "list@shop": ["1"], "on@shop": true };
  bench.write("~/.claude", { "settings.json": { enabledPlugins } });
  expect(await bench.loadedIds()).toEqual(["usual@shop", "on@shop"]);

  await bench.run("disable usual --scope local");
  expect(await bench.loadedIds()).toEqual(["on@shop"]);
  expect(await bench.loadedIds({ cwd: scratch.home })).toContain("usual@shop");
  await expect(bench.run("enable usual")).rejects.toThrow("--scope local");
});

test("an untrusted project turns no plugin on", async () => {
  using scratch = createScratch({ ".claude/settings.json": '{"enabledPlugins": {"mail@shop": true}}' });
  const bench = new PluginBench(scratch);
  installInClaude(scratch, bench, { mail: {} }, { record: { scope: "project", projectPath: scratch.project } });
  expect(await bench.loadedIds()).toEqual([]);
});

test("a broken plugin is named at each start, an unsupported part once, and the rest load", async () => {
  using scratch = createScratch({ "~/.haru/settings.json": '{"enabledPlugins": {"gone@shop": true}}' });
  const bench = new PluginBench(scratch);
  installInClaude(scratch, bench, { bad: { [MANIFEST]: "{" }, lsp: { ".lsp.json": {} } });
  const broken = expect.stringMatching(/bad@shop is not loaded.*not valid JSON/);
  const once = [expect.stringMatching(/lsp@shop.*language servers/), expect.stringContaining("install gone@shop")];
  expect(await bench.load()).toMatchObject({ plugins: [{ id: "lsp@shop" }], warnings: [broken, ...once] });
  expect((await bench.load()).warnings).toEqual([broken]);
});

test("a plugin folder stands in for the installed plugin, and is all that a bare session has", async () => {
  using scratch = createScratch({ "mail/SKILL.md": SKILL });
  const bench = new PluginBench(scratch);
  installInClaude(scratch, bench, { mail: {}, other: {} });
  expect(await bench.loadedIds({ pluginDirs: ["mail"] })).toEqual(["mail@inline", "other@shop"]);
  expect(await bench.load({ pluginDirs: ["mail", "nowhere"], bare: true })).toMatchObject({
    plugins: [{ id: "mail@inline" }],
    warnings: [expect.stringContaining("nowhere is not a folder")],
  });
});

test.each([
  [{ strictKnownMarketplaces: [] }, []],
  [{ strictKnownMarketplaces: [{ source: "git", url: "git@github.com:Acme/shop.git" }] }, ["mail@shop"]],
  [{ strictKnownMarketplaces: [{ source: "github", repo: "acme/shop", ref: "v1" }] }, []],
  [{ blockedMarketplaces: [{ source: "hostPattern", hostPattern: "^github\\.com$" }] }, []],
  [{ blockedMarketplaces: [{ source: "github", repo: "acme/other" }] }, ["mail@shop"]],
])("the managed settings %j leave %j", async (managed, ids) => {
  using scratch = createScratch({ "~/system/managed-settings.json": JSON.stringify(managed) });
  const bench = new PluginBench(scratch);
  installInClaude(scratch, bench, { mail: {} });
  expect(await bench.loadedIds()).toEqual(ids);
});

const userConfig = {
  token: { type: "string", title: "Token", sensitive: true, required: true },
  port: { type: "number", default: 25, max: 99 },
};

test("a secret reaches a hook's program, but no prompt, settings file or shell text", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const args = ["-c", 'printf %s "$0" > ~/argument', "${user_config.token}"];
  await bench.shop([{ name: "mail", source: "./mail" }], {
    [`mail/${MANIFEST}`]: {
      name: "mail",
      userConfig,
      hooks: [hooksOf("sh", "SessionStart", { args }), hooksOf("echo ${user_config.token} > ~/parsed")],
      mcpServers: { helper: { url: "http://127.0.0.1:1", headersHelper: "echo ${user_config.port}" } },
    },
    "mail/commands/go.md": "Port ${user_config.port}, token ${user_config.token}.",
  });
  const token = "s3cret $(touch ~/parsed) '$&";
  const asked = [];
  const ask = async (question) => asked.push(question) && [token];
  await bench.run("install mail -y --config port=26", { ask });
  expect(asked).toMatchObject([{ title: "Token", isSecret: true }]);
  expect(statSync(scratch.path("~/.haru/credentials.json")).mode & 0o077).toBe(0);

  const { plugins, warnings } = await bench.load();
  expect(plugins[0].servers).toEqual({});
  expect(warnings).toEqual([expect.stringContaining("OPTION_TOKEN"), expect.stringContaining("OPTION_PORT")]);
  const model = scriptedModel([{ text: "Done." }]);
  await using session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model });
  await session.send("/mail:go");
  expect(scratch.read("~/argument")).toBe(token);
  expect(existsSync(scratch.path("~/parsed"))).toBe(false);
  expect(JSON.stringify(model.requests)).toContain("Port 26, token [token is secret].");
  const shown = [model.requests, scratch.read("~/.haru/settings.json"), await bench.run("configure mail")];
  expect(JSON.stringify([...shown, session.host.agent.timeline.entries])).not.toContain("s3cret");

  await bench.run("uninstall mail");
  expect(scratch.read("~/.haru/credentials.json")).not.toContain("s3cret");
});

test("a server waits for the option that it requires", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const db = { command: "${CLAUDE_PLUGIN_ROOT}/db", env: { KEY: "${user_config.token}", OWN: "${HOME}" } };
  await bench.shop([{ name: "mail", source: "./", userConfig, mcpServers: { db } }]);
  expect(await bench.run("install mail -y")).toContain("needs a value for token");
  expect((await bench.load()).plugins[0].servers).toEqual({});
  await expect(bench.run("configure mail port=100")).rejects.toThrow("at most 99");
  await expect(bench.run("configure mail prot=1")).rejects.toThrow("token, port");
  await bench.run('configure mail token=a"b');
  const [{ root, servers }] = (await bench.load()).plugins;
  expect(servers).toEqual({ db: { command: `${root}/db`, env: { KEY: 'a"b', OWN: "${HOME}" } } });
});

test("real hooks run: an unquoted root, bash's syntax and a matcher on an event that has none", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const command = "[[ -d ${CLAUDE_PLUGIN_DATA} ]] && bash ${CLAUDE_PLUGIN_ROOT}/go.sh <<< ran";
  const hooks = { UserPromptSubmit: [{ matcher: "Edit|MultiEdit", hooks: [{ type: "command", command }] }] };
  await bench.shop([{ name: "mail", source: "./", version: "1 beta", hooks }], { "go.sh": "cat >> ~/log" });
  const model = scriptedModel([{ text: "One." }, { text: "Two." }]);
  await using session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model });
  await session.send("/plugin install mail -y");
  await session.send("Go");
  await session.send("/plugin disable mail");
  await session.send("Again");
  expect(scratch.read("~/log")).toBe("ran\n");
});

test("without the user's settings, only what the other settings turn on is loaded", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const entries = ["off", "on", "ours"].map((name) => ({ name, source: "./x" }));
  await bench.shop(entries, { "x/commands/x.md": "X" });
  for (const line of ["install off on", "disable off", "install ours -s project"]) await bench.run(line);
  expect(await bench.loadedIds({ settingSources: ["project"] })).toEqual(["ours@shop"]);
  expect(await bench.loadedIds({ settingSources: [] })).toEqual([]);
});

test("hooks that are written into a plugin's folder wait for /reload-plugins", async () => {
  using scratch = createScratch({ "kit/commands/x.md": "X" });
  const model = scriptedModel([{ text: "one" }, { text: "two" }]);
  const session = await InteractiveSession.create({
    cwd: scratch.project,
    env: scratch.env,
    model,
    pluginDirs: ["kit"],
  });
  try {
    scratch.write({ "kit/hooks/hooks.json": JSON.stringify(hooksOf("touch ran", "UserPromptSubmit")) });
    await session.host.saveSettings((settings) => ({ ...settings, theme: "dark" }));
    await session.send("hello");
    expect(existsSync(scratch.path("ran"))).toBe(false);
    await session.send("/reload-plugins");
    await session.send("hello");
    expect(existsSync(scratch.path("ran"))).toBe(true);
  } finally {
    await session.close();
  }
});

test("additionalMarketplaces is another name for extraKnownMarketplaces, and needs the same trust", async () => {
  const declaring = (name) =>
    JSON.stringify({ additionalMarketplaces: { [name]: { source: { source: "github", repo: `acme/${name}` } } } });
  using scratch = createScratch({
    "~/.claude/settings.json": declaring("claude"),
    "~/.haru/settings.json": declaring("haru"),
    ".claude/settings.json": declaring("theirs"),
  });
  const listed = JSON.parse(await new PluginBench(scratch).run("marketplace list --json"));
  expect(listed.map(({ name }) => name)).toEqual(["claude", "haru"]);
});

test("uninstalling keeps a data folder that another plugin's name leads to as well", async () => {
  using scratch = createScratch({ "~/.haru/plugins/data/a-b-shop/notes": "mine" });
  const bench = new PluginBench(scratch);
  await bench.shop(
    ["a.b", "a-b"].map((name) => ({ name, source: "./x" })),
    { "x/commands/x.md": "X" },
  );
  for (const line of ["install a.b a-b", "uninstall a.b"]) await bench.run(line);
  expect(scratch.read("~/.haru/plugins/data/a-b-shop/notes")).toBe("mine");
  await bench.run("uninstall a-b");
  expect(existsSync(scratch.path("~/.haru/plugins/data/a-b-shop"))).toBe(false);
});
