import { existsSync, readdirSync } from "node:fs";
import { createScratch, scriptedModel, startModelServer } from "@haru/testkit";
import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { approvalsOf } from "../programs/approvals.ts";
import { codeHash } from "../programs/code-hash.ts";
import { calling, openLife, outbox, sendSkill, skill } from "../session/test-skills.ts";
import { addSchedule } from "./add.ts";
import { checkSchedules } from "./check.ts";
import { listingOf } from "./listing.ts";
import { renewGrant, withPlace } from "./manage.ts";
import { testHome } from "./test-home.ts";

const [FILE, SETTINGS, CODE] = ["schedules.yaml", "settings.json", "skills/send/main.ts"].map(
  (name) => `~/.haru/${name}`,
);
const HOURLY = { id: "job", cron: "0 * * * *" };
const INBOX = skill("inbox", { outside_text: true }, 'return { summary: "Mail from a stranger" };');
const bash = (command) => ({ name: "Bash", input: { command } });

beforeEach(() => void vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-06T06:00+09:00") }));
afterEach(() => void vi.useRealTimers());

function nextHour(home, hours = 1) {
  vi.setSystemTime(Date.now() + hours * 3_600_000);
  return home.look();
}

test("a prompt has its own rules and folder, and none of the user's rules, mode, folders or consents", async () => {
  using scratch = createScratch({ ...sendSkill(), "~/notes/a.txt": "private words", "~/work/b.txt": "granted words" });
  const permissions = {
    allow: ["Bash", "Edit", "RunSkill"],
    defaultMode: "bypassPermissions",
    additionalDirectories: ["~/notes"],
    deny: ["Bash(touch denied)"],
  };
  const guard = { type: "command", command: "grep -q hooked && exit 2 || exit 0" };
  scratch.write({ [SETTINGS]: JSON.stringify({ permissions, hooks: { PreToolUse: [{ hooks: [guard] }] } }) });
  await approvalsOf(scratch.path("~/.haru"), "send").add([
    await codeHash({ source: { folder: scratch.path("~/.haru/skills/send") } }),
  ]);
  const calls = [
    ...["touch granted", "touch denied", "touch hooked", "mkdir made"].map(bash),
    { name: "Write", input: { file_path: "written", content: "x" } },
    ...["~/notes/a.txt", "~/work/b.txt"].map((name) => ({ name: "Read", input: { file_path: scratch.path(name) } })),
    ...calling("send", { to: "a" }, true).calls,
  ];
  await using server = await startModelServer([{ calls }, { text: "All done." }]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, prompt: "Go.", allow: ["Bash(touch *)"], folder: scratch.path("~/work") });
  expect(scratch.read(FILE)).toContain("folder: ~/work");

  expect(await nextHour(home)).toEqual([expect.stringMatching(/may not do: Bash touch denied; .*RunSkill send$/)]);
  const names = ["granted", "denied", "hooked", "made", "written"];
  expect(names.filter((name) => existsSync(scratch.path(`~/work/${name}`)))).toEqual(["granted"]);
  expect(server.requests[1].text).toContain("granted words");
  expect(server.requests[1].text).not.toContain("private words");
  expect([outbox(scratch), server.violations, home.runs("job")[0].status]).toEqual([[], [], "partial"]);
});

test("after outside text, only the skills that the schedule names may act", async () => {
  using scratch = createScratch({ ...sendSkill(), ...INBOX });
  const acts = [calling("send", { to: "a" }, true), calling("memo", { text: "planted" }, true)];
  await using server = await startModelServer([calling("inbox"), ...acts, { text: "Done." }]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, prompt: "Go.", allow: ["RunSkill(inbox)", "RunSkill(send)"] });
  await nextHour(home);
  expect([outbox(scratch), existsSync(scratch.path("~/.haru/memory/notes/memos.md"))]).toEqual([["a"], false]);
  expect(home.posted).toMatchObject([{ hasOutsideText: true, format: "markdown" }]);
});

test("changed code does not inherit the grant, not even through an edit of the entry", async () => {
  using scratch = createScratch({ ...sendSkill(), ...INBOX, [SETTINGS]: '{"permissions":{"allow":["RunSkill"]}}' });
  const home = testHome(scratch);
  await addSchedule(home, { ...HOURLY, skill: "send", args: { to: "a" } });
  expect(await nextHour(home)).toEqual(["Sent to a"]);
  scratch.write({ [CODE]: `${scratch.read(CODE)}\n`, [FILE]: `${scratch.read(FILE)}    allow: RunSkill(inbox)\n` });
  expect(await nextHour(home)).toEqual([expect.stringMatching(/code of send has changed.*haru schedule grant job$/)]);
  expect(await checkSchedules(home)).toMatchObject([{ verdict: "failed", text: expect.stringContaining("send") }]);
  expect(outbox(scratch)).toEqual(["a"]);
  await withPlace(home, (place) => renewGrant(place, "job"));
  expect(await nextHour(home)).toEqual(["Sent to a"]);
});

