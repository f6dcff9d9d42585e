// Has a real model on a real llama.cpp server fix a small bug through dist/haru, once on each backend.
import { spawn } from "node:child_process";
import { closeSync, existsSync, mkdirSync, mkdtempSync, openSync, readFileSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { parseArgs } from "node:util";
import type { Entry } from "../packages/agent-sessions/src/index.ts";
import { freePort, HARU } from "../packages/testkit/src/index.ts";

const USAGE = `Usage: try-local-model MODEL.gguf [options]
  --llama-server PATH    default: llama-server on the PATH
  --chat-template FILE   a Jinja template, for a model whose own has no tools
  --context TOKENS       default: 16384
  --rounds COUNT         requests in each run; default: 10
  --no-sandbox           run the model's commands as you, without bubblewrap`;

const MAX_RUN_MS = 20 * 60_000;
const PROMPT = "The test `sh test.sh` fails. Read add.sh, fix the bug in it, then run the test.";
// Shell scripts, so that the sandbox needs no other language.
const BUGGY = "add() {\n  echo $(($1 - $2))\n}\n";
const TEST =
  '. ./add.sh\n[ "$(add 2 3) $(add 10 7)" = "5 17" ] || { echo "FAIL: 2 + 3 gave $(add 2 3)"; exit 1; }\necho PASS\n';

function fail(message: string): never {
  console.error(message);
  process.exit(2);
}

const { values: options, positionals } = parseArgs({
  allowPositionals: true,
  options: {
    "llama-server": { type: "string", default: "llama-server" },
    "chat-template": { type: "string" },
    context: { type: "string", default: "16384" },
    rounds: { type: "string", default: "10" },
    "no-sandbox": { type: "boolean" },
  },
});
const gguf = positionals[0] ?? fail(USAGE);
if (!existsSync(gguf)) fail(`There is no file ${gguf}.`);
if (!existsSync(HARU)) fail("Build dist/haru first.");
const llamaServer = Bun.which(options["llama-server"]) ?? fail("Install llama.cpp, or pass --llama-server PATH.");
const bwrap = options["no-sandbox"]
  ? undefined
  : (Bun.which("bwrap") ?? fail("The model's commands run unasked. Install bubblewrap, or pass --no-sandbox."));

/** The command sees the system read-only and `folder`, and nothing of the user's. */
function confine(folder: string, command: string[]): string[] {
  if (!bwrap) return command;
  const readOnly = ["/usr", "/bin", "/lib", "/lib64", "/etc/alternatives", HARU];
  return [
    ...[bwrap, "--unshare-all", "--share-net", "--die-with-parent", "--new-session", "--cap-drop", "ALL"],
    ...["--uid", "65534", "--gid", "65534", "--proc", "/proc", "--dev", "/dev", "--tmpfs", "/tmp"],
    ...readOnly.flatMap((path) => ["--ro-bind-try", path, path]),
    ...["--bind", folder, folder, ...command],
  ];
}

async function run(
  folder: string,
  command: string[],
  env: Record<string, string> = {},
): Promise<{ code: number; stdout: string; stderr: string }> {
  const child = Bun.spawn(confine(folder, command), {
    cwd: join(folder, "project"),
    env: { PATH: "/usr/bin:/bin", HOME: join(folder, "home"), LANG: "C.UTF-8", ...env },
    stderr: "pipe",
    timeout: MAX_RUN_MS,
  });
  const [stdout, stderr, code] = await Promise.all([text(child.stdout), text(child.stderr), child.exited]);
  return { code, stdout, stderr };
}

/** Resolves with the server's URL once the model is loaded. The server ends with this script. */
async function startServer(logPath: string): Promise<string> {
  const port = await freePort();
  const template = options["chat-template"] ? ["--chat-template-file", options["chat-template"]] : [];
  const args = ["--model", gguf, "--alias", "trial", "--ctx-size", options.context, "--parallel", "1", "--jinja"];
  const log = openSync(logPath, "w");
  const server = spawn(llamaServer, [...args, ...template, "--host", "127.0.0.1", "--port", String(port)], {
    stdio: ["ignore", log, log],
  });
  closeSync(log);
  process.on("exit", () => server.kill("SIGKILL"));
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => process.exit(1));

  const url = `http://127.0.0.1:${port}`;
  while (!(await fetch(`${url}/health`).catch(() => undefined))?.ok) {
    if (server.exitCode !== null || server.signalCode) fail(`llama-server stopped. See ${logPath}.`);
    await Bun.sleep(250);
  }
  return url;
}

function readTimeline(folder: string): Entry[] {
  const files = new Bun.Glob("home/.haru/sessions/**/*.jsonl").scanSync({ cwd: folder, absolute: true, dot: true });
  return [...files].flatMap((file) => Bun.JSONL.parse(readFileSync(file, "utf8")) as Entry[]);
}

/** As JSON, so that nothing the model wrote can act on the terminal. */
function brief(value: unknown): string {
  return JSON.stringify(value).slice(0, 200);
}

function describe(entry: Entry): string[] {
  if (entry.type === "turn_end") return [`  end     ${JSON.stringify(entry.end)}`];
  if (entry.type === "result")
    return [`  ${entry.message.isError ? "error " : "result"}  ${brief(entry.message.content)}`];
  if (entry.type !== "reply") return [];
  return entry.message.content.flatMap((block) => {
    if (block.type === "tool_call") return [`  call    ${brief(block.name)} ${brief(block.input)}`];
    return block.type === "text" ? [`  text    ${brief(block.text)}`] : [];
  });
}

/** Resolves with whether haru and the server understood each other, whatever the model made of the task. */
async function trial(folder: string, backend: string, url: string): Promise<boolean> {
  for (const name of ["project", "home"]) mkdirSync(join(folder, name), { recursive: true });
  writeFileSync(join(folder, "project/add.sh"), BUGGY);
  writeFileSync(join(folder, "project/test.sh"), TEST);

  const flags = ["--model", "local/trial", "--permission-mode", "bypassPermissions", "--output-format", "json"];
  const env = { HARU_LOCAL_BASE_URL: `${url}/v1`, HARU_LLM_BACKEND: backend };
  const haru = await run(folder, [HARU, "-p", PROMPT, ...flags, "--max-turns", options.rounds], env);
  writeFileSync(`${folder}.json`, haru.stdout);
  writeFileSync(`${folder}.stderr`, haru.stderr);
  // Not the file, which the model may have changed.
  const test = await run(folder, ["sh", "-c", TEST]);

  const timeline = readTimeline(folder);
  const results = timeline.filter((entry) => entry.type === "result");
  const rounds = timeline.filter((entry) => entry.type === "reply").length;
  const failed = results.filter((result) => result.message.isError).length;
  const verdict = test.code === 0 && test.stdout.endsWith("PASS\n") ? "passes" : "fails";
  console.log(
    `\n${backend}: exit ${haru.code}, ${rounds} rounds, ${results.length} calls (${failed} failed), the test ${verdict}`,
  );
  console.log(timeline.length > 0 ? timeline.flatMap(describe).join("\n") : haru.stderr);

  const end = timeline.findLast((entry) => entry.type === "turn_end")?.end;
  return end !== undefined && !["model_error", "crashed"].includes(end.reason);
}

const scratch = mkdtempSync(join(tmpdir(), "haru-trial-"));
console.log(`The server's log, the projects and their timelines are kept in ${scratch}`);
const url = await startServer(join(scratch, "llama-server.log"));
const outcomes = [await trial(join(scratch, "sdk"), "sdk", url), await trial(join(scratch, "http"), "http", url)];
process.exit(outcomes.every(Boolean) ? 0 : 1);
