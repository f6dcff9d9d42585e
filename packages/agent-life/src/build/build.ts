import {
  type Agent,
  type CommandContext,
  headOf,
  invoke,
  messageOf,
  ownCallId,
  type Receipt,
  type Tool,
  type ToolResult,
  textOf,
} from "@haru/agent-sdk";
import { isSame } from "../manage/files.ts";
import { type Draft, versionOf } from "./draft.ts";
import { type Tested, Tester } from "./tester.ts";
import { installerTool, writerTool } from "./tools.ts";

/** Of the writer, for each thing that the user asks for. */
const MAX_ATTEMPTS = 3;
const MAX_CAUSE = 2000;

export type Lent = WeakMap<Agent, Tool[]>;
export type Ending = Pick<Receipt, "status" | "callId"> & { cause?: string; installed?: string };
/** What the writer is told when a version is sent back. */
type SentBack = { feedback: string; isUsers?: boolean };

/** Takes a draft from the first line of code to its installation. */
export class Build {
  readonly #draft: Draft;
  readonly #context: CommandContext;
  readonly #lent: Lent;
  readonly #tester: Tester;
  #callId: string | undefined;
  #installed: string | undefined;

  constructor(draft: Draft, context: CommandContext, lent: Lent) {
    this.#draft = draft;
    this.#context = context;
    this.#lent = lent;
    this.#tester = new Tester(draft);
  }

  /** Never throws. */
  async run(): Promise<Ending> {
    const ending = await this.#attempts().catch((error): Ending => ({ status: "failed", cause: messageOf(error) }));
    const callId = this.#callId;
    if (this.#installed) return { status: "done", installed: this.#installed, callId };
    if (this.#context.signal.aborted) return { status: "failed", cause: "The build was interrupted.", callId };
    return { ...ending, callId };
  }

  async #attempts(): Promise<Ending> {
    const wishes: string[] = [];
    let feedback: string | undefined;
    for (let failures = 0; failures < MAX_ATTEMPTS; ) {
      const checked = (await this.#write([...wishes, feedback].filter(Boolean).join("\n"))) ?? (await this.#check());
      const step = "files" in checked ? await this.#install(checked) : checked;
      if ("status" in step) return step;
      if (step.isUsers) wishes.push(step.feedback);
      [failures, feedback] = step.isUsers ? [0, undefined] : [failures + 1, step.feedback];
    }
    const cause = `The draft still fails after ${MAX_ATTEMPTS} attempts.\n${headOf(feedback ?? "", MAX_CAUSE)}`;
    return { status: "failed", cause };
  }

  async #write(feedback: string): Promise<Ending | undefined> {
    const { host, agent } = this.#context;
    const result = await this.#call(writerTool(host, agent, this.#draft, this.#tester.tool, feedback));
    if (result.denied || result.declined)
      return { status: "denied", cause: result.denied ? causeOf(result) : undefined };
    const end = result.details?.type === "agent" ? result.details.end : undefined;
    // A writer that ran out of room may still have left something that works.
    if (end && ["completed", "max_rounds", "max_tokens", "repeating"].includes(end)) return undefined;
    const why = [...textOf(result.message).matchAll(/It did NOT finish: (.*)/g)].at(-1)?.[1];
    return { status: "failed", cause: why ? `The writer stopped: ${why}` : causeOf(result) };
  }

  /** What the writer says of its work plays no part. */
  async #check(): Promise<Tested | SentBack | Ending> {
    const version = await versionOf(this.#draft).catch(messageOf);
    if (typeof version === "string") return { feedback: version };
    const { original } = this.#draft;
    if (original && isSame(original.files, version.files)) return { feedback: "Nothing in the draft was changed." };

    let tested = this.#tester.resultFor(version);
    if (!tested) {
      const result = await this.#call(this.#tester.tool);
      if (result.denied)
        return commentIn(result) ?? { status: "denied", cause: `It was not tested: ${causeOf(result)}` };
      tested = this.#tester.resultFor(version);
      if (!tested) return { feedback: textOf(result.message) };
    }
    return tested.hasPassed ? tested : { feedback: tested.text };
  }

  async #install(tested: Tested): Promise<SentBack | Ending> {
    const { agent } = this.#context;
    if (!agent.approve) return { status: "denied", cause: "It passed its tests, but nobody is here to approve it." };
    const onInstalled = (): void => {
      this.#installed = tested.reading.manifest.id;
    };
    const result = await this.#call(installerTool(agent, this.#draft, tested, onInstalled));
    if (this.#installed) return { status: "done" };
    if (!result.denied) return { status: "failed", cause: causeOf(result) };
    const cause = causeOf(result);
    return commentIn(result) ?? { status: "denied", cause: cause === "the user said no" ? undefined : cause };
  }

  async #call(tool: Tool): Promise<ToolResult> {
    const { agent, signal } = this.#context;
    signal.throwIfAborted();
    const id = ownCallId();
    if (tool.name === "InstallSkill") this.#callId = id;
    this.#lent.set(agent, [tool]);
    try {
      const result = await invoke(agent, { name: tool.name, input: {}, approval: "ask", id }, signal);
      if (result.halt) throw new Error(result.halt);
      return result;
    } finally {
      this.#lent.delete(agent);
    }
  }
}

/** The first block is the gate's or the tool's. Any others are from hooks. */
function causeOf({ message }: ToolResult): string {
  return headOf(textOf({ content: message.content.slice(0, 1) }).replace(/^Denied: /, ""), MAX_CAUSE);
}

function commentIn(result: ToolResult): SentBack | undefined {
  const [, comment] = /^the user said no, and added: (.*)/s.exec(causeOf(result)) ?? [];
  return comment ? { feedback: `The user saw it, and asks: ${comment}`, isUsers: true } : undefined;
}
