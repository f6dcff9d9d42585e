import { realpathSync, statSync } from "node:fs";
import { resolve } from "node:path";
import {
  entriesOf,
  findSession,
  isInside,
  listSessions,
  localTime,
  readSession,
  type SessionListing,
} from "@haru/agent-sdk";
import { chatState, dropUntold, saveChat } from "./chats.ts";
import { sendAgain } from "./outbox.ts";
import { folderOf, projectOf, savedSession } from "./places.ts";
import type { Desk } from "./service.ts";
import { commandIn, excerptOf, type Talk } from "./talk.ts";

type Run = (desk: Desk, talk: Talk, args: string) => Promise<string> | string;

const MAX_LISTED = 8;
const OWN_FOLDER = ["none", "off", "없음"];

/** The session's own commands that a chat may use. The rest change settings, or may be given a secret. */
const SHARED =
  "compact context cost diff effort forget fork memory model redo remember rename rewind status trace undo";

const COMMANDS: Record<string, Run> = {
  start: help,
  help,
  new: startNew,
  clear: startNew,
  reset: startNew,
  sessions,
  resume,
  continue: resume,
  project,
  again,
};

export function worksInChat(name: string): boolean {
  return SHARED.split(" ").includes(name);
}

/** Runs a command that is about the chat itself, and needs no session. Undefined for any other message. */
export async function chatCommand(desk: Desk, talk: Talk): Promise<string | undefined> {
  const { name = "", args = "" } = commandIn(talk.text) ?? {};
  return Object.hasOwn(COMMANDS, name) ? COMMANDS[name]?.(desk, talk, args) : undefined;
}

function help({ say }: Desk): string {
  const shared = SHARED.replace(/\w+/g, "/$&");
  return say(
    `Write to haru as you would in the terminal, such as:
remind me to call mom tomorrow at 3pm
memo: gate code 4821
every weekday at 9, send me my to-dos

/new starts a new conversation
/sessions lists the latest ones, from anywhere
/resume goes on with one
/project FOLDER works in a project; /project none leaves it
/stop stops what is running
/again sends what may not have arrived

Your skills work here too, and so do ${shared}.`,
    `터미널에서처럼 haru에게 말을 거세요. 예:
내일 오후 3시 치과 할 일 추가
메모: 현관 4821
평일 아침 9시마다 할 일 알려줘

/new 새 대화 시작
/sessions 최근 대화 목록
/resume 이전 대화 이어 가기
/project 폴더: 프로젝트에서 작업 (/project none 으로 나가기)
/stop 실행 중인 일 멈추기
/again 전달되지 않았을 수 있는 메시지 다시 받기

스킬과 다음 명령도 쓸 수 있습니다: ${shared}`,
  );
}

function startNew({ store, say }: Desk, { address }: Talk): string {
  const { project } = chatState(store, address);
  saveChat(store, address, { session: null, project });
  dropUntold(store, address);
  return say("Started a new conversation.", "새 대화를 시작했습니다.") + (project === null ? "" : ` (${project})`);
}

async function latest({ haruHome }: Desk): Promise<SessionListing[]> {
  return listSessions({ haruHome }, MAX_LISTED);
}

function titleOf({ name, firstPrompt }: SessionListing): string {
  return excerptOf(name ?? firstPrompt) || "…";
}

function factsOf(desk: Desk, { id, channel, cwd, modified }: SessionListing): string {
  return [id.slice(0, 8), localTime(modified), channel, projectOf(desk, cwd)].filter(Boolean).join(" · ");
}

async function sessions(desk: Desk, { address }: Talk): Promise<string> {
  const { store, say } = desk;
  const current = savedSession(desk, chatState(store, address).session)?.id;
  const lines = (await latest(desk)).map(
    (each) => `${each.id === current ? "▶ " : ""}${titleOf(each)}\n${factsOf(desk, each)}`,
  );
  if (lines.length === 0) return say("There are no conversations yet.", "아직 대화가 없습니다.");
  const how = say("/resume ID goes on with one here.", "/resume ID 로 여기에서 이어 갈 수 있습니다.");
  const inTerminal = current
    ? `\n${say("This one, in a terminal", "터미널에서 이 대화 열기")}: haru -r ${current}`
    : "";
  return [...lines, how + inTerminal].join("\n\n");
}

