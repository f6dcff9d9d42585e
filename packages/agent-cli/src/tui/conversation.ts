import {
  type AgentEvent,
  type Command,
  type CommandResult,
  type Content,
  type Entry,
  type InteractiveSession,
  messageOf,
  parseCommand,
  printable,
  type SessionTotals,
  type Todo,
  type TurnResult,
  textOf,
  todosOf,
} from "@haru/agent-sdk";
import type { Submission } from "./input/composer.ts";
import { type Item, outputItems, promptItem, summaryItems } from "./transcript/items.ts";
import { replay } from "./transcript/replay.ts";
import { EMPTY_TRANSCRIPT, reduceTranscript, type Transcript, type TranscriptAction } from "./transcript/transcript.ts";

export interface ConversationHost {
  /** Streamed changes come too fast to draw each one. */
  changed(isStreamed: boolean): void;
  /** Messages for the user to edit, or to send again. */
  giveBack(messages: (string | Content[])[]): void;
  /** Everything has run, without being stopped. */
  rested(): void;
}

const STREAMED = new Set<TranscriptAction["type"]>([
  "text_delta",
  "reasoning_delta",
  "tool_output",
  "state",
  "subagent",
]);
const RECENT_ENTRIES = 1_000;
const MOVES_TOTALS = new Set<AgentEvent["type"]>(["reply", "notice", "changed", "tool_end"]);

/** Runs what the user submits, in order, and keeps the transcript of it. */
export class Conversation {
  transcript: Transcript;
  /** Goes up when the transcript is replaced, rather than added to. */
  generation = 0;
  turnStartedAt: number | undefined;
  todos: Todo[];
  /** The session's name, which takes a pass over the timeline to find. */
  name: string | undefined;
  /** What has not been replayed, and where among the items it belongs. */
  #earlier: { entries: Entry[]; at: number } = { entries: [], at: 0 };
  #totals: SessionTotals | undefined;
  /** What waits for the running turn to end. Messages that can join it wait in the session instead. */
  #waiting: Submission[] = [];
  /** What is running: a turn of the model, or something that the user typed and haru does itself. */
  #running: "turn" | "command" | undefined;
  #isStopping = false;
  readonly #session: InteractiveSession;
  readonly #host: ConversationHost;

