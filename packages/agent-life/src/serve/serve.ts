import { once } from "node:events";
import { join } from "node:path";
import { headOf, messageOf, oneAtATime, printable } from "@haru/agent-sdk";
import * as z from "zod";
import { openChannels } from "../channels/open.ts";
import { readConnections } from "../connections/store.ts";
import { HOUR_MS } from "../dates/calendar.ts";
import { runEndpoint } from "../endpoint/server.ts";
import { changeMarkOf } from "../files/disk.ts";
import type { Home } from "../home.ts";
import { localeAt, sayIn } from "../locale.ts";
import { knownSecrets } from "../memory/known-secrets.ts";
import { MASK } from "../memory/secrets.ts";
import { type Runner, runSchedules } from "../schedules/scheduler.ts";
import { Conversations } from "./conversations.ts";
import { Courier } from "./courier.ts";
import { BELL, enqueue } from "./outbox.ts";
import { type Part, Parts } from "./parts.ts";
import { prune } from "./retention.ts";
import type { Service } from "./service.ts";
import { claimService } from "./status.ts";
import { Store, serveFolder } from "./store.ts";
import type { Serving } from "./types.ts";
import { watchFiles } from "./watch.ts";
import { runApart } from "./worker/run-apart.ts";

const [SETTINGS, CREDENTIALS] = ["settings.json", "credentials.json"];
const ROUND_MS = 60_000;
const GRACE_MS = 3000;
const SHORTEST_SECRET = 8;
const MAX_LINE_LENGTH = 1000;

export interface ServeOptions extends Home {
  signal: AbortSignal;
  /** Takes each line of the log. */
  write(line: string): void;
  /** Given a function to call with any error that nothing caught. */
  onStray?(handle: (error: unknown) => void): void;
}

/** Runs the schedules, the chats and the endpoint until the signal aborts. A `ConfigError` means that it cannot start. */
export async function serve(options: ServeOptions): Promise<void> {
  using _claim = await claimService(options.haruHome);
  using store = new Store(options.haruHome);
  await new Server(options, store).run();
}

class Server {
  readonly #options: ServeOptions;
  readonly #service: Service;
  readonly #courier: Courier;
  readonly #conversations: Conversations;
  readonly #parts: Parts;
  readonly #inTurn = oneAtATime();
  #secrets: string[] = [];
  #stamps: { settings?: string; credentials?: string } = {};
  #setups = new Map<string, string>();
  #prunedAt = 0;

