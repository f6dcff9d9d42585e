import { createScratch, ENGINE_ERROR, FUZZ_TIMEOUT, fuzz, runHaru, startModelServer } from "@haru/testkit";
import { expect, test } from "vitest";

const PNG = "iVBORw0KGgoAAAANSUhEUgAAAAEAAAABCAYAAAAfFcSJAAAADUlEQVR42mNk+M9QDwADhgGAWjR9awAAAABJRU5ErkJggg==";
const user = (content) => ({ type: "user", uuid: "u", message: { role: "user", content } });
const control = (request) => ({ type: "control_request", request_id: "r", request });
const samples = [
  user("Run the tests 하루"),
  user([
    { type: "text", text: "Look" },
    { type: "image", source: { type: "base64", media_type: "image/png", data: PNG } },
  ]),
  control({ subtype: "set_permission_mode", mode: "plan" }),
  control({ subtype: "initialize", systemPrompt: ["a"], hooks: { Stop: [{ hookCallbackIds: ["h"] }] } }),
  control({ subtype: "mcp_status" }),
  { type: "control_response", response: { subtype: "success", request_id: "r", response: { behavior: "allow" } } },
  { type: "control_cancel_request", request_id: "r" },
].map((line) => JSON.stringify(line));
const words = [
  ...'{}[]",:\\',
  "\\ud800",
  "\\u0000",
  "null",
  '{"a":',
  "user",
  "text",
  "image",
  "control_request",
  "keep_alive",
];
const BATCH = 100;

async function send(lines) {
  using scratch = createScratch();
  await using server = await startModelServer(() => ({ text: "Fine." }));
  const args = ["-p", "--input-format", "stream-json", "--output-format", "stream-json", "--model", "sonnet"];
  const stdin = [JSON.stringify(user("first")), ...lines, JSON.stringify(user("the last"))].join("\n");
  const { stdout, stderr } = await runHaru(scratch, args, { env: server.env, stdin });
  expect((stdout + stderr).split("\n").filter((line) => ENGINE_ERROR.test(line))).toEqual([]);
  expect(server.violations).toEqual([]);
  expect(server.requests.at(-1).text).toContain("the last");
  expect(JSON.parse(stdout.split("\n").findLast((line) => line.includes('"type":"result"')))).toMatchObject({
    result: "Fine.",
  });
}

test("whatever lines come, haru makes no bad request, and answers the next good one", {
  timeout: FUZZ_TIMEOUT,
}, async () => {
  const lines = [];
  const read = (line) => lines.push(line) < BATCH || send(lines.splice(0));
  await fuzz({ samples, words, runs: BATCH, isJson: true, read });
});
