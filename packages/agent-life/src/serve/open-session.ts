import { type Chooser, InteractiveSession, type Question, SessionInUseError } from "@haru/agent-sdk";
import { life } from "../life.ts";
import type { Translate } from "../locale.ts";
import type { Desk } from "./service.ts";
import type { Talk } from "./talk.ts";

export async function openChatSession(
  { env, say, translate }: Desk,
  talk: Talk,
  where: { cwd: string; resume: string | undefined },
): Promise<InteractiveSession> {
  const { address, questions, known, signal: stop } = talk;
  const { channel } = address;
  const style = talk.style ?? `The user is writing from ${channel}, likely on a phone. Be brief, and use no tables.`;
  const orStop = (signal: AbortSignal): AbortSignal => AbortSignal.any([signal, stop]);
  let isOpening = true;
  const choose: Chooser = async (question, signal) => {
    // Trust is asked at each opening, and one "no" is enough.
    const key = JSON.stringify(question);
    if (isOpening && known.has(key)) return undefined;
    const choice = await questions?.choose(translated(question, translate), orStop(signal));
    if (isOpening && choice === 0) known.add(key);
    return choice;
  };
  const open = (fork: boolean): Promise<InteractiveSession> =>
    InteractiveSession.create({
      ...where,
      env,
      fork,
      channel,
      // A mode that asks less was chosen for a terminal that somebody watches.
      permissionMode: "default",
      waitsForServers: true,
      extensions: [life({ memory: true, channel, style })],
      ...(questions && {
        choose,
        approve: (request, signal) => questions.approve(request, orStop(signal)),
        ask: (question, signal) => questions.ask(question, orStop(signal)),
      }),
    });

  const session = await open(false).catch(async (error: unknown) => {
    if (!(error instanceof SessionInUseError)) throw error;
    const copy = await open(true);
    talk.notice(
      say(
        "This conversation is open in a terminal or another chat, so this goes on in a copy of it.",
        "이 대화가 터미널이나 다른 채팅에서 열려 있어 복사본에서 이어 갑니다.",
      ),
    );
    return copy;
  });
  const { defaultMode } = session.host.setup.configuration;
  if (defaultMode === "plan" || defaultMode === "dontAsk") session.setPermissionMode(defaultMode);
  // The first listener hears what was said while opening, which would be the same for every message.
  session.subscribe((event) => {
    if (event.type !== "notice" || known.has(event.text)) return;
    if (isOpening) known.add(event.text);
    talk.notice(translate(event.text));
  });
  isOpening = false;
  return session;
}

/** The details may be code or a diff, and stay as they are. */
function translated(question: Question, translate: Translate): Question {
  return {
    ...question,
    title: question.isQuoted ? question.title : translate(question.title),
    options: question.options.map((option) =>
      option.isQuoted ? option : { ...option, label: translate(option.label) },
    ),
  };
}
