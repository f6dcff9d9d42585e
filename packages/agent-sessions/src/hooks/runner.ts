import { messageOf, oneLine, unlessAborted } from "@haru/agent-core";
import { capVerdict } from "./cap.ts";
import { CommandHooks } from "./command.ts";
import type { EventName } from "./events.ts";
import {
  describeHandler,
  type Ending,
  type Handler,
  isAsync,
  isGuard,
  timeoutMsOf,
  unsupportedKind,
} from "./handler.ts";
import { runHttp } from "./http.ts";
import { hookInput } from "./input.ts";
import { runMcpTool } from "./mcp-tool.ts";
import { runAgent, runPrompt } from "./prompt.ts";
import { Transcript } from "./transcript.ts";
import type { HookEntry, HookEvent, HookOutcome, HooksOptions } from "./types.ts";
import { combine, describeVerdict, type Verdict, verdictOf } from "./verdict.ts";

/** Runs the handlers of a session's events side by side, shows what they say to the user, and records each run. */
export class HookRunner {
  readonly #options: HooksOptions;
  readonly #closing: AbortSignal;
  readonly #commands: CommandHooks;
  readonly #transcript: Transcript;
  readonly #sessionTranscript: Transcript;
  readonly #running = new Set<Promise<Verdict>>();
  /** These wait for the session's first entry, so that a hook alone makes no session file. */
  readonly #unrecorded: HookEntry[] = [];
  /** What async handlers have for the model, until the next prompt. */
  readonly #lateContext: string[] = [];

  /** In a subagent, `main` is the runner of the session's own agent. */
  constructor(options: HooksOptions, closing: AbortSignal, main?: HookRunner) {
    this.#options = options;
    this.#closing = closing;
    this.#commands = new CommandHooks(options);
    this.#transcript = new Transcript(options);
    this.#sessionTranscript = main ? main.#transcript : this.#transcript;
  }

  /** `passed` is told of each handler that neither failed nor refused. */
  async run(
    event: HookEvent,
    handlers: Handler[],
    signal: AbortSignal,
    passed: (handler: Handler) => void,
  ): Promise<HookOutcome> {
    this.#record();
    // A kind that haru does not run was named at start. Only as a guard does its absence matter again.
    const due = handlers.filter((handler) => isGuard(event.name, handler) || !unsupportedKind(event.name, handler));
    const input = due.length > 0 && !this.#closing.aborted ? this.#inputFor(event) : "";
    const waited: Promise<Verdict>[] = [];
    for (const handler of due) {
      const running = this.#runOne(handler, event, input, AbortSignal.any([signal, this.#closing]));
      this.#running.add(running);
      void running.then((verdict) => {
        this.#running.delete(running);
        if (!signal.aborted && hasPassed(verdict)) passed(handler);
      });
      if (isAsync(handler)) void running.then(({ context }) => this.#lateContext.push(...context));
      else waited.push(running);
    }
    const outcome = combine(await Promise.all(waited));
    if (event.name === "UserPromptSubmit" && outcome.block === undefined && outcome.halt === undefined) {
      outcome.context.unshift(...this.#lateContext.splice(0));
    }
    return outcome;
  }

  async close(): Promise<void> {
    await Promise.all(this.#running);
    await this.#commands.close();
    this.#record();
    this.#transcript.discardIfEmpty();
  }

  /** Brings the transcripts up to date, and gives the path of the session's. */
  transcript(): string {
    try {
      this.#transcript.update();
      this.#sessionTranscript.update();
    } catch (error) {
      this.#options.warn(`Cannot write the transcript for hooks: ${messageOf(error)}`);
    }
    return this.#sessionTranscript.path;
  }

  #inputFor(event: HookEvent): string {
    return hookInput(event, this.#options, { session: this.transcript(), own: this.#transcript.path });
  }

  async #runOne(handler: Handler, event: HookEvent, input: string, signal: AbortSignal): Promise<Verdict> {
    const started = performance.now();
    const name = shortened(describeHandler(handler), 100);
    const ending = await this.#within(timeoutMsOf(event.name, handler), signal, (limited) =>
      this.#dispatch(handler, event.name, input, limited),
    );
    let verdict = ending ? verdictOf(event.name, handler, ending) : interrupted(event.name);
    if (isAsync(handler)) verdict = withoutDecisions(verdict, handler);
    verdict = await capVerdict(verdict, this.#options.outputDir);

    if (ending && verdict.problem)
      this.#options.warn(`The ${event.name} hook \`${name}\` ${shortened(verdict.problem, 300)}`);
    if (verdict.message) this.#options.warn(verdict.message);
    this.#unrecorded.push({
      type: "hook",
      event: event.name,
      handler: name,
      ...("call" in event && { callId: event.call.id }),
      outcome: ending ? shortened(describeVerdict(verdict), 200) : "interrupted",
      durationMs: Math.round(performance.now() - started),
    });
    this.#record();
    return verdict;
  }

  /** Undefined when `signal` ended it. */
  async #within(
    timeoutMs: number,
    signal: AbortSignal,
    work: (limited: AbortSignal) => Promise<Ending>,
  ): Promise<Ending | undefined> {
    const timeout = new AbortController();
    const timer = setTimeout(() => timeout.abort(), timeoutMs);
    try {
      signal.throwIfAborted();
      return await work(AbortSignal.any([signal, timeout.signal]));
    } catch (error) {
      if (signal.aborted) return undefined;
      return {
        failure: timeout.signal.aborted ? `timed out after ${timeoutMs / 1000} s` : `failed: ${messageOf(error)}`,
      };
    } finally {
      clearTimeout(timer);
    }
  }

  async #dispatch(handler: Handler, event: EventName, input: string, signal: AbortSignal): Promise<Ending> {
    const kind = unsupportedKind(event, handler);
    if (kind) return { failure: `could not start: haru does not run ${kind} yet` };
    switch (handler.type) {
      case "command":
        return this.#commands.run(handler, event, input, signal);
      case "http":
        return runHttp(handler, input, this.#options.env, signal);
      case "prompt":
        return runPrompt(handler, event, input, this.#options, signal);
      case "agent":
        return runAgent(handler, event, input, this.#options, signal);
      case "mcp_tool":
        return runMcpTool(handler, JSON.parse(input), this.#options, signal);
      case "callback":
        return unlessAborted(handler.callback(JSON.parse(input), signal), signal).then((answer) => ({
          code: 0,
          stdout: JSON.stringify(answer ?? {}),
          stderr: "",
        }));
    }
  }

  #record(): void {
    const { timeline } = this.#options;
    if (timeline.all.length > 0) for (const entry of this.#unrecorded.splice(0)) timeline.append(entry);
  }
}

/** A guard that did not get to answer has not let the call through. */
function interrupted(event: EventName): Verdict {
  const reason = "it was interrupted before its hooks had answered";
  if (event === "PreToolUse") return { context: [], permission: { decision: "deny", reason } };
  return event === "UserPromptSubmit" ? { context: [], halt: "Interrupted." } : { context: [] };
}

function hasPassed({ problem, block, halt, permission }: Verdict): boolean {
  return (problem ?? block ?? halt) === undefined && (permission?.decision ?? "allow") === "allow";
}

function withoutDecisions({ context, message, problem, block }: Verdict, handler: Handler): Verdict {
  const wakes = handler.type === "command" && handler.asyncRewake && block !== undefined;
  return { context: wakes ? [...context, block] : context, message, problem };
}

function shortened(text: string, length: number): string {
  return oneLine(text.slice(0, length * 10).toWellFormed(), length);
}
