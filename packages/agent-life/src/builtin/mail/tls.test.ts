import { execFileSync } from "node:child_process";
import { createScratch, lacksMailServers, runHaru, startImapProxy, startMailServers } from "@haru/testkit";
import { expect, test } from "vitest";

/** Loopback, in a spelling that haru does not take for it, and so does not spare TLS. */
const HOST = "::ffff:7f00:1";

test.skipIf(lacksMailServers())("a password goes only over STARTTLS, to a server that is trusted", async () => {
  using scratch = createScratch();
  const pem = scratch.path("server.pem");
  const making = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:${HOST}`;
  execFileSync("openssl", [...making.split(" "), "-keyout", pem, "-out", pem], { stdio: "ignore" });
  await using servers = await startMailServers(undefined, pem);
  await using plain = await startImapProxy(servers.imapPort, { without: ["STARTTLS"] });
  const { address, secrets } = servers.account();
  const connect = async (imapPort, env) => {
    const hosts = [`imap://[${HOST}]:${imapPort}`, `smtp://[${HOST}]:${servers.smtpPort}`];
    const stdin = `${["Other", address, "", ...hosts, address, secrets.password].join("\n")}\n`;
    const { stdout, stderr } = await runHaru(scratch, ["connect", "mail"], { env, stdin });
    return stdout + stderr;
  };
  const trusting = { NODE_EXTRA_CA_CERTS: pem };
  expect(await connect(servers.imapPort, {})).toMatch(/IMAP: .*certificate/);
  expect(await connect(new URL(plain.url).port, trusting)).toMatch(/IMAP: .*STARTTLS/);
  expect(plain.commands.filter((command) => /LOGIN|AUTHENTICATE/.test(command))).toEqual([]);
  expect(await connect(servers.imapPort, trusting)).toContain("IMAP and SMTP work");
});
