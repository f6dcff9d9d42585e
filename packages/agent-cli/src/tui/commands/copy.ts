import { type CommandContext, type CommandResult, counted, entriesOf, textOf } from "@haru/agent-sdk";
import { codeBlocksOf } from "./code-blocks.ts";
import type { TerminalAccess } from "./index.ts";

export async function copy(args: string, context: CommandContext, access: TerminalAccess): Promise<CommandResult> {
  const { agent, choose, signal } = context;
  const number = args.normalize("NFKC") || "1";
  if (!/^[1-9]\d*$/.test(number)) throw new Error("Give a number: /copy 2 copies the reply before the last.");
  const replies = entriesOf(agent.timeline.entries, "reply")
    .map(({ message }) => textOf(message))
    .filter((text) => text.trim());
  if (replies.length === 0) return { text: "There is no reply to copy yet." };
  const reply = replies.at(-Number(number));
  if (reply === undefined) throw new Error(`The conversation has only ${counted(replies.length, "reply", "replies")}.`);

  const blocks = codeBlocksOf(reply);
  const options = [
    { label: "The whole reply", hint: sizeOf(reply) },
    ...blocks.map(({ language, code }) => ({
      label: code.trim().split("\n", 1).join(""),
      isQuoted: true,
      hint: [language, sizeOf(code)].filter(Boolean).join(" · "),
    })),
  ];
  const picked = choose && blocks.length > 0 ? await choose({ title: "Copy what?", options }, signal) : 0;
  if (picked === undefined) return { text: "Nothing was copied." };
  const text = blocks[picked - 1]?.code ?? reply;
  await access.copy(text);
  return { text: `Copied ${sizeOf(text)}.` };
}

function sizeOf(text: string): string {
  return counted(text.trimEnd().split("\n").length, "line");
}
