// biome-ignore-all lint/suspicious/noTemplateCurlyInString: a path and a server's placeholder
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, existsSync, mkdirSync, readdirSync, readFileSync, rmSync, statSync, symlinkSync } from "node:fs";
import { createScratch, finished, HARU, runHaru, spawnHaru, startModelServer, startTelegram } from "@haru/testkit";
import { expect, test } from "vitest";

const PYTHON = execFileSync("python3", ["-c", "import sys; print(sys.executable)"]).toString().trim();
const STAND_IN = `#!${PYTHON} -IS\n${readFileSync(new URL("service-stand-in.py", import.meta.url), "utf8")}`;
const UNITS = "~/.config/systemd/user";
const UID = process.getuid();
const ODD = "50% $HOME ${x} <&> 하루";
const hasAnalyzer = !spawnSync("systemd-analyze", ["--version"]).error;

/** A machine whose PATH has nothing but stand-ins. */
function machine(programs = ["systemctl", "loginctl"], files = {}) {
  const scratch = createScratch({ "bin/version": "252", ...files });
  for (const name of programs) {
    scratch.write({ [`bin/${name}`]: STAND_IN });
    chmodSync(scratch.path(`bin/${name}`), 0o755);
  }
  scratch.env.PATH = scratch.path("bin");
  return {
    ...scratch,
    service: (args, options) => runHaru(scratch, ["service", ...args.split(" ")], options),
    /** Puts a link to haru on the PATH, in a folder with an awkward name. */
    linkHaru() {
      mkdirSync(scratch.path(ODD));
      symlinkSync(HARU, scratch.path(`${ODD}/haru`));
      scratch.env.PATH += `:${scratch.path(ODD)}:relative`;
      return scratch.path(`${ODD}/haru`);
    },
    [Symbol.dispose]() {
      if (programs[0]) spawnSync(scratch.path(`bin/${programs[0]}`), ["disable"], { env: scratch.env });
      scratch[Symbol.dispose]();
    },
  };
}

test("the service answers a chat with keys that only the shell had, and its unit holds none of them", async () => {
  using host = machine();
  await using model = await startModelServer([{ text: "Good morning." }], { apiKey: "sk-only-in-the-shell" });
  await using telegram = await startTelegram();
  const { ANTHROPIC_BASE_URL } = model.env;
  const env = {
    ...telegram.env,
    ANTHROPIC_BASE_URL,
    ANTHROPIC_API_KEY: "sk-only-in-the-shell",
    TZ: "Asia/Seoul",
    OTHER_TOKEN: "x1",
  };

  const installed = await host.service("install", { env, stdin: "yes\n" });
  expect(installed).toMatchObject({ code: 0, stdout: expect.stringContaining("It runs under systemd") });
  expect(installed.stderr).toMatch(/ANTHROPIC_API_KEY.*TELEGRAM_BOT_TOKEN.*asleep or shut sends nothing/s);
  const unit = host.read(`${UNITS}/haru.service`);
  expect(unit).toMatch(/LANG=C.UTF-8.*RestartPreventExitStatus=2/s);
  expect(unit).toContain('Environment="TZ=Asia/Seoul"');
  for (const secret of [env.ANTHROPIC_API_KEY, env.TELEGRAM_BOT_TOKEN]) {
    expect(unit + installed.stdout + installed.stderr).not.toContain(secret);
  }
  expect(statSync(host.path("~/.haru/credentials.json")).mode & 0o777).toBe(0o600);
  expect(host.read("~/.haru/credentials.json")).not.toContain("OTHER_TOKEN");
  expect(host.read("bin/calls")).toContain(`loginctl --no-ask-password enable-linger ${UID}`);

  telegram.say("hello");
  expect((await telegram.next()).text).toBe("Good morning.");
  expect(model.violations).toEqual([]);

  const { stdout } = await runHaru(host, ["doctor"]);
  expect(stdout).toMatch(/✓ +telegram.*✓ +Service +It runs/s);
  await runHaru(host, ["backup", "b.tgz"]);
  expect((await runHaru(host, ["restore", "b.tgz"])).stderr).toContain("Run: haru service uninstall");

  const rotated = await host.service("status", { env: { ...env, ANTHROPIC_API_KEY: "sk-new" } });
  expect(rotated.stdout).toContain("! It does not have this shell's ANTHROPIC_API_KEY.");
  expect((await host.service("uninstall")).stdout).toContain("Deleted its copies of ANTHROPIC_API_KEY");
  expect(readdirSync(host.path(UNITS))).toEqual([]);
  expect(host.read("~/.haru/credentials.json")).not.toContain("sk-only");
  expect((await host.service("status")).code).toBe(3);
});

