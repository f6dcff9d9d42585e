import { spawnSync } from "node:child_process";
import { existsSync } from "node:fs";
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";
import { createScratch, HARU, startModelServer, stdioServer } from "@haru/testkit";
import { describe, expect, test, vi } from "vitest";

const inCheckout = (path) => fileURLToPath(new URL(`../../../../../${path}`, import.meta.url));
const SDK = inCheckout("node_modules/.cache/claude-sdk/node_modules/@anthropic-ai/claude-agent-sdk/sdk.mjs");
const sdk = existsSync(SDK) ? await import(SDK) : undefined;
const { z } = createRequire(new URL("../../../../agent-sdk/package.json", import.meta.url))("zod");

const write = (file_path) => ({ name: "Write", input: { file_path, content: "from the model" } });
const bash = (command) => ({ name: "Bash", input: { command } });
const allow = async (_, input) => ({ behavior: "allow", updatedInput: input });

async function start(script) {
  const scratch = createScratch();
  const server = await startModelServer(script);
  const base = { pathToClaudeCodeExecutable: HARU, cwd: scratch.project, env: { ...scratch.env, ...server.env } };
  const query = (prompt, options) => sdk.query({ prompt, options: { ...base, ...options } });
  return {
    scratch,
    server,
    query,
    run: (prompt, options) => Array.fromAsync(query(prompt, options)),
    async [Symbol.asyncDispose]() {
      await server[Symbol.asyncDispose]();
      scratch[Symbol.dispose]();
      expect(server.violations).toEqual([]);
    },
  };
}

