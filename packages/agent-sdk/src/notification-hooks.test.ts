import { createScratch, scriptedModel } from "@haru/testkit";
import { afterEach, expect, test, vi } from "vitest";
import { InteractiveSession } from "./interactive-session.ts";

afterEach(() => vi.useRealTimers());

test("hooks hear of a waiting approval, an idle prompt and /clear", async () => {
  const log = [{ hooks: [{ type: "command", command: "cat >> ~/log", timeout: 60 }] }];
  const hooks = { Notification: log, SessionStart: [{ ...log[0], matcher: "clear" }], SessionEnd: log };
  using scratch = createScratch({ "~/.haru/settings.json": JSON.stringify({ hooks }), "~/log": "" });
  const heard = () => scratch.read("~/log").split("\n").filter(Boolean).map(JSON.parse);
  const untilHeard = (count) => vi.waitFor(() => expect(heard()).toHaveLength(count), { timeout: 10_000 });
  const approve = async () => {
    await vi.advanceTimersByTimeAsync(6_000);
    await untilHeard(1);
    return { allow: false };
  };
  const model = scriptedModel([{ calls: [{ name: "Bash", input: { command: "make" } }] }, { text: "Done." }]);
  await using session = await InteractiveSession.create({ cwd: scratch.project, env: scratch.env, model, approve });

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  await session.send("Go");
  await vi.advanceTimersByTimeAsync(60_000);
  vi.useRealTimers();
  await untilHeard(2);
  await session.send("/clear");
  await untilHeard(4);
  expect(heard()).toMatchObject([
    { notification_type: "permission_prompt", message: expect.stringContaining("Bash") },
    { notification_type: "idle_prompt" },
    { hook_event_name: "SessionEnd", reason: "clear" },
    { hook_event_name: "SessionStart", source: "clear" },
  ]);
});
