import { isJsonObject, type Json, type JsonObject, messageOf } from "@haru/agent-sdk";
import * as z from "zod";
import { SERVICE_SKILLS } from "../builtin/index.ts";
import { whyMissing } from "../connections/skill-owner.ts";
import { zoneNamed } from "../dates/zones.ts";
import { checkArguments } from "../programs/arguments.ts";
import { inputsOf } from "../programs/inputs.ts";
import { durationOf } from "../programs/time-limit.ts";
import type { Manifest, Program } from "../programs/types.ts";
import { jsonObject, optional } from "../schemas.ts";
import { readYaml, type WorkflowFile } from "./files.ts";
import { referencesIn } from "./references.ts";

export interface Step {
  id: string;
  skill: string;
  args: JsonObject;
  isOptional: boolean;
  /** The service without which it is skipped. */
  needs?: string;
  timeoutMs?: number;
  /** A step that is optional, or needs a service, may name a skill that is not there. */
  program: Program | undefined;
}

export interface Workflow extends WorkflowFile {
  description: string;
  inputSchema: JsonObject;
  steps: Step[];
  /** A finished run shows only its last step's words. */
  showsLast: boolean;
  resumes: boolean;
  zone?: string;
}

const MAX_STEPS = 100;
const RESULT_FIELDS = ["status", "title", "summary", "data"];

const text = z.string("must be text");
const flag = z.coerce.string().pipe(z.stringbool("must be true or false"));
const duration = z.coerce
  .string()
  .transform(durationOf)
  .pipe(z.number("must be seconds, or a time such as 90s or 5m, up to 24h"));
const stepSchema = z.strictObject({
  id: optional(text.regex(/^[\p{L}\p{M}\p{N}_-]+$/u, "must be letters, digits, hyphens and underscores")),
  skill: z.string("must name a skill").regex(/^[a-z][a-z0-9-]*$/, "must be a skill's id: a-z, 0-9 and hyphens"),
  description: optional(text),
  args: optional(jsonObject),
  optional: optional(flag),
  needs: optional(
    text.refine((name) => Object.hasOwn(SERVICE_SKILLS, name), "must be a service with skills, such as mail"),
  ),
  timeout: optional(duration),
});
const fileSchema = z.strictObject({
  version: optional(z.literal([1, "1"], "must be 1; a later one needs a newer haru")),
  name: optional(text),
  description: optional(text),
  args: optional(jsonObject),
  show: optional(z.enum(["steps", "last"], "must be steps or last")),
  resume: optional(flag),
  zone: optional(text.refine(zoneNamed, "must be a time zone such as Asia/Seoul")),
  steps: z
    .array(
      z.preprocess((step) => (typeof step === "string" ? { skill: step } : step), stepSchema),
      "must be a list",
    )
    .min(1, "must not be empty")
    .max(MAX_STEPS, `must be at most ${MAX_STEPS}`),
});

/** Reads a workflow and checks all of it against the skills that there are. It throws with every problem. */
export async function readWorkflow(file: WorkflowFile, programs: Program[]): Promise<Workflow> {
  const refuse = (problems: string[]): never => {
    throw new Error(problems.map((problem) => `${file.path}: ${problem}`).join("\n"));
  };
  const { data, error } = fileSchema.safeParse(await readYaml(file));
  if (!data)
    return refuse(error.issues.map(({ path, message }) => [placeOf(path), message].filter(Boolean).join(": ")));

  const steps: Step[] = [];
  const problems: string[] = [];
  const declared = Object.entries(data.args ?? {}).map(
    ([name, given]) => [name.normalize(), propertyOf(given)] as const,
  );
  const names = declared.map(([name]) => name);
  for (const [index, { id, skill, args = {}, optional: isOptional = false, needs, timeout }] of data.steps.entries()) {
    const program = programs.find(({ manifest }) => manifest.id === skill);
    const repeats = data.steps.slice(0, index).filter((other) => other.skill === skill && !other.id).length;
    const step = {
      id: id?.normalize() ?? (repeats ? `${skill}-${repeats + 1}` : skill),
      skill,
      args,
      isOptional,
      needs,
      timeoutMs: timeout,
      program,
    };
    const absence = program || isOptional || needs ? [] : [await whyMissing(skill)];
    problems.push(
      ...[...absence, ...problemsOf(step, steps, names)].map((problem) => `step ${index + 1} (${step.id}): ${problem}`),
    );
    steps.push(step);
  }
  if (problems.length > 0) refuse(problems);
  const inputSchema = { properties: Object.fromEntries(declared), required: names, additionalProperties: false };
  const { description = "", show, resume = true, zone } = data;
  return { ...file, description, inputSchema, steps, showsLast: show === "last", resumes: resume, zone };
}

function placeOf([first, index, ...rest]: PropertyKey[]): string {
  return typeof index === "number" ? [`step ${index + 1}`, ...rest].join(": ") : String(first ?? "");
}

/** `city: Seoul` is short for `city: {default: Seoul}`. */
function propertyOf(given: Json): JsonObject {
  return isJsonObject(given) ? given : given === null ? {} : { default: given };
}

function problemsOf({ id, args, program }: Step, earlier: Step[], names: string[]): string[] {
  const problems: string[] = [];
  if (earlier.some((other) => other.id === id)) problems.push("an earlier step has this id");
  try {
    problems.push(...referencesIn(args).flatMap((path) => referenceProblem(path, earlier, names) ?? []));
    if (program) problems.push(...inputProblems(args, program.manifest));
  } catch (error) {
    problems.push(messageOf(error));
  }
  return problems;
}

function referenceProblem(path: string[], earlier: Step[], names: string[]): string | undefined {
  const [root, name = "", field = "", ...rest] = path;
  const shown = `\${${path.join(".")}}`;
  if (root === "args") return names.includes(name) ? undefined : `${shown}: ${name} is not among the workflow's args`;
  if (root === "steps" && path.length === 1) return undefined;
  if (root !== "steps") return `${shown} must begin with args or steps`;
  if (!earlier.some(({ id }) => id === name)) return `${shown}: no earlier step has the id ${name}`;
  const isKnown = field === "data" || (RESULT_FIELDS.includes(field) && rest.length === 0);
  return isKnown ? undefined : `${shown}: a step gives ${RESULT_FIELDS.join(", ")}`;
}

/** What a reference will bring is checked when it is known. */
function inputProblems(args: JsonObject, manifest: Manifest): string[] {
  const known = Object.entries(args).map(([name, value]) => [name, referencesIn(value).length > 0 ? null : value]);
  const { missing } = checkArguments(manifest, Object.fromEntries(known));
  const lasting = inputsOf(manifest).flatMap(({ name, isLasting }) => (isLasting ? name : []));
  return missing
    .filter((name) => args[name] == null && !lasting.includes(name))
    .map((name) => `${manifest.id} needs a value for ${name}`);
}