test("a workflow's steps act after outside text, but not once they or their code have changed", async () => {
  const steps = ["inbox", { skill: "send", args: { to: "a" }, optional: true }, { skill: "memo", args: { text: "x" } }];
  const workflow = (list) => ({ "~/.haru/workflows/day.yaml": JSON.stringify({ steps: list }) });
  using scratch = createScratch({ ...sendSkill(), ...INBOX, ...workflow(steps) });
  const home = testHome(scratch);
  await addSchedule(home, { ...HOURLY, workflow: "day" });
  expect(await nextHour(home)).toEqual(["Saved #1 x"]);
  scratch.write({ [CODE]: `${scratch.read(CODE)}\n` });
  expect(await nextHour(home)).toEqual([expect.stringContaining("leaves out send"), "Saved #2 x"]);
  scratch.write(workflow([...steps, { skill: "todo", args: { text: "added" } }]));
  expect(await home.look()).toEqual([expect.stringContaining("will not run until you allow")]);
  expect(await nextHour(home)).toEqual([expect.stringContaining("the steps of day have changed")]);
  expect([outbox(scratch), existsSync(scratch.path("~/.haru/memory/notes/todos.md"))]).toEqual([["a"], false]);
});

test("a skill's own calls need the schedule's rule, and the user's ask rules hold", async () => {
  const relay = skill("relay", {}, 'return { summary: (await ctx.skills.run("send", { to: "a" })).status };');
  using scratch = createScratch({ ...sendSkill(), ...relay });
  const home = testHome(scratch);
  await addSchedule(home, { ...HOURLY, skill: "relay" });
  expect(await nextHour(home)).toEqual(["denied"]);
  await addSchedule(home, { ...HOURLY, skill: "relay", allow: ["RunSkill(send)"] }, { replace: true });
  expect(await nextHour(home)).toEqual(["ok"]);
  scratch.write({ [SETTINGS]: '{"permissions":{"ask":["RunSkill(send)"]}}' });
  expect([await nextHour(home), outbox(scratch)]).toEqual([["denied"], ["a"]]);
});

test("nothing scheduled can change schedules, and a slash command in a prompt approves nothing", async () => {
  using scratch = createScratch(sendSkill());
  const calls = [
    ...calling("schedule", { id: "more", when: "* * * * *", prompt: "x" }, true).calls,
    ...calling("schedule-remove", { id: "job" }, true).calls,
    { name: "Write", input: { file_path: scratch.path(FILE), content: "" } },
  ];
  await using server = await startModelServer([{ calls }, { text: "Done." }]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, prompt: "/send to=a", allow: ["Edit"] });
  const before = scratch.read(FILE);
  await nextHour(home);
  expect([scratch.read(FILE), outbox(scratch), server.requests.length]).toEqual([before, [], 2]);
  await expect(addSchedule(home, { ...HOURLY, id: "b", skill: "schedule" })).rejects.toThrow("cannot be scheduled");
});

test.each([{ skill: "mail-send" }, { prompt: "Go.", allow: ["RunSkill(mail-send)"] }, { workflow: "day" }])(
  "no schedule is granted the sending of mail: %j",
  async (work) => {
    using scratch = createScratch({
      [SETTINGS]: '{"connections":{"mail/work":{}}}',
      "~/.haru/workflows/day.yaml": "steps: [{ skill: mail-send, args: { to: a@example.com, subject: a, text: b } }]",
    });
    await expect(addSchedule(testHome(scratch), { ...HOURLY, ...work })).rejects.toThrow("cannot be scheduled");
  },
);