test("nothing is stored without a yes, and nothing is installed if an address would be lost", async () => {
  const settings = { mcpServers: { db: { command: "db", env: { URL: "${DB_URL}" } } } };
  using host = machine(undefined, { "~/.haru/settings.json": JSON.stringify(settings) });
  const env = { DB_URL: "postgres://me:pw@db/x" };

  const unanswered = await host.service("install", { env });
  expect(unanswered).toMatchObject({ code: 2, stderr: expect.stringContaining("DB_URL") });
  const gateway = await host.service("install", { env: { OPENAI_BASE_URL: "http://127.0.0.1:9/v1" }, stdin: "no\n" });
  expect(gateway.stderr).toContain("without OPENAI_BASE_URL, its requests would go elsewhere");
  expect(existsSync(host.path(UNITS))).toBe(false);

  expect((await host.service("install", { env, stdin: "no\n" })).stdout).toContain("does not have this shell's DB_URL");
  expect(existsSync(host.path("~/.haru/credentials.json"))).toBe(false);
});

test("awkward paths are quoted, each home has its own unit, and a lost executable is noticed", async () => {
  using host = machine(undefined, { "bin/refuse-enable-linger": "Access denied" });
  const executable = host.linkHaru();
  const env = { HARU_HOME: host.path(`~/${ODD} "a\\b"`), USER: "mina" };

  const { stdout } = await host.service("install", { env });
  expect(stdout).toMatch(
    /✓ It runs under systemd.*! It stops when you log out. Run: sudo loginctl enable-linger mina/s,
  );
  const [name] = readdirSync(host.path(UNITS));
  expect(name).toMatch(/^haru-[\da-f]{8}\.service$/);
  const unit = host.read(`${UNITS}/${name}`);
  expect(unit).toContain(`ExecStart="${executable.replace("%", "%%")}" serve\n`);
  expect(unit).not.toContain("relative");
  expect((await host.service("status")).stdout).toContain("It is not installed");

  if (hasAnalyzer) {
    const own = { ...host.env, PATH: process.env.PATH, SYSTEMD_LOG_LEVEL: "debug" };
    const verified = spawnSync("systemd-analyze", ["verify", host.path(`${UNITS}/${name}`)], {
      env: own,
      encoding: "utf8",
    });
    expect(verified.status).toBe(0);
    expect(verified.stderr).not.toContain(`${name}:1`);
    expect(verified.stdout).toContain(`Environment: HARU_HOME=${env.HARU_HOME}\n`);
  }

  rmSync(executable);
  const status = await host.service("status", { env });
  expect(status).toMatchObject({ code: 1, stdout: expect.stringContaining(`${executable} is gone`) });
});

test("a newer systemd backs off, and a refusal leaves no unit behind", async () => {
  using host = machine(undefined, { "bin/version": "257", "bin/refuse-enable": "Failed to connect to bus" });
  expect(await host.service("install")).toMatchObject({
    code: 1,
    stderr: expect.stringContaining("not by su or sudo"),
  });
  expect(readdirSync(host.path(UNITS))).toEqual([]);

  rmSync(host.path("bin/refuse-enable"));
  await host.service("install");
  expect(host.read(`${UNITS}/haru.service`)).toContain("RestartSteps=7\nRestartMaxDelaySec=300");
});

test("launchd gets a valid property list and a private log, and installing again restarts it", async () => {
  using host = machine(["launchctl"]);
  const executable = host.linkHaru();
  expect((await host.service("install")).stdout).toContain("It runs under launchd");
  const file = host.path("~/Library/LaunchAgents/local.haru.plist");
  const script = "import json, plistlib, sys; print(json.dumps(plistlib.load(open(sys.argv[1], 'rb'))))";
  const plist = JSON.parse(execFileSync(PYTHON, ["-c", script, file]).toString());
  expect(plist).toMatchObject({
    Label: "local.haru",
    ProgramArguments: [executable, "serve"],
    EnvironmentVariables: { HARU_HOME: host.path("~/.haru"), LANG: "C.UTF-8" },
    KeepAlive: { SuccessfulExit: false },
    StandardErrorPath: host.path("~/Library/Logs/haru.log"),
  });
  expect(statSync(plist.StandardErrorPath).mode & 0o777).toBe(0o600);

  // A second one is of no use, which launchd must hear as 0.
  expect(await runHaru(host, ["serve"], { env: plist.EnvironmentVariables })).toMatchObject({
    code: 0,
    stderr: expect.stringContaining("already running"),
  });
  const first = host.read("bin/pid");
  expect((await host.service("install")).code).toBe(0);
  expect(host.read("bin/pid")).not.toBe(first);
  await host.service("uninstall");
  expect([existsSync(file), existsSync(host.path("bin/pid"))]).toEqual([false, false]);
});

test("it refuses beside a haru serve that was started by hand, and where there is no manager", async () => {
  using host = machine();
  const byHand = spawnHaru(host, ["serve"]);
  const ended = finished(byHand);
  await expect.poll(() => existsSync(host.path("~/.haru/serve/running.json")), { timeout: 20_000 }).toBe(true);
  const refused = await host.service("install");
  byHand.kill();
  await ended;
  expect(refused).toMatchObject({ code: 2, stderr: expect.stringContaining(`as process ${byHand.pid}`) });

  using bare = machine([]);
  expect((await bare.service("install")).stderr).toContain("neither systemd nor launchd");
});
