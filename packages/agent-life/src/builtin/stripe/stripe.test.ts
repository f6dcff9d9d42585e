import { createScratch, scriptedDialog, startStripe } from "@haru/testkit";
import * as fc from "fast-check";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { connectedServices, saveConnection } from "../../connections/store.ts";
import { TestService } from "../test-service.ts";
import { connector } from "./connector.ts";
import { decimalOf, moneyOf } from "./money.ts";
import { SKILLS } from "./skills.ts";
import { netOf, totalsOf } from "./totals.ts";

let [scratch, stripe, haru] = [];
const at = (time) => Date.parse(time) / 1000;
const save = (account, secrets = { key: stripe.key }) =>
  saveConnection(haru.haruHome, "stripe", { account, config: { apiUrl: stripe.url }, secrets });

beforeEach(async () => {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T10:00+09:00") });
  [scratch, stripe] = [createScratch(), await startStripe()];
  haru = new TestService(scratch, SKILLS);
});
afterEach(async () => {
  vi.useRealTimers();
  scratch[Symbol.dispose]();
  await stripe[Symbol.asyncDispose]();
  expect(stripe.violations).toEqual([]);
});

test("each kind of transaction is counted in its place or named as left out, by currency", async () => {
  await save();
  for (const [type, amount, fee = 0, reporting_category = type] of [
    ["charge", 120_000, 3510],
    ["payment", 5000, 40, "charge"],
    ["payment_failure_refund", -5000, -40, "charge_failure"],
    ["refund", -700, 0, "partial_capture_reversal"],
    ["refund", -2000],
    ["payment_refund", -300, 0, "refund"],
    ["refund_failure", 300],
    ["adjustment", -4000, 1500, "dispute"],
    ["adjustment", 1000, 0, "dispute_reversal"],
    ["adjustment", 9, 0, "other_adjustment"],
    ["stripe_fee", -200, 0, "fee"],
    ["tax_fee", -20, 0, "tax"],
    ["payout", -90_000, 900],
    ["not_invented_yet", 5],
  ]) {
    stripe.record({ type, amount, fee, reporting_category });
  }
  stripe.record({ currency: "krw", amount: 15_000, fee: 510 });
  expect(await haru.say("stripe")).toBe(`2027-01-06 (Asia/Seoul, so far at 10:00)
KRW
  Sales 15,000 (1)
  Refunds 0
  Fees -510
  Net 14,490

USD
  Sales 1,250.00 (2)
  Failed or not captured -57.00 (2)
  Refunds -20.00 (2)
  Disputes -30.00 (1)
  Fees -61.30
  Net 1,081.70
  Left out: adjustment 0.09 (1)
  Left out: not_invented_yet 0.05 (1)
  Left out: payout -900.00 (1)`);
});

test("the net and what is left out add up to the change in the balance, however large", async () => {
  const entry = fc.record({
    type: fc.constantFrom("charge", "payment", "refund", "adjustment", "stripe_fee", "payout", "constructor"),
    reporting_category: fc.constantFrom("charge", "dispute", "fee", "other"),
    currency: fc.constant("usd"),
    amount: fc.maxSafeInteger(),
    fee: fc.integer(),
  });
  const balances = async (entries) => {
    const [[, totals]] = await totalsOf(entries);
    const shown = [...totals.leftOut.values()].reduce((sum, { amount }) => sum + amount, netOf(totals));
    expect(shown).toBe(entries.reduce((sum, { amount, fee }) => sum + BigInt(amount) - BigInt(fee), 0n));
  };
  await fc.assert(fc.asyncProperty(fc.array(entry, { minLength: 1 }), balances), { seed: 1 });
});

test("amounts are divided as Stripe counts them", () => {
  const shown = ["jpy", "isk", "huf", "twd", "ugx", "kwd"].map((currency) => moneyOf(-1_234_500n, currency));
  expect(shown).toEqual(["-1,234,500", ...Array(4).fill("-12,345.00"), "-1,234.500"]);
  expect([moneyOf(-5n, "usd"), decimalOf(2n ** 60n + 1n, "usd")]).toEqual(["-0.05", "11529215046068469.77"]);
});

