import {
  type Agent,
  type AssistantMessage,
  callsOf,
  type Entry,
  entriesOf,
  isSetback,
  issueAnswer,
  issueReceipt,
  type ReplyFilter,
  receiptsOf,
  type Streaming,
  setbacksOf,
  type ToolCall,
  type ToolResult,
  textOf,
} from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Program } from "../programs/types.ts";
import { callOf, forgetCall, RUN_SKILL, reachesOut } from "./calls.ts";
import { notRun, outcomeOf, owe, receiptFor, settle, wordsOf } from "./outcomes.ts";

/** After this many receipts in a turn that are not `done`, the model gets no further try at its arguments. */
const MAX_SETBACKS = 3;

/** Around a side effect, leaves only facts: it withholds the model's prose, and issues the receipts. */
export class Endings implements ReplyFilter {
  readonly #life: Life;
  readonly #agent: Agent;
  readonly #programs: () => Program[];
  /** The calls of the latest reply that the model may still have to hear of. */
  #unsettled = new Set<string>();
  /** The latest reply's only call, if it would have ended the turn but for a slip in its arguments. */
  #slip: { callId: string; skill: unknown } | undefined;
  #isLoneCall = false;

  constructor(life: Life, agent: Agent, programs: () => Program[]) {
    this.#life = life;
    this.#agent = agent;
    this.#programs = programs;
  }

  streaming(): Streaming {
    const { conversation, permissions } = this.#agent;
    const { exchange } = conversation;
    if (exchange.some(foretellsAction)) return "held";
    if (permissions.hides(RUN_SKILL)) return "open";
    // haru's own memos and to-dos are always there, and must not cost every reply its streaming.
    const said = entriesOf(exchange, "prompt").map(({ message }) => textOf(message).normalize().toLowerCase());
    const isHinted = ({ manifest }: Program): boolean =>
      manifest.invocation.hints.some((hint) => said.some((text) => text.includes(hint.toLowerCase())));
    const mayAct = this.#programs().some((each) => each.manifest.hasSideEffect && (reachesOut(each) || isHinted(each)));
    // What a script has read cannot be taken back.
    return !mayAct ? "open" : this.#life.channel === "terminal" ? "draft" : "held";
  }

  withholds(reply: AssistantMessage): boolean {
    const agent = this.#agent;
    const calls = callsOf(reply).map((call) => agent.gate.meant(call));
    this.#unsettled = new Set(calls.map(({ id }) => id));
    this.#isLoneCall = calls.length === 1;
    const slip = this.#isLoneCall ? this.#slip : undefined;
    this.#slip = undefined;
    let acts = false;
    for (const { id, input } of calls.filter(({ name }) => name === RUN_SKILL)) {
      const program = this.#programs().find(({ manifest }) => manifest.id === input.id);
      // A call that is cut off, or names no skill, may have been meant to act.
      if (program ? !program.manifest.hasSideEffect : input.id === "?") continue;
      const replaces = slip?.skill === input.id ? slip?.callId : undefined;
      owe(agent, id, Object.assign(callOf(agent, id), { program, replaces }), program?.manifest.name ?? idOf(input.id));
      acts = true;
    }
    return acts || this.#setbacks() > 0;
  }

  callEnded({ id, name, input }: ToolCall, result: ToolResult): void {
    if (name === "Skill" && result.message.isError) this.#mistook(id, input.skill);
    if (name !== RUN_SKILL) return;
    const agent = this.#agent;
    const call = callOf(agent, id);
    forgetCall(agent, id);
    const outcome = outcomeOf(call, result);
    if (call.isOwed) settle(agent, id, call, idOf(input.id), outcome);
    if (!this.#unsettled.has(id)) return;

    const { hasSideEffect, isRaw } = call.program?.manifest ?? {};
    const raw = isRaw && !call.isOwed && outcome.status === "ok" ? wordsOf(outcome) : undefined;
    const answer = call.waiting ?? raw;
    if (answer) issueAnswer(agent, answer, id);
    const mayMend = call.isMistaken && receiptsOf(agent.conversation.exchange).filter(isSetback).length < MAX_SETBACKS;
    const hasMore = String(input.more) === "true";
    // Among several steps, the next call could as well be another step, with this one given up.
    if (mayMend && this.#isLoneCall && !hasMore) this.#slip = { callId: id, skill: input.id };
    const goesOn = hasMore || mayMend || this.#hasComment(id) || this.#owesStructuredAnswer();
    if (call.waiting !== undefined) agent.conversation.conclude();
    else if ((hasSideEffect || answer) && !goesOn) this.#unsettled.delete(id);
    if (this.#unsettled.size === 0) agent.conversation.conclude();
  }

  /** An action that was asked of the tool for instructions has not happened, whatever the model goes on to say. */
  #mistook(callId: string, id: unknown): void {
    const manifest = this.#programs().find((each) => each.manifest.id === id)?.manifest;
    if (!manifest?.hasSideEffect) return;
    const outcome = notRun("error", "Not run: a program skill is called with RunSkill.");
    issueReceipt(this.#agent, receiptFor(callId, manifest.name, outcome));
  }

  /** A plain "no" ends the turn by itself, so one that comes this far has words for the model. */
  #hasComment(callId: string): boolean {
    const decision = entriesOf(this.#agent.conversation.exchange, "decision").findLast(
      (each) => each.callId === callId,
    );
    return decision?.by === "user" && !decision.allowed;
  }

  #owesStructuredAnswer(): boolean {
    return this.#setbacks() === 0 && this.#agent.tools().some(({ name }) => name === "StructuredOutput");
  }

  #setbacks(): number {
    return setbacksOf(receiptsOf(this.#agent.conversation.exchange)).length;
  }
}

/** One action makes another likely, and so does a note from routing. */
function foretellsAction(entry: Entry): boolean {
  return entry.type === "receipt" || (entry.type === "context" && entry.topic === "route");
}

function idOf(given: unknown): string {
  return typeof given === "string" && /^[\w-]{1,64}$/.test(given) ? given : RUN_SKILL;
}
