import { type JsonObject, messageOf } from "@haru/agent-sdk";
import { clockAt } from "../../dates/calendar.ts";
import { type Say, sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { readApiAccounts } from "../accounts.ts";
import { textArgument } from "../arguments.ts";
import { pastPeriod } from "../log-book.ts";
import { Stripe } from "./api.ts";
import { decimalOf, moneyOf } from "./money.ts";
import { KINDS, type Kind, netOf, type Sum, type Totals, totalsOf } from "./totals.ts";

const NAMES: Record<Kind, [string, string]> = {
  sales: ["Sales", "매출"],
  reversals: ["Failed or not captured", "결제 실패·미매입"],
  refunds: ["Refunds", "환불"],
  disputes: ["Disputes", "분쟁"],
  fees: ["Fees", "수수료"],
};

export async function reportSales(ctx: SkillContext, { args, sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const [say, now, zone] = [sayIn(sources.locale), Date.parse(ctx.now()), sources.timezone];
  const period = pastPeriod(textArgument(args.period) || "today", { now, zone, locale: sources.locale });
  if (period.from > now) {
    throw new Error(say(`${period.label} has not begun.`, `${period.label}: 아직 오지 않은 기간입니다.`));
  }
  const connections = await readApiAccounts(kit.haruHome, "stripe");
  const time = clockAt(now, zone);
  const soFar = period.to > now ? say(`, so far at ${time}`, `, ${time} 현재`) : "";
  const parts = [`${period.label} (${zone}${soFar})`];
  const accounts: JsonObject[] = [];
  for (const connection of connections) {
    const { account = null } = connection;
    const heading = account && connections.length > 1 ? [`[${account}]`] : [];
    try {
      const stripe = new Stripe(connection, say, kit.signal);
      const totals = await totalsOf(stripe.transactions(period));
      if (stripe.isTest) heading.push(say("Test mode: no real money.", "테스트 모드: 실제 금액이 아닙니다."));
      const blocks = totals.map(([currency, each]) => linesOf(currency, each, say).join("\n"));
      parts.push([...heading, blocks.join("\n\n") || say("No transactions.", "거래가 없습니다.")].join("\n"));
      accounts.push({ account, isTest: stripe.isTest, currencies: totals.map((each) => dataOf(...each)) });
    } catch (error) {
      parts.push([...heading, `${say("No totals.", "합계를 내지 못했습니다.")} ${messageOf(error)}`].join("\n"));
      accounts.push({ account, error: messageOf(error) });
    }
  }
  return {
    status: accounts.every((each) => "error" in each) ? "error" : "ok",
    summary: parts.join(connections.length > 1 ? "\n\n" : "\n"),
    data: { period: period.label, zone, accounts },
  };
}

function linesOf(currency: string, totals: Totals, say: Say): string[] {
  const textOf = ({ amount, count }: Sum): string =>
    moneyOf(amount, currency) + (count > 0 ? say(` (${count})`, ` (${count}건)`) : "");
  const counted = KINDS.flatMap((kind) => {
    const { amount, count } = totals.counted[kind];
    const isRare = kind === "reversals" || kind === "disputes";
    if (isRare && amount === 0n && count === 0) return [];
    return `${say(...NAMES[kind])} ${textOf({ amount, count: kind === "fees" ? 0 : count })}`;
  });
  const leftOut = [...totals.leftOut].map(([type, sum]) => `${say("Left out:", "제외:")} ${type} ${textOf(sum)}`);
  const net = `${say("Net", "순액")} ${moneyOf(netOf(totals), currency)}`;
  return [currency.toUpperCase(), ...[...counted, net, ...leftOut.sort()].map((line) => `  ${line}`)];
}

/** Amounts are text, since a JSON number is not exact. */
function dataOf(currency: string, totals: Totals): JsonObject {
  const amounts = (sums: [string, Sum][]): JsonObject =>
    Object.fromEntries(sums.map(([name, { amount }]) => [name, decimalOf(amount, currency)]));
  const net = decimalOf(netOf(totals), currency);
  return { currency, ...amounts(Object.entries(totals.counted)), net, leftOut: amounts([...totals.leftOut]) };
}
