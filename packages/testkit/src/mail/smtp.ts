import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { startDaemon } from "./daemon.ts";
import { MAIL_PASSWORD } from "./message.ts";

export const SYSTEM_PYTHON = "/usr/bin/python3";

const SERVER = `
import asyncio, json, ssl, sys
from aiosmtpd.smtp import SMTP, AuthResult
port, tls_port, password, log, pem = sys.argv[1:]

class Handler:
    async def handle_RCPT(self, server, session, envelope, address, options):
        if address.startswith("refused"):
            return "550 5.1.1 No such user"
        envelope.rcpt_tos.append(address)
        return "250 OK"

    async def handle_DATA(self, server, session, envelope):
        names = [address.split("@")[0] for address in envelope.rcpt_tos]
        if "spam" in names:
            return "554 5.7.1 Looks like spam"
        with open(log, "a") as file:
            source = envelope.original_content.decode()
            print(json.dumps({"from": envelope.mail_from, "to": envelope.rcpt_tos, "source": source}), file=file)
        if "drop" in names:
            server.transport.abort()
        if "stall" in names:
            await asyncio.Event().wait()
        return "250 Queued"

def check(server, session, envelope, mechanism, data):
    return AuthResult(success=data.password.decode() == password, handled=False)

async def main():
    tls = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER) if pem else None
    if tls:
        tls.load_cert_chain(pem)
    login = dict(authenticator=check, auth_required=True, auth_require_tls=bool(tls))
    smtp = lambda: SMTP(Handler(), hostname="localhost", tls_context=tls, **login)
    loop = asyncio.get_running_loop()
    if tls:
        # aiosmtpd knows only of the TLS that STARTTLS began.
        smtps = lambda: SMTP(Handler(), hostname="localhost", **{**login, "auth_require_tls": False})
        await loop.create_server(smtps, "127.0.0.1", int(tls_port), ssl=tls)
    server = await loop.create_server(smtp, "127.0.0.1", int(port))
    await server.serve_forever()

asyncio.run(main())
`;

export interface SentMail {
  from: string;
  to: string[];
  source: string;
}

/**
 * aiosmtpd, which wants `MAIL_PASSWORD`. It refuses the recipients `refused…@`, and any message for `spam@`.
 * It takes a message for `drop@` and hangs up, and one for `stall@` and never answers.
 */
export interface SmtpServer extends AsyncDisposable {
  port: number;
  tlsPort: number;
  received(): SentMail[];
}

/** With `pem`, a file with a key and a certificate, it takes a login only after STARTTLS, or on `tlsPort`. */
export async function startSmtp(pem = ""): Promise<SmtpServer> {
  const folder = mkdtempSync(join(tmpdir(), "haru-smtp-"));
  const log = join(folder, "received");
  writeFileSync(log, "");
  const { port, tlsPort, stop } = await startDaemon((free, freeForTls) => [
    SYSTEM_PYTHON,
    "-I",
    "-c",
    SERVER,
    `${free}`,
    `${freeForTls}`,
    MAIL_PASSWORD,
    log,
    pem,
  ]);
  return {
    port,
    tlsPort,
    received: () =>
      readFileSync(log, "utf8")
        .split("\n")
        .slice(0, -1)
        .map((line) => JSON.parse(line)),
    async [Symbol.asyncDispose]() {
      await stop();
      rmSync(folder, { recursive: true, force: true });
    },
  };
}
