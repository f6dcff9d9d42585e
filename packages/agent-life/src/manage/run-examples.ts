import { existsSync } from "node:fs";
import { mkdir, symlink } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import {
  ConfigError,
  counted,
  type Environment,
  headOf,
  isJsonObject,
  type Json,
  listOf,
  tailOf,
} from "@haru/agent-sdk";
import { BUILT_INS } from "../builtin/index.ts";
import { builtInProgram } from "../programs/listing.ts";
import { readProgram } from "../programs/read-program.ts";
import { runProgram } from "../programs/run.ts";
import type { BuiltIn, Example, Manifest, Outcome, Program, Services } from "../programs/types.ts";
import { storeVariable } from "../programs/variables.ts";
import { notRun } from "../session/outcomes.ts";
import { type Files, PACKAGES, snapshot, withTemporaryFolder, writeFiles } from "./files.ts";
import type { SkillsHome } from "./installed.ts";
import { builtInNamed, findInstalled } from "./installed.ts";

const LENT_VARIABLES = /^(PATH|TZ|LANG|LC_[A-Z]+|HARU_PYTHON|AGENT_SIN_PYTHON)$/;
const MAX_SHOWN = 1500;
/** So that a case means the same on every machine. */
const LOCALE = "en";

export interface Case {
  name: string;
  /** Empty if it passed. */
  failures: string[];
}

export interface Subject {
  code: Files;
  /** The folder whose packages and links the code uses. */
  origin?: string;
  /** The folder in which it finds `_shared`. */
  parent: string;
}

/** What keeps a manifest's examples from being a test. */
export function exampleProblems({ examples }: Manifest): string[] {
  if (examples.length === 0) return ["skill.yaml: examples: there is none, so nothing is tested"];
  return examples.flatMap(({ expect: { status, summaryIncludes, data } }, index) =>
    status === "skipped" || summaryIncludes.length > 0 || saysSomething(data)
      ? []
      : `skill.yaml: examples[${index}].expect: checks nothing of the result; add summary_includes or data`,
  );
}

function saysSomething(data: Json | undefined): boolean {
  return data !== undefined && (!isJsonObject(data) || Object.keys(data).length > 0);
}

export async function testFolder(folder: string, env: Environment, signal: AbortSignal): Promise<Case[]> {
  return runExamples({ code: (await snapshot(folder)).files, origin: folder, parent: dirname(folder) }, env, signal);
}

/** Gives undefined unless the id means a built-in skill. Its test has a home with no connection in it. */
export async function testBuiltIn(home: SkillsHome, id: string, signal: AbortSignal): Promise<Case[] | undefined> {
  const builtIn = await builtInNamed(home, id);
  if (!builtIn || (await findInstalled(home, id))) return undefined;
  if (builtIn.reach === "outward" || listOf(builtIn.manifest.examples).length === 0) {
    throw new ConfigError(`${id} is built into haru, and has no test. haru doctor checks its connection.`);
  }
  return runExamples(builtIn, home.env, signal);
}

/** Runs the cases in order, on a copy of the code in one new home. Throws if there is no real test. */
export function runExamples(subject: Subject | BuiltIn, userEnv: Environment, signal: AbortSignal): Promise<Case[]> {
  return withTemporaryFolder(userEnv, async (scratch) => {
    const haruHome = join(scratch, ".haru");
    const lent = Object.entries(userEnv).filter(([name]) => LENT_VARIABLES.test(name));
    const env = { ...Object.fromEntries(lent), HOME: scratch, TMPDIR: scratch };
    const program = forTest(
      "code" in subject ? await copyOf(subject, join(haruHome, "skills")) : builtInProgram(subject, haruHome, LOCALE),
    );
    const { manifest } = program;
    for (const { name, optional } of manifest.requiredEnv) {
      if (!optional) await storeVariable(haruHome, manifest.id, name, `example-${name}`);
    }

    const cases: Case[] = [];
    for (const example of manifest.examples) {
      const log: string[] = [];
      const outcome = await runProgram(program, example.args, servicesFor(example, { haruHome, env }, log), signal);
      signal.throwIfAborted();
      const failures = failuresOf(example, outcome);
      if (failures.length > 0 && log.length > 0) failures.push(`it printed: ${tailOf(log.join("\n"), MAX_SHOWN)}`);
      cases.push({ name: example.name, failures: failures.map((text) => text.replaceAll(scratch, "~")) });
    }
    return cases;
  });
}

