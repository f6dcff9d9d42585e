import { resolve } from "node:path";
import { buffer } from "node:stream/consumers";
import { loadSkillManager, type Place, type SkillManager } from "@haru/agent-life";
import { ConfigError, decodeText, outputOf, printable, unlessAborted } from "@haru/agent-sdk";
import { type Command, Option } from "commander";
import { EXIT } from "../exit-codes.ts";
import { jsonLine, print } from "../stdout.ts";
import type { Frame } from "./frame.ts";
import { lineQuestions } from "./plugin-questions.ts";
import { canAsk, type RunFlags, runSkill } from "./skill-run.ts";

interface Context {
  manager: SkillManager;
  home: Awaited<ReturnType<SkillManager["openHome"]>>;
  place: Pick<Place, "cwd" | "env">;
  /** Absent outside a terminal. */
  questions?: ReturnType<typeof lineQuestions>;
  signal: AbortSignal;
}

export function define(program: Command, { cwd, env, stoppable, interrupt, exitWith }: Frame): void {
  const bind =
    <Given extends unknown[]>(command: (context: Context, ...given: Given) => Promise<number>) =>
    async (...given: Given): Promise<void> => {
      const manager = await loadSkillManager();
      const home = await manager.openHome(env);
      const questions = canAsk() ? lineQuestions(interrupt) : undefined;
      exitWith(await command({ manager, home, place: { cwd, env }, questions, signal: stoppable() }, ...given));
    };
  program.description("Run, make and manage program skills.");
  const add = (usage: string, description: string): Command => program.command(usage).description(description);
  add("run <id>", "run a skill, with no model")
    .option("--args <json>", "its arguments, as an object")
    .option("--json", "the outcome, as an object")
    .action(bind(run));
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

function run({ manager, place, questions, signal }: Context, id: string, flags: RunFlags): Promise<number> {
  return runSkill(manager, id, flags, { place, questions, signal });
}

async function list({ manager, home }: Context, { json }: { json?: boolean }): Promise<number> {
  const skills = await manager.listSkills(home, (text) => process.stderr.write(`${printable(text)}\n`));
  if (json) return print(jsonLine(skills));
  const rows = skills.map(({ id, source, runtime, enabled, side_effect, description }) => [
    id,
    enabled ? (source === "user" ? runtime : source) : "off",
    side_effect ? "side effect" : "",
    description.replace(/\s+/g, " "),
  ]);
  return say([outputOf([{ type: "table", rows }]).text]);
}

async function create(
  { manager, home }: Context,
  id: string,
  flags: { runtime: "python" | "typescript" },
): Promise<number> {
  const folder = await manager.newSkill(home, id, flags.runtime);
  return say([`Made ${folder}`, `Try it: haru skill run ${id}`, `After a change: haru skill test ${id}`]);
}

async function validate({ manager, home, place }: Context, name: string): Promise<number> {
  const folder = await manager.locate(home, place.cwd, name);
  const { reading, problems } = await manager.inspect(folder, home, { parses: true });
  return problems.length > 0 ? say(problems, EXIT.failed) : say([`${reading?.manifest.id} is valid.`]);
}

async function test({ manager, home, place, signal }: Context, name: string): Promise<number> {
  let cases = await manager.testBuiltIn(home, name, signal);
  if (!cases) {
    const folder = await manager.locate(home, place.cwd, name);
    const { problems } = await manager.inspect(folder, home);
    if (problems.length > 0) return say(problems, EXIT.failed);
    cases = await manager.testFolder(folder, home.env, signal);
  }
  const { text, hasPassed } = manager.describeCases(cases);
  return say([text], hasPassed ? EXIT.ok : EXIT.failed);
}

/** The value is never an argument, which the shell's history and the list of processes would show. */
async function setVariable({ manager, home, questions, signal }: Context, id: string, name: string): Promise<number> {
  const { isSecret, set } = await manager.variableSetter(home, id, name);
  const [value = ""] = questions
    ? ((await questions.ask({ title: `${name} for ${id}`, options: [], isSecret }, signal)) ?? [])
    : [await decodeText(await unlessAborted(buffer(process.stdin), signal))];
  await set(value);
  const note = home.env[name]?.trim()
    ? [`${name} is in your environment too. Unless it is one of haru's own secrets, that wins.`]
    : [];
  return say([`Stored ${name} for ${id}.`, ...note]);
}

async function exportTo(
  { manager, home, place }: Context,
  id: string,
  file: string | undefined,
  { data, force = false }: { data: boolean; force?: boolean },
): Promise<number> {
  const target = resolve(place.cwd, file ?? `${id}.tgz`);
  return say(await manager.exportSkill(home, id, { file: target, withData: data, overwrites: force }));
}

async function importFrom(
  { manager, home, place }: Context,
  source: string,
  flags: { replace?: boolean },
): Promise<number> {
  return say(await manager.importSkill(home, resolve(place.cwd, source), { replaces: flags.replace ?? false }));
}

async function revoke({ manager, home }: Context, id: string): Promise<number> {
  await manager.revokeSkill(home, id);
  return say([`Took back every "always" for ${id}. A wider rule, such as RunSkill, still holds.`]);
}

async function remove(
  { manager, home, questions, signal }: Context,
  id: string,
  flags: { yes?: boolean },
): Promise<number> {
  const { lines, carryOut } = await manager.planRemoval(home, id);
  const details = lines.map((line) => `  ${line}`);
  if (!flags.yes) {
    if (!questions) throw new ConfigError(["Nothing was removed. Add -y to remove:", ...details].join("\n"));
    const question = {
      title: `Remove ${id}? This takes:`,
      details: lines,
      options: [{ label: "Yes" }, { label: "No" }],
    };
    if ((await questions.choose(question, signal)) !== 0) return say(["Nothing was removed."], EXIT.failed);
  }
  await carryOut();
  return say(flags.yes ? [`Removed ${id}:`, ...details] : [`Removed ${id}.`]);
}

async function say(lines: string[], code: number = EXIT.ok): Promise<number> {
  return (await print(`${printable(lines.join("\n"))}\n`)) || code;
}
