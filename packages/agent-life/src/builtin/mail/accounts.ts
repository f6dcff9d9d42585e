import { isIPv4 } from "node:net";
import { messageOf } from "@haru/agent-sdk";
import * as z from "zod";
import { readConnections } from "../../connections/store.ts";
import type { Say } from "../../locale.ts";

export const DEFAULT_ACCOUNT = "main";
export const ADDRESS = /^[\w!#$%&'*+/=?^`{|}~-]+(?:\.[\w!#$%&'*+/=?^`{|}~-]+)*@[a-z\d-]+(?:\.[a-z\d-]+)+$/i;

const PORTS: Record<string, number> = { "imaps:": 993, "imap:": 143, "smtps:": 465, "smtp:": 587 };

const line = z.string().regex(/^[^\p{Cc}]+$/u, "must be one line of text");

function server(kind: "imap" | "smtp"): z.ZodString {
  const form = new RegExp(`^${kind}s?://[^\\s/@?#]+/?$`);
  const help = `must be like ${kind}s://host:port, or ${kind}://host:port for STARTTLS`;
  return z.string().refine((url) => form.test(url) && URL.canParse(url), help);
}

export const configSchema = z.object({
  address: z.string().regex(ADDRESS, "must be a mail address"),
  name: line.optional(),
  user: line.optional(),
  imap: server("imap"),
  smtp: server("smtp"),
  label: line.optional(),
  holding: line.refine((name) => !/^inbox$/i.test(name), "cannot be the inbox").optional(),
  timeout: z.number().positive().max(600).optional(),
});

export type Config = z.infer<typeof configSchema>;

export interface Account {
  id: string;
  config: Config;
  password: string | undefined;
}

export interface Server {
  host: string;
  port: number;
  /** `none` only on loopback. */
  security: "tls" | "starttls" | "none";
}

export function serverOf(address: string): Server {
  const { protocol, hostname, port } = new URL(address);
  const host = hostname.replace(/^\[|\]$/g, "").toLowerCase();
  const isLoopback = host === "localhost" || host === "::1" || (isIPv4(host) && host.startsWith("127."));
  const security = protocol.endsWith("s:") ? "tls" : isLoopback ? "none" : "starttls";
  return { host, port: Number(port || PORTS[protocol]), security };
}

export function timeoutOf({ config }: Account): number {
  return (config.timeout ?? 60) * 1000;
}

export function loginOf({ id, config, password }: Account, say: Say): { user: string; pass: string } {
  if (password) return { user: config.user ?? config.address, pass: password };
  throw new Error(
    say(
      `Its password is missing: run haru connect mail ${id}`,
      `비밀번호가 없습니다. haru connect mail ${id} 를 실행하세요.`,
    ),
  );
}

export function loginRefused({ id }: Account, say: Say): Error {
  return new Error(
    say(
      `The server refused the user name or password: run haru connect mail ${id}`,
      `서버가 사용자 이름이나 비밀번호를 거부했습니다. haru connect mail ${id} 를 실행하세요.`,
    ),
  );
}

/** What a library threw, in the server's own words if it has them. A server may echo the password. */
export function causeOf(error: unknown, { password }: Account): string {
  const cause = (error as { responseText?: string }).responseText ?? messageOf(error);
  return (password ? cause.replaceAll(password, "[password]") : cause).replace(/\s+/g, " ").slice(0, 300);
}

export async function readAccounts(haruHome: string): Promise<Account[]> {
  const all = await readConnections(haruHome, "mail", configSchema);
  return all.map(({ account = DEFAULT_ACCOUNT, config, secrets }) => ({
    id: account,
    config,
    password: secrets.password,
  }));
}

/** All of them, or the one with this name or address. */
export function chosen(accounts: Account[], name: string, say: Say): Account[] {
  const wanted = name.toLowerCase();
  const found = accounts.filter(
    ({ id, config }) => !name || [id, config.address].some((each) => each.toLowerCase() === wanted),
  );
  if (found.length > 0) return found;
  const known = accounts.map(({ id }) => id).join(", ");
  throw new Error(
    say(`There is no mail account "${name}". There are: ${known}`, `"${name}" 메일 계정이 없습니다. 계정: ${known}`),
  );
}
