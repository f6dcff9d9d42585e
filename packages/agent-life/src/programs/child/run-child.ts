import { type ChildProcess, spawn } from "node:child_process";
import { randomBytes } from "node:crypto";
import type { Socket } from "node:net";
import { resolve } from "node:path";
import type { Readable } from "node:stream";
import { messageOf, unlessAborted, WATCH_PATTERN, WatchedProcess } from "@haru/agent-sdk";
import type { Ending, SkillContext, SkillInput } from "../types.ts";
import { Conversation } from "./conversation.ts";
import { type Command, commandFor, type Launch } from "./launch.ts";
import { readLines } from "./lines.ts";

/** For a skill that has answered to flush its files and go, and then for its pipes to empty. */
const GRACE_MS = 2000;
const MAX_PRINTED_LINE = 16_000;

/** Runs a user's skill in a process of its own. When this returns, nothing that the skill started is left. */
export async function runChild(
  launch: Launch,
  ctx: SkillContext,
  input: SkillInput,
  print: (line: string) => void,
  signal: AbortSignal,
): Promise<Ending> {
  const { folder, manifest } = launch;
  // Descendants inherit this variable, which finds those that leave their process group.
  const mark = `HARU_SKILL_${randomBytes(8).toString("hex")}`;
  let command: Command;
  let child: ChildProcess;
  try {
    signal.throwIfAborted();
    command = commandFor(launch);
    child = spawn(command.program, command.args, {
      cwd: folder,
      env: { ...command.env, [mark]: "1" },
      detached: true,
      stdio: ["pipe", "pipe", "pipe", "pipe"],
    });
    await new Promise((spawned, failed) => child.on("spawn", spawned).on("error", failed));
  } catch (error) {
    return { kind: "not started", cause: messageOf(error) };
  }

  // The skill's code waits for the first message, which is sent only once the watcher is there to outlive haru.
  const place = { cwd: "/", env: { PATH: command.env.PATH ?? "" } };
  const watcher = new WatchedProcess(WATCH_PATTERN, [`${mark}[=]`, String(child.pid)], place, "ignore");
  const exited = new Promise((done) => child.on("exit", done));
  const pipes = child.stdio.slice(1) as [Readable, Readable, Socket];
  const drained = Promise.all(pipes.map((pipe) => new Promise((done) => pipe.on("close", done).on("error", done))));
  let lastError = "";
  readLines(pipes[0], MAX_PRINTED_LINE, (line = "[A long line is left out.]") => print(line));
  readLines(pipes[1], MAX_PRINTED_LINE, (line = "[A long line is left out.]") => {
    lastError = line;
    print(line);
  });
  child.stdin?.on("error", () => {}).end(command.stdin);
  const start = { entry: resolve(folder, manifest.entry), handler: manifest.handler, input, types: command.types };
  const conversation = new Conversation(pipes[2], ctx, start);

  await unlessAborted(Promise.race([conversation.ended, exited]), signal).catch(() => {});
  const isCutOff = signal.aborted && !conversation.ending;
  if (!isCutOff) await briefly(exited);
  await watcher.stop();
  // The watcher may have been ended by the skill.
  child.kill("SIGKILL");
  await briefly(Promise.all([exited, drained]));
  for (const pipe of pipes) pipe.destroy();

  // What a skill says as it is being stopped is an effect of that, and no account of its work.
  if (conversation.ending && !isCutOff) return conversation.ending;
  const how = child.signalCode ? `was killed by ${child.signalCode}` : `exited with code ${child.exitCode}`;
  return conversation.hasStarted
    ? { kind: "cut off", cause: `The skill ${how} before it gave a result. ${lastError}`.trim() }
    : { kind: "not started", cause: `${command.program} ${how} before the skill started. ${lastError}`.trim() };
}

function briefly(work: Promise<unknown>): Promise<unknown> {
  return unlessAborted(work, AbortSignal.timeout(GRACE_MS)).catch(() => {});
}
