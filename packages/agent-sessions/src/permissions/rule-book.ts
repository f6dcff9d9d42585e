import { type Anchors, compilePath, type PathPattern } from "./path-pattern.ts";
import { type Access, accessOf, namesTool, parseRule, type Rule } from "./rule.ts";
import type { WrittenRule } from "./types.ts";

export type PathRule = Rule & PathPattern;

const EVERY_PATH: PathPattern = { covers: () => true, outline: "/" };

/** The rules of all levels as one pool, with deny rules before ask rules before allow rules. */
export class RuleBook {
  readonly #anchors: Anchors;
  readonly #rules: Rule[];
  readonly #pathRules: Partial<Record<Access, PathRule[]>> = {};

  constructor(written: WrittenRule[], anchors: Anchors) {
    const rules = written.map(parseRule);
    this.#anchors = anchors;
    this.#rules = ["deny", "ask", "allow"].flatMap((behavior) => rules.filter((rule) => rule.behavior === behavior));
  }

  with(added: WrittenRule[]): RuleBook {
    return new RuleBook([...this.#rules, ...added], this.#anchors);
  }

  forTool(toolName: string): Rule[] {
    return this.#rules.filter((rule) => namesTool(rule, toolName));
  }

  /** The deny or ask rule that covers any of a file's names. What may not be read may not be edited either. */
  restriction(access: Access, names: string[]): Rule | undefined {
    return this.restrictions(access).find((rule) => names.some(rule.covers));
  }

  restrictions(access: Access): PathRule[] {
    return this.#forPaths(access).filter((rule) => rule.behavior !== "allow");
  }

  /** `Read` and `Edit` rules allow for any tool, while one such as `Write(…)` allows only for the tool it names. */
  grants(access: Access, toolName: string): PathRule[] {
    const tools = [access, toolName.toLowerCase()];
    return this.#forPaths(access).filter((rule) => rule.behavior === "allow" && tools.includes(rule.tool));
  }

  #forPaths(access: Access): PathRule[] {
    this.#pathRules[access] ??= this.#rules
      .filter((rule) => governs(rule, access))
      .map((rule) => ({ ...rule, ...(rule.content ? compilePath(rule, this.#anchors) : EVERY_PATH) }));
    return this.#pathRules[access];
  }
}

function governs({ tool, content, behavior }: Rule, access: Access): boolean {
  if (accessOf(tool) === access) return tool === access || content !== undefined || behavior === "allow";
  return accessOf(tool) === "read" && behavior === "deny" && content !== undefined;
}
