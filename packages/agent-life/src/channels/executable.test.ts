import {
  createScratch,
  finished,
  runHaru,
  spawnHaru,
  startDiscord,
  startModelServer,
  startTelegram,
} from "@haru/testkit";
import { expect, test } from "vitest";

const SETTINGS = { model: "anthropic/claude-sonnet-4-5", permissions: { allow: ["Bash(env)"] } };

test("the executable connects one bot, serves both, and keeps their tokens from commands and its log", async () => {
  await using telegram = await startTelegram();
  await using discord = await startDiscord();
  await using model = await startModelServer((_, index) =>
    index === 0 ? { calls: [{ name: "Bash", input: { command: "env" } }] } : { text: "**Done** for @alice" },
  );
  using scratch = createScratch({ "~/.haru/settings.json": JSON.stringify(SETTINGS) });
  const stdin = `${discord.token}\n${discord.userId}\n`;
  const root = { DISCORD_API_ROOT: discord.env.DISCORD_API_ROOT };
  const connected = await runHaru(scratch, ["connect", "discord"], { env: root, stdin });
  expect(connected).toMatchObject({ code: 0, stderr: expect.stringContaining("Paired with") });

  const child = spawnHaru(scratch, ["serve"], { env: { ...model.env, ...telegram.env } });
  const ended = finished(child);
  try {
    telegram.say("show the environment");
    expect((await telegram.next("Done")).text).toContain("Done for @alice");
    discord.say("and here?");
    expect((await discord.next("Done")).raw).toBe("**Done** for @alice");
  } finally {
    child.kill();
  }

  const { code, stdout, stderr } = await ended;
  expect(model.requests[1].text).toContain("LANG=C.UTF-8");
  const seen = [connected.stderr, stdout, stderr, ...model.requests.map(({ text }) => text)].join();
  expect(seen).not.toMatch(/not-a-real-token|TELEGRAM_BOT_TOKEN|TELEGRAM_API_ROOT/);
  expect([code, telegram.violations, discord.violations, model.violations]).toEqual([0, [], [], []]);
});