  constructor(session: InteractiveSession, host: ConversationHost, banner?: string) {
    this.#session = session;
    this.#host = host;
    this.name = session.name;
    this.todos = todosOf(session.entries);
    this.transcript = this.#replayed(banner ? [{ type: "notice", tone: "warning", text: printable(banner) }] : []);
    session.subscribe((event) => this.#hear(event));
  }

  get isBusy(): boolean {
    return this.turnStartedAt !== undefined;
  }

  get isRunningCommand(): boolean {
    return this.#running === "command";
  }

  /** They take a pass over the timeline, so they are kept until it changes. */
  get totals(): SessionTotals {
    this.#totals ??= this.#session.totals();
    return this.#totals;
  }

  /** Everything that has been submitted and not yet sent, oldest first. */
  get queue(): string[] {
    return [...this.#session.queued.map((content) => textOf({ content })), ...this.#waiting.map(typedAs)];
  }

  /** The prompts and replies from before the transcript's first, until they are loaded. */
  get earlierMessages(): number {
    const isShown = (entry: Entry): boolean =>
      entry.type === "prompt" || (entry.type === "reply" && textOf(entry.message).trim() !== "");
    return this.#earlier.entries.filter(isShown).length;
  }

  /** Completes the transcript, which moves its items. Returns whether anything was missing. */
  loadEarlier(): boolean {
    const { entries, at } = this.#earlier;
    if (entries.length === 0) return false;
    const { items } = this.transcript;
    const earlier = replay(entries, this.#session.cwd);
    this.transcript = { ...this.transcript, items: items.slice(0, at).concat(earlier, items.slice(at)) };
    this.#earlier = { entries: [], at };
    return true;
  }

  apply(action: TranscriptAction): void {
    this.transcript = reduceTranscript(this.transcript, action, performance.now());
    this.#host.changed(STREAMED.has(action.type));
  }

  submit(submission: Submission): void {
    const text = typedAs(submission);
    const instant = this.isBusy && submission.kind === "prompt" ? this.#session.runInstant(text) : undefined;
    const isOpen = this.#running === "turn" && !this.#isStopping && this.#waiting.length === 0;
    if (instant) void this.#showInstant(text, instant);
    else if (isOpen && submission.kind === "prompt" && !this.#commandOf(submission))
      this.#session.queue(submission.content);
    else this.#waiting.push(submission);
    if (!this.isBusy) void this.#runWaiting();
  }

  takeBack(): void {
    const waiting = this.#waiting.splice(0).map((next) => (next.kind === "prompt" ? next.content : typedAs(next)));
    const messages = [...this.#session.takeQueued(), ...waiting];
    if (messages.length > 0) this.#host.giveBack(messages);
  }

  /** Once the user stops a turn, only what they submit afterwards starts. */
  interrupt(): void {
    if (!this.isBusy) return;
    this.takeBack();
    this.#isStopping = true;
    this.#session.interrupt();
  }

  #hear(event: AgentEvent): void {
    if (MOVES_TOTALS.has(event.type)) this.#totals = undefined;
    if (event.type === "tool_end" && event.result.details?.type === "todos") this.todos = event.result.details.todos;
    this.apply(event);
  }

  async #runWaiting(): Promise<void> {
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      const command = this.#commandOf(next);
      this.#running = next.kind === "shell" || (command && "run" in command) ? "command" : "turn";
      this.#isStopping = false;
      this.turnStartedAt = performance.now();
      this.#add(promptItem(next.kind === "shell" ? typedAs(next) : next.content));
      const result = await (next.kind === "shell"
        ? this.#session.shell(next.command)
        : this.#session.send(next.content));
      this.#running = undefined;
      this.#finish(result);
    }
    this.turnStartedAt = undefined;
    this.#host.changed(false);
    if (!this.#isStopping) this.#host.rested();
  }

  #finish({ end, command, rounds, summary }: TurnResult): void {
    this.#totals = undefined;
    // A command that failed, or a prompt that a hook refused, has nothing to sum up.
    if (!command && rounds > 0) this.#add(...summaryItems(summary));
    if (command) this.#show(command);
    // What waits was written for a turn that goes well.
    if (end.reason !== "completed" && !this.#isStopping) this.takeBack();
    this.#waiting.unshift(...this.#session.takeQueued().map((content): Submission => ({ kind: "prompt", content })));
  }

  async #showInstant(text: string, running: Promise<CommandResult>): Promise<void> {
    this.#add(promptItem(text));
    await running.then(
      (result) => this.#show(result),
      (error: unknown) => this.#add({ type: "notice", tone: "bad", text: printable(messageOf(error)) }),
    );
  }

  #show(result: CommandResult): void {
    const { rewound, draft } = result;
    this.name = this.#session.name;
    if (rewound) {
      this.generation++;
      this.todos = todosOf(this.#session.entries);
      this.transcript = this.#replayed([]);
    }
    this.#add(...outputItems(result));
    if (draft) this.#host.giveBack([printable(draft)]);
  }

  /** Of a long session, only the last turns become items at first. */
  #replayed(notices: Item[]): Transcript {
    const { cwd, name, entries, homes } = this.#session;
    const opening: Item[] = [{ type: "welcome", cwd, name, home: homes.userHome }, ...notices];
    const cut =
      1 + entries.findLastIndex(({ type }, at) => type === "turn_end" && at < entries.length - RECENT_ENTRIES);
    this.#earlier = { entries: entries.slice(0, cut), at: opening.length };
    return { ...EMPTY_TRANSCRIPT, items: opening.concat(replay(entries.slice(cut), cwd)) };
  }

  #commandOf(submission: Submission): Command | undefined {
    return parseCommand(typedAs(submission), this.#session.commands)?.command;
  }

  #add(...items: Item[]): void {
    for (const item of items) this.apply({ type: "add", item });
  }
}

function typedAs(submission: Submission): string {
  return submission.kind === "shell" ? `!${submission.command}` : textOf(submission);
}
