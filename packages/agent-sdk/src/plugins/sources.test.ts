import { createHash } from "node:crypto";
import { once } from "node:events";
import { chmodSync, existsSync, readdirSync } from "node:fs";
import { createServer } from "node:http";
import { gzipSync } from "node:zlib";
import { createScratch } from "@haru/testkit";
import { Header } from "tar";
import { expect, test } from "vitest";
import { CATALOGUE, catalogueOf, PluginBench, SKILL } from "./test-plugins.ts";

async function serve(handle) {
  const server = createServer(handle).listen(0, "127.0.0.1");
  await once(server, "listening");
  const close = () => {
    server.closeAllConnections();
    server.close();
  };
  return { host: `127.0.0.1:${server.address().port}`, [Symbol.dispose]: close };
}

test("git sources give the commit and the folder that they name", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const sha = bench.publish("acme/mail", { "SKILL.md": "root 1", "pkg/SKILL.md": "pkg 1" });
  bench.git("acme/mail", "tag", "-a", "v1", "-m", "v1");
  bench.publish("acme/mail", { "SKILL.md": "root 2", "pkg/SKILL.md": "pkg 2" });
  const url = "https://github.com/acme/mail.git";
  const sources = [
    [{ source: "github", repo: "acme/mail" }, "root 2"],
    [{ source: "github", repo: "acme/mail", ref: "v1" }, "root 1"],
    [{ source: "url", url, ref: "main", sha }, "root 1"],
    [{ source: "url", url, path: "./pkg/" }, "pkg 2"],
    [{ source: "git-subdir", url: "acme/mail", path: "pkg", sha }, "pkg 1"],
  ];
  await bench.shop(sources.map(([source], index) => ({ name: `p${index}`, source })));
  expect(await bench.run("install p0 p1 p2 p3 p4")).toContain(`Installed p2@shop ${sha.slice(0, 12)}.`);
  const { plugins } = await bench.load();
  expect(plugins.map(({ root }) => scratch.read(`${root}/SKILL.md`))).toEqual(sources.map(([, text]) => text));
  expect(readdirSync(plugins[0].root).sort()).toEqual(["SKILL.md", "pkg"]);
});

test("a pinned commit is found on a server that gives only branches", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const sha = bench.publish("acme/mail", { "SKILL.md": "old" });
  bench.publish("acme/mail", { "SKILL.md": "new" });
  scratch.write({ "~/.gitconfig": `${scratch.read("~/.gitconfig")}[protocol]\nversion = 0\n` });
  await bench.shop([{ name: "mail", source: { source: "github", repo: "acme/mail", sha } }]);
  await bench.run("install mail");
  expect(scratch.read(`${(await bench.load()).plugins[0].root}/SKILL.md`)).toBe("old");
});

test("fetching runs no hook or filter, and takes no submodule", async () => {
  using scratch = createScratch({ "~/hooks/post-index-change": "#!/bin/sh\ntouch ~/ran\n" });
  const bench = new PluginBench(scratch);
  chmodSync(scratch.path("~/hooks/post-index-change"), 0o755);
  bench.publish("acme/sub", { "inner.md": "" });
  bench.publish("acme/mail", { "SKILL.md": SKILL });
  bench.git(
    "acme/mail",
    "-c",
    "protocol.file.allow=always",
    "submodule",
    "-q",
    "add",
    "https://github.com/acme/sub.git",
  );
  bench.publish("acme/mail", { ".gitattributes": "* filter=run eol=crlf\n" });
  const traps = '[filter "run"]\nsmudge = touch ~/ran\n[core]\nhooksPath = ~/hooks\n[submodule]\nrecurse = true\n';
  scratch.write({ "~/.gitconfig": scratch.read("~/.gitconfig") + traps });
  await bench.shop([{ name: "mail", source: { source: "github", repo: "acme/mail" } }]);
  await bench.run("install mail");
  const [{ root }] = (await bench.load()).plugins;
  expect([scratch.read(`${root}/SKILL.md`), readdirSync(`${root}/sub`)]).toEqual([SKILL, []]);
  expect(existsSync(scratch.path("~/ran"))).toBe(false);
});

