import {
  type Extension,
  type JsonObject,
  messageOf,
  type StructuredResult,
  turnResult,
  unlessAborted,
} from "@haru/agent-sdk";
import { EXIT } from "../../exit-codes.ts";
import type { Flags } from "../../flags/flags.ts";
import { withApprovals } from "../approvals.ts";
import { failedTurn, Results } from "../json-result.ts";
import { report } from "../progress.ts";
import { exitCodeOf, openScriptSession, type ScriptOptions, type ScriptSession } from "../script-session.ts";
import { type Control, controlOf } from "./controls.ts";
import { initialized } from "./initialize.ts";
import { contentOf, type Incoming } from "./input.ts";
import { Narrator } from "./narrator.ts";
import type { Output } from "./output.ts";
import { Requests } from "./requests.ts";

type Live = ScriptSession & { narrator: Narrator; control: Control };

/** A line that is owed a result. */
type Job = Incoming & { type: "user" | "unreadable" };

/** One session, driven by lines of input. Taking a line never waits, since a turn may be waiting for the next one. */
export class Exchange {
  /** Settles if the session cannot start. */
  readonly failed = Promise.withResolvers<void>();
  /** Whether a program has introduced itself with `initialize`. */
  hasHost = false;
  readonly #options: ScriptOptions;
  readonly #output: Output;
  readonly #requests: Requests;
  readonly #results = new Results();
  /** The first is being worked on. */
  readonly #jobs: Job[] = [];
  readonly #interrupted = new WeakSet<Job>();
  readonly #unanswered = new Set<string>();
  #flags: Flags;
  #opening: Promise<Live> | undefined;
  #live: Live | undefined;
  #turns: Promise<void> = Promise.resolve();
  #controls: Promise<void> = Promise.resolve();
  #exitCode: number = EXIT.ok;
  #hasSkippedLine = false;

  constructor(options: ScriptOptions, flags: Flags, output: Output) {
    this.#options = options;
    this.#flags = flags;
    this.#output = output;
    this.#requests = new Requests(output.write);
  }

  take(line: Incoming): void {
    if (line.type === "control_response") this.#requests.settle(line.id, line.response);
    else if (line.type === "control_cancel_request") this.#unanswered.delete(line.id);
    else if (line.type === "control_request") this.#takeRequest(line.id, line.request);
    else if (line.type === "user") this.#enqueue(line);
    else {
      report(line.problem);
      this.#hasSkippedLine = true;
      if (line.mayBeAnswer) this.#requests.failOpen(line.problem);
      else this.#enqueue(line);
    }
  }

  /** Ends the running turn, and every message that waits. */
  stop(): void {
    for (const job of this.#jobs) this.#interrupted.add(job);
    this.#live?.session.interrupt();
  }

  /** Call it when no more lines will be taken. Finishes the open work, and throws if the session could not start. */
  async finish(): Promise<number> {
    this.#requests.close();
    await Promise.all([this.#turns, this.#controls]);
    await (await this.#opening)?.session.close();
    return this.#hasSkippedLine ? EXIT.failed : this.#exitCode;
  }

  #takeRequest(id: string, request: JsonObject): void {
    this.#unanswered.add(id);
    if (request.subtype === "interrupt") {
      this.#answer(id, { subtype: "success", response: this.#interrupt(request.cancel_queued === true) });
      return;
    }
    if (request.subtype === "initialize" && this.#opening) {
      this.#answer(id, { subtype: "error", error: "initialize must come once, before anything else." });
      return;
    }
    this.hasHost ||= request.subtype === "initialize";
    const opening = this.#open(request.subtype === "initialize" ? request : undefined);
    this.#controls = this.#controls
      .then(async () => {
        const { control } = await opening;
        if (this.#unanswered.has(id)) this.#answer(id, { subtype: "success", response: await control(request) });
      })
      .catch((error: unknown) => this.#answer(id, { subtype: "error", error: messageOf(error) }));
  }

  #answer(id: string, outcome: object): void {
    if (!this.#unanswered.delete(id)) return;
    this.#output.write({ type: "control_response", response: { ...outcome, request_id: id } });
  }

  #interrupt(cancelsQueued: boolean): object {
    const [running, ...waiting] = this.#jobs;
    const uuids = waiting.flatMap((job) => (job.type === "user" && job.uuid) || []);
    if (running) this.#interrupted.add(running);
    this.#live?.session.interrupt();
    if (!cancelsQueued) return { still_queued: uuids };
    this.#jobs.splice(1);
    return { still_queued: [], cancelled: uuids };
  }

  #enqueue(job: Job): void {
    const opening = job.type === "user" ? this.#open() : undefined;
    // What the host changed before it sent the message holds for it.
    const changes = this.#controls;
    this.#jobs.push(job);
    this.#turns = this.#turns.then(async () => {
      await changes;
      if (this.#jobs[0] !== job) return;
      const live = await opening?.catch(() => undefined);
      // A session that cannot start has one result for the whole run.
      if (live || !opening) this.#conclude(await this.#run(job, live));
      this.#jobs.shift();
    });
  }

  async #run(job: Job, live: Live | undefined): Promise<StructuredResult> {
    if (job.type === "unreadable") return failedTurn(job.problem);
    try {
      const content = await contentOf(job.message);
      if (!live || this.#interrupted.has(job)) return turnResult([], { reason: "interrupted" }, 0);
      live.narrator.beginTurn(typeof job.message.content === "string" ? job.message.content : content, job.uuid);
      return await live.send(content, { isVerbatim: job.isVerbatim });
    } catch (error) {
      report(messageOf(error));
      return failedTurn(messageOf(error));
    }
  }

  #conclude(result: StructuredResult): void {
    this.#exitCode = exitCodeOf(result);
    this.#output.write(this.#results.record(result, this.#live?.session.id));
  }

  #open(initialize?: JsonObject): Promise<Live> {
    if (this.#opening) return this.#opening;
    this.#opening = this.#start(initialize);
    this.#opening.catch((error: unknown) => {
      this.#conclude(failedTurn(messageOf(error)));
      this.failed.resolve();
    });
    return this.#opening;
  }

  async #start(initialize: JsonObject | undefined): Promise<Live> {
    if (initialize?.forwardSubagentText === true) this.#flags = { ...this.#flags, forwardSubagentText: true };
    const flags = this.#flags;
    let options: ScriptOptions = {
      ...this.#options,
      extensions: [...(this.#options.extensions ?? []), () => pacing(this.#output)],
    };
    if (initialize) options = await initialized(options, initialize, this.#requests);
    if (flags.permissionPromptTool === "stdio" && flags.permissionPrompts !== "none") {
      options = withApprovals(options, flags, (question, signal) =>
        this.#requests.ask({ subtype: "can_use_tool", ...question }, signal),
      );
    }
    const script = await openScriptSession(options, flags, this.#results);
    const narrator = new Narrator(script.session, flags, this.#output.write);
    this.#live = { ...script, narrator, control: controlOf(script.session, flags) };
    return this.#live;
  }
}

/** No request goes to a model while the reader is behind, so unread output stays within one round. */
function pacing(output: Output): Extension {
  const poll = async (_entries: unknown, _isNewTurn: boolean, signal: AbortSignal): Promise<undefined> => {
    await unlessAborted(output.drained(), signal);
  };
  return { sources: () => [{ topic: "output", poll }] };
}
