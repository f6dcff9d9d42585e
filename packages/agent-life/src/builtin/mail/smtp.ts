import { unlessAborted } from "@haru/agent-sdk";
import SMTPConnection, {
  type SMTPConnectionOptions,
  type SMTPConnectionSendInfo,
} from "nodemailer/lib/smtp-connection";
import { UnknownOutcomeError } from "../../connections/http.ts";
import type { Say } from "../../locale.ts";
import { type Account, causeOf, loginOf, loginRefused, serverOf, timeoutOf } from "./accounts.ts";

export interface Delivery {
  accepted: string[];
  /** Each with the server's reason. */
  refused: string[];
}

export function smtpOptions(account: Account): SMTPConnectionOptions {
  const { host, port, security } = serverOf(account.config.smtp);
  const timeout = timeoutOf(account);
  return {
    host,
    port,
    secure: security === "tls",
    requireTLS: security === "starttls",
    ignoreTLS: security === "none",
    // By default it is this machine's name, which every recipient could read.
    name: "[127.0.0.1]",
    connectionTimeout: Math.min(timeout, 20_000),
    greetingTimeout: Math.min(timeout, 20_000),
    socketTimeout: timeout,
  };
}

/** One connection, which is never made again: a message must not go twice. */
export class Smtp implements Disposable {
  readonly #account: Account;
  readonly #say: Say;
  readonly #signal: AbortSignal;
  readonly #connection: SMTPConnection;
  #fail: (error: Error) => void = () => {};

  constructor(account: Account, say: Say, signal: AbortSignal) {
    [this.#account, this.#say, this.#signal] = [account, say, signal];
    this.#connection = new SMTPConnection(smtpOptions(account));
    this.#connection.on("error", (error) => this.#fail(error));
    // After the error, if there is one, which says more.
    this.#connection.on("end", () => queueMicrotask(() => this.#fail(new Error("The connection was lost."))));
  }

  async logIn(): Promise<void> {
    const login = loginOf(this.#account, this.#say);
    try {
      await this.#step((done) => this.#connection.connect(done));
      await this.#step((done) => this.#connection.login(login, done));
    } catch (error) {
      if ((error as { responseCode?: number }).responseCode === 535) throw loginRefused(this.#account, this.#say);
      const [{ host }, cause] = [this.#connection, causeOf(error, this.#account)];
      throw new Error(this.#say(`Could not log in to ${host}: ${cause}`, `${host}에 로그인하지 못했습니다: ${cause}`));
    }
  }

  /** Unless the server said yes or no, it throws UnknownOutcomeError. */
  async send(to: string[], source: Buffer): Promise<Delivery> {
    const envelope = { from: this.#account.config.address, to };
    try {
      const info = await this.#step<SMTPConnectionSendInfo>((done) => this.#connection.send(envelope, source, done));
      const refused = (info.rejectedErrors ?? []).map(
        ({ recipient, response }) => `${recipient} (${causeOf(response, this.#account)})`,
      );
      return { accepted: info.accepted, refused };
    } catch (error) {
      const cause = causeOf(error, this.#account);
      if (((error as { responseCode?: number }).responseCode ?? 0) >= 400) {
        throw new Error(this.#say(`Not sent: ${cause}`, `보내지 못했습니다: ${cause}`));
      }
      throw new UnknownOutcomeError(
        this.#say(
          `The server did not say whether it took the message (${cause}). It may have been sent, and haru will not try again.`,
          `서버가 메일을 받았는지 답하지 않았습니다 (${cause}). 보내졌을 수도 있어 다시 보내지 않습니다.`,
        ),
      );
    }
  }

  [Symbol.dispose](): void {
    this.#connection.close();
  }

  #step<T>(start: (done: (error?: Error | null, result?: T) => void) => void): Promise<T> {
    this.#signal.throwIfAborted();
    const step = new Promise<T>((resolve, reject) => {
      this.#fail = reject;
      start((error, result) => (error ? reject(error) : resolve(result as T)));
    });
    return unlessAborted(step, this.#signal);
  }
}
