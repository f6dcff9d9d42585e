import { existsSync, readdirSync } from "node:fs";
import { createScratch, runHaru, scriptedModel, startModelServer, startTui } from "@haru/testkit";
import { expect, test } from "vitest";
import { openLife } from "../session/test-skills.ts";
import { doubler, draftIn, writing } from "./test-writer.ts";

const FOLDER = "~/.haru/skills/double";
const GOOD = doubler("typescript");
const INSTALLED = Object.fromEntries(
  Object.entries({ ...GOOD, "data/rows": "kept" }).map(([name, text]) => [`${FOLDER}/${name}`, text]),
);
const CHANGE = { "main.ts": `// changed\n${GOOD["main.ts"]}` };
const scriptOf = (steps) => (request, index) => steps[index](request.text);

/** Runs one /build in process. `answer` is given each approval, and by default says yes. */
async function build(scratch, prompt, steps, { answer, ...options } = {}) {
  const script = steps.map(
    (step) =>
      async function* (signal) {
        yield* scriptedModel([step(JSON.stringify(model.requests.at(-1)))]).stream({}, signal);
      },
  );
  const model = scriptedModel(script);
  const asked = [];
  const draft = () => draftIn(JSON.stringify(model.requests[0]));
  const approve = async (request) => {
    asked.push(request);
    return (await answer?.(request.call.name, { draft: draft(), session })) ?? { allow: true };
  };
  await using session = await openLife(scratch, { model, approve, ...options });
  await session.send(prompt);
  const receipts = session.heard.flatMap((event) => (event.type === "receipt" ? event.receipt : []));
  expect(receipts).toHaveLength(1);
  const requests = model.requests.map((request) => JSON.stringify(request));
  return {
    receipt: receipts[0],
    asked,
    names: asked.map(({ call }) => call.name),
    requests,
    draft: requests[0] && draft(),
  };
}

test.each(["typescript", "python"])("on screen, a %s skill is built and used at once", async (runtime) => {
  const steps = [
    ...writing(doubler(runtime), true),
    () => ({ calls: [{ name: "RunSkill", input: { id: "double", args: { n: 50 } } }] }),
    () => ({ text: "A hundred." }),
  ];
  await using tui = await startTui(scriptOf(steps), { rows: 60, args: ["--allowedTools", "RunSkill"] });
  const { terminal, scratch, server } = tui;
  terminal.type("/build\r");
  await terminal.waitFor("What should the skill do?");
  terminal.type("double a number\r");
  expect(await terminal.waitFor("Allow TestSkill")).toContain("It is");
  terminal.type("y");
  const review = await terminal.waitFor("Allow InstallSkill");
  expect(review).toMatch(/skill\.yaml.*Side effect: none.*Pattern: twice.*1 of 1 example passed/s);
  expect(existsSync(scratch.path(FOLDER))).toBe(false);
  terminal.type("y");
  expect(await tui.idleAfter("Installed the skill double")).not.toContain("I have installed");
  for (const [said, answer] of [
    ["/double 21", "It is 42"],
    ["twice 8", "It is 16"],
    ["and fifty?", "A hundred."],
  ]) {
    terminal.type(`${said}\r`);
    await tui.idleAfter(answer);
  }
  expect(server.requests.at(-1).text).toContain("It is 100");
  expect(server.violations).toEqual([]);
  expect(readdirSync(scratch.project)).toEqual([]);
  expect(readdirSync(scratch.env.TMPDIR).filter((name) => name.startsWith("haru-build"))).toEqual([]);
});

test("headless, nothing is installed in any mode, and the draft can be imported", async () => {
  for (const [mode, said] of [
    ["default", "It was not tested"],
    ["bypassPermissions", "It passed its tests"],
  ]) {
    using scratch = createScratch();
    await using server = await startModelServer(scriptOf(writing(GOOD, true)));
    const run = await runHaru(scratch, ["--permission-mode", mode, "-p", "/build a doubler"], { env: server.env });
    expect(run).toMatchObject({ code: 1, stdout: expect.stringContaining(said) });
    expect(existsSync(scratch.path(FOLDER))).toBe(false);
    const command = /To install it: haru (.*)/.exec(run.stdout)[1].split(" ");
    expect((await runHaru(scratch, command)).code).toBe(0);
    expect(scratch.read(`${FOLDER}/main.ts`)).toBe(GOOD["main.ts"]);
    expect(server.violations).toEqual([]);
  }
});

test("haru's own check sends failures back three times, whatever the model says", async () => {
  using scratch = createScratch();
  const versions = [doubler("typescript", 2, "help"), doubler("typescript", 3), doubler("typescript", 5)];
  const { receipt, requests, names, draft } = await build(
    scratch,
    "/build it",
    versions.flatMap((files) => writing(files, false)),
  );
  expect(requests[2]).toContain("help is taken");
  expect(requests[4]).toContain("It is 6");
  expect(names).toEqual(["TestSkill", "TestSkill"]);
  expect(receipt).toMatchObject({ status: "failed", text: expect.stringMatching(/3 attempts.*It is 10/s) });
  expect(readdirSync(draftIn(receipt.text)).sort()).toEqual(["main.ts", "skill.yaml"]);
  expect([draftIn(receipt.text), existsSync(scratch.path(FOLDER))]).toEqual([draft, false]);
});

