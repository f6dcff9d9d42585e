import { saveConnection } from "../../connections/store.ts";
import type { Connection, Connector, Finding } from "../../connections/types.ts";
import { sayIn } from "../../locale.ts";
import { type ApiConfig, askApiConfig, findingsOf, readApiAccounts } from "../accounts.ts";
import { API_URL, Stripe } from "./api.ts";

/** To write is also to read, so a key that cannot read these cannot move money through them. */
const NOT_NEEDED = ["charges", "payment_intents", "customers", "payouts", "transfers"];

export const connector: Connector = {
  async connect(dialog, { haruHome }, account, signal) {
    dialog.say(
      "In any browser, open https://dashboard.stripe.com/apikeys and create a restricted key.\n" +
        "Set Balance to Read, and leave everything else at None.",
    );
    const key = await dialog.ask("Restricted key", { isSecret: true });
    if (!/^[rs]k_\w+$/.test(key)) throw new Error("That is not a restricted key, which starts with rk_.");
    const known = (await readApiAccounts(haruHome, "stripe")).find((each) => each.account === account);
    const config = await askApiConfig(dialog, "API address", API_URL, known?.config.apiUrl);
    const connection = { account, config, secrets: { key } };
    const { verdict, text } = await check(connection, signal);
    dialog.say(text);
    if (verdict !== "ok" && !(await dialog.confirm("Keep this key anyway?"))) throw new Error("Nothing was saved.");
    await saveConnection(haruHome, "stripe", connection);
    dialog.say('Ask for "stripe sales yesterday", or run /stripe last week.');
  },

  async check({ haruHome }, signal) {
    return findingsOf(await readApiAccounts(haruHome, "stripe"), (each) => check(each, signal));
  },
};

async function check(connection: Connection<ApiConfig>, signal: AbortSignal): Promise<Finding> {
  const stripe = new Stripe(connection, sayIn("en"), signal);
  await stripe.page({ limit: "1" });
  const advice = "A restricted key with only Balance: Read is safer.";
  if (!stripe.isRestricted)
    return { verdict: "warning", text: `This is a secret key, which can move money. ${advice}` };
  const readable = await Promise.all(NOT_NEEDED.map(async (list) => ((await stripe.mayRead(list)) ? list : [])));
  const extra = readable.flat().join(", ");
  if (extra) return { verdict: "warning", text: `The key can also read, and perhaps change, ${extra}. ${advice}` };
  return { verdict: "ok", text: `The restricted key reads the ${stripe.isTest ? "test" : "live"} balance.` };
}
