import { cpSync, readdirSync, readFileSync, renameSync } from "node:fs";
import { createScratch, runHaru, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";

const ID = "11111111-1111-4111-8111-111111111111";
const SCRIPT = [{ calls: [{ name: "Bash", input: { command: "printf new > a; touch b" } }] }, { text: "ok" }];

async function afterOneTurn() {
  const scratch = createScratch({ a: "old" });
  const server = await startModelServer(SCRIPT);
  const runIn = (project, ...args) => runHaru({ ...scratch, project }, args, { env: server.env });
  await runIn(scratch.project, "-p", "go", "--session-id", ID, "--permission-mode", "bypassPermissions");
  return {
    scratch,
    runIn,
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      scratch[Symbol.dispose]();
    },
  };
}

test("a session follows its folder through renames, for -c, /undo and /redo", async () => {
  await using haru = await afterOneTurn();
  const { scratch, runIn } = haru;
  const [second, third] = [`${scratch.project}-2`, `${scratch.project}-3`];

  renameSync(scratch.project, second);
  expect((await runIn(second, "-r", ID, "-p", "/cost")).stderr).toContain(`last worked in ${scratch.project}`);
  expect(await runIn(second, "-c", "-p", "/undo")).toMatchObject({ code: 0, stderr: "" });
  expect([readdirSync(second), readFileSync(`${second}/a`, "utf8")]).toEqual([["a"], "old"]);

  renameSync(second, third);
  await runIn(third, "-r", ID, "-p", "/redo");
  expect([readdirSync(third).sort(), readFileSync(`${third}/a`, "utf8")]).toEqual([["a", "b"], "new"]);

  expect(JSON.parse((await runIn(third, "sessions", "list", "--all", "--json")).stdout)).toMatchObject({ id: ID });
  await runIn(third, "sessions", "delete", ID);
  expect(readdirSync(scratch.path("~/.haru/sessions"), { recursive: true }).join()).not.toContain(ID);
});

test("from another folder, /undo restores the files that were changed, and not their look-alikes", async () => {
  await using haru = await afterOneTurn();
  const { scratch, runIn } = haru;
  const copy = `${scratch.project}-copy`;
  cpSync(scratch.project, copy, { recursive: true });

  expect((await runIn(copy, "-r", ID, "-p", "/undo")).stdout).toContain(`restored ${scratch.path("a")}`);
  expect([scratch.read("a"), readFileSync(`${copy}/a`, "utf8")]).toEqual(["old", "new"]);
});
