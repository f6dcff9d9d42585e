import { loadSettings, messageOf, NoModelError } from "@haru/agent-sdk";
import type { Home } from "../../home.ts";
import { type LoadTranslator, localeOf, sayIn } from "../../locale.ts";
import { placeOf } from "../../schedules/place.ts";
import { runSchedule } from "../../schedules/run.ts";
import { State } from "../../schedules/state.ts";
import { answer } from "../answer.ts";
import { Store } from "../store.ts";
import type { Asker } from "../talk.ts";
import type { Calls, FromWorker, Job, Results, ToWorker } from "./protocol.ts";

type Call = <Value, Name extends keyof Calls>(
  name: Name,
  argument: Calls[Name],
  signal?: AbortSignal,
) => Promise<Value>;

/** Does the one job that the service sends, which then ends this process. Resolves only if the service has died. */
export function work(home: Home, loadTranslator: LoadTranslator): Promise<void> {
  const send = (message: FromWorker): void => void process.send?.(message, undefined, undefined, () => {});
  const stop = new AbortController();
  const waiting = new Map<number, (value: unknown) => void>();
  let count = 0;

  const call: Call = <Value>(name: keyof Calls, argument: unknown, signal?: AbortSignal) => {
    const id = count++;
    const cancel = (): void => send({ type: "cancel", id });
    send({ type: "call", id, name, argument });
    if (signal?.aborted) cancel();
    signal?.addEventListener("abort", cancel);
    return new Promise<Value>((resolve) => waiting.set(id, resolve as (value: unknown) => void)).finally(() => {
      waiting.delete(id);
      signal?.removeEventListener("abort", cancel);
    });
  };

  const stray = (error: unknown): void => void call("log", `an error was not caught: ${messageOf(error)}`);
  process.on("uncaughtException", stray).on("unhandledRejection", stray);
  process.on("message", (message: ToWorker) => {
    if (message.type === "stop") stop.abort();
    else if (message.type === "answer") waiting.get(message.id)?.(message.value);
    else {
      const { job } = message;
      const doing =
        job.kind === "turn"
          ? takeTurn(home, loadTranslator, job, call, stop.signal)
          : runDue(home, job, call, stop.signal);
      doing.then(
        (value) => send({ type: "returned", value }),
        (error: unknown) => send({ type: "threw", cause: messageOf(error) }),
      );
    }
  });
  return new Promise((resolve) => (process.connected ? process.on("disconnect", resolve) : resolve()));
}

async function takeTurn(
  home: Home,
  loadTranslator: LoadTranslator,
  { said, canAsk, ...job }: Extract<Job, { kind: "turn" }>,
  call: Call,
  signal: AbortSignal,
): Promise<Results["turn"]> {
  const settings = await loadSettings(home.haruHome).catch(() => undefined);
  const translate = await loadTranslator(settings?.language, home.env);
  const say = sayIn(localeOf(settings?.language, home.env));
  signal.throwIfAborted();
  using store = new Store(home.haruHome);
  const known = new Set(job.known);
  const questions: Asker = {
    approve: (request, stop) => call("approve", { ...request, reason: translate(request.reason) }, stop),
    choose: (question, stop) => call("choose", question, stop),
    ask: (question, stop) => call("ask", question, stop),
  };
  const reply = await answer(
    { ...home, store, say, translate },
    {
      ...{ ...said, signal, known },
      questions: canAsk ? questions : undefined,
      notice: (text) => void call("notice", text),
      begin: (session, firstEntry) => call("begin", { session, firstEntry }),
    },
  ).catch((error: unknown) => {
    // The usual advice is about flags and variables, which a phone cannot give.
    const noModel = say(
      "No model is set up. On the machine where haru runs, run: haru setup",
      "설정된 모델이 없습니다. haru가 있는 컴퓨터에서 haru setup 을 실행하세요.",
    );
    throw new Error(error instanceof NoModelError ? noModel : translate(messageOf(error)));
  });
  return { reply, known: [...known] };
}

async function runDue(
  home: Home,
  { schedule }: Extract<Job, { kind: "schedule" }>,
  call: Call,
  signal: AbortSignal,
): Promise<Results["schedule"]> {
  using state = new State(home.haruHome);
  const place = await placeOf({ ...home, log: (line) => void call("log", line) }, state);
  // It stays due.
  if (signal.aborted) return undefined;
  const finished = await runSchedule(place, schedule, { signal });
  return finished && { status: finished.status };
}
