import {
  isJsonObject,
  type JsonObject,
  messageOf,
  PERMISSION_MODES,
  type PermissionMode,
  type SettingSource,
} from "@haru/agent-sdk";
import { InvalidArgumentError } from "commander";

const MODE_ALIASES = new Map<string, PermissionMode>([
  ["manual", "default"],
  ["auto", "acceptEdits"],
]);

const SOURCES: SettingSource[] = ["user", "project", "local"];

export function parseMode(value: string): PermissionMode {
  const mode = MODE_ALIASES.get(value) ?? PERMISSION_MODES.find((known) => known === value);
  if (!mode) throw new InvalidArgumentError(`Choose one of ${PERMISSION_MODES.join(", ")}.`);
  return mode;
}

export function collect(value: string, earlier: string[] = []): string[] {
  return [...earlier, value];
}

/** An empty value gives an empty list. */
export function parseNames(value: string, earlier: string[] = []): string[] {
  return [...earlier, ...value.split(/[\s,]+/).filter(Boolean)];
}

export function parseSources(value: string): SettingSource[] {
  const names = parseNames(value);
  if (names.every((name) => SOURCES.some((source) => source === name))) return names as SettingSource[];
  throw new InvalidArgumentError(`Choose from ${SOURCES.join(", ")}.`);
}

export function parseObject(value: string): JsonObject {
  let json: unknown;
  try {
    json = JSON.parse(value.trim());
  } catch (error) {
    throw new InvalidArgumentError(`It is not JSON: ${messageOf(error)}`);
  }
  if (isJsonObject(json)) return json;
  throw new InvalidArgumentError("Give an object.");
}

export function parseAgents(value: string): Record<string, JsonObject> {
  const agents = parseObject(value);
  if (Object.values(agents).every(isJsonObject)) return agents as Record<string, JsonObject>;
  throw new InvalidArgumentError("Give an object that holds one object for each agent.");
}

export function parseCount(value: string): number {
  if (!/^0*[1-9]\d{0,14}$/.test(value)) throw new InvalidArgumentError("Give a whole number above 0.");
  return Number(value);
}

export function parseDollars(value: string): number {
  if (!/^\d*\.?\d+$/.test(value) || Number(value) === 0) throw new InvalidArgumentError("Give an amount such as 2.50.");
  return Number(value);
}
