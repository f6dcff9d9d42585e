import { EFFORTS, type Effort, isJsonObject, type Json, type JsonObject } from "@haru/agent-core";
import { ruleProblem } from "@haru/agent-sessions";
import { flag, textField, toolList } from "../skills/fields.ts";
import { byPlainKey, plainKey } from "../skills/skill.ts";

export type Origin = "built-in" | "given" | "managed" | "project" | "user" | "plugin";

export interface AgentDefinition {
  name: string;
  description: string;
  /** The system prompt. Empty stands for haru's own. */
  prompt: string;
  origin: Origin;
  /** Its file, or where else it came from. */
  source: string;
  /** Absent means every tool. */
  tools?: string[];
  disallowedTools: string[];
  model?: string;
  effort?: Effort;
  maxTurns?: number;
  isReadOnly?: boolean;
  asksNothing?: boolean;
  omitsInstructions?: boolean;
  skills?: string[];
  /** Servers by name: `null` for one of the session's, or else the entry of one of its own. */
  servers?: Record<string, JsonObject | null>;
  hooks?: Json;
  /** What it asks for that has no effect. */
  ignored?: string[];
}

type Identity = Pick<AgentDefinition, "name" | "description" | "prompt" | "origin" | "source">;

const UNSUPPORTED = ["memory", "isolation", "background", "initialPrompt", "allowed-tools"];
const NOT_FROM_PLUGINS = ["hooks", "mcpServers", "permissionMode"];

/** Throws the reason why an agent of the user's or a project's cannot be used. */
export function checkedIdentity(written: JsonObject): Pick<Identity, "name" | "description"> {
  const fields = byPlainKey(written);
  const [name, description] = [textField(fields.name), textField(fields.description)];
  if (name === undefined) throw new Error("it has no name");
  if (description === undefined) throw new Error("it has no description");
  if (/^-|[:\p{Cc}]/u.test(name)) throw new Error("its name begins with a dash, or holds a colon or a line break");
  return { name, description };
}

/** Throws rather than lose a limit on its tools. */
export function defineAgent(identity: Identity, written: JsonObject): AgentDefinition {
  const refused = identity.origin === "plugin" ? NOT_FROM_PLUGINS : [];
  const fields = byPlainKey(written);
  const isSet = (key: string): boolean => (fields[plainKey(key)] ?? false) !== false;
  const ignored = [...UNSUPPORTED, ...refused].filter(isSet);
  for (const key of refused) delete fields[plainKey(key)];
  const understood = <T>(key: string, value: T | undefined): T | undefined => {
    const text = textField(fields[plainKey(key)]);
    if (value === undefined && text !== undefined) ignored.push(`${key}: ${text}`);
    return value;
  };

  // An agent's mode can only take rights away.
  const mode = understood(
    "permissionMode",
    ["default", "plan", "dontAsk"].find(
      (known) => plainKey(known) === plainKey(textField(fields.permissionmode) ?? ""),
    ),
  );
  const model = textField(fields.model);
  const turns = Number(textField(fields.maxturns));
  return {
    ...identity,
    tools: checkedRules("tools", toolList(fields.tools)),
    disallowedTools: checkedRules("disallowedTools", toolList(fields.disallowedtools)) ?? [],
    model: model?.toLowerCase() === "inherit" ? undefined : model,
    effort: understood(
      "effort",
      EFFORTS.find((known) => known === textField(fields.effort)?.toLowerCase()),
    ),
    maxTurns: understood("maxTurns", Number.isInteger(turns) && turns > 0 ? turns : undefined),
    isReadOnly: mode === "plan",
    asksNothing: mode === "dontAsk",
    omitsInstructions: flag(fields.omitclaudemd),
    skills: namesIn(fields.skills),
    servers: serversIn(fields.mcpservers),
    hooks: fields.hooks ?? undefined,
    ignored,
  };
}

function checkedRules(field: string, entries: string[] | undefined): string[] | undefined {
  for (const entry of entries?.filter((text) => text.includes("(")) ?? []) {
    const problem = ruleProblem(entry);
    if (problem) throw new Error(`${entry} in its ${field} is malformed: ${problem}`);
  }
  return entries;
}

function namesIn(value: Json | undefined): string[] {
  const items = Array.isArray(value) ? value : (textField(value)?.split(/[,\n]/) ?? []);
  return items.flatMap((item) => textField(item) ?? []);
}

function serversIn(value: Json | undefined): Record<string, JsonObject | null> {
  const items = Array.isArray(value) ? value : [value];
  const pairs = items.flatMap((item): [string, JsonObject | null][] =>
    isJsonObject(item)
      ? Object.entries(item).map(([name, entry]) => [name, isJsonObject(entry) ? entry : null])
      : namesIn(item).map((name) => [name, null]),
  );
  return Object.fromEntries(pairs);
}