  constructor(options: ServeOptions, store: Store) {
    const { haruHome, env, signal, write } = options;
    this.#options = options;
    this.#service = {
      ...{ haruHome, env, signal, store },
      channels: new Map(),
      say: sayIn("en"),
      log: (line) => write(headOf(printable(this.#masked(line)).replace(/\s+/g, " "), MAX_LINE_LENGTH)),
      send: (letter) => {
        if (enqueue(store, letter)) this.#courier.wake();
      },
      flush: (channel) => this.#courier.flush(channel),
    };
    this.#courier = new Courier(this.#service);
    this.#conversations = new Conversations(this.#service);
    this.#parts = new Parts(this.#service, (key, text) =>
      this.#service.send({ key, kind: "alert", text: this.#masked(text), format: "plain", hasOutsideText: false }),
    );
  }

  async run(): Promise<void> {
    const { haruHome, signal, log } = this.#service;
    this.#options.onStray?.((error) => log(`an error was not caught: ${messageOf(error)}`));
    {
      using _settings = watchFiles(haruHome, [SETTINGS, CREDENTIALS], this.#lookAround);
      using _bell = watchFiles(serveFolder(haruHome), [BELL], this.#lookAround);
      await this.#inTurn(async () => {
        const parts = await this.#readSetup();
        this.#conversations.recover();
        await this.#parts.become(parts ?? new Map());
      });
      log(`started, as process ${process.pid}`);
      this.#lookAround();
      // For what a watch cannot see, such as a settings file that is a link.
      const timer = setInterval(this.#lookAround, ROUND_MS);
      if (!signal.aborted) await once(signal, "abort");
      clearInterval(timer);
    }
    await this.#inTurn(() => this.#parts.become(new Map()));
    await this.#conversations.idle();
    await this.#courier.close(GRACE_MS);
    log("stopped");
  }

  readonly #lookAround = (): void => {
    const { store, say, log } = this.#service;
    this.#inTurn(async () => {
      const parts = await this.#readSetup().catch((error: unknown) => {
        this.#parts.failed(
          "settings",
          error,
          say("haru goes on as it was set up before.", "이전 설정으로 계속 동작합니다."),
        );
      });
      if (parts) await this.#parts.become(parts);
      this.#courier.wake();
      if (Math.abs(Date.now() - this.#prunedAt) < HOUR_MS) return;
      this.#prunedAt = Date.now();
      prune(store);
    }).catch((error: unknown) => log(`the store failed: ${messageOf(error)}`));
  };

  /** Takes the settings into use, and gives the parts that should run. Undefined if nothing has changed for them. */
  async #readSetup(): Promise<Map<string, Part> | undefined> {
    const service = this.#service;
    const { haruHome, env, channels, log } = service;
    const before = this.#stamps;
    const stamps = {
      settings: changeMarkOf(join(haruHome, SETTINGS)),
      credentials: changeMarkOf(join(haruHome, CREDENTIALS)),
    };
    if (stamps.settings === before.settings && stamps.credentials === before.credentials) return undefined;
    this.#stamps = stamps;
    const secrets = [...this.#secrets, ...(await knownSecrets(haruHome, env))];
    this.#secrets = [...new Set(secrets)].filter(({ length }) => length >= SHORTEST_SECRET);
    service.say = sayIn(await localeAt(service));

    const opened = await openChannels(service);
    const setups = new Map<string, string>();
    for (const name of [...opened.map(({ name }) => name), "endpoint"]) {
      setups.set(name, JSON.stringify(await readConnections(haruHome, name, z.unknown())));
    }
    const isSame = (name: string): boolean => setups.get(name) === this.#setups.get(name);
    // Another service's token was refreshed, which is no reason to try a failed channel again.
    if (stamps.settings === before.settings && [...setups.keys()].every(isSame)) return undefined;
    const current = opened.map((channel) => (isSame(channel.name) && channels.get(channel.name)) || channel);
    if (setups.size !== this.#setups.size || ![...setups.keys()].every(isSame)) {
      log(`chats: ${current.map(({ name }) => name).join(", ") || "none; haru connect telegram sets one up"}`);
    }
    this.#setups = setups;
    channels.clear();
    for (const channel of current) channels.set(channel.name, channel);
    return this.#wantedParts();
  }

  #wantedParts(): Map<string, Part> {
    const { haruHome, env, log, send, channels } = this.#service;
    const conversations = this.#conversations;
    const post: Serving["post"] = (delivery) => send({ ...delivery, kind: "delivery" });
    const serving = (signal: AbortSignal): Serving => ({ haruHome, env, signal, log, post });
    const parts = new Map<string, Part>();
    const add = (name: string, retries: boolean, run: Part["run"]): unknown =>
      parts.set(name, { setup: this.#setups.get(name) ?? "", retries, run });
    for (const [name, channel] of channels)
      add(name, false, (signal) => channel.listen(conversations.receiverFor(name), signal));
    add("schedules", true, (signal) => runSchedules(serving(signal), this.#runSchedule));
    add("endpoint", true, (signal) => runEndpoint(serving(signal), conversations.converse));
    return parts;
  }

  readonly #runSchedule: Runner = (_, schedule, { signal }) => {
    const { log, say } = this.#service;
    return runApart(this.#service, { kind: "schedule", schedule }, { log }, signal)
      .catch((error: unknown) => {
        const whatNext = say("The other schedules go on.", "다른 예약은 그대로 동작합니다.");
        return void this.#parts.failed(`schedule ${schedule.id}`, error, whatNext);
      })
      .finally(() => this.#courier.wake());
  };

  #masked(text: string): string {
    return this.#secrets.reduce((masked, secret) => masked.replaceAll(secret, MASK), text);
  }
}
