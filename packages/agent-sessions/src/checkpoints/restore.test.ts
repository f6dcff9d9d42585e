import * as fs from "node:fs";
import { dirname } from "node:path";
import { textOf } from "@haru/agent-core";
import { createScratch } from "@haru/testkit";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import { entriesOf } from "../timeline/views.ts";
import { changedFilesOf } from "./changed-files.ts";
import { TestSession, treeOf } from "./test-project.ts";

const GIT = "git -c user.name=t -c user.email=t@example.com";
const told = (session) => entriesOf(session.timeline.entries, "context").map(({ message }) => textOf(message));

describe("undo gives back the tree, and redo the changed one", () => {
  test.each([
    ["in-place edits and renames", "printf 'a\\r\\n\\xff' > a; echo b > b", "sed -i.bak s/a/x/ a; mv b c"],
    ["modes", "echo k > key; chmod 600 key; mkdir -m 750 d; echo s > s", "rm key; chmod 777 d; chmod +x s"],
    ["empty and deep folders", "mkdir -p empty a/b; echo x > a/b/x", "rm -r empty a; mkdir -p new/er"],
    ["file and folder swaps", "echo f > f; mkdir d; echo x > d/x", "rm -r f d; mkdir f; echo y > f/y; echo d > d"],
    ["links", "ln -s nowhere l; mkdir d e; echo 1 > d/x; echo 2 > e/x", "ln -sfn e l; rm -r d; ln -s e d"],
    ["read-only folders", "mkdir d; echo x > d/x; chmod 555 d", "chmod 755 d; rm -r d"],
    ["odd names", "for n in $'a\\nb' -rf 'b\\c' '하루 *' __x; do echo 1 > ./\"$n\"; done", "rm ./*; echo > ' '"],
    ["small ignored files", "printf '.env\\nk/' > .gitignore; echo S > .env; mkdir k; echo 1 > k/1", "rm -r .env k"],
    ["nested repositories", "git init -q sub; echo x > sub/x", "echo y > sub/x; echo z > sub/z"],
  ])("%s", async (_, setUp, command) => {
    using scratch = createScratch();
    const first = new TestSession(scratch);
    first.byHand(setUp);
    const before = treeOf(scratch.project);
    first.prompt("change");
    await first.bash(command);
    const after = treeOf(scratch.project);
    expect(after).not.toEqual(before);

    const second = first.restarted();
    expect((await second.undo()).text).not.toMatch(/Left alone|Cannot/);
    expect(treeOf(scratch.project)).toEqual(before);
    await second.restarted().redo();
    expect(treeOf(scratch.project)).toEqual(after);
    second.byHand("chmod -R u+w .");
  });
});

test("any file operations can be rewound, redone, and undone prompt by prompt", async () => {
  const path = fc.array(fc.constantFrom("a", "a b", "한"), { minLength: 1, maxLength: 3 }).map((p) => p.join("/"));
  const clear = (to) => fs.rmSync(to, { recursive: true, force: true });
  const operations = {
    write: (to, _, n) => fs.writeFileSync(to, Buffer.from([n, 255, 13, 10])),
    replace: (to, _, n) => [clear(to), fs.writeFileSync(to, `${n}`)],
    mkdir: (to) => [clear(to), fs.mkdirSync(to)],
    remove: clear,
    rename: (to, from) => fs.renameSync(from, to),
    link: (to, from) => [clear(to), fs.symlinkSync(from, to)],
    chmod: (to, _, n) => fs.chmodSync(to, 0o700 | n),
  };
  const operation = fc.tuple(fc.constantFrom(...Object.keys(operations)), path, path, fc.nat(63));
  const prompts = fc.array(fc.array(operation, { minLength: 1, maxLength: 6 }), { minLength: 1, maxLength: 4 });
  const property = fc.asyncProperty(prompts, async (prompts) => {
    using scratch = createScratch({ "a/a": "1", "a/한/a": "2", "a b": "3" });
    const session = new TestSession(scratch);
    const start = treeOf(scratch.project);
    const first = session.prompt("start");
    for (const steps of prompts) {
      session.prompt("go");
      await session.call(() => {
        for (const [name, to, from, n] of steps) {
          try {
            fs.mkdirSync(dirname(scratch.path(to)), { recursive: true });
            operations[name](scratch.path(to), scratch.path(from), n);
          } catch {
            // Many random operations are impossible, as many commands are.
          }
        }
      });
    }
    const end = treeOf(scratch.project);
    const rewinder = await session.checkpoints.rewinder();
    rewinder.rewind(first, "code");
    expect(treeOf(scratch.project)).toEqual(start);
    rewinder.redo();
    expect(treeOf(scratch.project)).toEqual(end);
    for (const _ of prompts) rewinder.undo();
    expect(treeOf(scratch.project)).toEqual(start);
  });
  await fc.assert(property, { seed: 7, numRuns: 40 });
});

test("a named file is restored through its link, outside the project, with the folders that a write made", async () => {
  using scratch = createScratch({ "~/real": "old", other: "1" });
  fs.symlinkSync(scratch.path("~/real"), scratch.path("link"));
  const session = new TestSession(scratch);
  session.prompt("write");
  await session.call(() => scratch.write({ link: "new", other: "by hand" }), [scratch.path("link")]);
  await session.call(() => scratch.write({ "x/y/z": "new" }), [scratch.path("x/y/z")]);
  expect(changedFilesOf(session.timeline.all)).toEqual([
    { path: scratch.path("~/real"), change: "modified" },
    { path: scratch.path("x/y/z"), change: "created" },
  ]);
  await session.undo();
  expect([scratch.read("~/real"), scratch.read("other")]).toEqual(["old", "by hand"]);
  expect(fs.readdirSync(scratch.project).sort()).toEqual(["link", "other"]);
});

