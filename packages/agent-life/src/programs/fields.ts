import { isJsonObject, type Json, type JsonObject } from "@haru/agent-sdk";

/** `side_effect`, `side-effect` and `sideEffect` are one key. */
export function plainKey(key: string): string {
  return key.toLowerCase().replace(/[\s_-]/g, "");
}

export function flagOf(value: Json | undefined): boolean | undefined {
  const word = typeof value === "object" ? "" : String(value).trim();
  if (/^(true|yes|on)$/i.test(word)) return true;
  return /^(false|no|off)$/i.test(word) ? false : undefined;
}

/** Reads one map of a manifest. A wrong field adds to `problems` and reads as absent, so one pass finds them all. */
export class Fields {
  readonly value: JsonObject;
  readonly #keys: Map<string, string[]>;
  readonly #path: string;
  readonly #problems: string[];

  constructor(value: Json | undefined, path: string, problems: string[]) {
    this.value = isJsonObject(value) ? value : {};
    this.#keys = Map.groupBy(Object.keys(this.value), plainKey);
    this.#path = path;
    this.#problems = problems;
    if (value != null && !isJsonObject(value)) problems.push(`${path}: must be a map of keys and values`);
  }

  refuse(key: string, cause: string): undefined {
    this.#problems.push(`${this.#pathOf(key)}: ${cause}`);
  }

  get(key: string): Json | undefined {
    const [first, second] = this.#keys.get(plainKey(key)) ?? [];
    if (second !== undefined) this.refuse(key, `is written twice, as ${first} and ${second}`);
    return first === undefined ? undefined : this.value[first];
  }

  text(key: string): string | undefined {
    const value = this.get(key) ?? undefined;
    if (typeof value === "object") return this.refuse(key, "must be text; put it in quotes");
    return value === undefined ? undefined : String(value).trim() || undefined;
  }

  /** Text that must be there. It is empty if there is a problem. */
  required(key: string): string {
    const before = this.#problems.length;
    const text = this.text(key);
    if (text === undefined && this.#problems.length === before) this.refuse(key, "is missing");
    return text ?? "";
  }

  oneOf<T extends string>(key: string, choices: readonly T[]): T | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    const choice = choices.find((each) => each === text.toLowerCase());
    return choice ?? this.refuse(key, `must be ${choices.join(" or ")}, not ${JSON.stringify(text)}`);
  }

  flag(key: string): boolean | undefined {
    const value = this.get(key);
    if (value === undefined) return undefined;
    return flagOf(value) ?? this.refuse(key, `must be true or false, not ${JSON.stringify(value ?? "")}`);
  }

  count(key: string, most: number): number | undefined {
    const text = this.text(key);
    if (text === undefined) return undefined;
    if (/^\d+$/.test(text) && Number(text) <= most) return Number(text);
    return this.refuse(key, `must be a whole number from 0 to ${most}, not ${JSON.stringify(text)}`);
  }

  /** A single value is a list of one. */
  list(key: string): Json[] {
    const value = this.get(key) ?? [];
    return Array.isArray(value) ? value : [value];
  }

  texts(key: string): string[] {
    return this.list(key).flatMap((item, index) => {
      const text = typeof item === "object" ? "" : String(item).trim();
      return text || (this.refuse(`${key}[${index}]`, "must be text that is not empty; put it in quotes") ?? []);
    });
  }

  map(key: string): Fields {
    return this.within(key, this.get(key));
  }

  maps(key: string): Fields[] {
    return this.list(key).map((item, index) => this.within(`${key}[${index}]`, item));
  }

  within(key: string, value: Json | undefined): Fields {
    return new Fields(value, this.#pathOf(key), this.#problems);
  }

  #pathOf(key: string): string {
    return this.#path ? `${this.#path}.${key}` : key;
  }
}
