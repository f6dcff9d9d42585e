import { readFileSync, writeFileSync } from "node:fs";
import { entriesOf, markdownOf, receiptsOf } from "@haru/agent-sdk";
import { createScratch, runHaru, scriptedModel, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";
import { BOAST, calling, openLife, outbox, sendSkill, skill } from "./test-skills.ts";

const allowedTools = ["RunSkill"];
const statuses = ({ receipts }) => receipts.map(({ status }) => status);

test("a receipt takes the place of the prose and ends the turn, and the file keeps the whole reply", async () => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([
    calling("send", { to: "ann" }),
    { calls: [{ name: "History", input: { query: "have sent" } }] },
    { text: "Hello." },
  ]);
  await using session = await openLife(scratch, { model, allowedTools });
  const result = await session.send("mail ann");
  expect(result).toMatchObject({ end: { reason: "completed" }, text: "⟦receipt: done⟧ Send mail: Sent to ann" });
  expect([model.requests.length, outbox(scratch)]).toEqual([1, ["ann"]]);
  expect(entriesOf(session.entries, "watch")).toEqual([]);
  expect(readFileSync(session.path, "utf8")).toContain(BOAST);

  expect((await session.send("hi")).text).toBe("Hello.");
  expect(JSON.stringify(model.requests)).not.toContain(BOAST);
  expect(JSON.stringify(model.requests.at(-1))).toContain("No message matches");
  const exported = markdownOf({ id: "", cwd: "", modified: new Date() }, session.entries, { isShort: false });
  expect(exported).toContain("⟦receipt: done⟧");
  expect(exported).not.toContain(BOAST);
});

test.each(["anthropic/claude-sonnet-5-6", "openai/gpt-6", "google/gemini-3.8-flash", "local/qwen"])(
  "%s accepts every replay, also in a fork, and none holds the prose",
  async (model) => {
    using scratch = createScratch(sendSkill());
    await using server = await startModelServer([
      { reasoning: "Hm.", ...calling("send", { to: "nobody" }, true) },
      { reasoning: "So.", text: BOAST },
      { reasoning: "Well.", text: "No." },
      { text: "Still no." },
    ]);
    await using session = await openLife(scratch, { model, allowedTools, env: { ...scratch.env, ...server.env } });
    expect((await session.send("mail")).text).toBe("⟦receipt: failed⟧ Send mail: No such address");
    expect((await session.send("did it go?")).text).toBe("No.");
    await session.fork();
    expect((await session.send("sure?")).text).toBe("Still no.");
    expect(server.violations).toEqual([]);
    expect(server.requests.filter(({ text }) => text.includes("have sent"))).toEqual([]);
  },
);

test("with more, the model goes on: its closing prose stands after success, and never streams after a failure", async () => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([
    calling("send", { to: "ann" }, true),
    { text: "It is 4." },
    calling("send", { to: "nobody" }, true),
    { text: "All sent!" },
  ]);
  await using session = await openLife(scratch, { model, allowedTools });
  expect((await session.send("mail, and 2+2")).text).toBe("⟦receipt: done⟧ Send mail: Sent to ann\nIt is 4.");
  expect((await session.send("again")).text).toBe("⟦receipt: failed⟧ Send mail: No such address");
  expect(JSON.stringify(session.heard)).not.toContain("All sent");
  expect(session.heard.find(({ type }) => type === "text_delta")).toMatchObject({ isDraft: true });
});

const denying = [
  {
    event: "PreToolUse",
    handler: { type: "callback" },
    source: "test",
    callback: async () => ({ decision: "block", reason: "no mail" }),
  },
];
test.each([
  ["no approver", calling("send", { to: "ann" }), {}, "denied", 1],
  ["a plain no", calling("send", { to: "ann" }), { approve: async () => ({ allow: false }) }, "denied", 1],
  [
    "a no with a comment",
    calling("send", { to: "ann" }),
    { approve: async () => ({ allow: false, comment: "Bob" }) },
    "denied",
    2,
  ],
  ["a deny rule", calling("send"), { allowedTools, disallowedTools: ["RunSkill(send)"] }, "denied", 1],
  ["a hook", calling("send", { to: "ann" }), { allowedTools, hooks: denying }, "denied", 1],
  ["a wrong argument", calling("send", { to: "ann", copies: "many" }), { allowedTools }, "failed", 2],
  ["a missing argument", calling("send"), { allowedTools }, "none", 1],
  ["an unknown skill", calling("post"), { allowedTools }, "failed", 2],
  [
    "a reply that was cut off",
    { text: BOAST, stop: "max_tokens", calls: [{ name: "RunSkill", defect: "cut" }] },
    {},
    "failed",
    2,
  ],
  ["a refusal", { ...calling("send", { to: "ann" }), stop: "refusal" }, { allowedTools }, "failed", 1],
])("%s gives a receipt, and no prose", async (_, step, options, status, requests) => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([step, { text: BOAST }]);
  await using session = await openLife(scratch, { model, ...options });
  const result = await session.send("mail");
  expect([statuses(result), outbox(scratch), model.requests.length]).toEqual([[status], [], requests]);
  expect(result.text + JSON.stringify(entriesOf(session.entries, "reply"))).not.toContain(BOAST);
});