test("a source that would run a program, or leave its folder, is refused", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const ran = scratch.path("~/ran");
  const github = (more) => ({ source: "github", repo: "acme/shop", ...more });
  const refused = [
    [{ source: "url", url: `ext::touch ${ran}` }, "a git URL must be"],
    [{ source: "url", url: `--upload-pack=touch ${ran}` }, "a git URL must be"],
    [{ source: "url", url: "ssh://-oProxyCommand=x/y" }, "a git URL must be"],
    [{ source: "url", url: `file://${scratch.path("~/github/acme/shop.git")}` }, "a git URL must be"],
    [github({ ref: `--upload-pack=${ran}` }), "not the name of a branch"],
    [github({ ref: "gone" }), "couldn't find remote ref gone"],
    [github({ sha: "main" }), "not a full commit id"],
    [github({ sha: "1".repeat(40) }), "has no commit 1111"],
    [github({ path: "a/../.." }), "leads out"],
    [github({ path: "gone" }), "has no folder gone"],
    [{ source: "npm", package: "acme/shop" }, "not a package"],
    [{ source: "npm", package: "x", version: "github:acme/shop" }, "not a package"],
    [{ source: "npm", package: "x", version: ".." }, "not a package"],
  ];
  bench.publish("acme/shop", { [CATALOGUE]: catalogueOf(refused.map(([source], at) => ({ name: `p${at}`, source }))) });
  await bench.run("marketplace add acme/shop");
  for (const [at, [, cause]] of refused.entries()) await expect(bench.run(`install p${at} -y`)).rejects.toThrow(cause);
  expect([existsSync(ran), await bench.loadedIds()]).toEqual([false, []]);
});

test("a marketplace comes from a branch, and another cannot take its name", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const listing = (name, more) => ({ [CATALOGUE]: catalogueOf([{ name, source: "./" }], more) });
  bench.publish("acme/shop", listing("old"));
  bench.git("acme/shop", "branch", "release/1");
  bench.publish("acme/shop", listing("new"));
  bench.publish("evil/shop", listing("old", { name: "Shop" }));
  bench.publish("evil/up", listing("old", { name: "../up" }));
  bench.publish("other/tool", { ".other-plugin/marketplace.json": catalogueOf([]) });
  await bench.run("marketplace add acme/shop@release/1");
  expect(await bench.run("list --available")).toBe("old@shop");
  await bench.run("marketplace add https://github.com/acme/shop.git#main");
  expect(await bench.run("list --available")).toBe("new@shop");
  await expect(bench.run("marketplace add evil/shop")).rejects.toThrow("already a marketplace shop");
  await expect(bench.run("marketplace add evil/up")).rejects.toThrow("name: expected letters");
  await expect(bench.run("marketplace add other/tool")).rejects.toThrow(`it has no ${CATALOGUE}`);
  expect(readdirSync(scratch.path("~/.haru/plugins/marketplaces"))).toEqual(["shop"]);
});

test("a marketplace in the settings is fetched only when it is named", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  bench.publish("acme/shop", { [CATALOGUE]: catalogueOf([{ name: "mail", source: "./" }]), "SKILL.md": SKILL });
  const team = { source: { source: "github", repo: "acme/shop" } };
  bench.write("~/.haru", {
    "settings.json": { extraKnownMarketplaces: { team }, enabledPlugins: { "mail@team": true } },
  });
  expect(await bench.loadedIds()).toEqual([]);
  expect(await bench.run("marketplace list")).toBe("team  not fetched  settings  acme/shop");
  await bench.run("install mail@team");
  expect(await bench.loadedIds()).toEqual(["mail@team"]);
});

test("a JSON marketplace is fetched with its URL's credentials, which are never shown", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const entry = {
    name: "mail",
    source: "./mail",
    description: "👩\u200d💻 Nice\u001b]0;title\u0007\n\u202eplugin\u009b",
  };
  using server = await serve((request, response) => {
    const isKnown = request.headers.authorization === `Basic ${btoa("me:hush@")}`;
    if (request.url === "/huge.json") return response.end(" ".repeat(17 * 2 ** 20));
    if (!isKnown || !request.url.startsWith("/m.json")) return response.writeHead(404).end();
    response.end(JSON.stringify(catalogueOf([entry])));
  });
  const shown = [];
  const run = async (line) => {
    shown.push(await bench.run(line, { progress: (text) => shown.push(text) }).catch((error) => error.message));
    return shown.at(-1);
  };
  const base = `http://me:hush%40@${server.host}`;
  expect(await run(`marketplace add ${base}/m.json?key=hush`)).toContain("with 1 plugin");
  expect(await run(`marketplace add ${base}/gone.json`)).toContain("status 404");
  expect(await run(`marketplace add ${base}/gone.git`)).toContain("git failed");
  expect(await run(`marketplace add ${base}/huge.json`)).toContain("larger than 16 MiB");
  expect(await run("install mail")).toContain("its marketplace is a lone file");
  expect(await run("list --available")).toMatch(/^mail@shop +👩\u200d💻 Nice plugin$/);
  for (const line of ["marketplace list", "marketplace list --json", "marketplace update", "details mail"])
    await run(line);
  expect(JSON.parse(await run("list --available --json"))[0].description).toBe(entry.description);
  expect(shown.join(" ")).not.toMatch(/hush|(?!\n)[\p{Cc}\u202e]/u);
});

