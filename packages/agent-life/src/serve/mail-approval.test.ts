import { createServeWorld, lacksMailServers, startDiscord, startMailServers } from "@haru/testkit";
import { expect, test } from "vitest";
import { saveConnection } from "../connections/store.ts";

const lines = Array.from({ length: 150 }, (_, index) => `${index}. *not bold* @everyone 긴 줄입니다`);
const args = {
  to: "ann@example.com",
  cc: "bo@example.com",
  bcc: "cy@example.com",
  subject: "견적",
  text: lines.join("\n"),
};

test.skipIf(lacksMailServers())("a mail is shown whole before its buttons, and only Yes sends it", async () => {
  await using servers = await startMailServers();
  await using discord = await startDiscord();
  await using world = await createServeWorld((_, index) =>
    index < 2 ? { calls: [{ name: "RunSkill", input: { id: "mail-send", args } }] } : { text: "ok" },
  );
  const account = servers.account();
  await saveConnection(world.haruHome, "mail", { account: "main", config: account.config, secrets: account.secrets });
  await world.start({ ...world.env, ...discord.env });
  await discord.until(() => discord.gateway.isConnected);

  for (const [chat, label, outcome] of [
    [world.telegram, "No", "Stopped."],
    [discord, "Yes", "receipt: done"],
  ]) {
    chat.say("send the quote");
    const question = await chat.next("Allow this?");
    const shown = chat.sent.flatMap(({ text }) => text.split("\n"));
    const head = ["To: ann@example.com", "Cc: bo@example.com", "Bcc: cy@example.com", "Subject: 견적"];
    expect(shown).toEqual(expect.arrayContaining([...head, ...lines]));
    expect(chat.sent.length).toBeGreaterThan(1);
    expect(chat.sent.flatMap(({ buttons }) => buttons.map((button) => button.label))).toEqual(["Yes", "No"]);
    chat.press(question, "Yes", { from: "4242" });
    expect(account.sent()).toEqual([]);
    chat.press(question, label);
    await chat.next(outcome);
    await chat.until(() => question.buttons.length === 0);
  }
  expect(account.sent().map(({ to }) => to)).toEqual([["ann@example.com", "bo@example.com", "cy@example.com"]]);
  expect(discord.violations).toEqual([]);
});
