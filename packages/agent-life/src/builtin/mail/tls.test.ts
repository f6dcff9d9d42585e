import { execFileSync } from "node:child_process";
import {
  createScratch,
  lacksMailServers,
  runHaru,
  startImapProxy,
  startMailServers,
  startModelServer,
  startTerminal,
} from "@haru/testkit";
import { expect, test } from "vitest";

/** Loopback, in a spelling that haru does not take for it, and so does not spare TLS. */
const HOST = "::ffff:7f00:1";

const mailTest = test.skipIf(lacksMailServers());

function certificateFor(host, pem) {
  const making = `req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=test -addext subjectAltName=IP:${host}`;
  execFileSync("openssl", [...making.split(" "), "-keyout", pem, "-out", pem], { stdio: "ignore" });
  return pem;
}

mailTest("a password goes only over STARTTLS, to a server that is trusted", async () => {
  using scratch = createScratch();
  const pem = certificateFor(HOST, scratch.path("server.pem"));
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

mailTest("with TLS from the first byte, mail is read from and sent through servers that are trusted", async () => {
  using scratch = createScratch();
  const pem = certificateFor("127.0.0.1", scratch.path("server.pem"));
  await using servers = await startMailServers(undefined, pem);
  const { address, secrets, put, sent } = servers.account();
  await put({ subject: "Lunch?" });
  const hosts = [`imaps://127.0.0.1:${servers.imapsPort}`, `smtps://127.0.0.1:${servers.smtpsPort}`];
  const stdin = `${["Other", address, "", ...hosts, address, secrets.password].join("\n")}\n`;
  const env = { NODE_EXTRA_CA_CERTS: pem };
  expect((await runHaru(scratch, ["connect", "mail"], { stdin })).stderr).toMatch(/IMAP: .*certificate/);
  const { stdout, stderr } = await runHaru(scratch, ["connect", "mail"], { env, stdin });
  expect(stdout + stderr).toContain("IMAP and SMTP work; 1 unread");

  await using model = await startModelServer([]);
  await using terminal = startTerminal(scratch, ["--model", "anthropic/claude-sonnet-5-6"], {
    env: { ...model.env, ...env },
  });
  await terminal.waitFor("❯");
  terminal.type("/mail-send to=mina@example.com text=Noon suits me.\r");
  await terminal.waitFor("Allow RunSkill?");
  terminal.type("y");
  await terminal.waitFor("Sent to mina@example.com");
  expect(sent()).toMatchObject([{ to: ["mina@example.com"] }]);
});
