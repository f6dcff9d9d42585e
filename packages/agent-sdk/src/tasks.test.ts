import { symlinkSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import { expect, test } from "vitest";
import { startSession } from "./skills/test-session.ts";

test("open tasks are listed once, and closed, denied and outside ones are not", async () => {
  const tasks = {
    "a.md": "#\u00a0Fix login\n- [x] find\n-\u00a0[\u00a0] fix\n```\nstatus: done\n```",
    "b.md": "\ufeff---\r\nTitle: Ship: v2 #7\r\nStatus: blocked\r\n---\r\n- [x] all",
    "c.MD": "No heading",
    "closed-1.md": "---\nstatus: Done\n---\n# No",
    "closed-2.md": "# No\n- **Status**: completed",
    "closed-3.md": "# No\n- [X] all",
    "closed-4.md": "# No\n상태: 완료",
    "done/d.md": "# No",
    "README.md": "# No",
    "denied.md": "# No",
  };
  using scratch = createScratch({
    ...Object.fromEntries(Object.entries(tasks).map(([name, text]) => [`.agents/tasks/${name}`, text])),
    "~/private.md": "# No",
  });
  symlinkSync(scratch.path("~/private.md"), scratch.path(".agents/tasks/link.md"));
  await using test = await startSession(scratch, { disallowedTools: ["Read(**/denied.md)"] });
  await test.session.send("one");
  await test.session.send("two");
  expect(test.sent().match(/^- \.agents.*/gm)).toEqual([
    "- .agents/tasks/a.md: Fix login (1 of 2 done)",
    "- .agents/tasks/b.md: Ship: v2 #7 (blocked, 1 of 1 done)",
    "- .agents/tasks/c.MD: c",
  ]);
  expect(test.notices).toEqual([expect.stringContaining("link.md: it leads outside the project")]);
});

test("a long list is cut", async () => {
  using scratch = createScratch(
    Object.fromEntries(Array.from({ length: 25 }, (_, n) => [`.agents/tasks/${n}.md`, "# T"])),
  );
  await using test = await startSession(scratch);
  await test.session.send("go");
  expect(test.sent().match(/^- \.agents/gm)).toHaveLength(20);
  expect(test.sent()).toContain("…and 5 more.");
});
