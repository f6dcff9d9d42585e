import { existsSync, statSync } from "node:fs";
import { placeAt, placesToLook } from "@haru/agent-sdk";
import { createScratch, runHaru, startModelServer, startTerminal } from "@haru/testkit";
import { expect, test } from "vitest";

const [ENTER, ESC] = ["\r", "\x1b"];
const KEY = "sk-test-0123456789abcdef";
const paste = (text) => `\x1b[200~${text}\x1b[201~`;
const listing = (...ids) => ({ routes: { "/v1/models": { data: ids.map((id) => ({ id })) } } });

// Naming a server keeps the set-up away from this machine's usual ports.
const start = (scratch, server, { args = [], env = {}, ...size } = {}) =>
  startTerminal(scratch, args, { ...size, env: { OLLAMA_HOST: server.url, ANTHROPIC_BASE_URL: server.url, ...env } });

async function pick(terminal, label) {
  const menu = await terminal.waitFor("❯ 1  Anthropic");
  terminal.type(new RegExp(`(\\d)  ${label}`).exec(menu)[1]);
}

test("a first run takes a pasted key unseen, answers the waiting prompt, and needs nothing the next time", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([{ text: "First answer." }, { text: "Second answer." }], { apiKey: KEY });
  await using terminal = start(scratch, server, { args: ["hello"], columns: 80, rows: 24 });

  const menu = await terminal.waitFor("esc backs out");
  expect(menu).toMatch(/Anthropic +claude-sonnet-5-6 +\$2\.00 in, \$10\.00 out/);
  expect(menu).toContain("is not an API key");
  expect(menu).toContain("Watch the demo");

  await pick(terminal, "Anthropic");
  await terminal.waitFor("https://platform.claude.com/settings/keys");
  terminal.type(paste(` ${KEY}\n`));
  await terminal.waitFor(`${KEY.length} characters`);
  terminal.type(ENTER);
  await terminal.waitFor("First answer.");

  expect(terminal.raw()).not.toContain("0123456789");
  expect(terminal.screen()).not.toContain("Paste your");
  expect(statSync(scratch.path("~/.haru/credentials.json")).mode & 0o777).toBe(0o600);
  expect(JSON.parse(scratch.read("~/.haru/settings.json"))).toEqual({ model: "anthropic/claude-sonnet-5-6" });
  const next = await runHaru(scratch, ["-p", "again"], { env: { ANTHROPIC_BASE_URL: server.url } });
  expect(next.stdout).toBe("Second answer.\n");
  expect(server.violations).toEqual([]);
});

test("a folder that was refused trust before the set-up does not ask again after it", async () => {
  using scratch = createScratch({ ".claude/settings.json": '{"permissions":{"allow":["Bash(make)"]}}' });
  await using server = await startModelServer([]);
  await using terminal = start(scratch, server);
  await terminal.waitFor("No, go on without it");
  terminal.type("1");
  await pick(terminal, "Anthropic");
  await terminal.waitFor("Paste your");
  terminal.type(paste(KEY));
  await terminal.waitFor(`${KEY.length} characters`);
  terminal.type(ENTER);
  expect(await terminal.waitFor("% context")).toContain("Skipped what");
});

test("the session that follows haru setup keeps to the flags that were given", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  const args = ["setup", "--permission-mode", "plan"];
  await using terminal = start(scratch, server, { args, env: { ANTHROPIC_API_KEY: KEY } });
  await pick(terminal, "Anthropic");
  expect(await terminal.waitFor("% context")).toContain("plan mode");
});

