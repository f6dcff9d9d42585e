import { parseJson } from "@haru/agent-sdk";
import * as z from "zod";
import { isPassing, type Reply, request } from "../../connections/http.ts";
import type { Connection } from "../../connections/types.ts";
import type { Period } from "../../dates/period.ts";
import type { Say } from "../../locale.ts";
import { type ApiConfig, connectCommand, secretOf } from "../accounts.ts";

export const API_URL = "https://api.stripe.com";
const VERSION = "2026-12-16.endive";
const PAGE_SIZE = 100;
const MAX_PAGES = 500;

const word = z.string().regex(/^\w{1,80}$/);
const transaction = z.object({
  id: word,
  type: word,
  reporting_category: z.string(),
  currency: z.string().regex(/^[a-z]{3,8}$/),
  amount: z.int(),
  fee: z.int(),
});
const page = z.object({ data: z.array(transaction), has_more: z.boolean() });

export type Transaction = z.infer<typeof transaction>;

/** It only reads. Stripe's own messages are never shown, since they quote the key. */
export class Stripe {
  readonly #connection: Connection<ApiConfig>;
  readonly #key: string;
  readonly #say: Say;
  readonly #signal: AbortSignal;

  constructor(connection: Connection<ApiConfig>, say: Say, signal: AbortSignal) {
    [this.#connection, this.#say, this.#signal] = [connection, say, signal];
    this.#key = secretOf("stripe", connection, "key", say);
  }

  get isTest(): boolean {
    return /^[a-z]+_test_/.test(this.#key);
  }

  get isRestricted(): boolean {
    return this.#key.startsWith("rk_");
  }

  /** Gives all of them, or throws. */
  async *transactions({ from, to }: Period): AsyncGenerator<Transaction> {
    const query = {
      limit: `${PAGE_SIZE}`,
      "created[gte]": `${Math.max(0, from / 1000)}`,
      "created[lt]": `${to / 1000}`,
    };
    let cursor: string | undefined;
    for (let pages = 0; pages < MAX_PAGES; pages++) {
      const { data, has_more } = await this.page({ ...query, ...(cursor && { starting_after: cursor }) });
      yield* data;
      if (!has_more) return;
      if (data.length === 0 || data.at(-1)?.id === cursor) throw this.#unreadable();
      cursor = data.at(-1)?.id;
    }
    const most = (PAGE_SIZE * MAX_PAGES).toLocaleString("en");
    throw new Error(
      this.#say(
        `The period has over ${most} transactions. Ask for a shorter one.`,
        `거래가 ${most}건을 넘습니다. 기간을 줄여 주세요.`,
      ),
    );
  }

  async page(query: Record<string, string>): Promise<z.infer<typeof page>> {
    const { status, bytes } = await this.#get("balance_transactions", query);
    if (status !== 200) throw new Error(this.#refusal(status));
    const { data } = page.safeParse(parseJson(bytes.toString()));
    if (!data) throw this.#unreadable();
    return data;
  }

  async mayRead(list: string): Promise<boolean> {
    const { status } = await this.#get(list, { limit: "1" });
    if (status !== 200 && status !== 403) throw new Error(this.#refusal(status));
    return status === 200;
  }

  #get(list: string, query: Record<string, string>): Promise<Reply> {
    const root = this.#connection.config.apiUrl?.replace(/\/+$/, "") ?? API_URL;
    return request(`${root}/v1/${list}?${new URLSearchParams(query)}`, {
      signal: this.#signal,
      headers: { authorization: `Bearer ${this.#key}`, "stripe-version": VERSION },
      shouldRetry(reply) {
        const advice = reply.headers.get("stripe-should-retry");
        return reply.status >= 400 && (advice === null ? isPassing(reply) : advice === "true");
      },
    });
  }

  #refusal(status: number): string {
    const [say, command] = [this.#say, connectCommand("stripe", this.#connection)];
    if (status === 401) {
      return say(
        `Stripe refused the key. Run ${command}.`,
        `Stripe가 키를 거부했습니다. ${command} 명령을 실행하세요.`,
      );
    }
    if (status === 403) {
      return say(
        "The key may not read balance transactions. In Stripe's Dashboard, set its Balance permission to Read.",
        "키에 거래 내역을 읽을 권한이 없습니다. Stripe 대시보드에서 Balance 권한을 Read로 바꿔 주세요.",
      );
    }
    return status === 429
      ? say(
          "Stripe is limiting requests. Try again in a minute.",
          "Stripe가 요청을 제한하고 있습니다. 잠시 뒤에 다시 해 주세요.",
        )
      : say(`Stripe answered ${status}.`, `Stripe가 ${status} 오류로 응답했습니다.`);
  }

  #unreadable(): Error {
    return new Error(this.#say("Stripe's reply cannot be read.", "Stripe의 응답을 읽을 수 없습니다."));
  }
}
