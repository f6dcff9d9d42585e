import { type ApprovalAnswer, type ApprovalRequest, type Approver, oneAtATime } from "@haru/agent-core";
import type { Agent } from "../agent.ts";

export const MAX_DEPTH = 3;
export const MAX_AT_WORK = 8;
export const MAX_IN_TURN = 50;

/** What all the subagents of one turn share. */
export class Tree {
  readonly #turn: AbortSignal;
  readonly #root: Pick<Agent, "approve" | "mode">;
  readonly #allowedForGood = new Set<string>();
  readonly #inTurn = oneAtATime();
  readonly #members = new Map<Member, AbortController>();
  readonly #waiting: (() => void)[] = [];
  #free = MAX_AT_WORK;
  #isDeclined = false;

  constructor(turn: AbortSignal, root: Pick<Agent, "approve" | "mode">) {
    this.#root = root;
    this.#turn = turn;
  }

  get isDeclined(): boolean {
    return this.#isDeclined;
  }

  /** One at a time, so that no question follows a plain "no". */
  ask(member: Member, request: ApprovalRequest, signal: AbortSignal): Promise<ApprovalAnswer> {
    return this.#inTurn(async () => {
      signal.throwIfAborted();
      const { approve } = this.#root;
      if (this.#isDeclined || !approve) return { allow: false };
      if (this.#isSettled(request)) return { allow: true };
      const answer = await approve(request, signal);
      if (answer.allow && answer.always) for (const rule of request.always ?? []) this.#allowedForGood.add(rule);
      if (!answer.allow && !answer.comment) this.#decline(member);
      return answer;
    });
  }

  /** Whether an answer that was given while this request waited covers it too. */
  #isSettled({ isPlainEdit, always }: ApprovalRequest): boolean {
    if (isPlainEdit && this.#root.mode() === "acceptEdits") return true;
    return always !== undefined && always.length > 0 && always.every((rule) => this.#allowedForGood.has(rule));
  }

  /** Stops every subagent but the one that was refused and those above it, which end as declined. */
  #decline(refused: Member): void {
    this.#isDeclined = true;
    const line = new Set<Member>();
    for (let member: Member | undefined = refused; member; member = member.parent) line.add(member);
    for (const [member, stop] of this.#members) if (!line.has(member)) stop.abort();
  }

  /** Throws what the model should know when a limit is reached. */
  admit(parent: Member | undefined): Member {
    if (this.#isDeclined) throw new Error("Not run: the turn ended first.");
    if ((parent?.depth ?? 0) >= MAX_DEPTH) throw new Error(`Subagents nest only ${MAX_DEPTH} deep. Do this yourself.`);
    if (this.#members.size >= MAX_IN_TURN)
      throw new Error(`This turn has used its ${MAX_IN_TURN} subagents. Do this yourself.`);
    const stop = new AbortController();
    const member = new Member(this, parent, AbortSignal.any([this.#turn, stop.signal]));
    this.#members.set(member, stop);
    return member;
  }

  /** Waits for a place among those at work, and gives the function that frees it. */
  async takePlace(): Promise<() => void> {
    if (this.#free > 0) this.#free--;
    else await new Promise<void>((resolve) => this.#waiting.push(resolve));
    return () => {
      const next = this.#waiting.shift();
      if (next) next();
      else this.#free++;
    };
  }
}

/** A subagent holds a place only while it has no children, so whoever holds one can finish. */
export class Member {
  readonly tree: Tree;
  readonly parent: Member | undefined;
  readonly depth: number;
  readonly signal: AbortSignal;
  #place: Promise<() => void> | undefined;
  #children = 0;

  constructor(tree: Tree, parent: Member | undefined, signal: AbortSignal) {
    this.tree = tree;
    this.parent = parent;
    this.depth = (parent?.depth ?? 0) + 1;
    this.signal = signal;
  }

  readonly approve: Approver = (request, signal) => this.tree.ask(this, request, signal);

  async work<T>(run: () => Promise<T>): Promise<T> {
    await this.#enter();
    try {
      return await run();
    } finally {
      this.#leave();
    }
  }

  async waitFor<T>(child: () => Promise<T>): Promise<T> {
    if (this.#children++ === 0) this.#leave();
    try {
      return await child();
    } finally {
      if (--this.#children === 0) await this.#enter();
    }
  }

  #enter(): Promise<unknown> {
    this.#place = this.tree.takePlace();
    return this.#place;
  }

  #leave(): void {
    void this.#place?.then((free) => free());
    this.#place = undefined;
  }
}
