// The client that the conformance suite drives: a real session, with a scripted model and a user who agrees.
import { type Asker, type Host, InteractiveSession, type JsonObject, textOf } from "../packages/agent-sdk/src/index.ts";
import { createScratch, type ScriptedStep, scriptedModel } from "../packages/testkit/src/index.ts";

const MAX_LOGINS = 3;
const scenario = process.env.MCP_CONFORMANCE_SCENARIO ?? "";
const given = JSON.parse(process.env.MCP_CONFORMANCE_CONTEXT ?? "{}");

// What a user would write in the server's entry.
const oauth = {
  clientId: given.client_id,
  clientSecret: given.client_secret,
  privateKey: given.private_key_pem,
  algorithm: given.signing_algorithm,
  grant: scenario.startsWith("auth/client-credentials") ? "client_credentials" : undefined,
  clientMetadataUrl: scenario === "auth/basic-cimd" ? "https://conformance-test.local/client-metadata.json" : undefined,
};

/** Leaves a form's fields at their defaults, and a login to the browser. */
const ask: Asker = ({ isSecret }) => (isSecret ? new Promise(() => {}) : Promise.resolve([]));

using scratch = createScratch();
const steps: ScriptedStep[] = [];
const hosts: Host[] = [];
await using session = await InteractiveSession.create({
  cwd: scratch.project,
  env: scratch.env,
  model: scriptedModel(steps),
  mcpConfig: [JSON.stringify({ suite: { type: "http", url: process.argv.at(-1), oauth } })],
  allowedTools: ["mcp__suite"],
  ask,
  extensions: [
    (host) => {
      hosts.push(host);
      return {};
    },
  ],
});
const [{ mcp }] = hosts as [Host];
session.subscribe((event) => {
  if (event.type === "tool_end") console.error(textOf(event.result.message));
  if (event.type !== "notice") return;
  console.error(event.text);
  const address = /^Log in at (\S+)$/.exec(event.text)?.[1];
  if (address) void fetch(address);
});

const needsLogin = (): boolean => mcp.servers()[0]?.status === "needs-auth";
const send = async (prompt: string): Promise<void> => console.error(JSON.stringify((await session.send(prompt)).end));

await send("/mcp list");
for (let logins = 0; logins < MAX_LOGINS; logins++) {
  if (needsLogin()) await send("/mcp login suite");
  const [tool] = mcp.allTools();
  if (tool) {
    const required = (tool.schema?.required ?? []) as string[];
    const input: JsonObject = Object.fromEntries(required.map((name) => [name, 2]));
    steps.push({ calls: [{ name: tool.name, input }] }, { text: "done" });
    await send("Call the tool.");
  }
  if (!needsLogin()) break;
}
