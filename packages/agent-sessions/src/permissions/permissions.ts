import { resolve } from "node:path";
import type { JsonObject } from "@haru/agent-core";
import { expandHome } from "@haru/agent-core";
import type { ShellPlace } from "./bash/types.ts";
import { coversCall } from "./call-pattern.ts";
import type { Case } from "./case.ts";
import { FileJudge } from "./file-judge.ts";
import { conclude, type Finding } from "./findings.ts";
import { compilePath } from "./path-pattern.ts";
import { realOrSame, realTarget } from "./paths.ts";
import { accessOf, namesTool, parseRule, ruleProblem } from "./rule.ts";
import { RuleBook } from "./rule-book.ts";
import { type Folders, Territory } from "./territory.ts";
import { judgeTool } from "./tool-judge.ts";
import type { Action, Circumstances, Permission, Permissions, WrittenRule } from "./types.ts";

export interface PermissionOptions extends Folders {
  rules: WrittenRule[];
  /** The environment of commands. */
  env: Record<string, string>;
}

const MAX_SAVED_RULES = 5;

export function createPermissions(options: PermissionOptions): Permissions {
  const territory = new Territory(options);
  const book = new RuleBook(options.rules, territory);
  return permissionsOver(() => book, territory, options);
}

function permissionsOver(inherited: () => RuleBook, territory: Territory, options: PermissionOptions): Permissions {
  const { project, env } = options;
  const added = new Set<WrittenRule[]>();
  let built: { base: RuleBook; book: RuleBook } | undefined;
  const book = (): RuleBook => {
    const base = inherited();
    if (built?.base !== base) built = { base, book: base.with([...added].flat()) };
    return built.book;
  };
  const proposed = (behavior: WrittenRule["behavior"], text: string): WrittenRule => ({
    behavior,
    text,
    source: "a proposal",
    anchor: project,
  });

  const placeAt = (directory: string): ShellPlace => ({
    directory,
    env,
    userHome: territory.userHome,
    isWide: (folder) => territory.isWide(folder),
  });

  async function open(action: Action, circumstances: Circumstances): Promise<Case> {
    const { tool } = action;
    if (tool.name === "Bash") {
      const { openCommand } = await import("./bash/judge.ts");
      return openCommand(action.input, circumstances, placeAt(circumstances.shellDirectory));
    }
    return {
      isReadOnly: tool.tier === "read" || (tool.tier === "write" && action.paths?.length === 0 && !tool.isOutward),
      findings: (rules, files) => judgeTool(action, circumstances, rules, files),
    };
  }

  async function judge(action: Action, circumstances: Circumstances): Promise<Permission> {
    await territory.resolve();
    const { mode } = circumstances;
    const { findings, ...facts } = await open(action, circumstances);
    const under = async (rules: RuleBook): Promise<Finding> =>
      conclude(await findings(rules, new FileJudge(rules, territory, action.tool.name, mode)), mode);

    const { always, holdsInBypass: _, ...permission } = await under(book());
    if (!always || always.length > MAX_SAVED_RULES || always.some(ruleProblem)) return { ...permission, ...facts };
    // Rules are offered only if they would really have spared this question.
    const { verdict } = await under(book().with(always.map((text) => proposed("allow", text))));
    return { ...permission, ...facts, ...(verdict === "allow" && { always }) };
  }

  async function matches(ruleText: string, toolName: string, input: JsonObject): Promise<boolean> {
    if (ruleProblem(ruleText)) return true;
    const rule = parseRule(proposed("deny", ruleText));
    if (!namesTool(rule, toolName)) return false;
    const texts = Object.values(input).filter((value) => typeof value === "string");
    if (["", ...texts].some((subject) => coversCall(rule, toolName, input, subject))) return true;
    if (toolName === "Bash")
      return (await import("./bash/judge.ts")).mayCover(rule, String(input.command), placeAt(project));
    if (!accessOf(toolName)) return false;
    const given = String(input.file_path ?? input.notebook_path ?? input.path ?? ".");
    const path = resolve(project, expandHome(given, territory.userHome));
    return [path, await realTarget(path)].some(compilePath(rule, territory).covers);
  }

  return {
    judge,
    matches,
    hides: (toolName) =>
      book()
        .forTool(toolName)
        .some(({ behavior, content, isPassing }) => behavior === "deny" && !content && !isPassing),
    isWithheld: (path) => new FileJudge(book(), territory, "Grep", "default").isWithheld([path, realOrSame(path)]),
    add(rules) {
      // First, so that a malformed rule throws before anything is added.
      built = { base: inherited(), book: book().with(rules) };
      added.add(rules);
      return () => {
        added.delete(rules);
        built = undefined;
      };
    },
    within: () => permissionsOver(book, territory, options),
  };
}
