import type { PermissionMode } from "./modes.ts";
import { describeRule, type Rule } from "./rule.ts";
import type { Permission } from "./types.ts";

/** The verdict on one thing that a call does. */
export interface Finding extends Omit<Permission, "isReadOnly" | "hardenedInput"> {
  /** An ask that `bypassPermissions` does not clear. */
  holdsInBypass?: boolean;
}

export function byRule(rule: Rule, what: string): Finding {
  const verb = { allow: "allows", ask: "asks about", deny: "denies" }[rule.behavior];
  const finding = { verdict: rule.behavior, reason: `the rule ${rule.text} ${verb} ${what}`, rule: describeRule(rule) };
  return rule.behavior === "ask" ? { ...finding, isFirm: true, holdsInBypass: true } : finding;
}

export function byMode(mode: PermissionMode, verdict: Finding["verdict"], reason: string): Finding {
  return { verdict, reason, rule: `${mode} mode` };
}

export function byCheck(check: string, verdict: Finding["verdict"], reason: string): Finding {
  return { verdict, reason, rule: `built-in: ${check}` };
}

export function firm(finding: Finding, holdsInBypass = false): Finding {
  return { ...finding, isFirm: true, holdsInBypass };
}

const MAX_REASONS = 3;

/** The strictest finding decides. An ask gives its weightiest reasons, since one answer settles them all. */
export function conclude(findings: Finding[], mode: PermissionMode): Finding {
  const denial = findings.find(({ verdict }) => verdict === "deny");
  if (denial) return denial;
  const asks = findings.filter(({ verdict }) => verdict === "ask");
  const open = asks
    .filter(({ holdsInBypass }) => holdsInBypass || mode !== "bypassPermissions")
    .sort((a, b) => weight(b) - weight(a));
  const [first] = open;
  if (!first) {
    if (asks.length > 0) return byMode(mode, "allow", "permissions are bypassed");
    const telling = findings.find(({ rule }) => !rule.startsWith("built-in"));
    return telling ?? findings[0] ?? byCheck("read-only", "allow", "it only reads");
  }
  const reasons = [...new Set(open.map(({ reason }) => reason))];
  const more = reasons.length > MAX_REASONS ? `; and ${reasons.length - MAX_REASONS} more` : "";
  return {
    verdict: "ask",
    reason: reasons.slice(0, MAX_REASONS).join("; ") + more,
    rule: first.rule,
    isFirm: open.some(({ isFirm }) => isFirm),
    isPlainEdit: open.every(({ isPlainEdit }) => isPlainEdit),
    always: open.every(({ always }) => always) ? [...new Set(open.flatMap(({ always = [] }) => always))] : undefined,
  };
}

function weight({ isFirm, holdsInBypass }: Finding): number {
  return Number(isFirm ?? false) + Number(holdsInBypass ?? false);
}
