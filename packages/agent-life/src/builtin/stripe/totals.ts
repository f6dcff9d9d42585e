import type { Transaction } from "./api.ts";

export const KINDS = ["sales", "reversals", "refunds", "disputes", "fees"] as const;
export type Kind = (typeof KINDS)[number];

/** What it did to the balance, so refunds and fees are below zero. */
export interface Sum {
  amount: bigint;
  count: number;
}

export interface Totals {
  counted: Record<Kind, Sum>;
  /** By type: payouts, transfers, reserves, and whatever Stripe adds next. */
  leftOut: Map<string, Sum>;
}

const BY_TYPE = new Map<string, Kind>([
  ["charge", "sales"],
  ["payment", "sales"],
  ["payment_failure_refund", "reversals"],
  ["payment_reversal", "reversals"],
  ["refund", "refunds"],
  ["payment_refund", "refunds"],
  ["refund_failure", "refunds"],
  ["stripe_fee", "fees"],
  ["stripe_fx_fee", "fees"],
  ["tax_fee", "fees"],
]);

/** An `adjustment` may be any of these, and a `refund` may be only the part of a charge that was never captured. */
const BY_CATEGORY = new Map<string, Kind>([
  ["charge_failure", "reversals"],
  ["partial_capture_reversal", "reversals"],
  ["refund_failure", "refunds"],
  ["dispute", "disputes"],
  ["dispute_reversal", "disputes"],
  ["fee", "fees"],
]);

/** By currency, in the order of their codes. */
export async function totalsOf(transactions: AsyncIterable<Transaction>): Promise<[string, Totals][]> {
  const all = new Map<string, Totals>();
  for await (const { type, reporting_category: category, currency, amount, fee } of transactions) {
    const totals = all.get(currency) ?? emptyTotals();
    all.set(currency, totals);
    const kind = BY_CATEGORY.get(category) ?? BY_TYPE.get(type);
    const sum = kind ? totals.counted[kind] : (totals.leftOut.get(type) ?? { amount: 0n, count: 0 });
    if (!kind) totals.leftOut.set(type, sum);
    sum.amount += BigInt(amount);
    // A refund that failed, or a dispute that was won, is not one more of them.
    if (!kind || kind === "sales" || amount < 0) sum.count++;
    // An instant payout is left out, but its fee is a fee.
    totals.counted.fees.amount -= BigInt(fee);
  }
  return [...all].sort(([a], [b]) => a.localeCompare(b));
}

export function netOf({ counted }: Totals): bigint {
  return KINDS.reduce((net, kind) => net + counted[kind].amount, 0n);
}

function emptyTotals(): Totals {
  const sums = KINDS.map((kind) => [kind, { amount: 0n, count: 0 }]);
  return { counted: Object.fromEntries(sums), leftOut: new Map() };
}
