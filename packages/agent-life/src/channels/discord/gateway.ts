import type { APIGatewayBotInfo, GatewayDispatchPayload } from "@discordjs/core";
import {
  DefaultWebSocketManagerOptions,
  type SessionInfo,
  WebSocketShard,
  type WebSocketShardDestroyOptions,
  WebSocketShardDestroyRecovery,
  WebSocketShardEvents,
} from "@discordjs/ws";
import { ConfigError, messageOf } from "@haru/agent-sdk";
import { type Bot, tokenRefused } from "../bot.ts";
import { Outage, pause } from "../outage.ts";
import { SendError } from "../types.ts";
import type { Call } from "./api.ts";
import { takeIdentify } from "./state.ts";

export interface Watcher {
  /** Called before each connection, and gives what handles its events. A rejection ends that connection. */
  prepare(): Promise<(event: GatewayDispatchPayload) => Promise<void>>;
  log(line: string): void;
}

/** Direct messages carry their text with no privileged intent, and nothing said in a server arrives at all. */
const DIRECT_MESSAGES = 1 << 12;
const AUTHENTICATION_FAILED = 4004;
const FATAL_CODES = [AUTHENTICATION_FAILED, 4010, 4011, 4012, 4013, 4014];
/** Any code but 1000 and 1001 keeps the session open to a resume. */
const RESUMING = 4200;
/** The rest of the day's sessions are left for the user to mend things with. */
const SPARE_SESSIONS = 50;
const STABLE_MS = 60_000;

/** The library would reconnect twice a second for as long as the network is down. This one reports its end instead. */
class Connection extends WebSocketShard {
  readonly #end = Promise.withResolvers<WebSocketShardDestroyOptions>();
  readonly ended = this.#end.promise;
  #hasEnded = false;

  override async destroy(options: WebSocketShardDestroyOptions = {}): Promise<void> {
    if (this.#hasEnded) return;
    this.#hasEnded = true;
    this.#end.resolve(options);
    const code = options.recover === WebSocketShardDestroyRecovery.Resume ? RESUMING : 1000;
    await super.destroy({ code }).catch(() => {});
    // The library leaves a socket that is still opening.
    const { connection: socket } = this as unknown as { connection: WebSocket | null };
    if (socket?.readyState !== WebSocket.CONNECTING) return;
    socket.onerror = () => {};
    socket.close();
  }
}

/** Keeps a gateway session until `signal` aborts. Throws only for what the user must mend. */
export async function watchGateway(
  { token }: Bot,
  call: Call,
  haruHome: string,
  { prepare, log }: Watcher,
  signal: AbortSignal,
): Promise<void> {
  const outage = new Outage(log);
  let session: SessionInfo | null = null;

  async function connect(): Promise<void> {
    // While the network is down this fails first, and costs none of the day's sessions.
    const info = await call<APIGatewayBotInfo>("GET", "/gateway/bot", undefined, signal);
    const handle = await prepare();
    if (!session) await waitToIdentify(info);
    signal.throwIfAborted();

    const options = { ...DefaultWebSocketManagerOptions, token, intents: DIRECT_MESSAGES, shardCount: 1 };
    const connection: Connection = new Connection(
      {
        options: { ...options, gatewayInformation: info },
        retrieveSessionInfo: () => session,
        updateSessionInfo(_, latest) {
          if (latest) session = latest;
        },
        waitForIdentify: async () => {},
      },
      0,
    );
    const stop = (): void => void connection.destroy();
    let failure: unknown;
    let hasWorked = false;
    let lastEvent = Promise.resolve();
    connection.on(WebSocketShardEvents.Error, () => {});
    connection.on(WebSocketShardEvents.Dispatch, (event) => {
      hasWorked = true;
      const handled = handle(event).catch((error) => {
        failure ??= error;
        return void connection.destroy({ recover: WebSocketShardDestroyRecovery.Resume });
      });
      lastEvent = lastEvent.then(() => handled);
    });
    const stable = setTimeout(() => hasWorked && outage.end("Discord"), STABLE_MS);
    signal.addEventListener("abort", stop);
    connection.connect().catch(stop);
    const { code = 0, recover } = await connection.ended;
    signal.removeEventListener("abort", stop);
    clearTimeout(stable);
    await lastEvent;

    if (code === AUTHENTICATION_FAILED) throw new ConfigError(tokenRefused("discord"));
    if (FATAL_CODES.includes(code)) throw new ConfigError(`Discord refused the bot for good, with close code ${code}.`);
    // A resume that brought nothing is not tried again: its address may be gone.
    if (recover !== WebSocketShardDestroyRecovery.Resume || !hasWorked) session = null;
    throw failure ?? new Error("The connection to Discord ended.");
  }

  async function waitToIdentify({ session_start_limit: limit }: APIGatewayBotInfo): Promise<void> {
    if (limit.remaining <= SPARE_SESSIONS) {
      log(`The Discord bot has signed in too often today. Waiting ${Math.ceil(limit.reset_after / 60_000)} min.`);
      await pause(limit.reset_after, signal);
    }
    await takeIdentify(haruHome, log, signal);
  }

  while (!signal.aborted) {
    try {
      await connect();
    } catch (error) {
      if (error instanceof ConfigError) throw error;
      if (error instanceof SendError && error.status === 401) throw new ConfigError(error.message);
      await outage.wait(messageOf(error), signal);
    }
  }
}
