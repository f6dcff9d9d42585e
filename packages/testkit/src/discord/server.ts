import { buttonOf, ChatRecord, type ChatService, type Fields, serveCalls } from "../chat-service.ts";
import { sendJson } from "../loopback.ts";
import { type FakeGateway, startGateway } from "./gateway.ts";
import { type CreateMessage, judge, shown } from "./rules.ts";

export interface FakeDiscord extends ChatService {
  gateway: FakeGateway;
}

type Answer = [status: number, body?: unknown];
type Route = (ids: string[], body: Fields, query: URLSearchParams) => Answer;

const BOT = { id: "1300000000000000001", username: "haru_test_bot", bot: true };
const TOKEN = "bm90LWEtcmVhbC1ib3Q.fake.not-a-real-token_0123456789";
const USER = "900000000000000001";
const GUILD = { guild_id: "800000000000000001" };
const GUILD_CHAT = "800000000000000002";
const EPOCH_MS = 1_420_070_400_000;

const chatOf = (user: string): string => String(BigInt(user) + 1_000_000n);

/**
 * A strict Discord on loopback, with HTTP and the gateway. The methods are `getMe`, `getApplication`, `getGateway`,
 * `openChat`, `getMessages`, `sendMessage`, `editMessage`, `showTyping` and `answerInteraction`.
 */