test("days are cut in the user's zone", async () => {
  await save();
  haru.env.TZ = "America/New_York";
  const times = ["03-07T23:59:59-05:00", "03-08T00:00:00-05:00", "03-08T23:59:59-04:00", "03-09T00:00:00-04:00"];
  for (const [index, time] of times.entries()) stripe.record({ created: at(`2026-${time}`), amount: 10 ** index });
  expect(await haru.say("stripe", { period: "2026-03-08" })).toContain("Sales 1.10 (2)");
  expect(await haru.say("stripe", { period: "next week" })).toContain("has not begun");
  haru.locale = "ko";
  expect(await haru.say("stripe", { period: "지난주" })).toContain("거래가 없습니다");
  expect(await haru.say("stripe", { period: "언젠가" })).toContain("기간으로 읽을 수 없습니다");
});

test("every page is counted once through a 429, a dropped connection and Stripe-Should-Retry", async () => {
  await save();
  for (let count = 0; count < 250; count++) stripe.record();
  const conflict = { status: 409, headers: { "stripe-should-retry": "true" } };
  stripe.faults.push({ status: 429 }, "pass", "cut", "pass", conflict);
  const { data } = await haru.run("stripe");
  expect(data.accounts[0].currencies).toMatchObject([{ currency: "usd", sales: "2500.00", net: "2500.00" }]);
});

test.each([
  [{ status: 500, headers: { "stripe-should-retry": "false" } }, "answered 500"],
  [{ status: 429, headers: { "retry-after": "60" } }, "limiting requests"],
  [{ body: { has_more: true, data: [] } }, "cannot be read"],
  [{ body: "<html>" }, "cannot be read"],
])("no total is shown when a later page fails: %j", async (fault, message) => {
  await save();
  for (let count = 0; count < 101; count++) stripe.record();
  stripe.faults.push("pass", fault);
  const outcome = await haru.run("stripe");
  expect(outcome).toMatchObject({ status: "error", summary: expect.stringContaining(message) });
  expect(JSON.stringify(outcome)).not.toMatch(/sales/i);
  expect(stripe.requests).toHaveLength(2);
});

test("a period with more pages than haru reads gets no total", async () => {
  await save();
  for (let count = 0; count < 500; count++) stripe.faults.push({ body: { has_more: true, data: [stripe.record()] } });
  expect(await haru.say("stripe")).toMatch(/No totals.*Ask for a shorter one/);
});

test("accounts are kept apart, and one that fails is named without its key", async () => {
  stripe.key = "rk_test_madeUp";
  stripe.record();
  await save("shop");
  await save("old", { key: "rk_live_revoked" });
  await save("restored", {});
  const { status, summary } = await haru.run("stripe");
  expect(status).toBe("ok");
  expect(summary).toContain("[shop]\nTest mode: no real money.\nUSD\n  Sales 10.00");
  expect(summary).toContain("[old]\nNo totals. Stripe refused the key. Run haru connect stripe old.");
  expect(summary).toContain("The key is missing. Run haru connect stripe restored.");
  expect(summary).not.toContain("revoked");
  expect((await connector.check(haru, haru.signal)).map(({ verdict }) => verdict)).toEqual(["ok", "failed", "failed"]);
});

test("connect keeps only a key that works, and asks before keeping one that can do more", async () => {
  const connect = (...answers) => connector.connect(scriptedDialog(answers), haru, undefined, haru.signal);
  await expect(connect("pk_live_madeUp")).rejects.toThrow("not a restricted key");
  await expect(connect(stripe.key, "ftp://127.0.0.1")).rejects.toThrow("must be https");
  stripe.readable = [];
  await expect(connect(stripe.key, stripe.url)).rejects.toThrow("Balance permission");
  stripe.readable = ["balance_transactions", "payouts"];
  await expect(connect(stripe.key, stripe.url, false)).rejects.toThrow("Nothing was saved");
  stripe.key = "sk_live_madeUp";
  expect(await connectedServices(haru.haruHome)).toEqual(new Set());
  await connect(stripe.key, stripe.url, true);
  expect(await connector.check(haru, haru.signal)).toMatchObject([{ text: expect.stringContaining("can move money") }]);
  expect(scratch.read("~/.haru/settings.json")).not.toContain(stripe.key);
});