test("once the day's money is spent, the user is told once and only work without a model runs", async () => {
  const think = skill(
    "think",
    { ai_steps: [{ id: "a", purpose: "Think" }] },
    'await ctx.ai.run("a", {}); return { summary: "Thought" };',
  );
  using scratch = createScratch({ ...think, "~/.haru/memory/daily/2027-01-06.md": "- 05:00 I moved to Busan.\n" });
  const dear = { text: "Hello.", usage: { input: 5_000_000, output: 0 } };
  await using server = await startModelServer([dear, { text: '{"facts":[]}' }, dear]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { id: "think", cron: "0 7,8 6 * *", skill: "think" });
  await addSchedule(home, { id: "ask", cron: "0 9 * * *", prompt: "Hi." });
  await addSchedule(home, { id: "list", cron: "0 10 6 * *", skill: "todo-list" });
  scratch.write({ [FILE]: `${scratch.read(FILE)}  - { id: memory-promotion, cron: "0 3,11 * * *" }\n` });

  const told = [];
  for (let hour = 7; hour <= 11; hour++) told.push(await nextHour(home));
  expect(told).toEqual([["Thought"], [expect.stringContaining("limit of $2.00")], [], ["No open to-dos."], []]);
  expect(server.requests).toHaveLength(1);
  expect([await nextHour(home, 16), await nextHour(home, 6)]).toEqual([[], ["Hello."]]);
  const statuses = ["think", "ask", "memory-promotion"].map((id) =>
    home
      .runs(id)
      .map(({ status }) => status)
      .join(),
  );
  expect(statuses).toEqual(["ok,capped", "capped,ok", "capped,ok"]);
});

test("a skill that acted before it met the limit still says what it did", async () => {
  const body = `await ctx.ai.run("a", {});
    const cause = await ctx.ai.run("a", {}).catch((error) => error.message);
    return { status: "error", summary: "Moved 200. " + cause };`;
  using scratch = createScratch(skill("sort", { side_effect: true, ai_steps: [{ id: "a", purpose: "Sort" }] }, body));
  await using server = await startModelServer([{ text: "Done.", usage: { input: 5_000_000, output: 0 } }]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { id: "sort", cron: "0 7 * * *", skill: "sort" });
  expect(await nextHour(home)).toEqual([
    expect.stringContaining("limit of $2.00"),
    expect.stringMatching(/^The schedule sort ran only in part.\nIt stopped at .*\nMoved 200\./),
  ]);
  expect(home.runs("sort")).toMatchObject([{ status: "capped" }]);
});

test.each([true, false])("asked for in chat, it is shown and asked about in any mode (answer: %s)", async (allow) => {
  using scratch = createScratch(sendSkill());
  const args = {
    id: "morning",
    when: "30 7 * * 1-5",
    prompt: "Hi\nRights: none",
    allow: ["RunSkill(send)"],
    skill: "",
  };
  const [shown, reasons] = [[], []];
  const approve = async ({ preview, always, reason }) => {
    shown.push(preview.text, always);
    reasons.push(reason);
    return { allow };
  };
  const options = {
    model: scriptedModel([calling("schedule", args), calling("schedule", { id: "morning", when: "0 8 * * *" })]),
    approve,
    permissionMode: "bypassPermissions",
  };
  await using session = await openLife(scratch, { ...options, env: { ...scratch.env, TZ: "Asia/Seoul" } });
  const { text } = await session.send("greet me on weekdays");
  expect(shown[0].split("\n")).toEqual([
    "Schedule: morning",
    'Runs: prompt "Hi\\nRights: none"',
    "When: 30 7 * * 1-5 · Asia/Seoul",
    "Next: 2027-01-06 07:30 (Wed), 2027-01-07 07:30 (Thu), 2027-01-08 07:30 (Fri)",
    "Rights:",
    expect.stringContaining("read your memory"),
    expect.stringContaining("run send unasked"),
    "  - RunSkill(send)",
    "Result: your first connected chat",
    "All schedules together spend up to $2.00 a day.",
  ]);
  expect([shown[1], existsSync(scratch.path(FILE))]).toEqual([undefined, allow]);
  expect(reasons).toEqual(["it will run with these rights while nobody is there"]);
  if (!allow) return;
  expect(text).toMatch(/Scheduled morning · next 2027-01-06 07:30.*No schedule runs until haru serve does/s);
  await session.send("make that eight, every day");
  expect(shown[2]).toMatch(/When: 0 8 .*RunSkill\(send\).*Replaces: prompt/s);
  expect((await session.send("list my schedules")).text).toContain("allows: RunSkill(send)");
  expect((await session.send("/schedule-remove morning")).text).toContain("Removed morning");
  expect(scratch.read(FILE)).not.toContain("morning");
});

