import { once } from "node:events";
import { createServer } from "node:http";
import { expect, onTestFinished, test } from "vitest";
import { call, openRig } from "../subagents/test-session.ts";

test("a hook gets what WebFetch found in Claude Code's shape, and can rewrite it", async () => {
  const server = createServer((_, response) => response.end("한글")).listen(0, "127.0.0.1");
  onTestFinished(() => void server.close());
  await once(server, "listening");
  const url = `http://127.0.0.1:${server.address().port}/`;
  const hookSpecificOutput = { hookEventName: "PostToolUse", updatedToolOutput: { url, code: 200, result: "hidden" } };
  const command = `cat > in.json; echo '${JSON.stringify({ hookSpecificOutput })}'`;
  const settings = { hooks: { PostToolUse: [{ matcher: "WebFetch", hooks: [{ type: "command", command }] }] } };
  await using rig = await openRig(
    { go: [call("WebFetch", { url })] },
    { "~/.claude/settings.json": JSON.stringify(settings) },
    { approve: async () => ({ allow: true }) },
  );
  await rig.session.send("go");
  expect(JSON.parse(rig.scratch.read("in.json")).tool_response).toEqual({
    url,
    result: "한글",
    code: 200,
    codeText: "OK",
    bytes: 6,
    durationMs: expect.any(Number),
  });
  expect(rig.results("go")).toEqual(["hidden"]);
});
