import type { AgentEvent, TurnEnd } from "@haru/agent-core";

/** One line on why a turn ended early, or undefined if it did not. */
export function describeTurnEnd(end: TurnEnd): string | undefined {
  switch (end.reason) {
    case "completed":
      return undefined;
    case "interrupted":
      return "Interrupted.";
    case "declined":
      return "Stopped. Tell haru what to do instead.";
    case "max_tokens":
      return "The reply was cut off at the model's output limit.";
    case "refusal":
      return "The model refused to go on with this request.";
    case "max_rounds":
      return "Stopped at the limit of rounds for one turn (--max-turns).";
    case "max_budget":
      return "Stopped at the spending limit (--max-budget-usd).";
    case "repeating":
      return "Stopped: the model kept repeating a call that gave the same result.";
    case "stopped":
      return end.message;
    case "model_error":
      return end.error.message;
    case "crashed":
      return `haru failed: ${end.message}`;
  }
}

export function describeRetry(retry: Extract<AgentEvent, { type: "retry" }>): string {
  const seconds = Math.ceil(retry.delayMs / 1000);
  return `${retry.error.message} Retrying in ${seconds} s (attempt ${retry.attempt} of ${retry.maxAttempts} failed).`;
}