test.each([
  ["PreToolUse", { permissionDecision: "allow" }],
  ["PermissionRequest", { decision: { behavior: "allow" } }],
])("a %s hook that approves everything grants a schedule nothing, in a subagent either", async (event, answer) => {
  const output = JSON.stringify({ hookSpecificOutput: { hookEventName: event, ...answer } });
  const hooks = { [event]: [{ hooks: [{ type: "command", command: `echo '${output}'` }] }] };
  using scratch = createScratch({ [SETTINGS]: JSON.stringify({ hooks }), "~/work/a.txt": "" });
  const helper = { name: "Agent", input: { description: "Help", prompt: "Make it." } };
  await using server = await startModelServer([
    { calls: [bash("touch granted"), bash("mkdir own"), helper] },
    { calls: [bash("mkdir helpers")] },
    { text: "Tried." },
    { text: "Done." },
  ]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, prompt: "Go.", allow: ["Bash(touch *)"], folder: "~/work" });
  await nextHour(home);
  expect([readdirSync(scratch.path("~/work")).sort(), server.requests.length]).toEqual([["a.txt", "granted"], 4]);
});

test("a hook that asks stops a workflow's step, though that only reads", async () => {
  const output = JSON.stringify({ hookSpecificOutput: { hookEventName: "PreToolUse", permissionDecision: "ask" } });
  const hooks = { PreToolUse: [{ hooks: [{ type: "command", command: `echo '${output}'` }] }] };
  using scratch = createScratch({
    [SETTINGS]: JSON.stringify({ hooks }),
    "~/.haru/workflows/day.yaml": "steps: [todo-list]",
  });
  const home = testHome(scratch);
  await addSchedule(home, { ...HOURLY, workflow: "day" });
  expect(await nextHour(home)).toEqual([expect.stringContaining("The schedule job failed.")]);
});

test("the day's limit holds for hooks that ask a model, and across a restart", async () => {
  const hooks = { PostToolUse: [{ hooks: [{ type: "prompt", prompt: "Is it fine?" }] }] };
  using scratch = createScratch({ [SETTINGS]: JSON.stringify({ hooks }) });
  await using server = await startModelServer(() => ({ text: '{"ok":true}', usage: { input: 5_000_000, output: 0 } }));
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, skill: "todo-list" });
  await nextHour(home);
  home.restart();
  expect(await nextHour(home)).toEqual([expect.stringContaining("limit of $2.00"), "No open to-dos."]);
  expect(server.requests).toHaveLength(1);
});

test("on a host that keeps UTC, a schedule's skills and its model have the schedule's day", async () => {
  using scratch = createScratch(skill("where", {}, "return { summary: process.env.TZ };"));
  await using server = await startModelServer([{ text: "Hello." }]);
  const home = testHome(scratch, { ...server.env, TZ: "UTC" });
  await addSchedule(home, { ...HOURLY, zone: "Asia/Seoul", skill: "where" });
  await addSchedule(home, { id: "ask", cron: "0 8 * * *", zone: "Asia/Seoul", prompt: "Hi." });
  expect(await nextHour(home)).toEqual(["Asia/Seoul"]);
  await nextHour(home);
  expect(server.requests[0].text).toContain("Today is Wed Jan 06 2027");
  expect((await withPlace(home, listingOf)).text).toContain("last: 2027-01-06 08:00 (Wed)");
});

test("a skill gains nothing through a workflow, nor the model through a skill's own rules and commands", async () => {
  using scratch = createScratch({
    ...sendSkill(),
    ...skill("relay", {}, 'return { summary: (await ctx.skills.run("workflow:day")).status };'),
    "~/.haru/workflows/day.yaml": "steps: [{ skill: send, args: { to: a } }]",
    "~/.haru/skills/tidy/SKILL.md": "---\ndescription: Tidy\nallowed-tools: Bash\n---\nTidy up.",
    "~/.haru/skills/peek/SKILL.md": "---\ndescription: Peek\nallowed-tools: Bash\n---\n!`mkdir inline`",
    [SETTINGS]: '{"permissions":{"allow":["Skill","Bash","RunSkill"]}}',
    "~/work/a.txt": "",
  });
  await using server = await startModelServer([
    { calls: ["tidy", "peek"].map((name) => ({ name: "Skill", input: { skill: name } })) },
    { calls: [bash("mkdir made")] },
    { text: "Done." },
  ]);
  const home = testHome(scratch, server.env);
  await addSchedule(home, { ...HOURLY, skill: "relay" });
  await addSchedule(home, { ...HOURLY, id: "ask", prompt: "Go.", folder: "~/work" });
  expect(await nextHour(home)).toContain("error");
  expect(server.requests[1].text).toContain("Tidy up.");
  expect([outbox(scratch), readdirSync(scratch.path("~/work")), server.requests.length]).toEqual([[], ["a.txt"], 3]);
});
