import { textOf } from "@haru/agent-core";
import type { EntryOf, Rewinder, RewindReport, RewindScope } from "@haru/agent-sessions";
import type { CommandContext, CommandResult } from "./command.ts";
import { summarize } from "./context.ts";

type Action = RewindScope | "summarize";

const ACTIONS: { action: Action; label: string; hint: string }[] = [
  { action: "both", label: "Code and conversation", hint: "go back to just before this prompt" },
  { action: "conversation", label: "Conversation only", hint: "files stay as they are" },
  { action: "code", label: "Code only", hint: "the conversation stays as it is" },
  { action: "summarize", label: "Summarise from here", hint: "frees context; files stay as they are" },
];

const USAGE = "/rewind N previews going back to before prompt N; /rewind N both|conversation|code|summarize does it.";
const CANCELLED: CommandResult = { text: "Nothing was rewound." };

export async function undo(args: string, { agent }: CommandContext): Promise<CommandResult> {
  if (args.trim()) throw new Error("/undo takes no arguments. To go further back, repeat it or use /rewind.");
  const report = (await agent.checkpoints.rewinder()).undo();
  return report ? resultOf(report) : { text: "Nothing to undo: no recorded file change is left in this session." };
}

export async function redo(args: string, { agent }: CommandContext): Promise<CommandResult> {
  if (args.trim()) throw new Error("/redo takes no arguments.");
  const report = (await agent.checkpoints.rewinder()).redo();
  return report ? resultOf(report) : { text: "Nothing to redo." };
}

export async function rewind(args: string, context: CommandContext): Promise<CommandResult> {
  const { agent, choose, signal } = context;
  const { number, action } = parse(args);
  const rewinder = await agent.checkpoints.rewinder();
  const checkpoints = rewinder.checkpoints();
  if (checkpoints.length === 0 && number === undefined) return { text: "There is no prompt to rewind to yet." };

  let index = number === undefined ? undefined : number - 1;
  if (index === undefined) {
    const labels = checkpoints.map(({ title }, at) => `${at + 1}. ${title}`);
    if (!choose) return { text: [...labels, USAGE].join("\n") };
    const options = checkpoints
      .map(({ title }, at) => ({ label: title, isQuoted: true, hint: `prompt ${at + 1}` }))
      .reverse();
    const picked = await choose({ title: "Rewind to before which prompt?", options }, signal);
    if (picked === undefined) return CANCELLED;
    index = checkpoints.length - 1 - picked;
  }
  const checkpoint = checkpoints[index];
  if (!checkpoint) throw new Error(`There is no prompt ${number}: the conversation has ${checkpoints.length}.`);
  const { prompt, title } = checkpoint;
  if (action) return act(action, prompt, rewinder, context);

  const heading = `Rewind to before "${title}"`;
  const details = rewinder.preview(prompt);
  if (!choose) return { text: [`${heading}:`, ...details, USAGE].join("\n") };
  const options = ACTIONS.map(({ label, hint }) => ({ label, hint }));
  const chosen = ACTIONS[(await choose({ title: `${heading}?`, details, options }, signal)) ?? -1];
  return chosen ? act(chosen.action, prompt, rewinder, context) : CANCELLED;
}

function parse(args: string): { number?: number; action?: Action } {
  const [number, word, ...rest] = args.trim().toLowerCase().replace("summarise", "summarize").split(/\s+/);
  if (!number) return {};
  const action = ACTIONS.find((known) => known.action === word)?.action;
  if (!/^\d+$/.test(number) || (word && !action) || rest.length > 0) {
    throw new Error(`"${args.trim()}" is not a prompt's number and an action. ${USAGE}`);
  }
  return { number: Number(number), action };
}

async function act(
  action: Action,
  prompt: EntryOf<"prompt">,
  rewinder: Rewinder,
  context: CommandContext,
): Promise<CommandResult> {
  if (context.signal.aborted) return CANCELLED;
  if (action === "summarize") return summarize({ fromEntryId: prompt.id }, context);
  const result = resultOf(rewinder.rewind(prompt, action));
  return result.rewound ? { ...result, draft: textOf(prompt.message) } : result;
}

function resultOf({ text, hasFailures, rewound }: RewindReport): CommandResult {
  if (hasFailures) throw new Error(text);
  return rewound ? { text, rewound } : { text };
}
