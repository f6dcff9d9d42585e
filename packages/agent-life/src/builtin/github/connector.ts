import * as z from "zod";
import { saveConnection } from "../../connections/store.ts";
import type { Connection, Connector, Finding } from "../../connections/types.ts";
import { sayIn } from "../../locale.ts";
import { type ApiConfig, askApiConfig, findingsOf, readApiAccounts } from "../accounts.ts";
import { API_URL, GitHub } from "./api.ts";
import { emptyInbox, type Inbox, inboxOf, stateFile } from "./state.ts";
import { sentThread } from "./threads.ts";

export const connector: Connector = {
  async connect(dialog, { haruHome }, account, signal) {
    dialog.say(
      "In any browser, create a classic token with only the notifications scope:\n" +
        "https://github.com/settings/tokens/new?scopes=notifications&description=haru",
    );
    const token = await dialog.ask("Token", { isSecret: true });
    if (!/^\w+$/.test(token)) throw new Error("That is not a token. A classic one starts with ghp_.");
    if (/^(?:github_pat|gh[su])_/.test(token)) {
      throw new Error("GitHub gives notifications only to classic tokens (ghp_), not to fine-grained or app tokens.");
    }
    const known = (await readApiAccounts(haruHome, "github")).find((each) => each.account === account);
    const question = "API address (for Enterprise Server, https://HOST/api/v3)";
    const config = await askApiConfig(dialog, question, API_URL, known?.config.apiUrl);
    const connection = { account, config, secrets: { token } };
    const { text } = await check(connection, emptyInbox(), signal);
    await stateFile(haruHome).change(signal, async (state) => {
      // The token may be another user's, who has seen none of it.
      state.inboxes = state.inboxes.filter((inbox) => inbox.account !== (account ?? ""));
      await saveConnection(haruHome, "github", connection);
    });
    dialog.say(`${text}\nAsk for "github notifications", or run /github.`);
  },

  async check({ haruHome }, signal) {
    const state = await stateFile(haruHome).read();
    const connections = await readApiAccounts(haruHome, "github");
    return findingsOf(connections, (each) => check(each, inboxOf(state, each), signal));
  },
};

async function check(connection: Connection<ApiConfig>, inbox: Inbox, signal: AbortSignal): Promise<Finding> {
  const github = new GitHub(connection, inbox, sayIn("en"), signal);
  const reply = await github.get("/notifications?per_page=1");
  github.read(reply, z.array(sentThread));
  const extra = reply.headers
    .get("x-oauth-scopes")
    ?.match(/[\w:]+/g)
    ?.filter((scope) => scope !== "notifications");
  return extra?.length
    ? { verdict: "warning", text: `The token works, but has scopes that haru does not need: ${extra.join(", ")}.` }
    : { verdict: "ok", text: "The token reads notifications." };
}