describe.skipIf(!sdk)("Claude Code's own client", () => {
  test("completes a task with canUseTool", async () => {
    await using it = await start([{ calls: [write("a.txt"), bash("touch b")] }, { text: "Done." }]);
    const asked = [];
    const messages = await it.run("go", {
      canUseTool: async (name, input) => {
        asked.push([name, input.file_path ?? input.command]);
        if (name === "Bash") return { behavior: "deny", message: "No shell today." };
        return { behavior: "allow", updatedInput: { ...input, content: "from the host" } };
      },
    });
    expect(asked).toEqual([
      ["Write", it.scratch.path("a.txt")],
      ["Bash", "touch b"],
    ]);
    expect(it.scratch.read("a.txt")).toBe("from the host");
    expect(existsSync(it.scratch.path("b"))).toBe(false);
    expect(it.server.requests[1].text).toContain("No shell today.");
    expect(messages.map(({ type }) => type).join(" ")).toBe("system assistant assistant user user assistant result");
    expect(messages.at(-1)).toMatchObject({ result: "Done.", permission_denials: [{ tool_name: "Bash" }] });
  });

  test("keeps the suggested rules for the session, and saves none", async () => {
    await using it = await start([{ calls: [bash("touch b")] }, { calls: [bash("touch b")] }, { text: "Done." }]);
    const canUseTool = vi.fn(async (_, __, { suggestions }) => ({
      behavior: "allow",
      updatedPermissions: suggestions,
    }));
    expect((await it.run("go", { canUseTool })).at(-1)).toMatchObject({ is_error: false, permission_denials: [] });
    expect(canUseTool).toHaveBeenCalledTimes(1);
    expect(existsSync(it.scratch.path(".haru"))).toBe(false);
  });

  test("answers a question and approves a plan", async () => {
    const questions = [{ question: "Which?", header: "Pick", options: [{ label: "A" }, { label: "B" }] }];
    await using it = await start([
      { calls: [{ name: "AskUserQuestion", input: { questions } }] },
      { calls: [{ name: "ExitPlanMode", input: { plan: "Write it." } }] },
      { calls: [write("a.txt")] },
      { text: "Done." },
    ]);
    const asked = [];
    await it.run("go", {
      permissionMode: "plan",
      canUseTool: (name, input) => {
        asked.push(name);
        return allow(name, name === "AskUserQuestion" ? { ...input, answers: { "Which?": "B" } } : input);
      },
    });
    expect(asked).toEqual(["AskUserQuestion", "ExitPlanMode", "Write"]);
    expect(it.server.requests[1].text).toContain("Which? → B");
    expect(it.scratch.read("a.txt")).toBe("from the model");
  });

  test("runs hooks, and one that throws lets nothing through", async () => {
    await using it = await start([{ calls: [write("a.txt"), bash("touch b"), write("c.txt")] }, { text: "Done." }]);
    const guard = async ({ tool_input }) => {
      if (tool_input.command) throw new Error("broken");
      const refusal = { hookEventName: "PreToolUse", permissionDecision: "deny", permissionDecisionReason: "Not a." };
      return tool_input.file_path.endsWith("a.txt") ? { hookSpecificOutput: refusal } : {};
    };
    const after = vi.fn(async () => ({}));
    await it.run("go", {
      permissionMode: "bypassPermissions",
      allowDangerouslySkipPermissions: true,
      hooks: { PreToolUse: [{ matcher: "Write|Bash", hooks: [guard] }], PostToolUse: [{ hooks: [after] }] },
    });
    expect(["a.txt", "b", "c.txt"].map((name) => existsSync(it.scratch.path(name)))).toEqual([false, false, true]);
    expect(after.mock.calls).toMatchObject([[{ tool_name: "Write" }, expect.any(String), {}]]);
  });

  test("serves tools from its own process", async () => {
    await using it = await start([{ calls: [{ name: "mcp__calc__add", input: { a: 20, b: 22 } }] }, { text: "Done." }]);
    const add = sdk.tool("add", "Adds", { a: z.number(), b: z.number() }, async ({ a, b }) => ({
      content: [{ type: "text", text: `sum=${a + b}` }],
    }));
    const mcpServers = { calc: sdk.createSdkMcpServer({ name: "calc", tools: [add] }) };
    const [init] = await it.run("go", { mcpServers, allowedTools: ["mcp__calc__add"] });
    expect(init.mcp_servers).toEqual([{ name: "calc", status: "connected" }]);
    expect(init.tools).toContain("mcp__calc__add");
    expect(it.server.requests[1].text).toContain("sum=42");
  });

  test.each(["argv", "initialize"])("takes servers, settings, rules and folders by %s", async (way) => {
    const read = { name: "Read", input: { file_path: "~/more/a.txt" } };
    await using it = await start([{ calls: [{ name: "mcp__far__echo" }, read, bash("touch b")] }, { text: "Done." }]);
    it.scratch.write({ "~/more/a.txt": "MARKER" });
    const deliveries = ["mcpServers", "settings", "disallowedTools", "additionalDirectories"];
    const messages = await it.run("go", {
      ...Object.fromEntries(deliveries.map((name) => [`${name}Delivery`, way])),
      mcpServers: { far: stdioServer({ tools: [{ name: "echo" }] }) },
      settings: { permissions: { allow: ["mcp__far", "Bash"] } },
      disallowedTools: ["Bash(touch *)"],
      additionalDirectories: [it.scratch.path("~/more")],
      hooks: { UserPromptSubmit: [{ onFailure: "block", hooks: [async () => ({})] }] },
    });
    expect(it.server.requests[1].text).toMatch(/echo got.*MARKER/);
    expect(messages.at(-1).permission_denials).toMatchObject([{ tool_name: "Bash" }]);
  });

  test("interrupts, then changes the mode and the model", async () => {
    await using it = await start([
      { text: "Never ends", fault: "stall" },
      { calls: [write("a.txt")] },
      { text: "Done." },
    ]);
    const second = Promise.withResolvers();
    const user = (content) => ({ type: "user", message: { role: "user", content }, parent_tool_use_id: null });
    const query = it.query(
      (async function* () {
        yield user("first");
        await second.promise;
        yield user("second");
      })(),
    );
    const messages = Array.fromAsync(query);
    await vi.waitFor(() => expect(it.server.requests).toHaveLength(1), 20_000);
    await query.interrupt();
    await expect(query.setPermissionMode("bypassPermissions")).rejects.toThrow("--allow-dangerously");
    await query.setPermissionMode("acceptEdits");
    await query.setModel("anthropic/claude-haiku-4-5");
    expect(await query.mcpServerStatus()).toEqual([]);
    expect(await query.supportedCommands()).toContainEqual(expect.objectContaining({ name: "compact" }));
    await expect(query.rewindFiles("x")).rejects.toThrow("does not support");
    second.resolve();
    expect((await messages).filter(({ type }) => type === "result")).toMatchObject([
      { is_error: true, terminal_reason: "aborted_streaming" },
      { is_error: false, result: "Done." },
    ]);
    expect(it.server.requests[1].body.model).toBe("claude-haiku-4-5");
    expect(it.scratch.read("a.txt")).toBe("from the model");
  });

  test("resumes with another system prompt", async () => {
    await using it = await start([{ text: "One." }, { text: "Two." }]);
    const [{ session_id }] = await it.run("Remember 7.", { systemPrompt: "Be terse." });
    const messages = await it.run("What was it?", { resume: session_id, systemPrompt: "Be kind." });
    expect(messages.at(-1)).toMatchObject({ session_id, result: "Two." });
    expect(it.server.requests[1].text).toContain("Remember 7.");
    expect(it.server.requests.map(({ body }) => body.system[0].text)).toEqual(["Be terse.", "Be kind."]);
  });

  test("gets structured output and partial messages, with every harmless option set", async () => {
    await using it = await start([
      { text: "Here.", calls: [{ name: "StructuredOutput", input: { n: 3 } }] },
      { text: "." },
    ]);
    const messages = await it.run("go", {
      outputFormat: { type: "json_schema", schema: { type: "object", properties: { n: { type: "number" } } } },
      includePartialMessages: true,
      ...{ thinking: { type: "enabled", budgetTokens: 2000, display: "summarized" }, effort: "low", debug: true },
      ...{ tools: [], settingSources: [], maxTurns: 3, maxBudgetUsd: 1, fallbackModel: "haiku", betas: ["x"] },
      ...{ persistSession: false, strictMcpConfig: true, agents: { critic: { description: "d", prompt: "p" } } },
    });
    expect(messages[0]).toMatchObject({ tools: ["StructuredOutput"], agents: expect.arrayContaining(["critic"]) });
    expect(messages.map(({ event }) => event?.delta?.text ?? "").join("")).toBe("Here..");
    expect(messages.at(-1)).toMatchObject({ subtype: "success", structured_output: { n: 3 } });
  });

  test("offers the model only the skills that are listed", async () => {
    const load = (skill) => ({ name: "Skill", input: { skill } });
    await using it = await start([{ calls: [load("xls"), load("pdf")] }, { text: "Done." }]);
    for (const name of ["pdf", "xls"]) {
      it.scratch.write({ [`.claude/skills/${name}/SKILL.md`]: `---\ndescription: ABOUT-${name}\n---\nBODY-${name}` });
    }
    await it.run("go", { skills: ["pdf"] });
    expect(it.server.requests[1].text.match(/(ABOUT|BODY)-\w+/g)).toEqual(["ABOUT-pdf", "BODY-pdf"]);
  });

  test("gets lines that fit its declared types", async () => {
    await using it = await start([
      { error: "rate_limit", retryAfterSeconds: 0 },
      {
        reasoning: "Hm.",
        text: "Here.",
        calls: [write("a.txt"), { name: "Agent", input: { description: "d", prompt: "p", model: "haiku" } }],
      },
      { calls: [bash("pwd")] },
      { text: "Found." },
      { text: "Done." },
      { error: "auth" },
    ]);
    const lines = [];
    for (const model of ["opus", "sonnet", "nobody/none"]) {
      const read = async () => {
        for await (const line of it.query("go", { model, includePartialMessages: true })) lines.push(line);
      };
      // It throws after a result that is an error.
      await read().catch(() => {});
    }
    expect(lines.filter(({ type }) => type === "result").map(({ is_error }) => is_error)).toEqual([false, true, true]);
    const paths = { "@anthropic-ai/sdk/*": [inCheckout("packages/agent-core/node_modules/@anthropic-ai/sdk/*")] };
    const typeRoots = [inCheckout("node_modules/@types")];
    it.scratch.write({
      "tsconfig.json": JSON.stringify({
        compilerOptions: {
          strict: true,
          noEmit: true,
          skipLibCheck: true,
          module: "preserve",
          types: ["node"],
          typeRoots,
          paths,
        },
      }),
      "lines.ts": [
        `import type { SDKAssistantMessage, SDKMessage } from ${JSON.stringify(SDK.replace(/mjs$/, "js"))};`,
        "// @ts-expect-error Types that were not found would let anything through.",
        'const wrong: SDKAssistantMessage["message"] = {};',
        // `summary` and `receipts` are haru's own.
        ...lines.map(({ summary, receipts, ...line }) => `(${JSON.stringify(line)}) satisfies SDKMessage;`),
      ].join("\n"),
    });
    const check = spawnSync(inCheckout("node_modules/.bin/tsc"), ["-p", it.scratch.project], { encoding: "utf8" });
    expect(check).toMatchObject({ status: 0, stdout: "" });
  }, 60_000);

  test.each([
    [{ sandbox: { enabled: true }, settingsDelivery: "initialize" }, "sandbox"],
    [{ managedSettings: { permissions: { deny: ["Bash"] } } }, "--managed-settings"],
  ])("is refused a limit that haru cannot keep: %j", async (options, cause) => {
    await using it = await start([]);
    await expect(it.run("go", options)).rejects.toThrow(cause);
  });
});