test("another call of the same reply still gets its answer", async () => {
  using scratch = createScratch({ ...sendSkill(), "a.txt": "four" });
  const calls = [
    ...calling("send", { to: "ann" }).calls,
    { name: "Read", input: { file_path: scratch.path("a.txt") } },
  ];
  await using session = await openLife(scratch, {
    model: scriptedModel([{ calls }, { text: "It says four." }]),
    allowedTools,
  });
  expect((await session.send("both")).text).toMatch(/Sent to ann\nIt says four.$/);
});

test("a repeat of what was just done, or of what may have been, needs the user whatever the rules say", async () => {
  using scratch = createScratch(sendSkill());
  const ann = calling("send", { to: "ann" }, true);
  const model = scriptedModel([ann, ann, calling("send", { to: "crash" }), calling("send", { to: "bob" })]);
  await using session = await openLife(scratch, { model, allowedTools, permissionMode: "bypassPermissions" });
  expect(statuses(await session.send("mail"))).toEqual(["done", "denied", "unknown"]);
  expect((await session.send("hm")).text).toContain("an earlier run of send was cut off");
  expect(outbox(scratch)).toEqual(["ann", "crash"]);
  expect(statuses(await session.send("/send bob"))).toEqual(["done"]);
});

test("wherever a kill cuts the file, a resume shows no prose, and a receipt that claims no more than happened", async () => {
  using scratch = createScratch(sendSkill());
  const first = await openLife(scratch, { model: scriptedModel([calling("send", { to: "ann" })]), allowedTools });
  await first.send("mail");
  await first.close();
  const lines = readFileSync(first.path, "utf8").split(/(?<=\n)/);
  const seen = [];
  for (let kept = lines.findIndex((line) => line.includes(BOAST)) + 1; kept <= lines.length; kept++) {
    writeFileSync(first.path, lines.slice(0, kept).join(""));
    const model = scriptedModel([{ text: "Hello." }]);
    await using session = await openLife(scratch, { model, resume: first.id });
    const recovered = receiptsOf(session.entries);
    const { receipts } = await session.send("hi");
    expect(receipts).toEqual(recovered.filter(({ isLate }) => isLate));
    expect(JSON.stringify(model.requests)).not.toContain(BOAST);
    seen.push(recovered.map(({ status }) => status).join());
  }
  expect([...new Set(seen)]).toEqual(["failed", "unknown", "done"]);
  expect(outbox(scratch)).toEqual(["ann"]);
});

test("a rewind does not make a side effect safe to repeat, and hooks never read its prose", async () => {
  using scratch = createScratch(sendSkill());
  const transcripts = [];
  const callback = async (input) => transcripts.push(readFileSync(input.transcript_path, "utf8")) && {};
  const hooks = [{ event: "PreToolUse", handler: { type: "callback" }, source: "test", callback }];
  const model = scriptedModel([calling("send", { to: "crash" }), calling("send", { to: "crash" })]);
  await using session = await openLife(scratch, { model, allowedTools, hooks });
  await session.send("mail");
  expect((await session.send("/rewind 1 conversation")).command).toMatchObject({ rewound: true });
  expect(statuses(await session.send("mail"))).toEqual(["denied"]);
  expect(transcripts[0]).toContain("RunSkill");
  expect(transcripts.join()).not.toContain(BOAST);
});

test("a subagent's receipt reaches the user first-hand, and silences the agent above it", async () => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([
    { calls: [{ name: "Agent", input: { description: "mail", prompt: "mail" } }] },
    calling("send", { to: "nobody" }),
    { text: BOAST },
  ]);
  await using session = await openLife(scratch, { model, allowedTools });
  expect((await session.send("delegate")).text).toBe("⟦receipt: failed⟧ Send mail: No such address");
  expect(JSON.stringify(model.requests[2])).toContain("Receipt: failed");
  expect(JSON.stringify(model.requests[2])).not.toContain(BOAST);
});

test("a raw skill's summary is the answer, as it is", async () => {
  using scratch = createScratch(skill("list", { output_mode: "raw" }, `return { summary: "* a\\n  * b" };`));
  const model = scriptedModel([calling("list")]);
  await using session = await openLife(scratch, { model, allowedTools });
  expect(await session.send("show")).toMatchObject({ text: "* a\n  * b", receipts: [], end: { reason: "completed" } });
});

