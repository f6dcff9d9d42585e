import { execFileSync } from "node:child_process";
import { locateHomes } from "../settings/homes.ts";
import { PERMISSION_MODES } from "./modes.ts";
import { createPermissions } from "./permissions.ts";
import type { Action, Circumstances, Permission, Permissions, WrittenRule } from "./types.ts";

interface Scratch {
  project: string;
  env: Record<string, string>;
  path(name: string): string;
}

type RuleTexts = Partial<Record<WrittenRule["behavior"], string[]>>;
type Given = Partial<Circumstances>;

export interface TestJudge extends Permissions {
  call(tool: Action["tool"], action?: Partial<Action>, given?: Given): Promise<Permission>;
  file(toolName: string, path: string, given?: Given): Promise<Permission>;
  /** Judges the command. It is never run. */
  bash(command: string, given?: Given): Promise<Permission>;
}

/** For tests: the permissions of a scratch project. */
export function testJudge(scratch: Scratch, texts: RuleTexts = {}, directories: string[] = []): TestJudge {
  const { project, env } = scratch;
  const rules = (["allow", "ask", "deny"] as const).flatMap((behavior) =>
    (texts[behavior] ?? []).map((text) => ({ behavior, text, source: "settings.json", anchor: project })),
  );
  const outputDir = scratch.path("~/.haru/sessions/p/s");
  const permissions = createPermissions({ rules, project, directories, homes: locateHomes(env), outputDir, env });
  const call: TestJudge["call"] = (tool, action, given) =>
    permissions.judge(
      { tool, input: {}, subject: "", paths: undefined, ...action },
      { mode: "default", shellDirectory: project, hasOutsideText: false, ...given },
    );
  return {
    ...permissions,
    call,
    file: (name, path, given) =>
      call({ name, tier: /Edit|Write/.test(name) ? "write" : "read" }, { paths: [scratch.path(path)] }, given),
    bash: (command, given) => call({ name: "Bash", tier: "destructive" }, { input: { command } }, given),
  };
}

/** The verdicts in default, acceptEdits, plan, dontAsk and bypassPermissions, with spaces between. */
export async function inEachMode(judge: (given: Given) => Promise<Permission>): Promise<string> {
  const permissions = await Promise.all(PERMISSION_MODES.map((mode) => judge({ mode })));
  return permissions.map(({ verdict }) => verdict).join(" ");
}

/** Runs a test's own set-up, or a read-only command, in the scratch project. */
export function shell({ project, env }: Scratch, script: string): string {
  const identity = 'git() { command git -c user.name=T -c user.email=t@example.com "$@"; }\n';
  return execFileSync("bash", ["-c", identity + script], { cwd: project, env, encoding: "utf8", stdio: "pipe" });
}
