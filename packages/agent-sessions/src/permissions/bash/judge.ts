import { headOf, type JsonObject } from "@haru/agent-core";
import { coversCall } from "../call-pattern.ts";
import type { Case } from "../case.ts";
import type { Cover, FileJudge } from "../file-judge.ts";
import { byCheck, byMode, byRule, type Finding, firm } from "../findings.ts";
import { realOrSame } from "../paths.ts";
import type { Rule } from "../rule.ts";
import type { RuleBook } from "../rule-book.ts";
import { afterOutsideText } from "../tool-judge.ts";
import type { Circumstances } from "../types.ts";
import { hasWildcard, wildcardPattern } from "../wildcards.ts";
import { analyzeCommand, readScript, spellingsOf } from "./analyze.ts";
import { namesAll } from "./network.ts";
import { coversReordered } from "./reordered.ts";
import type { CommandAnalysis, CommandPart, ShellPlace, Spellings } from "./types.ts";

const MAX_QUOTED = 80;

export async function openCommand(input: JsonObject, circumstances: Circumstances, place: ShellPlace): Promise<Case> {
  const analysis = await analyzeCommand(String(input.command), place);
  const { parts, outputs, unclear, hardened } = analysis;
  return {
    isReadOnly: !unclear && outputs.length === 0 && parts.every(({ kind }) => kind === "read"),
    ...(hardened && { hardenedInput: { ...input, command: hardened } }),
    findings: (book, files) => judgeCommand(input, analysis, circumstances, book, files),
  };
}

/** Whether a rule covers any part of a command, or might. */
export function mayCover(rule: Rule, command: string, place: ShellPlace): boolean {
  const { invocations, unclear } = readScript(command, place);
  return (
    unclear !== undefined ||
    coversText(rule, command.trim()) ||
    invocations.some((part) => covers(rule, spellingsOf(part)))
  );
}

function coversText({ content = "*" }: Rule, text: string): boolean {
  return wildcardPattern(content).test(text);
}

/** For deny and ask rules. */
function covers(rule: Rule, { spellings, words }: Spellings): boolean {
  return spellings.some((text) => coversText(rule, text)) || coversReordered(rule.content ?? "*", words);
}

function isExact({ content }: Rule): boolean {
  return content !== undefined && !hasWildcard(content);
}

async function judgeCommand(
  input: JsonObject,
  { parts, inputs, outputs, unclear }: CommandAnalysis,
  circumstances: Circumstances,
  book: RuleBook,
  files: FileJudge,
): Promise<Finding[]> {
  const command = String(input.command).trim();
  const rules = book.forTool("Bash");
  const restrictions = rules.filter(({ behavior }) => behavior !== "allow");
  const grants = rules.filter(({ behavior }) => behavior === "allow");
  const findings = restrictions.flatMap((rule) => {
    const part = parts.find((candidate) => covers(rule, candidate));
    const isCovered = part || coversText(rule, command) || coversCall(rule, "Bash", input, command);
    return isCovered ? [byRule(rule, quote(part?.text ?? command))] : [];
  });
  if (unclear) {
    const mayBreakRule = restrictions.length + book.restrictions("read").length + book.restrictions("edit").length > 0;
    findings.push(firm(byCheck("unclear command", "ask", unclear), mayBreakRule));
  }

  const whole = grants.filter((rule) => isExact(rule) && coversText(rule, command));
  for (const part of parts) {
    const own = grants.filter((rule) => coversText(rule, part.text));
    findings.push(...(await judgePart(part, [...whole, ...own], circumstances, files)));
  }
  // A rule for a program says nothing of where the shell sends its output.
  const cover = whole.length > 0 ? "exact" : grants.some(({ content }) => !content) ? "broad" : "none";
  for (const path of new Set(inputs)) findings.push(...(await files.read({ path, depth: "file" }, cover)));
  for (const path of new Set(outputs)) findings.push(...(await files.write({ path }, cover)));
  const socket = [...inputs, ...outputs].find((path) => /^\/dev\/(tcp|udp)\//.test(path));
  if (socket && circumstances.hasOutsideText && cover !== "exact") findings.push(afterOutsideText(socket));
  return findings;
}

async function judgePart(
  part: CommandPart,
  grants: Rule[],
  { mode, hasOutsideText }: Circumstances,
  files: FileJudge,
): Promise<Finding[]> {
  const { kind, hazard, destinations, offers } = part;
  const what = quote(part.text);
  const exact = grants.find(isExact);
  const grant = exact ?? grants.find(({ content }) => !part.needsExactRule || !content);
  const cover: Cover = exact ? "exact" : grant ? "broad" : "none";
  const offer = (content: string | undefined): string[] | undefined => (content ? [`Bash(${content})`] : undefined);

  const findings: Finding[] = [];
  if (hazard) findings.push(firm(byCheck(hazard.check, "ask", hazard.reason), hazard.holdsInBypass));
  if (mode === "plan" && kind === "other") {
    findings.push(firm(byMode(mode, "ask", `plan mode is on, and ${what} is not known to be read-only`)));
  } else if (grant) findings.push(byRule(grant, what));
  else if (kind === "other" || part.needsExactRule) {
    const reason = `${grants.length > 0 ? "only an exact rule can allow" : "no rule allows"} ${what}`;
    findings.push({ ...byMode(mode, "ask", reason), always: offer(part.needsExactRule ? offers.exact : offers.usual) });
  }
  if (destinations && hasOutsideText && !exact && !grants.some(({ content = "" }) => namesAll(content, destinations))) {
    findings.push({ ...afterOutsideText(what), always: offer(offers.exact) });
  }

  const touches: Finding[] = [];
  for (const read of part.reads ?? []) touches.push(...(await files.read(read, cover)));
  for (const write of part.writes ?? []) touches.push(...(await files.write(write, cover)));
  const mentioned = part.mentions.flatMap((path) => [path, realOrSame(path)]);
  touches.push(...files.reached([...(part.shows ?? []), ...mentioned], cover));
  if (part.unseen) touches.push(...files.unseen(part.unseen));
  return [...findings, ...touches.map((finding) => ({ ...finding, always: offer(offers.exact) }))];
}

function quote(text: string): string {
  const [line = ""] = text.split("\n");
  return `\`${line === text && text.length <= MAX_QUOTED ? text : `${headOf(line, MAX_QUOTED)}…`}\``;
}
