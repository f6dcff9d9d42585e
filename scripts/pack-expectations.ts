// What the model says to each example and to the smoke task, and what must come of it.
import assert from "node:assert/strict";
import { crc32, deflateSync } from "node:zlib";
import type { JsonObject } from "@haru/agent-sdk";
import { type Scratch, type ScriptedReply, startModelServer, stdioServer } from "../packages/testkit/src/index.ts";

/** Runs the program with these variables added, and gives all that it printed. */
type Run = (env: Record<string, string>) => Promise<string>;

const call = (name: string, input: JsonObject): ScriptedReply => ({ calls: [{ name, input }] });

/** The program finds its model as a user's would, in the environment. Gives the text of each request. */
async function converse(run: Run, script: ScriptedReply[], output: string): Promise<string[]> {
  await using server = await startModelServer(script);
  assert.equal(await run(server.env), output);
  assert.deepEqual(server.violations, []);
  assert.equal(server.requests.length, script.length);
  return server.requests.map(({ text }) => text);
}

export const CHECKS: Record<string, (scratch: Scratch, run: Run) => Promise<void>> = {
  async query(_, run) {
    const script = [call("Stock", { fruit: "plums" }), { text: "There are 31." }];
    const [, last = ""] = await converse(run, script, "There are 31. (requests: 2)\n");
    assert.match(last, /31 crates/);
  },

  async session(_, run) {
    const script = [
      call("Bash", { command: "touch haiku.txt && chmod 777 haiku.txt" }),
      call("Write", { file_path: "haiku.txt", content: "Dew\n" }),
      ...["Written.", "Ahoy!", "A haiku."].map((text) => ({ text })),
    ];
    const output = "[refused Bash]\n[allowed Write]\nWritten.\nAhoy!\nA haiku.\n";
    const [forked = "", resumed = ""] = (await converse(run, script, output)).slice(-2);
    assert.match(forked, /Written\..*pirate/);
    assert.match(resumed, /Written\./);
    assert.doesNotMatch(resumed, /pirate/);
  },

  async provider(_, run) {
    const output = "Noted.\nOn Friday.\nThe model is now echo/loud.\nTHANK YOU\n";
    const [request = ""] = await converse(run, [{ text: "On Friday." }], output);
    assert.match(request, /The release is on Friday\./);
  },

  async smoke(scratch, run) {
    const page = (): Response => new Response("<h1>Tides</h1>", { headers: { "content-type": "text/html" } });
    await using site = Bun.serve({ hostname: "127.0.0.1", port: 0, fetch: page });
    const hook = { matcher: "Glob", hooks: [{ type: "command", command: "echo hook-$((6 * 7)) >&2; exit 2" }] };
    scratch.write({
      "notes.txt": "a needle\n",
      "list.txt": "one\n",
      "wide.png": blackPng(4000, 40),
      "small.png": blackPng(40, 40),
      ".mcp.json": JSON.stringify({ mcpServers: { kit: stdioServer({ tools: [{ name: "ping" }] }) } }),
      ".haru/settings.json": JSON.stringify({ hooks: { PostToolUse: [hook] } }),
      ".agents/skills/brew/SKILL.md": "---\ndescription: Brews tea\n---\nSteep for three minutes.\n",
      "~/shed/garden/.claude-plugin/plugin.json": JSON.stringify({ name: "garden" }),
      "~/shed/garden/skills/water/SKILL.md": "---\ndescription: Waters plants\n---\nWater at dusk.\n",
      "~/shed/.claude-plugin/marketplace.json": JSON.stringify({
        name: "shed",
        owner: { name: "Tests" },
        plugins: [{ name: "garden", source: "./garden" }],
      }),
    });
    // Each step is a reply, and what the next request must hold for the first time.
    const steps: [ScriptedReply, string?][] = [
      [call("Grep", { pattern: "need.e", output_mode: "content" }), "a needle"],
      [call("Glob", { pattern: "*.txt" }), "hook-42"],
      [call("Read", { file_path: "wide.png" }), "shown at 2000x20"],
      [call("Read", { file_path: "notes.txt" })],
      [call("Edit", { file_path: "notes.txt", old_string: "needle", new_string: "pin" })],
      [call("Bash", { command: "echo two >> list.txt; echo sum-$((1 + 2))" }), "sum-3"],
      [call("Skill", { skill: "brew" }), "Steep for three minutes."],
      [call("Skill", { skill: "garden:water" }), "Water at dusk."],
      [call("Double", { value: 21 }), "doubled to 42"],
      [call("Greet", { name: "Mina" }), "greeted Mina"],
      [call("mcp__kit__ping", {}), "ping got {}"],
      [call("WebFetch", { url: site.url.href }), "# Tides"],
      [call("Agent", { description: "Look", prompt: "Look around.", subagent_type: "Explore" }), "Look around."],
      [{ text: "All is quiet." }, "All is quiet."],
      [{ text: "Tried." }, "Review a change as"],
      [{ text: "No findings." }],
    ];
    const script = steps.map(([reply]) => reply);
    const requests = await converse(run, script, "done\n");
    for (const [index, [, expected]] of steps.entries()) {
      const first = requests.findIndex((text) => text.includes(expected ?? ""));
      if (expected) assert.equal(first, index + 1, `Request ${index + 1} should be the first to hold "${expected}".`);
    }
  },
};

function blackPng(width: number, height: number): Buffer {
  const word = (value: number): Buffer => Buffer.from(value.toString(16).padStart(8, "0"), "hex");
  const chunk = (type: string, ...data: Buffer[]): Buffer => {
    const body = Buffer.concat([Buffer.from(type), ...data]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", word(width), word(height), Buffer.of(8, 0, 0, 0, 0)),
    chunk("IDAT", deflateSync(Buffer.alloc((width + 1) * height))),
    chunk("IEND"),
  ]);
}
