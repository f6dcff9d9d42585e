// biome-ignore-all lint/suspicious/noTemplateCurlyInString: these are placeholders in settings
import { expect, test } from "vitest";
import { moverOf } from "./paths.ts";
import { scrub } from "./scrub.ts";

const server = (entry) => ({ mcpServers: { a: entry } });
const hook = (command) => ({ hooks: { Stop: [{ hooks: [{ type: "command", command }] }] } });

test.each([
  { env: { NPM_TOKEN: "hunter2" } },
  { env: { DATABASE_URL: "postgres://me:hunter2@db/x" } },
  server({ headers: { "X-Team": "hunter2" } }),
  server({ headers: { Authorization: "Bearer ${A} hunter2" } }),
  server({ env: { LOGIN: "hunter2" } }),
  server({ env: { API_KEY: "${API_KEY:-hunter2}" } }),
  server({ args: ["--api-key", "hunter2"] }),
  server({ args: ["--token=hunter2"] }),
  server({ url: "https://example.com/mcp?key=hunter2" }),
  server({ oauth: { clientSecret: "hunter2" } }),
  { pluginConfigs: { "a@b": { options: { password: "pa$hunter2" } } } },
  { pluginConfigs: { "a@b": { options: { password: "hunter2$X" } } } },
  { pluginConfigs: { "a@b": { options: { api_keys: ["hunter2"] } } } },
  { providers: { mine: { baseUrl: "https://me:hunter2@example.com/v1" } } },
  { shop: { source: { source: "git", url: "https://hunter2@example.com/shop.git" } } },
  hook('curl -H "Authorization: Bearer hunter2hunter2" example.com'),
])("a secret is taken from %j", (settings) => {
  const { value, taken } = scrub(settings);
  expect(JSON.stringify(value)).not.toContain("hunter2");
  expect(taken).toHaveLength(1);
});

test.each([
  { enterKey: "send", model: "anthropic/claude-sonnet-5-6", env: { EDITOR: "vim" } },
  { providers: { mine: { apiKeyEnv: "MY_KEY" } }, permissions: { deny: ["Bash(login --password=x)"] } },
  server({ headers: { Authorization: "Bearer ${TOKEN}" }, env: { READ_ONLY: "true", ROOT: "/srv", KEY: "${KEY}" } }),
  server({ command: "git", args: ["ssh://git@example.com/x"] }),
  hook('TOKEN="$(cat token)" notify --key $KEY'),
  { connections: { calendar: { id: "c_1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d7e@group.calendar.google.com" } } },
  { shop: { gitCommitSha: "1a2b3c4d5e6f7a8b9c0d1e2f3a4b5c6d7e8f9a0b" } },
])("%j is left as it is", (settings) => {
  expect(scrub(settings)).toEqual({ value: settings, taken: [] });
});

test.each([
  ["/home/mina", "/Users/$&"],
  ["Read(//home/mina/x) and '/home/mina/.haru/y'", "Read(//Users/$&/x) and '/srv/haru/y'"],
  ["/home/mina/.haru-old", "/Users/$&/.haru-old"],
  ["/home/minaj /mnt/home/mina https://host/home/mina", "/home/minaj /mnt/home/mina https://host/home/mina"],
])("%s moves to %s", (before, after) => {
  const move = moverOf(new Map(Object.entries({ "/home/mina": "/Users/$&", "/home/mina/.haru": "/srv/haru" })));
  expect(move(before)).toBe(after);
});