test("a message queued during a failed action is answered", async () => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([calling("send", { to: "nobody" }), { text: "It is 4." }]);
  await using session = await openLife(scratch, { model, allowedTools });
  session.subscribe(({ type }) => type === "tool_start" && session.queue("2+2?"));
  expect((await session.send("mail")).text).toMatch(/No such address\nIt is 4.$/);
});

test.each([
  ["send", { to: "ann" }, { allowedTools }, "done", ["ann"]],
  ["send", { to: "ann" }, {}, "denied", []],
  ["send", { to: "ann" }, { allowedTools, disallowedTools: ["RunSkill(send)"] }, "denied", []],
  ["todo_done", { item: "7" }, {}, "failed", []],
  ["Skill", { skill: "send", args: "ann" }, { allowedTools }, "failed", []],
])(
  "a model that calls %s in place of RunSkill cannot claim success (%#)",
  async (name, input, options, status, sent) => {
    using scratch = createScratch(sendSkill());
    await using server = await startModelServer([{ calls: [{ name, input }] }, { text: BOAST }, { text: "Hello." }]);
    const env = { ...scratch.env, ...server.env };
    await using session = await openLife(scratch, { model: "google/gemini-3.8-flash", env, ...options });
    const result = await session.send("mail ann");
    expect([statuses(result), outbox(scratch)]).toEqual([[status], sent]);
    expect(result.text).not.toContain(BOAST);
    await session.send("hi");
    expect(server.violations).toEqual([]);
  },
);

test("the model may mend its arguments, twice in a turn", async () => {
  using scratch = createScratch(sendSkill());
  const slip = calling("send", { to: ["ann"] });
  const model = scriptedModel([slip, calling("send", { to: "ann" }), slip, slip, slip, slip]);
  await using session = await openLife(scratch, { model, allowedTools });
  expect(statuses(await session.send("mail ann"))).toEqual(["failed", "done"]);
  expect(JSON.stringify(model.requests[1])).toContain("to must be a string");
  expect(statuses(await session.send("and again"))).toEqual(["failed", "failed", "failed"]);
  expect([model.requests.length, outbox(scratch)]).toEqual([5, ["ann"]]);
});

test("the model may mend a schedule that could not be proposed, and the user is still asked", async () => {
  using scratch = createScratch();
  const schedule = (when) => calling("schedule", { id: "todos", when, skill: "todo-list" });
  const model = scriptedModel([schedule("every weekday at 9"), schedule("0 9 * * 1-5")]);
  await using session = await openLife(scratch, { model, allowedTools, approve: async () => ({ allow: false }) });
  expect(statuses(await session.send("my list each weekday"))).toEqual(["failed", "denied"]);
});

test.each([
  ["as JSON text", { args: '{"to": "ann"}' }],
  ["beside the id", { to: "ann" }],
  ["in both places", { to: "bob", args: { to: "ann" } }],
])("arguments that are written %s are understood", async (_, written) => {
  using scratch = createScratch(sendSkill());
  const model = scriptedModel([{ calls: [{ name: "RunSkill", input: { id: "send", ...written } }] }]);
  await using session = await openLife(scratch, { model, allowedTools });
  expect([statuses(await session.send("mail ann")), outbox(scratch)]).toEqual([["done"], ["ann"]]);
});

const sending = (...all) => ({ calls: all.flatMap((to) => calling("send", { to }).calls) });
const answering = { calls: [{ name: "StructuredOutput", input: {} }] };

test.each([
  ["mended at the second try", [sending(["ann"]), sending(["ann"]), sending("ann")], [], 0, ["ann"]],
  [
    "mended before a structured answer",
    [sending(["ann"]), sending("ann"), answering, {}],
    ["--json-schema", '{"type":"object"}'],
    0,
    ["ann"],
  ],
  ["mended into a failure", [sending(["ann"]), sending("nobody")], [], 1, []],
  ["one of two, and the other is mended", [sending(["ann"], ["bob"]), sending("ann")], [], 1, ["ann"]],
  ["passed over for the next step", [calling("send", { to: ["ann"] }, true), sending("bob")], [], 1, ["bob"]],
  ["mended along with what was done", [sending("ann", ["bob"]), sending("ann", "bob")], [], 1, ["ann", "bob"]],
])("the exit code after a slip that is %s", async (_, script, flags, code, sent) => {
  using scratch = createScratch(sendSkill());
  await using server = await startModelServer(script);
  const args = ["-p", "go", "--model", "anthropic/claude-sonnet-5-6", ...flags, "--allowedTools", "RunSkill"];
  const finished = await runHaru(scratch, args, { env: server.env });
  expect([finished.code, outbox(scratch), server.requests.length]).toEqual([code, sent, script.length]);
});