async function copyOf({ code, origin, parent }: Subject, skills: string): Promise<Program> {
  const folder = join(skills, "under-test");
  await writeFiles(folder, code);
  if (origin) {
    const { rest, links } = await snapshot(origin);
    for (const path of [...links, ...rest.filter((each) => PACKAGES.test(basename(each)))]) {
      if (code.has(path)) continue;
      await mkdir(dirname(join(folder, path)), { recursive: true });
      await symlink(join(origin, path), join(folder, path));
    }
  }
  for (const name of ["_shared", "node_modules", "package.json"].filter((each) => existsSync(join(parent, each)))) {
    await symlink(join(parent, name), join(skills, name));
  }
  const program = await readProgram(folder, LOCALE);
  const problems = exampleProblems(program.manifest);
  if (problems.length > 0) throw new Error(problems.join("\n"));
  return program;
}

function forTest(program: Program): Program {
  // A request names its step's model and not its id, so here the two are one.
  const aiSteps = program.manifest.aiSteps.map((step) => ({ ...step, model: step.id }));
  return { ...program, manifest: { ...program.manifest, aiSteps, retry: { maxAttempts: 0, delayMs: 0 } } };
}

function servicesFor({ ai }: Example, place: Pick<Services, "haruHome" | "env">, log: string[]): Services {
  const services: Services = {
    ...place,
    locale: LOCALE,
    progress: (line) => log.push(line),
    notify: async () => ({ ok: true, channel: "test" }),
    async ai({ model: step = "" }) {
      const text = Object.hasOwn(ai, step) ? ai[step] : undefined;
      if (text === undefined) throw new Error(`The example has no answer for it: add ai: {${step}: TEXT}.`);
      return { text, provider: "test", modelId: "example" };
    },
    async runSkill(id, args, signal) {
      // Never a service's skill, which needs a real account.
      const builtIn = BUILT_INS.find(({ manifest }) => manifest.id === id);
      if (!builtIn || builtIn.reach === "outward") return notRun("denied", `${id} does not run in a test.`);
      return runProgram(builtInProgram(builtIn, place.haruHome, LOCALE), args, services, signal);
    },
  };
  return services;
}

function failuresOf({ expect }: Example, { status, summary, title, data }: Outcome): string[] {
  const said = summary || title;
  const shown = (value: Json): string => headOf(JSON.stringify(value), MAX_SHOWN);
  if (status !== expect.status) return [`the status is ${status}, not ${expect.status}: ${headOf(said, MAX_SHOWN)}`];
  const absent = expect.summaryIncludes.filter((text) => !said.normalize().includes(text.normalize()));
  const failures = absent.map((text) => `the summary lacks ${shown(text)}: it is ${shown(said)}`);
  if (expect.data !== undefined && !holds(data, expect.data)) {
    failures.push(`the data does not hold ${shown(expect.data)}: it is ${shown(data)}`);
  }
  return failures;
}

/** An object may have more keys than are expected. A list may not have more items. */
function holds(actual: Json | undefined, expected: Json): boolean {
  if (Array.isArray(expected)) {
    return Array.isArray(actual) && actual.length === expected.length && expected.every((e, i) => holds(actual[i], e));
  }
  if (!isJsonObject(expected)) return actual === expected;
  return isJsonObject(actual) && Object.entries(expected).every(([key, value]) => holds(actual[key], value));
}

export function describeCases(cases: Case[]): { text: string; hasPassed: boolean } {
  const passed = cases.filter(({ failures }) => failures.length === 0).length;
  const lines = cases.flatMap(({ name, failures }) => [
    `${failures.length === 0 ? "pass" : "FAIL"}  ${name}`,
    ...failures.map((failure) => failure.replace(/^/gm, "      ")),
  ]);
  const text = [...lines, `${passed} of ${counted(cases.length, "example")} passed.`].join("\n");
  return { text, hasPassed: passed === cases.length };
}
