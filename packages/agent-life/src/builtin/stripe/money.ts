// Intl is no guide: it gives no decimals to ISK, HUF and UGX, which Stripe counts in hundredths.
const WHOLE = "bif clp djf gnf jpy kmf krw mga pyg rwf vnd vuv xaf xof xpf".split(" ");
const THOUSANDTHS = "bhd jod kwd omr tnd".split(" ");

/** An amount in Stripe's smallest unit, as `-1234.50`. */
export function decimalOf(amount: bigint, currency: string): string {
  const places = WHOLE.includes(currency) ? 0 : THOUSANDTHS.includes(currency) ? 3 : 2;
  const digits = String(amount < 0n ? -amount : amount).padStart(places + 1, "0");
  const sign = amount < 0n ? "-" : "";
  return places === 0 ? sign + digits : `${sign}${digits.slice(0, -places)}.${digits.slice(-places)}`;
}

/** The same, as `-1,234.50`. */
export function moneyOf(amount: bigint, currency: string): string {
  return decimalOf(amount, currency).replace(/\d+/, (whole) => BigInt(whole).toLocaleString("en"));
}
