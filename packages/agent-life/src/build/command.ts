import { readdir, rm } from "node:fs/promises";
import { type Attachment, type CommandContext, issueReceipt, type Receipt } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import { localeIn } from "../session/calls.ts";
import { resultNote } from "../session/result-note.ts";
import { shellWord } from "../text/shell-word.ts";
import { Build, type Ending, type Lent } from "./build.ts";
import { type Draft, openDraft } from "./draft.ts";
import { TITLE } from "./tools.ts";

const ANSWERED = "haru has answered that message itself. Do not answer it, or build the skill again.";
const NOTHING = "Nothing was installed.";

/** `/build`. It takes a turn of its own, which ends in a receipt. */
export async function buildCommand(
  life: Life,
  typed: string,
  context: CommandContext,
  lent: Lent,
): Promise<Attachment[]> {
  const { host, agent, signal } = context;
  if (agent.mode() === "plan") throw new Error("Plan mode allows no edits. Leave it to build a skill.");
  const home = { haruHome: host.setup.homes.haruHome, env: host.options.env, locale: localeIn(life) };
  const draft = await openDraft(home, typed, context);
  agent.conversation.tell("program", { text: ANSWERED });

  let receipt: Receipt = { status: "none", title: TITLE, text: NOTHING };
  if (draft) {
    const ending = await new Build(draft, context, lent).run();
    const isKept = !ending.installed && (await readdir(draft.folder).catch(() => [])).length > 0;
    receipt = { status: ending.status, title: TITLE, text: wordsFor(ending, draft, isKept), callId: ending.callId };
    if (!isKept) await rm(draft.folder, { recursive: true, force: true });
  }
  issueReceipt(agent, receipt);
  agent.conversation.conclude();
  // So that the skill's command is offered before the next prompt.
  if (receipt.status === "done")
    await Promise.allSettled(host.extensions.map((extension) => extension.ready?.(signal)));

  return [await resultNote(agent, "/build", receipt.text)];
}

function wordsFor({ installed, cause }: Ending, { folder, id, home }: Draft, isKept: boolean): string {
  // A screen translates no receipt that says done.
  if (installed && home.locale === "ko")
    return `${installed} 스킬을 ${id ? "고쳤습니다" : "설치했습니다"}. 실행: /${installed}`;
  if (installed) return `${id ? "Updated" : "Installed"} the skill ${installed}. Run it with /${installed}`;
  const path = shellWord(folder);
  const next = [
    `The draft is in ${folder}`,
    `To test it: haru skill test ${path}`,
    `To install it: haru skill import ${path}${id ? " --replace" : ""}`,
  ];
  return [NOTHING, cause, ...(isKept ? next : [])].filter(Boolean).join("\n");
}