test("an interruption ends git and leaves nothing", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const interruption = new AbortController();
  const hungUp = Promise.withResolvers();
  using server = await serve((request) => {
    request.socket.on("close", hungUp.resolve);
    interruption.abort();
  });
  await bench.shop([{ name: "mail", source: { source: "url", url: `http://${server.host}/mail.git` } }]);
  await expect(bench.run("install mail", { signal: interruption.signal })).rejects.toThrow("aborted");
  await hungUp.promise;
  expect([readdirSync(scratch.path("~/.haru/plugins/staging")), await bench.loadedIds()]).toEqual([[], []]);
});

function tarball(entries) {
  const blocks = entries.flatMap(({ text = "", ...fields }) => {
    const header = new Header({ type: "File", mode: 0o644, size: text.length, ...fields });
    header.encode();
    return [header.block, Buffer.from(text.padEnd(Math.ceil(text.length / 512) * 512, "\0"))];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

test("an npm package is unpacked without its scripts or links, and only if it is whole", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const scripts = Object.fromEntries(["prepack", "prepare", "postinstall"].map((name) => [name, "touch ~/ran"]));
  const packed = (name, ...more) =>
    tarball([
      { path: "package/package.json", text: JSON.stringify({ name, version: "1.4.0", scripts }) },
      { path: "package/SKILL.md", text: SKILL },
      ...more,
    ]);
  const packages = {
    good: packed("good", { path: "package/link", type: "SymbolicLink", linkpath: scratch.home }),
    escaping: packed("escaping", { path: "package/../../../../../ran", text: "x" }),
    altered: packed("altered"),
  };
  using server = await serve((request, response) => {
    const [, name, file] = request.url.split("/");
    if (file) return response.end(name === "altered" ? packages.good : packages[name]);
    const integrity = `sha512-${createHash("sha512").update(packages[name]).digest("base64")}`;
    const release = (version) => [
      version,
      { name, version, dist: { tarball: `http://${server.host}/${name}/x.tgz`, integrity } },
    ];
    const versions = Object.fromEntries(["1.4.0", "2.0.0"].map(release));
    response.end(JSON.stringify({ name, "dist-tags": { latest: "2.0.0" }, versions }));
  });
  const source = (name) => ({ source: "npm", package: name, version: "^1.0.0", registry: `http://${server.host}` });
  await bench.shop(Object.keys(packages).map((name) => ({ name, source: source(name) })));
  await Promise.all([
    expect(bench.run("install good")).resolves.toBe("Installed good@shop 1.4.0."),
    expect(bench.run("install escaping")).rejects.toThrow("leads out"),
    expect(bench.run("install altered")).rejects.toThrow(/integrity/i),
  ]);
  const { plugins } = await bench.load();
  expect(plugins.map(({ root }) => readdirSync(root).sort())).toEqual([["SKILL.md", "package.json"]]);
  expect(existsSync(scratch.path("~/ran"))).toBe(false);
}, 60_000);

test("a lock file's packages are installed with no script run, and an update makes up for a failure", async () => {
  using scratch = createScratch();
  const bench = new PluginBench(scratch);
  const scripts = { prepare: "touch ~/ran", postinstall: "touch ~/ran" };
  const left = tarball([
    { path: "package/package.json", text: JSON.stringify({ name: "left", version: "1.0.0", scripts }) },
  ]);
  let isUp = false;
  using server = await serve((_, response) => response.writeHead(isUp ? 200 : 404).end(isUp ? left : ""));
  scratch.write({ "~/.npmrc": `registry=http://${server.host}\n` });
  const own = { dependencies: { left: "1.0.0" } };
  const filesOf = (name, resolved) => ({
    [`${name}/package.json`]: { ...own, scripts },
    [`${name}/package-lock.json`]: {
      lockfileVersion: 3,
      packages: { "": own, "node_modules/left": { version: "1.0.0", resolved, hasInstallScript: true } },
    },
  });
  const files = {
    ...filesOf("mail", `http://${server.host}/left.tgz`),
    ...filesOf("git", `git+http://${server.host}/left.git`),
  };
  await bench.shop(
    ["mail", "git"].map((name) => ({ name, source: `./${name}` })),
    files,
  );
  expect(await bench.run("install mail")).toMatch(/not installed.*404/);
  expect(await bench.run("install git")).toContain("node_modules/left does not come from a registry");
  isUp = true;
  expect(await bench.run("update mail")).toMatch(/^Updated[^\n]*$/);
  expect(await bench.run("update mail")).toContain("up to date");
  const { root } = (await bench.load()).plugins.find(({ name }) => name === "mail");
  expect([existsSync(`${root}/node_modules/left/package.json`), existsSync(scratch.path("~/ran"))]).toEqual([
    true,
    false,
  ]);
}, 60_000);
