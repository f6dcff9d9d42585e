import {
  type CommandResult,
  describeReceipt,
  describeSummary,
  describeTurnEnd,
  type Entry,
  entriesOf,
  NO_USAGE,
  type OutputBlock,
  outputOf,
  type TurnEnd,
  type TurnResult,
  textOf,
  withoutImitations,
} from "@haru/agent-sdk";
import type { Say, Translate } from "../locale.ts";
import type { Reply } from "./service.ts";

/** Only the model's prose is Markdown. What programs and records say may quote anybody, and is shown as it is. */
export function replyOf(
  result: TurnResult,
  entries: readonly Entry[],
  say: Say,
  translate: Translate = (english) => english,
): Reply {
  const { end, summary, command } = result;
  const text = command ? commandText(command, translate) : withReceiptsTranslated(result, translate);
  const last = entriesOf(entries, "reply").at(-1);
  const prose = last ? withoutImitations(textOf(last.message)) : "";
  const at = prose.trim() ? text.lastIndexOf(prose) : -1;
  const [before, said, after] = at < 0 ? ["", "", text] : [text.slice(0, at), prose, text.slice(at + prose.length)];
  const changes = command ? "" : describeSummary({ ...summary, usage: NO_USAGE });
  const facts = [after.trim(), translate(changes), whyItEnded(end, say, translate)];
  const parts: Reply["parts"] = [
    { text: before.trim(), format: "plain" },
    { text: said, format: "markdown" },
    { text: facts.filter(Boolean).join("\n"), format: "plain" },
  ];
  const kept = parts.filter((part) => part.text);
  const nothing: Reply["parts"] = [{ text: say("There is no reply.", "답변이 없습니다."), format: "plain" }];
  return { parts: kept.length > 0 ? kept : nothing, end: end.reason };
}

function commandText({ text, blocks = [{ type: "text", text }] }: CommandResult, translate: Translate): string {
  const translated = (block: OutputBlock): OutputBlock => {
    if (block.type === "diff") return block;
    if (block.type !== "table") return block.isQuoted ? block : { ...block, text: translate(block.text) };
    const cellOf = (cell: string): string => (block.quoted?.includes(cell) ? cell : translate(cell));
    return { ...block, rows: block.rows.map((row) => row.map(cellOf)) };
  };
  return outputOf(blocks.map(translated)).text;
}

/** What a skill said of its own success is never haru's phrase. */
function withReceiptsTranslated({ text, receipts }: TurnResult, translate: Translate): string {
  return receipts.reduce((whole, receipt) => {
    const said = receipt.status === "done" ? receipt : { ...receipt, text: translate(receipt.text) };
    const badge = `receipt: ${receipt.status}`;
    return whole.replace(describeReceipt(receipt), () => describeReceipt(said).replace(badge, translate(badge)));
  }, text);
}

function whyItEnded(end: TurnEnd, say: Say, translate: Translate): string | undefined {
  const english = describeTurnEnd(end);
  const korean: Partial<Record<TurnEnd["reason"], string>> = {
    interrupted: "중단했습니다.",
    declined: "멈췄습니다. 대신 할 일을 알려 주세요.",
    max_tokens: "모델의 출력 한도에서 답변이 끊겼습니다.",
    refusal: "모델이 이 요청을 거부했습니다.",
    max_rounds: "한 턴의 요청 횟수 한도에서 멈췄습니다.",
    max_budget: "지출 한도에서 멈췄습니다.",
    repeating: "모델이 같은 호출을 되풀이해 멈췄습니다.",
  };
  return english && say(english, korean[end.reason] ?? translate(english));
}
