import { randomBytes } from "node:crypto";
import { once } from "node:events";
import { createServer, isIP } from "node:net";
import { isLoopback, messageOf } from "@haru/agent-sdk";
import { askFor } from "../connections/questions.ts";
import { saveConnection } from "../connections/store.ts";
import type { Connector, Finding } from "../connections/types.ts";
import { servingNow } from "../serve/status.ts";
import { type Address, CHALLENGE, DEFAULT_HOST, DEFAULT_PORT, NO_TOKEN, readEndpoint, urlOf } from "./config.ts";

const EXPOSED = "Other machines can reach it, and it is plain HTTP: keep it inside a VPN, or behind a proxy with TLS.";

export const connector: Connector = {
  async connect(dialog, { haruHome }, account) {
    if (account !== undefined) throw new Error("There is one endpoint, and it has no name. Run haru connect endpoint.");
    const before = await readEndpoint(haruHome).catch(() => undefined);
    dialog.say(`Whoever has the token can talk to haru as you. On ${DEFAULT_HOST}, only this machine can reach it.`);
    const usual = before?.config.host ?? DEFAULT_HOST;
    const host = await askFor(dialog, "Address to listen on", usual, hostOf, "Give an IP address, with no port.");
    if (!isLoopback(urlOf({ host, port: DEFAULT_PORT })) && !(await dialog.confirm(`${EXPOSED} Go on?`)))
      throw new Error("Nothing was saved.");
    const initial = String(before?.config.port ?? DEFAULT_PORT);
    const config = { host, port: await askFor(dialog, "Port", initial, portOf, "Give a number from 1 to 65535.") };

    const isServing = (await servingNow(haruHome)) !== undefined;
    if ((await isTaken(config)) && !(isServing && before?.config.port === config.port)) {
      throw new Error(`Another program listens on port ${config.port}. Nothing was saved.`);
    }
    const old = before?.secrets.token;
    const isKept =
      old !== undefined && !(await dialog.confirm("Replace the token? Clients with the old one are then refused."));
    const token = isKept ? old : `haru-${randomBytes(24).toString("base64url")}`;
    await saveConnection(haruHome, "endpoint", { config, secrets: { token } });

    dialog.say(`Base URL: ${urlOf(config)}\nModel: haru\nAPI key: ${isKept ? "the same as before" : token}`);
    if (!isServing) dialog.say("It answers once haru serve runs. See haru service install.");
  },

  async check({ haruHome }, signal) {
    const endpoint = await readEndpoint(haruHome);
    if (!endpoint) return [];
    const { config, secrets } = endpoint;
    if (!secrets.token) return [{ verdict: "failed", text: NO_TOKEN }];
    const state: Finding = (await servingNow(haruHome))
      ? await probe(config, signal)
      : { verdict: "warning", text: `${urlOf(config)} answers only while haru serve runs, and it is not running.` };
    return isLoopback(urlOf(config)) ? [state] : [state, { verdict: "warning", text: EXPOSED }];
  },
};

function hostOf(answer: string): string | undefined {
  const host = answer.replace(/^localhost$/i, DEFAULT_HOST).replace(/^\[(.+)\]$/, "$1");
  return isIP(host) && !host.includes("%") ? host : undefined;
}

function portOf(answer: string): number | undefined {
  return /^[1-9]\d*$/.test(answer) && Number(answer) <= 65_535 ? Number(answer) : undefined;
}

async function isTaken(address: Address): Promise<boolean> {
  const server = createServer();
  try {
    await once(server.listen(address.port, address.host), "listening");
    await once(server.close(), "close");
    return false;
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === "EADDRINUSE") return true;
    throw new Error(`Cannot listen on ${urlOf(address)}: ${messageOf(error)}. Nothing was saved.`);
  }
}

/** It sends no token, since another program may hold the port. haru is known by how it refuses. */
async function probe(address: Address, signal: AbortSignal): Promise<Finding> {
  const host = { "0.0.0.0": DEFAULT_HOST, "::": "::1" }[address.host] ?? address.host;
  const asking = fetch(`${urlOf({ ...address, host })}/models`, { signal, redirect: "manual" });
  const challenge = await asking.then(
    ({ headers }) => headers.get("www-authenticate"),
    () => undefined,
  );
  return challenge === CHALLENGE
    ? { verdict: "ok", text: `Listening on ${urlOf(address)}.` }
    : { verdict: "failed", text: `haru does not answer on ${urlOf(address)}. Read the log of haru serve.` };
}
