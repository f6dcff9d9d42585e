import { type Outcome, type SkillManager, withQuietSession } from "@haru/agent-life";
import {
  type AgentEvent,
  type Approver,
  type Chooser,
  ConfigError,
  describeReceipt,
  isJsonObject,
  type JsonObject,
  messageOf,
  printable,
  withoutImitations,
} from "@haru/agent-sdk";
import { EXIT } from "../exit-codes.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";

const CODES: Record<Outcome["status"], number> = {
  ok: EXIT.ok,
  skipped: EXIT.ok,
  error: EXIT.failed,
  denied: 3,
  unknown: 4,
};

export interface RunFlags {
  args?: string;
  json?: boolean;
}

/** `haru skill run`. Only the result goes to stdout. */
export async function runSkill(
  manager: SkillManager,
  id: string,
  flags: RunFlags,
  { cwd, env, questions, stoppable, finish, finishWithJson }: Frame,
): Promise<void> {
  const signal = stoppable();
  const receipts: string[] = [];
  const listener = (event: AgentEvent): void => {
    if (event.type === "receipt") receipts.push(describeReceipt(event.receipt));
    if (event.type === "notice") remark(event.text);
    if (event.type === "tool_output") process.stderr.write(withoutImitations(printable(event.text)));
  };
  try {
    const request = { id, args: parseArguments(flags.args) };
    const { hasReceipt, ...outcome } = await withQuietSession(
      { cwd, env },
      (life, agent) => manager.runNamedSkill(life, agent, request, signal),
      { ask: questions?.ask, approve: questions && approverOf(questions.choose), listener, signal },
    );
    const code = CODES[outcome.status];
    if (flags.json) return await finishWithJson(outcome, code);

    const { status, summary, title, saved } = outcome;
    const words = withoutImitations([summary || title || `${id}: ${status}`, ...saved].join("\n"));
    const isSaid = hasReceipt && receipts.length > 0;
    if (!isSaid && code !== EXIT.ok) remark(`haru: ${words}`);
    await finish(isSaid || code !== EXIT.ok ? receipts : [...receipts, words], code);
  } catch (error) {
    const outcome: Outcome = {
      status: "error",
      title: "",
      summary: messageOf(error),
      data: {},
      suggestions: [],
      saved: [],
    };
    if (flags.json) await finishWithJson(outcome);
    throw error;
  }
}

/** The command approves the skill that it names, but not those that the skill calls. */
function approverOf(choose: Chooser): Approver {
  return async ({ subject, reason, preview, isExact }, signal) => {
    const details = [reason, ...(preview?.type === "summary" && preview.text ? preview.text.split("\n") : [])];
    const options = [{ label: "Yes" }, { label: "No" }];
    const title = `${isExact ? "Run" : "Also run"} the skill ${subject}?`;
    const isAllowed = (await choose({ title, details, options }, signal)) === 0;
    return isAllowed ? { allow: true } : { allow: false };
  };
}

function parseArguments(text = "{}"): JsonObject {
  try {
    const args: unknown = JSON.parse(text);
    if (isJsonObject(args)) return args;
  } catch (error) {
    throw new ConfigError(`--args is not JSON: ${messageOf(error)}`);
  }
  throw new ConfigError(`--args must be a JSON object, such as '{"name": "Mina"}'.`);
}