test("a change after the model's test is tested again, and always lasts for the build", async () => {
  using scratch = createScratch();
  const steps = [
    ...writing(GOOD, true).slice(0, 2),
    ...writing(doubler("typescript", 3), false),
    ...writing(GOOD, false),
  ];
  const { receipt, names, requests } = await build(scratch, "/build it", steps, {
    answer: () => ({ allow: true, always: true }),
  });
  expect(requests[4]).toContain("It is 6");
  expect([receipt.status, names]).toEqual(["done", ["TestSkill", "InstallSkill"]]);
  expect(readdirSync(scratch.project)).toEqual([]);
});

test.each([
  ["TestSkill", "no", "denied"],
  ["InstallSkill", "no", "denied"],
  ["TestSkill", "interrupt", "failed"],
  ["InstallSkill", "interrupt", "failed"],
])("at %s, %s installs nothing and names the draft", async (at, how, status) => {
  using scratch = createScratch();
  const answer = (name, { session }) => {
    if (name !== at) return undefined;
    return how === "no" ? { allow: false } : session.interrupt();
  };
  const { receipt, draft } = await build(scratch, "/build it", writing(GOOD, true), { answer });
  expect([receipt.status, draftIn(receipt.text)]).toEqual([status, draft]);
  expect([existsSync(`${draft}/main.ts`), existsSync(scratch.path(FOLDER))]).toEqual([true, false]);
});

test("an edit shows its diff, keeps the data, and installs exactly what was shown", async () => {
  using scratch = createScratch(INSTALLED);
  const answer = (name, { draft }) => {
    expect(existsSync(`${draft}/data`)).toBe(false);
    if (name === "InstallSkill") scratch.write({ [`${draft}/main.ts`]: "swapped" });
  };
  const { receipt, asked } = await build(scratch, "/build double add a comment", writing(CHANGE, true), { answer });
  expect(asked.at(-1).preview.files).toMatchObject([
    { path: "main.ts", hunks: [{ lines: expect.arrayContaining(["+// changed"]) }] },
  ]);
  expect(receipt).toMatchObject({ status: "done", text: expect.stringContaining("Updated") });
  expect([scratch.read(`${FOLDER}/main.ts`), scratch.read(`${FOLDER}/data/rows`)]).toEqual([CHANGE["main.ts"], "kept"]);
});

test.each([
  ["/build double add a comment", INSTALLED, CHANGE, "changed in the meantime"],
  ["/build a doubler", {}, GOOD, "is there already"],
])("%s leaves alone what was written by hand meanwhile", async (prompt, files, written, cause) => {
  using scratch = createScratch(files);
  const answer = (name) => (name === "InstallSkill" ? scratch.write({ [`${FOLDER}/main.ts`]: "by hand" }) : undefined);
  const { receipt } = await build(scratch, prompt, writing(written, false), { answer });
  expect(receipt).toMatchObject({ status: "failed", text: expect.stringContaining(cause) });
  expect(scratch.read(`${FOLDER}/main.ts`)).toBe("by hand");
});

test("a no with a comment goes back to the writer", async () => {
  using scratch = createScratch();
  const answers = [{ allow: false, comment: "add a comment" }];
  const answer = (name) => (name === "InstallSkill" ? answers.shift() : undefined);
  const { requests } = await build(scratch, "/build it", [...writing(GOOD, false), ...writing(CHANGE, false)], {
    answer,
  });
  expect(requests[2]).toContain("asks: add a comment");
  expect(scratch.read(`${FOLDER}/main.ts`)).toBe(CHANGE["main.ts"]);
});

test("a write outside the draft is asked about as usual", async () => {
  using scratch = createScratch();
  const steps = writing({ "../escaped": "x" }, false);
  const { names } = await build(scratch, "/build it", steps, { answer: (name) => ({ allow: name === "Read" }) });
  expect([names.at(-1), existsSync(`${scratch.env.TMPDIR}/escaped`)]).toEqual(["Write", false]);
});

test("a built-in skill is replaced only if the user agrees", async () => {
  using scratch = createScratch({ "~/.haru/skills/memo/data/rows": "kept" });
  const prompt = "/build memo double it";
  expect((await build(scratch, prompt, [], { choose: async () => 0 })).receipt.status).toBe("none");
  const files = doubler("typescript", 2, "memo\noverride: true");
  const { asked } = await build(scratch, prompt, writing(files, false), { choose: async () => 1 });
  expect(asked.at(-1).preview.facts).toContain("Takes the place of the built-in skill memo");
  expect(readdirSync(scratch.path("~/.haru/skills/memo")).sort()).toEqual(["data", "main.ts", "skill.yaml"]);
});