async function resume(desk: Desk, talk: Talk, args: string): Promise<string> {
  const { haruHome, store, say } = desk;
  const { address, questions, signal } = talk;
  const current = chatState(store, address);
  let chosen: SessionListing | undefined;
  if (args) {
    const isShortId = /^[\da-f]{8}$/i.test(args);
    const matches = isShortId
      ? (await listSessions({ haruHome })).filter(({ id }) => id.startsWith(args.toLowerCase()))
      : [];
    chosen = matches.length === 1 ? matches[0] : findSession(args, { haruHome, cwd: folderOf(desk, current.project) });
  } else {
    const others = (await latest(desk)).filter(({ id }) => id !== current.session);
    if (!questions || others.length === 0) return sessions(desk, talk);
    const options = others.map((each) => ({ label: titleOf(each), hint: factsOf(desk, each) }));
    chosen =
      others[
        (await questions.choose(
          { title: say("Resume which conversation?", "어느 대화를 이어 갈까요?"), options },
          signal,
        )) ?? -1
      ];
  }
  if (!chosen) return say("Nothing was changed.", "바꾼 것이 없습니다.");

  // Picking a conversation picks the folder that it last worked in.
  const folder = entriesOf(readSession(chosen).entries, "moved").at(-1)?.to ?? chosen.cwd;
  const project = isWorkable(desk, folder) ? projectOf(desk, folder) : null;
  saveChat(store, address, { session: chosen.id, project });
  // What was delivered is personal, and does not follow into a project.
  if (project !== null) dropUntold(store, address);
  const title = titleOf(chosen);
  return `${say(`Resumed “${title}”.`, `“${title}” 대화를 이어 갑니다.`)} ${whereItWorks(desk, project)}`;
}

function project(desk: Desk, { address, known }: Talk, args: string): string {
  const { store, say } = desk;
  if (!args) {
    const how = say(
      "/project FOLDER picks a project, and /project none leaves it.",
      "/project 폴더 로 프로젝트를 고르고, /project none 으로 나갑니다.",
    );
    return `${whereItWorks(desk, chatState(store, address).project)}\n${how}`;
  }
  let project: string | null = null;
  if (!OWN_FOLDER.includes(args.toLowerCase())) {
    const folder = resolve(folderOf(desk, "~"), folderOf(desk, args.replace(/^["“'](.*)["”']$/, "$1")));
    if (!isWorkable(desk, folder))
      throw new Error(
        say(`${args} is not a folder that haru can work in.`, `${args}: 작업할 수 있는 폴더가 아닙니다.`),
      );
    project = projectOf(desk, realpathSync(folder));
  }
  // So that a folder whose trust was declined is asked about again.
  known.clear();
  saveChat(store, address, { session: null, project });
  dropUntold(store, address);
  return `${say("Started a new conversation.", "새 대화를 시작했습니다.")} ${whereItWorks(desk, project)}`;
}

function isWorkable({ haruHome }: Desk, folder: string): boolean {
  return (
    statSync(folder, { throwIfNoEntry: false })?.isDirectory() === true &&
    !isInside(realpathSync(haruHome), realpathSync(folder))
  );
}

function whereItWorks({ say }: Desk, project: string | null): string {
  if (project === null) return say("It works in the chats' own folder.", "채팅 전용 폴더에서 작업합니다.");
  return say(`It works in ${project}.`, `${project}에서 작업합니다.`);
}

function again({ store, say }: Desk, { address: { channel, chat }, questions }: Talk): string {
  // The endpoint, where nobody can be asked, cannot be sent to either.
  const count = questions ? sendAgain(store, channel, chat) : 0;
  return count > 0 ? "" : say("Nothing is in doubt.", "다시 보낼 메시지가 없습니다.");
}
