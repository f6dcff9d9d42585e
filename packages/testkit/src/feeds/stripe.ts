import { startWebService, unknownParameter, type WebAnswer, type WebService } from "./web-service.ts";

export interface StripeTransaction {
  id: string;
  type: string;
  reporting_category: string;
  /** Both are in the currency's smallest unit. */
  amount: number;
  fee: number;
  currency: string;
  /** Unix seconds. */
  created: number;
}

export interface StripeFake extends WebService {
  key: string;
  /** The lists that the key may read. */
  readable: string[];
  /** Adds a balance transaction, by default a charge of $10 a minute ago. */
  record(transaction?: Partial<StripeTransaction>): StripeTransaction;
}

/** Stripe's balance transactions. */
export async function startStripe(): Promise<StripeFake> {
  const transactions: StripeTransaction[] = [];
  const service = await startWebService((request, violate) => {
    const { method, url, headers } = request;
    const query = url.searchParams;
    if (method !== "GET") return violate("a write");
    if (!/^\d{4}-\d\d-\d\d\.[a-z]+$/.test(String(headers["stripe-version"]))) return violate("no Stripe-Version");
    const unknown = unknownParameter(request, ["limit", "starting_after", "created[gte]", "created[lt]"]);
    if (unknown) return violate(`unknown parameter ${unknown}`);
    const numbers = [query.get("limit") ?? 10, query.get("created[gte]") ?? 0, query.get("created[lt]") ?? 2 ** 32];
    const [limit = 0, from = 0, to = 0] = numbers.map(Number);
    if (!Number.isInteger(limit) || limit < 1 || limit > 100) return violate("limit is not from 1 to 100");
    if (![from, to].every((time) => Number.isInteger(time) && time <= 2 ** 32)) return violate("not Unix seconds");

    const key = headers.authorization?.replace("Bearer ", "");
    if (key !== fake.key) return refusal(401, `Invalid API Key provided: ${key}`);
    const name = url.pathname.replace("/v1/", "");
    if (!fake.readable.includes(name)) return refusal(403, `The key '${key}' does not have the required permissions.`);
    const all = name === "balance_transactions" ? transactions.toReversed().sort((a, b) => b.created - a.created) : [];
    const cursor = query.get("starting_after");
    const start = all.findIndex(({ id }) => id === cursor) + 1;
    if (cursor !== null && start === 0) return violate("no such starting_after");
    const rest = all.slice(start).filter(({ created }) => created >= from && created < to);
    const data = rest.slice(0, limit).map((each) => ({ ...each, net: each.amount - each.fee }));
    return { body: { object: "list", url: url.pathname, has_more: rest.length > limit, data } };
  });
  const fake: StripeFake = {
    ...service,
    key: "rk_live_madeUp",
    readable: ["balance_transactions"],
    record({ type = "charge", ...given } = {}) {
      const usual = { type, reporting_category: type, amount: 1000, fee: 0, currency: "usd" };
      const created = Math.floor(Date.now() / 1000) - 60;
      const transaction = { id: `txn_${transactions.length + 1}`, created, ...usual, ...given };
      transactions.push(transaction);
      return transaction;
    },
  };
  return fake;
}

function refusal(status: number, message: string): WebAnswer {
  return { status, body: { error: { type: "invalid_request_error", message } } };
}