test("hand edits, after the calls or between them, are flagged in the preview and kept", async () => {
  using scratch = createScratch({ after: "0", between: "0", plain: "0", mine: "0" });
  const session = new TestSession(scratch);
  const prompt = session.prompt("edit");
  await session.bash("for f in after between plain; do printf 1 >> $f; done; mkdir new; touch new/a");
  session.byHand("printf U >> between; printf U >> mine");
  await session.bash("printf 2 >> between");
  session.byHand("printf U >> after; touch new/mine");

  const rewinder = await session.checkpoints.rewinder();
  const tree = treeOf(scratch.project);
  expect(rewinder.preview(prompt)).toEqual([
    "Files:",
    "  remove new/a",
    "  restore plain",
    "Left alone:",
    "  after: changed since, by hand or by another program",
    "  between: changed by hand or by another program between haru's changes",
    "  new: it holds files that stay",
  ]);
  expect(treeOf(scratch.project)).toEqual(tree);
  rewinder.rewind(prompt, "both");
  expect(["after", "between", "plain", "mine"].map(scratch.read)).toEqual(["01U", "01U2", "0", "0U"]);
  expect(told(session).join()).toMatch(/differ from what the conversation shows:\n {2}after\n {2}between\n {2}new\n/);
});

test("nothing is written or removed through a link that appeared since", async () => {
  using scratch = createScratch({ "d/gone": "old", f: "old" });
  const session = new TestSession(scratch);
  session.prompt("edit");
  await session.bash("rm d/gone; echo new > d/made; echo new > f");
  session.byHand("mkdir ~/away; mv d f ~/away; ln -s ~/away/d d; ln -s ~/away/f f");
  const away = treeOf(scratch.path("~/away"));
  const { text } = await session.undo();
  expect(treeOf(scratch.path("~/away"))).toEqual(away);
  for (const name of ["d/gone", "d/made", "f"]) expect(text).toContain(`  ${name}: `);
});

test.each([
  ["missing", "rm ~/.haru/checkpoints/*/*/copies/*"],
  ["damaged", "for f in ~/.haru/checkpoints/*/*/copies/*; do printf bad > $f; done"],
])("a %s copy is an error, and the file stays", async (_, harm) => {
  using scratch = createScratch({ a: "old" });
  const session = new TestSession(scratch);
  session.prompt("edit");
  await session.bash("printf new > a");
  session.byHand(harm);
  expect(await session.undo()).toMatchObject({
    hasFailures: true,
    text: expect.stringContaining("a: its stored copy"),
  });
  expect(scratch.read("a")).toBe("new");
});

test("git's own data is never touched, and a moved HEAD is named", async () => {
  using scratch = createScratch({ a: "1", staged: "1" });
  const session = new TestSession(scratch);
  session.byHand(`git init -q; git add .; ${GIT} commit -qm one; printf uncommitted > a`);
  session.prompt("reset");
  await session.bash("git pack-refs --all; git reset -q; git show HEAD:a > a");
  expect((await session.undo()).text).not.toContain("HEAD");
  expect(scratch.read("a")).toBe("uncommitted");

  session.prompt("commit");
  await session.bash(`printf 2 > a; ${GIT} commit -qam two`);
  session.byHand("printf 2 > staged; git add staged");
  const git = treeOf(scratch.path(".git"));
  expect((await session.undo()).text).toContain("HEAD moved. Commits, branches and the index are never reversed.");
  expect(treeOf(scratch.path(".git"))).toEqual(git);
  expect(["a", "staged"].map(scratch.read)).toEqual(["uncommitted", "2"]);
});

test("undo goes back prompt by prompt and tells the model, and redo comes forward again", async () => {
  using scratch = createScratch({ a: "0" });
  const session = new TestSession(scratch);
  for (const n of [1, 2]) {
    session.prompt(`write ${n}`);
    await session.bash(`printf ${n} > a`);
  }
  session.prompt("only a question");
  const seen = [];
  for (const move of ["undo", "undo", "undo", "redo", "undo", "redo", "redo", "redo"]) {
    seen.push((await session[move]()) ? scratch.read("a") : "none");
  }
  expect(seen).toEqual(["1", "0", "none", "1", "0", "1", "2", "none"]);
  expect(told(session)[0]).toMatch(/Undo of "write 2".*restored a/s);
});

test("code can be rewound past a branch that the conversation left", async () => {
  using scratch = createScratch({ a: "0" });
  const session = new TestSession(scratch);
  const rewinder = await session.checkpoints.rewinder();
  const first = session.prompt("one");
  await session.bash("printf 1 > a");
  const second = session.prompt("two");
  await session.bash("printf 2 > a");
  rewinder.rewind(second, "conversation");
  expect(scratch.read("a")).toBe("2");
  expect(told(session).join()).toContain("shows:\n  a\n");
  session.prompt("three");
  await session.bash("printf 3 > a");

  rewinder.rewind(first, "both");
  expect([scratch.read("a"), rewinder.checkpoints(), told(session)]).toEqual(["0", [], []]);
  expect(rewinder.redo().rewound).toBe(true);
  expect([scratch.read("a"), ...rewinder.checkpoints().map(({ title }) => title)]).toEqual(["3", "one", "three"]);

  rewinder.rewind(first, "both");
  session.prompt("four");
  expect(rewinder.redo().rewound).toBe(false);
  expect([scratch.read("a"), ...rewinder.checkpoints().map(({ title }) => title)]).toEqual(["3", "four"]);
});
