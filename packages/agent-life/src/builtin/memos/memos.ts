import type { JsonObject } from "@haru/agent-sdk";
import { localAt, stampOf } from "../../dates/calendar.ts";
import { sayIn } from "../../locale.ts";
import type { SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { textArgument } from "../arguments.ts";
import { checkNewText, holding, labelOf, pick, shownOf } from "../items.ts";
import { changeList, type Item, type ListFile, readList } from "../numbered-list.ts";

const FILE: ListFile = { name: "memos.md", heading: "Memos", tag: "added", hasBoxes: false };
const MAX_TEXT = 20_000;

export async function addMemo(ctx: SkillContext, { args, sources }: SkillInput): Promise<SkillResult> {
  const [say, text] = [sayIn(sources.locale), textArgument(args.text)];
  checkNewText(text, "memo", MAX_TEXT, say);
  const tag = stampOf(localAt(Date.parse(ctx.now()), sources.timezone));
  const memo = await changeList(FILE, sources, (list) => list.add({ text, tag, isChecked: false }));
  return { summary: say(`Saved ${labelOf(memo)}`, `저장함: ${labelOf(memo)}`), data: dataOf(memo) };
}

export async function listMemos(_: SkillContext, { args, sources }: SkillInput): Promise<SkillResult> {
  const [say, query] = [sayIn(sources.locale), textArgument(args.query)];
  const memos = holding(await readList(FILE, sources), query).reverse();
  const { shown, more } = shownOf(memos, say);
  const lines = shown.map((memo) => labelOf(memo) + (memo.tag ? ` (${memo.tag})` : ""));
  const none = query
    ? say(`No memo holds "${query}".`, `"${query}"에 맞는 메모가 없습니다.`)
    : say("There are no memos.", "메모가 없습니다.");
  return { summary: [...lines, ...more].join("\n") || none, data: { count: memos.length, items: shown.map(dataOf) } };
}

export async function removeMemo(_: SkillContext, { args, sources }: SkillInput): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  const memo = await changeList(FILE, sources, (list) => {
    const found = pick(list.items, textArgument(args.item), say);
    list.remove(found);
    return found;
  });
  return { summary: say(`Removed ${labelOf(memo)}`, `삭제함: ${labelOf(memo)}`), data: dataOf(memo) };
}

function dataOf({ number, text, tag }: Item): JsonObject {
  return { number: number ?? null, text, added: tag ?? null };
}
