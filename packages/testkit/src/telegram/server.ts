import type { ServerResponse } from "node:http";
import { buttonOf, ChatRecord, type ChatService, type Fields, serveCalls } from "../chat-service.ts";
import { sendJson } from "../loopback.ts";
import { judge, type SendMessage } from "./rules.ts";

export interface FakeTelegram extends ChatService {
  /** The updates that the bot has not confirmed. Each poll gives them again. */
  unconfirmed: Fields[];
  /** Whether a poll is waiting. */
  readonly isPolled: boolean;
  /** Settable: the next update's id, a webhook, and `allowed_updates` as some earlier program left it. */
  state: { nextUpdateId: number; webhook: string; allowedUpdates: string[] };
}

type Answer = { result: unknown } | { error_code: number; description: string; parameters?: Fields };

const BOT = { id: 7000000001, is_bot: true, first_name: "haru", username: "haru_test_bot" };
const TOKEN = `${BOT.id}:AAF-not-a-real-token_0123456789abcdef`;
const USER = "5000000001";

const refuse = (error_code: number, description: string): Answer => ({ error_code, description });

/** A strict Bot API on loopback. Methods have their own names, such as `sendMessage` and `getUpdates`. */
export async function startTelegram(): Promise<FakeTelegram> {
  const record = new ChatRecord();
  const { violations, sent, calls, answers, next, until, fail } = record;
  const state: FakeTelegram["state"] = { nextUpdateId: 900, webhook: "", allowedUpdates: [] };
  const unconfirmed: Fields[] = [];
  // A bot cannot write first.
  const started = new Set([USER]);
  const presses = new Set<string>();
  const floodedUntil = new Map<string, number>();
  let poll: ((answer?: Answer) => void) | undefined;
  let lastId = 0;

  const violation = (description: string): Answer => {
    violations.push(description);
    return refuse(400, `Bad Request: ${description}`);
  };
  const userOf = (id: string): Fields => ({ id: Number(id), is_bot: false, first_name: `User ${id}` });
  const chatOf = (id: string, isGroup = false): Fields =>
    isGroup ? { id: -1001234567890, type: "supergroup" } : { id: Number(id), type: "private" };

  function push(kind: string, content: Fields): void {
    if (state.allowedUpdates.length > 0 && !state.allowedUpdates.includes(kind)) return;
    unconfirmed.push({ update_id: state.nextUpdateId++, [kind]: content });
    poll?.();
  }

  function getUpdates(body: Fields, response: ServerResponse): Answer | Promise<Answer> {
    const { offset = 0, limit = 100, timeout = 0 } = body as Record<string, number>;
    if (state.webhook) return refuse(409, "Conflict: can't use getUpdates method while webhook is active");
    if (limit > 100 || timeout > 50) violations.push("getUpdates asks for more than its limits");
    if (body.allowed_updates) state.allowedUpdates = body.allowed_updates as string[];
    poll?.(refuse(409, "Conflict: terminated by other getUpdates request"));
    const pending = (): Answer => {
      unconfirmed.splice(0, Infinity, ...unconfirmed.filter((update) => Number(update.update_id) >= offset));
      return { result: unconfirmed.slice(0, limit) };
    };
    const now = pending();
    if (unconfirmed.length > 0 || timeout === 0) return now;
    return new Promise((resolve) => {
      const end = (answer?: Answer): void => {
        if (poll !== end) return;
        poll = undefined;
        clearTimeout(timer);
        resolve(answer ?? pending());
      };
      const timer = setTimeout(end, timeout * 1000);
      poll = end;
      response.on("close", () => end({ result: [] }));
    });
  }

  const methods: Record<string, (body: Fields, response: ServerResponse) => Answer | Promise<Answer>> = {
    getUpdates,
    getMe: () => ({ result: BOT }),
    getWebhookInfo: () => ({ result: { url: state.webhook, pending_update_count: unconfirmed.length } }),
    deleteWebhook() {
      state.webhook = "";
      return { result: true };
    },
    sendChatAction: () => ({ result: true }),
    sendMessage(body) {
      const chat = String(body.chat_id);
      if (!started.has(chat)) return refuse(400, "Bad Request: chat not found");
      const verdict = judge(body as unknown as SendMessage);
      if ("refusal" in verdict) return violation(verdict.refusal);
      violations.push(...verdict.faults);
      sent.push({ id: String(++lastId), chat, text: verdict.text, raw: verdict.text, buttons: verdict.buttons });
      return { result: { message_id: lastId, from: BOT, chat: chatOf(chat), text: verdict.text } };
    },
    editMessageReplyMarkup(body) {
      const message = sent.find(({ id, chat }) => id === String(body.message_id) && chat === String(body.chat_id));
      if (!message) return violation("message to edit not found");
      if (message.buttons.length === 0) return refuse(400, "Bad Request: message is not modified");
      message.buttons = [];
      return { result: true };
    },
    answerCallbackQuery(body) {
      if (!presses.delete(String(body.callback_query_id))) return refuse(400, "Bad Request: query is too old");
      answers.push(String(body.text ?? ""));
      return { result: true };
    },
  };

  const { url, close } = await serveCalls(record, async (request, body, response) => {
    const [, token, method = ""] = /^\/bot([^/]*)\/(\w+)$/.exec(request.url ?? "") ?? [];
    const send = (answer: Answer): void =>
      sendJson(response, "result" in answer ? 200 : answer.error_code, { ok: "result" in answer, ...answer });
    const fault = record.called(method, body);
    if (token !== TOKEN) return send(refuse(401, "Unauthorized"));
    if (Date.now() < (floodedUntil.get(method) ?? 0)) violations.push(`${method} was called before retry_after`);
    if (typeof fault === "object") {
      const { status, description = `Error ${status}`, retryAfter } = fault;
      // Timers may fire a little early.
      if (retryAfter) floodedUntil.set(method, Date.now() + retryAfter * 1000 - 5);
      return send({ error_code: status, description, parameters: { retry_after: retryAfter } });
    }
    if (fault === "drop") return void request.socket.destroy();
    const answer = await (methods[method]?.(body, response) ?? violation(`unknown method ${method}`));
    if (fault === "lose-reply") request.socket.destroy();
    else send(answer);
  });

  return {
    ...{ url, violations, sent, calls, answers, next, until, fail, state, unconfirmed },
    token: TOKEN,
    userId: USER,
    chat: USER,
    env: { TELEGRAM_BOT_TOKEN: TOKEN, TELEGRAM_ALLOWED_USER_IDS: USER, TELEGRAM_API_ROOT: url },
    get isPolled() {
      return poll !== undefined;
    },
    say(text, { from = USER, isGroup, fields } = {}) {
      if (!isGroup) started.add(from);
      const envelope = { message_id: ++lastId, date: Math.floor(Date.now() / 1000), chat: chatOf(from, isGroup) };
      push("message", { ...envelope, from: userOf(from), text: text || undefined, ...fields });
    },
    press(message, label, { from = USER, isGroup } = {}) {
      const id = String(++lastId);
      presses.add(id);
      const pressed = { message_id: Number(message.id), date: 1, chat: chatOf(message.chat, isGroup) };
      push("callback_query", { id, from: userOf(from), message: pressed, data: buttonOf(message, label) });
    },
    async [Symbol.asyncDispose]() {
      poll?.({ result: [] });
      close();
    },
  };
}
