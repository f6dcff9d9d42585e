import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { clockAt } from "../../dates/calendar.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { readApiAccounts } from "../accounts.ts";
import { textArgument } from "../arguments.ts";
import { GitHub } from "./api.ts";
import { poll } from "./poll.ts";
import { type Inbox, inboxOf, type List, type Seen, type State, stateFile } from "./state.ts";
import { isIn, type Thread } from "./threads.ts";

const MAX_SHOWN = 20;
const MAX_SHOWN_OF_ONE = 50;
const MAX_COUNTED = 10;

/** The most pressing first. */
const REASONS = new Map<string, [string, string]>([
  ["security_alert", ["Security alert", "보안 경고"]],
  ["review_requested", ["Review requested", "리뷰 요청"]],
  ["approval_requested", ["Approval requested", "승인 요청"]],
  ["mention", ["Mentioned", "멘션"]],
  ["assign", ["Assigned", "담당"]],
  ["invitation", ["Invitation", "초대"]],
  ["team_mention", ["Team mentioned", "팀 멘션"]],
  ["author", ["Yours", "내가 작성"]],
  ["comment", ["You commented", "댓글 참여"]],
  ["state_change", ["You changed its state", "내가 상태 변경"]],
  ["manual", ["Subscribed", "구독"]],
  ["ci_activity", ["Workflow runs", "워크플로 실행"]],
  ["subscribed", ["Watching", "지켜보는 중"]],
]);

export async function listNotifications(
  ctx: SkillContext,
  { args, sources }: SkillInput,
  kit: Kit,
): Promise<SkillResult> {
  const [say, repository] = [sayIn(sources.locale), textArgument(args.repository)];
  const connections = await readApiAccounts(kit.haruHome, "github");
  return stateFile(kit.haruHome).change(kit.signal, async (state) => {
    const started = Date.parse(ctx.now());
    const [parts, accounts]: [string[], JsonObject[]] = [[], []];
    for (const connection of connections) {
      const { account = null } = connection;
      const lines = account && connections.length > 1 ? [`[${account}]`] : [];
      const inbox = inboxOf(state, connection);
      try {
        const list = await poll(new GitHub(connection, inbox, say, kit.signal));
        const limit = repository ? MAX_SHOWN_OF_ONE : MAX_SHOWN;
        const threads = look(state, inbox, list, repository, limit);
        const shown = threads.slice(0, limit);
        const time = clockAt(list.fetchedAt, sources.timezone);
        const asOf = list.fetchedAt < started ? say(` (as of ${time})`, ` (${time} 기준)`) : "";
        lines.push(headingOf(threads.length, list.isCut, repository, say) + asOf);
        lines.push(...groupsOf(shown, say), ...restOf(threads.slice(shown.length), say));
        const others = list.threads.length - threads.length;
        if (others > 0) lines.push(say(`\n${others} in other repositories`, `\n다른 저장소에 ${others}개`));
        accounts.push({ account, unread: threads.length, isCut: list.isCut, threads: shown.map(dataOf) });
      } catch (error) {
        lines.push(messageOf(error));
        accounts.push({ account, error: messageOf(error) });
      }
      parts.push(lines.join("\n"));
    }
    const status = accounts.every((each) => "error" in each) ? "error" : "ok";
    return { status, summary: parts.join("\n\n"), data: { accounts } };
  });
}

/** Notes what the user is now shown. A number is never given to another thread, so one from an older list is safe. */
function look(state: State, inbox: Inbox, { threads, readUpTo }: List, repository: string, limit: number): Seen[] {
  const isWanted = (thread: Thread): boolean => !repository || isIn(thread, repository);
  const numbers = new Map(inbox.seen.map(({ id, number }) => [id, number]));
  const ranked = threads.filter(isWanted).sort((a, b) => rankOf(a) - rankOf(b));
  const groups = Map.groupBy(ranked.slice(0, limit), (thread) => thread.repository);
  const wanted = [...groups.values(), ranked.slice(limit)].flat();
  const seen = wanted.map((thread) => ({ ...thread, readUpTo, number: numbers.get(thread.id) ?? ++state.lastNumber }));
  inbox.seen = [...inbox.seen.filter((thread) => !isWanted(thread)), ...seen];
  if (!repository) inbox.sawAllUpTo = readUpTo;
  return seen;
}

function rankOf({ reason }: Thread): number {
  return REASONS.has(reason) ? [...REASONS.keys()].indexOf(reason) : REASONS.size;
}

function headingOf(count: number, isCut: boolean, repository: string, say: Say): string {
  const place = repository && say(` in ${oneLine(repository, 100)}`, `${oneLine(repository, 100)}: `);
  if (isCut) return say(`At least ${count} unread${place}`, `${place}읽지 않은 알림 ${count}개 이상`);
  if (count === 0) return say(`No unread notifications${place}`, `${place}읽지 않은 알림 없음`);
  return say(`${count} unread${place}`, `${place}읽지 않은 알림 ${count}개`);
}

function groupsOf(threads: Seen[], say: Say): string[] {
  return [...Map.groupBy(threads, ({ repository }) => repository)].flatMap(([repository, own]) => [
    `\n${repository}`,
    ...[...Map.groupBy(own, ({ reason }) => reason)].flatMap(([reason, members]) => [
      `  ${say(...(REASONS.get(reason) ?? [reason, reason]))}`,
      ...members.map(({ number, title, url }) => `  [${number}] ${title}\n  ${url}`),
    ]),
  ]);
}

function restOf(threads: Seen[], say: Say): string[] {
  if (threads.length === 0) return [];
  const groups = [...Map.groupBy(threads, ({ repository }) => repository)];
  const counts = groups.slice(0, MAX_COUNTED).map(([repository, own]) => `${repository} ${own.length}`);
  const where = [...counts, ...(groups.length > MAX_COUNTED ? ["…"] : [])].join(", ");
  return [say(`\n… and ${threads.length} more: ${where}`, `\n… 외 ${threads.length}개: ${where}`)];
}

function dataOf({ number, repository, reason, title, url, updatedAt }: Seen): JsonObject {
  return { number, repository, reason, title, url, updatedAt: new Date(updatedAt).toISOString() };
}
