import { headOf } from "@haru/agent-sdk";
import type { Say } from "../locale.ts";
import type { Item } from "./numbered-list.ts";

const MAX_CANDIDATES = 10;
const MAX_SHOWN = 50;

export function labelOf({ number, text }: Item): string {
  return `${number === undefined ? "-" : `#${number}`} ${text.replaceAll("\n", "\n   ")}`;
}

/** The items that hold every word. Korean is spaced freely, so spaces do not count. */
export function holding<T extends { text: string }>(items: T[], words: string): T[] {
  const wanted = words.split(/\s+/).map(keyOf);
  return items.filter(({ text }) => {
    const key = keyOf(text);
    return wanted.every((word) => key.includes(word));
  });
}

/** The one item that a number or some words name. Words prefer an item that is still open. */
export function pick(items: Item[], name: string, say: Say): Item {
  const number = /^(?:#|no\.? ?)?(\d+) ?번?$/i.exec(name.normalize("NFKC"))?.[1];
  const found = number ? items.filter((item) => item.number === Number(number)) : named(items, name);
  const [only, another] = found;
  if (only && !another) return only;
  const quoted = `"${headOf(name, 80)}"`;
  if (!only)
    throw new Error(
      say(
        `Nothing matches ${quoted}. Nothing was changed.`,
        `${quoted}에 맞는 항목이 없어 아무것도 바꾸지 않았습니다.`,
      ),
    );
  const heading = say(
    `${quoted} matches ${found.length} items, so nothing was changed. Name one by its number:`,
    `${quoted}에 맞는 항목이 ${found.length}개여서 아무것도 바꾸지 않았습니다. 번호로 골라 주세요.`,
  );
  const tagged = (item: Item): string => headOf(labelOf(item), 200) + (item.tag ? ` (${item.tag})` : "");
  throw new Error([heading, ...found.slice(0, MAX_CANDIDATES).map(tagged)].join("\n"));
}

/** As many as a list shows, and the line that counts the rest. */
export function shownOf<T>(items: T[], say: Say): { shown: T[]; more: string[] } {
  const left = items.length - MAX_SHOWN;
  return { shown: items.slice(0, MAX_SHOWN), more: left > 0 ? [say(`… and ${left} more`, `… 외 ${left}개`)] : [] };
}

/** `/todo list` and `/memo remove 3` are meant as commands, and must not be saved as items. */
export function checkNewText(text: string, skill: "memo" | "todo", limit: number, say: Say): void {
  const refuse = (en: string, ko: string): never => {
    throw new Error(say(`Nothing was saved. ${en}`, `저장하지 않았습니다. ${ko}`));
  };
  if (!text) refuse("There is no text.", "내용이 없습니다.");
  if (text.length > limit) refuse(`The text is longer than ${limit} characters.`, `내용이 ${limit}자를 넘습니다.`);
  const number = /#?\d+/.exec(text)?.[0];
  const commands: [RegExp, string][] = [
    [/^(?:list|ls|show|목록|보기)$/i, `/${skill}-list`],
    [/^(?:remove|delete|rm|삭제) #?\d+번?$/i, `/${skill}-remove ${number}`],
  ];
  if (skill === "todo") commands.push([/^(?:done|완료) #?\d+번?$/i, `/todo-done ${number}`]);
  const meant = commands.find(([form]) => form.test(text))?.[1];
  if (meant) refuse(`For that, use ${meant}`, `이 명령을 쓰세요: ${meant}`);
}

/** Like `holding`, but "rent" does not name "call parents". */
export function namedBy<T extends { text: string }>(items: T[], name: string): T[] {
  if (!name) return [];
  const starts = name.toLowerCase().match(/(?<!\S)[a-z\d]+/g) ?? [];
  return holding(items, name).filter(({ text }) =>
    starts.every((word) => new RegExp(`(?<![a-z\\d])${word}`, "i").test(text.normalize("NFKC"))),
  );
}

function named(items: Item[], name: string): Item[] {
  const all = namedBy(items, name);
  const open = all.filter(({ isChecked }) => !isChecked);
  const found = open.length > 0 ? open : all;
  const exact = found.filter(({ text }) => keyOf(text) === keyOf(name));
  return exact.length > 0 ? exact : found;
}

/** The form in which names are compared. */
export function keyOf(text: string): string {
  return text.normalize("NFKC").toLowerCase().replace(/\s+/g, "");
}