test("a running server's models are listed, and the chosen one works later without its variable", async () => {
  using scratch = createScratch({ "~/.haru/settings.json": '{"theme":"dark"}' });
  const many = Array.from({ length: 40 }, (_, index) => `model-${index}`);
  await using server = await startModelServer([{ text: "Hi." }], listing(...many, "qwen3:8b", "nomic-embed-text"));
  await using terminal = start(scratch, server);

  await terminal.waitFor("41 models");
  await pick(terminal, "Ollama");
  await terminal.waitFor("1 of 41");
  terminal.type("qwen");
  await terminal.waitFor("❯ qwen3:8b");
  terminal.type(ENTER);
  await expect
    .poll(() => JSON.parse(scratch.read("~/.haru/settings.json")), { timeout: 10_000 })
    .toEqual({
      theme: "dark",
      model: "ollama/qwen3:8b",
      providers: { ollama: { baseUrl: `${server.url}/v1` } },
    });

  expect((await runHaru(scratch, ["-p", "hello"])).stdout).toBe("Hi.\n");
  expect(server.requests[0].body.model).toBe("qwen3:8b");
});

test("a typed address is checked, then saved as a provider of its own", async () => {
  using scratch = createScratch();
  await using empty = await startModelServer([], { routes: { "/v1/models": {} } });
  await using server = await startModelServer([{ text: "Hi." }]);
  await using terminal = start(scratch, empty, { args: ["hello"] });

  await pick(terminal, "A local server");
  await terminal.waitFor("Where is the server?");
  terminal.type(`${empty.url}\r`);
  await terminal.waitFor("Is the server running?");
  terminal.type(`${new URL(server.url).host}\r`);
  await terminal.waitFor("❯ 1  test-model");
  terminal.type(ENTER);
  await terminal.waitFor("Hi.");
  expect(JSON.parse(scratch.read("~/.haru/settings.json")).model).toBe(
    `127.0.0.1-${new URL(server.url).port}/test-model`,
  );
});

test.each([
  ["Esc", ESC],
  ["Ctrl+C", "\x03"],
])("a mangled key is refused, and %s leaves with nothing saved", async (_, quit) => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  await using terminal = start(scratch, server);

  await pick(terminal, "OpenAI");
  await terminal.waitFor("Paste your OpenAI API key");
  terminal.type("“sk-quoted”\r");
  await terminal.waitFor("Copy it again");
  terminal.type(ESC);
  await terminal.waitFor("Choose a model");
  terminal.type(quit);

  expect(await terminal.exited).toBe(2);
  expect(terminal.cursor().visible).toBe(true);
  expect(existsSync(scratch.path("~/.haru"))).toBe(false);
});

test("a key in the environment is used, and not copied to disk", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  await using terminal = start(scratch, server, { args: ["setup"], env: server.env });

  await pick(terminal, "Google");
  await expect.poll(() => existsSync(scratch.path("~/.haru/settings.json")), { timeout: 10_000 }).toBe(true);
  expect(JSON.parse(scratch.read("~/.haru/settings.json")).model).toBe("google/gemini-4-hydrogen");
  expect(existsSync(scratch.path("~/.haru/credentials.json"))).toBe(false);
});

test("the demo starts from the set-up", async () => {
  using scratch = createScratch();
  await using server = await startModelServer([]);
  await using terminal = start(scratch, server);

  await pick(terminal, "Watch the demo");
  await terminal.waitFor((screen) => /scripted/i.test(screen) && !screen.includes("Choose a model"));
  expect(server.requests).toEqual([]);
});

test("the usual ports are looked at only when no server is named", () => {
  const addresses = (config) => placesToLook(config).map(({ endpoint }) => endpoint.baseUrl);
  expect(addresses({ env: {}, providers: { lmstudio: { baseUrl: "http://localhost:5000" } } })).toEqual([
    "http://127.0.0.1:11434/v1",
    "http://127.0.0.1:8080/v1",
    "http://localhost:5000/v1",
  ]);
  expect(addresses({ env: { OLLAMA_HOST: "box:1" } })).toEqual(["http://box:1/v1"]);
  expect(addresses({ env: { HARU_LOCAL_BASE_URL: "http://box:2" } })).toEqual(["http://box:2/v1"]);
});

test.each([
  ["https://openai", "openai-https"],
  ["[::1]:8000", "1-8000"],
  ["My-Box.local:8000/v1", "my-box.local-8000"],
])("the server at %s is named %s", (address, name) => {
  expect(placeAt(address).provider).toBe(name);
});
