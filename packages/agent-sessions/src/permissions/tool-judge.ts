import { coversCall, namesDestination, ruleForCall } from "./call-pattern.ts";
import type { Cover, FileJudge } from "./file-judge.ts";
import { byCheck, byMode, byRule, type Finding, firm } from "./findings.ts";
import { accessOf } from "./rule.ts";
import type { RuleBook } from "./rule-book.ts";
import type { Action, Circumstances } from "./types.ts";
import { judgeWeb } from "./web-judge.ts";

/** Glob shows names alone, and Grep leaves withheld files out by itself. */
const DEPTHS = new Map<string, "names" | "file">([
  ["Glob", "names"],
  ["Grep", "file"],
  ["Read", "file"],
]);

/** Judges a call of any tool but Bash. */
export async function judgeTool(
  action: Action,
  { mode, hasOutsideText }: Circumstances,
  book: RuleBook,
  files: FileJudge,
): Promise<Finding[]> {
  const { tool, input, subject, paths } = action;
  const rules = book.forTool(tool.name).filter((rule) => coversCall(rule, tool.name, input, subject));
  const grants = rules.filter(({ behavior }) => behavior === "allow");
  const findings = [...rules.map((rule) => byRule(rule, tool.name)), ...judgeWeb(action, mode, grants)];
  const always = [ruleForCall(tool.name, input, subject, tool.isOutward ?? false)];

  const cover: Cover = grants.length > 0 && !accessOf(tool.name) ? "broad" : "none";
  for (const path of paths ?? []) {
    if (tool.tier === "read")
      findings.push(...(await files.read({ path, depth: DEPTHS.get(tool.name) ?? "tree" }, cover)));
    else findings.push(...(await files.write({ path }, cover)));
  }

  const isUnbounded = tool.tier === "destructive" || (tool.tier === "write" && !paths);
  if (mode === "plan" && (isUnbounded || (tool.isOutward && tool.tier !== "read"))) {
    findings.push(firm(byMode(mode, "ask", `plan mode is on, and ${tool.name} is not read-only`)));
  } else if (isUnbounded && tool.consent?.isGiven) {
    findings.push(byCheck("always", "allow", "the user has allowed it for good"));
  } else if (isUnbounded && grants.length === 0) {
    findings.push({ ...byMode(mode, "ask", `no rule allows ${tool.name}, which can make changes`), always });
  } else if (tool.tier === "write" && paths?.length === 0) {
    findings.push(byCheck("no files", "allow", "it touches no file"));
  }
  // A search goes to the service that the user chose, whatever a page has told the model.
  const picksDestination = tool.isOutward && tool.name !== "WebSearch";
  if (hasOutsideText && picksDestination && !grants.some(namesDestination)) {
    findings.push({ ...afterOutsideText(subject || tool.name), always });
  }
  return findings;
}

export function afterOutsideText(what: string): Finding {
  const reason = `this session holds text that strangers wrote, and no rule names the destination of this call: ${what}`;
  return firm(byCheck("outside text", "ask", reason), true);
}
