import { spawnSync } from "node:child_process";
import { chmodSync, linkSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync, utimesSync } from "node:fs";
import { createScratch } from "@haru/testkit";
import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import { testTools } from "./test-tools.ts";

test("Write creates a file and its folders, exactly as given", async () => {
  using scratch = createScratch();
  const { details } = await testTools(scratch.workspace).write("a/b/run.bat", "one\r\ntwo");
  expect(scratch.read("a/b/run.bat")).toBe("one\r\ntwo");
  expect(details).toMatchObject({ path: "a/b/run.bat", created: true, hunks: [{ lines: ["+one", "+two"] }] });
});

test.each([
  ["cp949", false],
  ["utf-8", true],
  ["utf-16le", true],
])("Write over a %s file keeps its encoding, BOM and line endings", async (encoding, addBOM) => {
  using scratch = createScratch({ file: iconv.encode("설정\r\na\r\nb\nc\n", encoding, { addBOM }) });
  const tools = testTools(scratch.workspace);
  await tools.read("file");
  await tools.write("file", "변경\n추가\na\nb\nc\nd\n");
  expect(readFileSync(scratch.path("file"))).toEqual(
    iconv.encode("변경\r\n추가\r\na\r\nb\nc\nd\n", encoding, { addBOM }),
  );
});

test("modes, hard links and symbolic links survive", async () => {
  using scratch = createScratch({ script: "a", secret: "a", first: "a", "real/shared.ini": "a", "real/conf/x": "" });
  chmodSync(scratch.path("script"), 0o755);
  chmodSync(scratch.path("secret"), 0o600);
  linkSync(scratch.path("first"), scratch.path("second"));
  symlinkSync("../shared.ini", scratch.path("real/conf/app.ini"));
  symlinkSync("real/conf", scratch.path("conf"));
  const tools = testTools(scratch.workspace);
  for (const name of ["script", "secret", "first", "conf/app.ini"]) await tools.edit(name, "a", "bb");
  expect(["script", "secret", "second", "real/shared.ini"].map(scratch.read)).toEqual(["bb", "bb", "bb", "bb"]);
  expect(["script", "secret"].map((name) => statSync(scratch.path(name)).mode & 0o777)).toEqual([0o755, 0o600]);
  expect(lstatSync(scratch.path("real/conf/app.ini")).isSymbolicLink()).toBe(true);
  expect(readdirSync(scratch.workspace.outputDir)).toEqual([]);
});

test("a write that runs out of room leaves the file as it was", () => {
  using scratch = createScratch({
    file: "precious\n",
    "~/edit.ts": `import { testTools } from ${JSON.stringify(`${import.meta.dirname}/test-tools.ts`)};
      const tools = testTools(JSON.parse(process.argv[2]));
      await tools.edit("file", "precious", "x".repeat(900_000)).catch((error) => console.log(error.message));
      await tools.write("new", "x".repeat(900_000)).catch((error) => console.log(error.message));`,
  });
  const command = [process.execPath, scratch.path("~/edit.ts"), JSON.stringify(scratch.workspace)];
  const limited = ["-c", `trap '' XFSZ; ulimit -f 500; exec "$@"`, "sh", ...command];
  const { stdout } = spawnSync("sh", limited, { env: scratch.env, encoding: "utf8" });
  expect(stdout).toMatch(/EFBIG.*It is unchanged.\n.*EFBIG/);
  expect(scratch.read("file")).toBe("precious\n");
  expect(readdirSync(scratch.project)).toEqual(["file"]);
});

describe("after a Read", () => {
  test("a change saved while the approval is open survives", async () => {
    using scratch = createScratch({ file: "a=1\n" });
    const tools = testTools(scratch.workspace);
    await tools.read("file");
    await tools.preview("Write", { file_path: "file", content: "a=2\n" });
    const { atime, mtime } = statSync(scratch.path("file"));
    scratch.write({ file: "a=7\n" });
    utimesSync(scratch.path("file"), atime, mtime);
    await expect(tools.write("file", "a=2\n")).rejects.toThrow("has changed");
    await expect(tools.edit("file", "a=", "b=")).rejects.toThrow("has changed");
    expect(scratch.read("file")).toBe("a=7\n");
    await tools.read("file");
    await tools.edit("file", "a=", "b=");
    expect(scratch.read("file")).toBe("b=7\n");
  });

  test("a new timestamp and the agent's own edits are no obstacle", async () => {
    using scratch = createScratch({ file: "a" });
    const tools = testTools(scratch.workspace);
    await tools.read("file");
    utimesSync(scratch.path("file"), 1, 1);
    await tools.edit("file", "a", "b");
    await tools.edit("file", "b", "c");
    await tools.write("file", "d");
    expect(scratch.read("file")).toBe("d");
  });

  test("of two agents that write at once, one is refused", async () => {
    using scratch = createScratch({ file: "start" });
    const agents = [testTools(scratch.workspace), testTools(scratch.workspace)];
    for (const agent of agents) await agent.read("file");
    const results = await Promise.allSettled(agents.map((agent, index) => agent.write("file", `agent ${index}`)));
    expect(results.map(({ status }) => status).sort()).toEqual(["fulfilled", "rejected"]);
    expect(scratch.read("file")).toBe(`agent ${results.findIndex(({ status }) => status === "fulfilled")}`);
  });
});

test("a file is replaced only once all of it was read", async () => {
  using scratch = createScratch({ file: "x\n".repeat(5200) });
  const tools = testTools(scratch.workspace);
  await expect(tools.write("file", "y")).rejects.toThrow("Read all of it");
  expect(await tools.read("file")).toContain("[Lines 1-2000 of 5200. Continue with offset=2001.]");
  await expect(tools.write("file", "y")).rejects.toThrow("3200 lines");
  expect(scratch.read("file")).toHaveLength(10_400);
  await tools.read("file", { offset: 2001, limit: 3200 });
  await tools.write("file", "y");
  expect(scratch.read("file")).toBe("y");
});

test("a line that was cut counts as unseen until it is read alone", async () => {
  using scratch = createScratch({ file: `short\n${"x".repeat(5000)}\n` });
  const tools = testTools(scratch.workspace);
  await tools.read("file");
  await expect(tools.write("file", "y")).rejects.toThrow("1 line of");
  await tools.read("file", { offset: 2, limit: 1 });
  await tools.write("file", "y");
  expect(scratch.read("file")).toBe("y");
});
