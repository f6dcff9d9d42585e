import { messageOf } from "@haru/agent-sdk";
import * as z from "zod";
import { UnknownOutcomeError } from "../../connections/http.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { oneLine } from "../../text/lines.ts";
import { accountsNamed, readApiAccounts } from "../accounts.ts";
import { textArgument } from "../arguments.ts";
import { GitHub } from "./api.ts";
import { inboxOf, type Seen, stateFile } from "./state.ts";
import { isIn, type SentThread, sentThread, type Thread } from "./threads.ts";

const ALL = /^(?:all|everything|모두|전부|전체|다)$/i;
const MAX_NAMES = 30;

interface Target {
  label: string;
  /** Says what came of it. It throws if the target was not marked. */
  mark(): Promise<string>;
}

export async function markRead(_: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  const connections = accountsNamed(await readApiAccounts(kit.haruHome, "github"), textArgument(args.account), say);
  const names = [...new Set(textArgument(args.which).match(/[^\s,[\]]+/g))].filter((name) => name !== "and");
  if (names.length === 0 || names.length > MAX_NAMES) {
    throw new Error(say(`Name from 1 to ${MAX_NAMES} things to mark.`, `1개에서 ${MAX_NAMES}개까지 골라 주세요.`));
  }
  return stateFile(kit.haruHome).change(kit.signal, async (state) => {
    const accounts = connections.map((each) => new GitHub(each, inboxOf(state, each), say, kit.signal));
    const targets = names.flatMap((name) => targetsOf(name, accounts, say));
    const lines: string[] = [];
    let marked = 0;
    for (const { label, mark } of targets) {
      try {
        lines.push(`${label}: ${await mark()}`);
        marked++;
      } catch (error) {
        lines.push(`${label}: ${messageOf(error)}`);
      }
    }
    const failed = targets.length - marked;
    return { status: failed > 0 ? "error" : "ok", summary: lines.join("\n"), data: { marked, failed } };
  });
}

/** Only what the user has been shown can be named. */
function targetsOf(name: string, accounts: GitHub[], say: Say): Target[] {
  const found = accounts.flatMap((github) => targetsIn(github, name, accounts.length > 1));
  if (found.length === 1 || (found.length > 1 && ALL.test(name))) return found;
  const [quoted, labels] = [`"${oneLine(name, 80)}"`, found.map(({ label }) => `\n${label}`).join("")];
  throw new Error(
    found.length > 1
      ? say(
          `Nothing was marked. ${quoted} could be:${labels}`,
          `${quoted}에 맞는 것이 여럿이라 표시하지 않았습니다.${labels}`,
        )
      : say(
          `Nothing was marked. ${quoted} is not among the notifications that you last saw. List them with /github.`,
          `${quoted}: 마지막으로 본 알림에 없어 표시하지 않았습니다. /github 명령으로 먼저 확인하세요.`,
        ),
  );
}

function targetsIn(github: GitHub, name: string, hasOthers: boolean): Target[] {
  const { seen, sawAllUpTo, account } = github.inbox;
  const suffix = hasOthers && account ? ` (${account})` : "";
  if (ALL.test(name)) {
    const label = github.say("All", "전체") + suffix;
    return sawAllUpTo === undefined ? [] : [{ label, mark: () => markUpTo(github, sawAllUpTo) }];
  }
  const [, number] = /^(\d+)번?$/.exec(name) ?? [];
  const [, repository, issue] = /^(.*)#(\d+)$/.exec(name) ?? [];
  if (number || issue) {
    const isNamed = (thread: Seen): boolean =>
      number ? thread.number === Number(number) : thread.issue === issue && (!repository || isIn(thread, repository));
    return seen
      .filter(isNamed)
      .map((thread) => ({ label: `[${thread.number}] ${thread.title}`, mark: () => markThread(github, thread) }));
  }
  const upTo = new Map(seen.filter((thread) => isIn(thread, name)).map((each) => [each.repository, each.readUpTo]));
  return [...upTo].map(([each, time]) => ({ label: each + suffix, mark: () => markUpTo(github, time, each) }));
}

/** GitHub takes no time for one thread, so haru looks first. */
async function markThread(github: GitHub, thread: Seen): Promise<string> {
  const { say } = github;
  const path = `/notifications/threads/${thread.id}`;
  const current = async (): Promise<SentThread> => github.read(await github.get(path), sentThread);
  const { unread, updated_at } = await current();
  if (unread && Date.parse(updated_at) > thread.updatedAt) {
    throw new Error(
      say(
        "left unread, since it has changed since you looked.",
        "확인한 뒤에 새 소식이 있어 읽지 않음으로 두었습니다.",
      ),
    );
  }
  if (unread) await settled(github.write("PATCH", path), async () => !(await current()).unread);
  forget(github, ({ id }) => id === thread.id);
  return unread ? say("marked read.", "읽음으로 표시했습니다.") : say("already read.", "이미 읽은 알림입니다.");
}

async function markUpTo(github: GitHub, time: number, repository?: string): Promise<string> {
  const { say, inbox } = github;
  const isCovered = (thread: Thread): boolean =>
    thread.updatedAt <= time && (!repository || thread.repository === repository);
  const count = inbox.seen.filter(isCovered).length;
  if (count === 0) return say("nothing that you have seen is unread.", "확인한 알림 중에 읽지 않은 것이 없습니다.");
  const path = `${repository ? `/repos/${repository}` : ""}/notifications`;
  const stamp = new Date(time).toISOString().replace(/\.\d+/, "");
  const reply = await settled(github.write("PUT", path, { last_read_at: stamp }), async () => {
    return github.read(await github.get(`${path}?per_page=1&before=${stamp}`), z.array(z.unknown())).length === 0;
  });
  forget(github, isCovered);
  return reply?.status === 202
    ? say(
        "GitHub is marking them read, which takes a while. What came after you looked stays unread.",
        "GitHub가 읽음으로 표시하는 중입니다. 확인한 뒤에 온 알림은 그대로 둡니다.",
      )
    : say(
        `marked read up to your last look (${count} listed). What came after stays unread.`,
        `마지막으로 확인한 알림(${count}개)까지 읽음으로 표시했습니다. 그 뒤에 온 알림은 그대로 둡니다.`,
      );
}

/** A write that got no reply is not sent again: haru looks whether it took effect. */
async function settled<T>(write: Promise<T>, isDone: () => Promise<boolean>): Promise<T | undefined> {
  try {
    return await write;
  } catch (error) {
    if (error instanceof UnknownOutcomeError && (await isDone().catch(() => false))) return undefined;
    throw error;
  }
}

function forget({ inbox }: GitHub, isRead: (thread: Thread) => boolean): void {
  inbox.seen = inbox.seen.filter((thread) => !isRead(thread));
  if (inbox.list) inbox.list.threads = inbox.list.threads.filter((thread) => !isRead(thread));
  // The next poll asks for the whole list, since a 304 would not show whether the change held.
  delete inbox.list?.lastModified;
}
