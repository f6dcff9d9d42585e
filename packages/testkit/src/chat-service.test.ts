import { expect, test } from "vitest";
import { startDiscord } from "./discord/server.ts";
import { startTelegram } from "./telegram/server.ts";

const post = (url, body, headers) => fetch(url, { method: "POST", body: JSON.stringify(body), headers });
const button = (callback_data) => ({ inline_keyboard: [[{ text: "Yes", callback_data }]] });

test.each([
  [{ text: "x".repeat(4097) }, "too long"],
  [{ text: "\ud83d" }, "UTF-8"],
  [{ parse_mode: "HTML" }, "markup"],
  [{ entities: [{ type: "bold", offset: 1, length: 2 }] }, "outside the text"],
  [{ link_preview_options: {} }, "previews"],
  [{ text: "ask @alice" }, "@alice"],
  [{ text: "tap /delete" }, "/delete"],
  [{ reply_markup: button("가".repeat(22)) }, "BUTTON_DATA_INVALID"],
])("Telegram records a violation: %#", async (wrong, violation) => {
  await using telegram = await startTelegram();
  const right = { chat_id: telegram.chat, text: "hi", link_preview_options: { is_disabled: true } };
  for (const body of [right, { ...right, ...wrong }])
    await post(`${telegram.url}/bot${telegram.token}/sendMessage`, body);
  expect(telegram.violations).toEqual([expect.stringContaining(violation)]);
});

test("Telegram gives an update again until a higher offset confirms it, and ends a poll when another starts", async () => {
  await using telegram = await startTelegram();
  const poll = async (body) => (await post(`${telegram.url}/bot${telegram.token}/getUpdates`, body)).json();
  telegram.say("hi");
  const [first] = (await poll({})).result;
  expect((await poll({ offset: first.update_id })).result).toEqual([first]);
  const waiting = poll({ offset: first.update_id + 1, timeout: 50 });
  await telegram.until(() => telegram.isPolled);
  expect([(await poll({})).result, (await waiting).error_code]).toEqual([[], 409]);
});

test.each([
  [{ content: "x".repeat(2001) }, "2000"],
  [{ allowed_mentions: undefined }, "mentions"],
  [{ flags: 0 }, "previews"],
  [{ nonce: "x".repeat(26) }, "nonce"],
  [{ enforce_nonce: false }, "repeat"],
  [{ components: [{ components: [{ label: "x".repeat(81), custom_id: "a" }] }] }, "label"],
])("Discord records a violation: %#", async (wrong, violation) => {
  await using discord = await startDiscord();
  const right = { content: "hi", allowed_mentions: { parse: [] }, flags: 4, nonce: "1", enforce_nonce: true };
  const headers = { authorization: `Bot ${discord.token}`, "user-agent": "DiscordBot (test, 1)" };
  const url = `${discord.url}/api/v10/channels/${discord.chat}/messages`;
  for (const body of [right, { ...right, ...wrong }]) await post(url, body, headers);
  expect(discord.violations).toEqual([expect.stringContaining(violation)]);
});
