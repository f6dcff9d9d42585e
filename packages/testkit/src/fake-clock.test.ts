import { expect, test } from "vitest";
import { startFakeClock } from "./fake-clock.ts";
import { runHaru } from "./run-haru.ts";
import { createScratch } from "./scratch.ts";

test("the built executable lives at the time that is set", async () => {
  using scratch = createScratch();
  const clock = startFakeClock(scratch, "2031-05-06T10:00+09:00");
  const add = () =>
    runHaru(scratch, ["skill", "run", "todo", "--args", '{"text":"milk","due":"tomorrow"}'], {
      env: { ...clock.env, TZ: "Asia/Seoul" },
    });
  expect((await add()).stdout).toContain("2031-05-07");
  clock.set("2032-02-28T23:00+09:00");
  expect((await add()).stdout).toContain("2032-02-29");
});
