import { textOf } from "@haru/agent-core";
import { expect, test } from "vitest";
import { specOf } from "../../gate/tool-input.ts";
import { historyTool } from "./history-tool.ts";
import { TestSession } from "./test-session.ts";

const history = async (session, query, offset) => textOf(await historyTool(session.timeline).run({ query, offset }));

test("its spec is under 400 bytes", () => {
  expect(Buffer.byteLength(JSON.stringify(specOf(historyTool(new TestSession().timeline))))).toBeLessThan(400);
});

test("finds and rereads, page by page, what a summary replaced", async () => {
  const session = new TestSession();
  const output = `The PORT is 5433. ${"😀".repeat(9000)}!`;
  const id = session.round("", output).id.slice(0, 8);
  session.talk(9, 10);
  await session.compactor.compact({}, session.signal);
  expect(session.sent()).not.toContain("5433");
  expect(await history(session, "5433 port")).toContain(`[${id}] Read result: The PORT is 5433.`);

  let [read, offset] = ["", "0"];
  while (offset) {
    const [, page, more] = (await history(session, `[${id}]`, Number(offset))).split("\n");
    expect(page.length).toBeLessThanOrEqual(8000);
    [read, offset] = [read + page, more?.match(/offset (\d+)/)[1]];
  }
  expect(read).toBe(output);
  await expect(history(session, id, 1e6)).rejects.toThrow("only 18019 characters");
});

test.each([
  ["NFC", "NFD"],
  ["NFD", "NFC"],
])("finds Korean stored as %s with a query in %s", async (stored, asked) => {
  const session = new TestSession();
  session.prompt("내일 배포해줘".normalize(stored));
  expect(await history(session, "배포".normalize(asked))).toContain("내일 배포해줘");
});

test("a query is plain text, and finds neither itself nor what was rewound", async () => {
  const session = new TestSession();
  const { id } = session.prompt("call f(a[0]) in C++ a-b");
  session.prompt("rewound");
  session.timeline.branchFrom(id, { type: "name", name: "n" });
  session.round("", "needle", "History", { query: "needle" });
  expect(await history(session, "f(a[0] c++ a-b")).toContain("user: call");
  for (const query of [".*", "needle", "rewound"]) expect(await history(session, query)).toBe("No message matches.");
});

test("matches come newest first, a page at a time", async () => {
  const session = new TestSession();
  session.talk(20, 5000);
  const first = await history(session, "said");
  expect(first.length).toBeLessThan(5000);
  expect(first).toMatch(/^\S+ assistant: said-19\..*use offset 15/s);
  expect((await history(session, "said", 15)).match(/said-\d+/g).join()).toBe("said-4,said-3,said-2,said-1,said-0");
});