export async function startDiscord(): Promise<FakeDiscord> {
  const record = new ChatRecord();
  const { violations, sent, calls, answers, next, until, fail } = record;
  const history: (Fields & { id: string; channel_id: string })[] = [];
  const users = new Set([USER]);
  const pressedAt = new Map<string, number>();
  const limitedUntil = new Map<string, number>();
  let count = 0n;

  const newId = (): string => String((BigInt(Date.now() - EPOCH_MS) << 22n) + ++count);
  const violation = (message: string): Answer => {
    violations.push(message);
    return [400, { code: 50035, message }];
  };
  const messagesIn = (chat?: string): typeof history => history.filter(({ channel_id }) => channel_id === chat);

  function post(channel_id: string, fields: Fields): (typeof history)[number] {
    const message = { id: newId(), channel_id, type: 0, attachments: [], ...fields };
    history.push(message);
    dispatch("MESSAGE_CREATE", message);
    return message;
  }

  const getGateway: Route = () => {
    const limit = { total: 1000, remaining: gateway.state.sessionsLeft, reset_after: 3_600_000, max_concurrency: 1 };
    return [200, { url: socketUrl, shards: 1, session_start_limit: limit }];
  };
  const openChat: Route = (_, { recipient_id: user }) => {
    if (typeof user !== "string") return violation("an id was sent as a number");
    if (!users.has(user)) return [400, { code: 50033, message: "Invalid Recipient(s)" }];
    return [200, { id: chatOf(user), type: 1, last_message_id: messagesIn(chatOf(user)).at(-1)?.id ?? null }];
  };
  const getMessages: Route = ([chat], _, query) => {
    const limit = Number(query.get("limit") ?? 50);
    if (limit > 100) return violation("limit must be 100 or less");
    const later = messagesIn(chat).filter(({ id }) => BigInt(id) > BigInt(query.get("after") ?? 0));
    return [200, later.slice(0, limit).reverse()];
  };
  const sendMessage: Route = ([chat = ""], body) => {
    if (![...users].map(chatOf).includes(chat)) return [404, { code: 10003, message: "Unknown Channel" }];
    const verdict = judge(body as CreateMessage);
    if ("refusal" in verdict) return violation(verdict.refusal);
    violations.push(...verdict.faults);
    const first = history.find(({ nonce }) => body.enforce_nonce && nonce === body.nonce);
    if (first) return [200, first];
    const raw = String(body.content);
    const message = post(chat, { author: BOT, content: raw, nonce: body.nonce });
    sent.push({ id: message.id, chat, text: shown(raw), raw, buttons: verdict.buttons });
    return [200, message];
  };
  const editMessage: Route = ([chat, id], { components }) => {
    const message = sent.find((each) => each.id === id && each.chat === chat);
    if (!message) return violation("Unknown Message");
    if (Array.isArray(components) && components.length === 0) message.buttons = [];
    return [200, { id }];
  };
  const answerInteraction: Route = ([id = "", token], { data }) => {
    const at = pressedAt.get(id);
    if (at === undefined || token !== `token-${id}`) return [404, { code: 10062, message: "Unknown interaction" }];
    if (Date.now() - at > 3000) return violation("an interaction was answered after 3 s");
    pressedAt.delete(id);
    answers.push((data as CreateMessage | undefined)?.content ?? "");
    return [204];
  };
  const routes: [string, RegExp, Route][] = [
    ["getMe", /^GET users\/@me$/, () => [200, BOT]],
    ["getApplication", /^GET applications\/@me$/, () => [200, { id: BOT.id, interactions_endpoint_url: null }]],
    ["getGateway", /^GET gateway\/bot$/, getGateway],
    ["openChat", /^POST users\/@me\/channels$/, openChat],
    ["getMessages", /^GET channels\/(\d+)\/messages$/, getMessages],
    ["sendMessage", /^POST channels\/(\d+)\/messages$/, sendMessage],
    ["editMessage", /^PATCH channels\/(\d+)\/messages\/(\d+)$/, editMessage],
    ["showTyping", /^POST channels\/(\d+)\/typing$/, () => [204]],
    ["answerInteraction", /^POST interactions\/(\d+)\/([\w-]+)\/callback$/, answerInteraction],
  ];

  const { server, url, close } = await serveCalls(record, (request, body, response) => {
    const { pathname, searchParams } = new URL(request.url ?? "", url);
    const line = `${request.method} ${pathname.replace(/^\/api\/v10\//, "")}`;
    const [method = line, pattern, route] = routes.find(([, each]) => each.test(line)) ?? [];
    const fault = record.called(method, body);
    if (!request.headers["user-agent"]?.startsWith("DiscordBot (")) violations.push("the user agent is not a bot's");
    if (method !== "answerInteraction" && request.headers.authorization !== `Bot ${TOKEN}`) {
      return sendJson(response, 401, { code: 0, message: "401: Unauthorized" });
    }
    if (Date.now() < (limitedUntil.get(method) ?? 0)) violations.push(`${method} was called before retry_after`);
    if (typeof fault === "object") {
      const { status, description: message = `Error ${status}`, retryAfter } = fault;
      if (retryAfter === undefined) return sendJson(response, status, { code: 0, message });
      limitedUntil.set(method, Date.now() + retryAfter * 1000);
      const bucket = { "x-ratelimit-remaining": 0, "x-ratelimit-reset-after": retryAfter, "x-ratelimit-limit": 5 };
      const headers = { ...bucket, "x-ratelimit-bucket": method, "retry-after": `${Math.ceil(retryAfter)}` };
      return sendJson(response, status, { message, retry_after: retryAfter, global: false }, headers);
    }
    if (fault === "drop") return void request.socket.destroy();
    const answer = route?.(pattern?.exec(line)?.slice(1) ?? [], body, searchParams) ?? violation(`no route ${line}`);
    if (fault === "lose-reply") request.socket.destroy();
    else sendJson(response, ...answer);
  });
  const socketUrl = url.replace("http", "ws");
  const { gateway, dispatch } = startGateway(server, socketUrl, TOKEN, record);

  return {
    ...{ url, violations, sent, calls, answers, next, until, fail, gateway },
    token: TOKEN,
    userId: USER,
    chat: chatOf(USER),
    env: { DISCORD_BOT_TOKEN: TOKEN, DISCORD_ALLOWED_USER_IDS: USER, DISCORD_API_ROOT: `${url}/api` },
    say(content, { from = USER, isGroup, fields } = {}) {
      users.add(from);
      const author = { id: from, username: `user${from}` };
      post(isGroup ? GUILD_CHAT : chatOf(from), { author, content, ...(isGroup && GUILD), ...fields });
    },
    press(message, label, { from = USER, isGroup } = {}) {
      const [id, user] = [newId(), { id: from }];
      const where = isGroup
        ? { ...GUILD, member: { user }, channel: { id: GUILD_CHAT, type: 0 } }
        : { user, channel: { id: message.chat, type: 1 } };
      const data = { custom_id: buttonOf(message, label), component_type: 2 };
      pressedAt.set(id, Date.now());
      dispatch("INTERACTION_CREATE", {
        id,
        token: `token-${id}`,
        type: 3,
        data,
        message: { id: message.id },
        ...where,
      });
    },
    async [Symbol.asyncDispose]() {
      gateway.disconnect();
      close();
    },
  };
}
