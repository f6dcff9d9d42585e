import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { loadSkillManager, type SkillManager } from "@haru/agent-life";
import { ConfigError, decodeText, outputOf, unlessAborted } from "@haru/agent-sdk";
import { type Command, Option } from "commander";
import { EXIT } from "../exit-codes.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";
import { type RunFlags, runSkill } from "./skill-run.ts";

interface Context extends Omit<Frame, "home"> {
  manager: SkillManager;
  home: Awaited<ReturnType<SkillManager["openHome"]>>;
  signal: AbortSignal;
}

export function define(program: Command, frame: Frame): void {
  const bind =
    <Given extends unknown[]>(command: (context: Context, ...given: Given) => Promise<void>) =>
    async (...given: Given): Promise<void> => {
      const manager = await loadSkillManager();
      const home = await manager.openHome(frame.env);
      await command({ ...frame, manager, home, signal: frame.stoppable() }, ...given);
    };
  program.description("Run, make and manage program skills.");
  const add = (usage: string, description: string): Command => program.command(usage).description(description);
  add("run <id>", "run a skill, with no model")
    .option("--args <json>", "its arguments, as an object")
    .option("--json", "the outcome, as an object")
    .action(bind((context, id: string, flags: RunFlags) => runSkill(context.manager, id, flags, frame)));
  add("list", "list the skills").option("--json", "an array of skills").action(bind(list));
  add("new <id>", "make a small skill to start from")
    .addOption(new Option("--runtime <name>", "its language").choices(["typescript", "python"]).default("typescript"))
    .action(bind(create));
  add("validate <id-or-folder>", "name every problem, without running the skill").action(bind(validate));
  add("test <id-or-folder>", "run its examples in a scratch home").action(bind(test));
  add("env <id> <name>", "store one of its variables, asked for or read from stdin").action(bind(setVariable));
  add("export <id> [file]", "write it to an archive; by default, ID.tgz")
    .option("--no-data", "leave out its data, history and memory")
    .option("-f, --force", "replace the file if it exists")
    .action(bind(exportTo));
  add("import <archive-or-folder>", "install a skill, without running it")
    .option("--replace", "replace installed code, and keep installed data")
    .action(bind(importFrom));
  add("revoke <id>", 'take back your "always" for it').action(bind(revoke));
  add("remove <id>", "delete it with its data, secrets and approvals")
    .option("-y, --yes", "without asking")
    .action(bind(remove));
}

async function list({ manager, home, finish, finishWithJson }: Context, { json }: { json?: boolean }): Promise<void> {
  const skills = await manager.listSkills(home, remark);
  if (json) return finishWithJson(skills);
  const rows = skills.map(({ id, source, runtime, enabled, side_effect, description }) => [
    id,
    enabled ? (source === "user" ? runtime : source) : "off",
    side_effect ? "side effect" : "",
    description.replace(/\s+/g, " "),
  ]);
  return finish([outputOf([{ type: "table", rows }]).text]);
}

async function create(
  { manager, home, finish }: Context,
  id: string,
  flags: { runtime: "python" | "typescript" },
): Promise<void> {
  const folder = await manager.newSkill(home, id, flags.runtime);
  return finish([`Made ${folder}`, `Try it: haru skill run ${id}`, `After a change: haru skill test ${id}`]);
}

async function validate({ manager, home, cwd, finish }: Context, name: string): Promise<void> {
  const folder = await manager.locate(home, cwd, name);
  const { reading, problems } = await manager.inspect(folder, home, { parses: true });
  return problems.length > 0 ? finish(problems, EXIT.failed) : finish([`${reading?.manifest.id} is valid.`]);
}

async function test({ manager, home, cwd, signal, finish }: Context, name: string): Promise<void> {
  let cases = await manager.testBuiltIn(home, name, signal);
  if (!cases) {
    const folder = await manager.locate(home, cwd, name);
    const { problems } = await manager.inspect(folder, home);
    if (problems.length > 0) return finish(problems, EXIT.failed);
    cases = await manager.testFolder(folder, home.env, signal);
  }
  const { text, hasPassed } = manager.describeCases(cases);
  return finish([text], hasPassed ? EXIT.ok : EXIT.failed);
}

/** The value is never an argument, which the shell's history and the list of processes would show. */
async function setVariable(
  { manager, home, questions, signal, finish }: Context,
  id: string,
  name: string,
): Promise<void> {
  const { isSecret, set } = await manager.variableSetter(home, id, name);
  const [value = ""] = questions
    ? ((await questions.ask({ title: `${name} for ${id}`, options: [], isSecret }, signal)) ?? [])
    : [await decodeText(await unlessAborted(buffer(process.stdin), signal))];
  await set(value);
  const note = home.env[name]?.trim()
    ? [`${name} is in your environment too. Unless it is one of haru's own secrets, that wins.`]
    : [];
  return finish([`Stored ${name} for ${id}.`, ...note]);
}

async function exportTo(
  { manager, home, cwd, finish }: Context,
  id: string,
  file: string | undefined,
  { data, force = false }: { data: boolean; force?: boolean },
): Promise<void> {
  const target = resolve(cwd, file ?? `${id}.tgz`);
  return finish(await manager.exportSkill(home, id, { file: target, withData: data, overwrites: force }));
}

async function importFrom(
  { manager, home, cwd, finish }: Context,
  source: string,
  flags: { replace?: boolean },
): Promise<void> {
  return finish(await manager.importSkill(home, resolve(cwd, source), { replaces: flags.replace ?? false }));
}

async function revoke({ manager, home, finish }: Context, id: string): Promise<void> {
  await manager.revokeSkill(home, id);
  return finish([`Took back every "always" for ${id}. A wider rule, such as RunSkill, still holds.`]);
}

async function remove(
  { manager, home, questions, signal, finish }: Context,
  id: string,
  flags: { yes?: boolean },
): Promise<void> {
  const { lines, carryOut } = await manager.planRemoval(home, id);
  const details = lines.map((line) => `  ${line}`);
  if (!flags.yes) {
    if (!questions) throw new ConfigError(["Nothing was removed. Add -y to remove:", ...details].join("\n"));
    const question = {
      title: `Remove ${id}? This takes:`,
      details: lines,
      options: [{ label: "Yes" }, { label: "No" }],
    };
    if ((await questions.choose(question, signal)) !== 0) return finish(["Nothing was removed."], EXIT.failed);
  }
  await carryOut();
  return finish(flags.yes ? [`Removed ${id}:`, ...details] : [`Removed ${id}.`]);
}
