// What the skills and connectors of GitHub, Stripe and news do alike.

import { isLoopback, messageOf } from "@haru/agent-sdk";
import * as z from "zod";
import { readConnections } from "../connections/store.ts";
import type { Connection, Dialog, Finding } from "../connections/types.ts";
import type { Say } from "../locale.ts";
import { oneLine } from "../text/lines.ts";

export type ApiConfig = { apiUrl?: string };

const UNSAFE = "The API address must be https://, with no login or query in it.";

export function readApiAccounts(haruHome: string, service: string): Promise<Connection<ApiConfig>[]> {
  return readConnections(haruHome, service, z.strictObject({ apiUrl: z.string().refine(isSafe, UNSAFE).optional() }));
}

/** The usual address is left out of the settings. */
export async function askApiConfig(dialog: Dialog, question: string, usual: string, known = usual): Promise<ApiConfig> {
  const apiUrl = (await dialog.ask(question, { initial: known })).replace(/\/+$/, "");
  if (!isSafe(apiUrl)) throw new Error(UNSAFE);
  return apiUrl === usual ? {} : { apiUrl };
}

/** A token must not cross a network in the clear. */
function isSafe(address: string): boolean {
  const url = URL.parse(address);
  if (!url || url.username || url.password || url.search || url.hash) return false;
  return url.protocol === "https:" || (url.protocol === "http:" && isLoopback(address));
}

export function connectCommand(service: string, { account }: { account?: string }): string {
  return ["haru connect", service, account].filter(Boolean).join(" ");
}

export function secretOf(service: string, connection: Connection<unknown>, name: string, say: Say): string {
  const secret = connection.secrets[name];
  if (secret) return secret;
  const command = connectCommand(service, connection);
  throw new Error(
    say(`The ${name} is missing. Run ${command}.`, `인증 정보가 없습니다. ${command} 명령을 실행하세요.`),
  );
}

/** The account that the user named, or all of them. */
export function accountsNamed<T extends { account?: string }>(all: T[], name: string, say: Say): T[] {
  const found = name ? all.filter(({ account }) => account?.toLowerCase() === name.toLowerCase()) : all;
  if (found.length > 0) return found;
  const [quoted, names] = [`"${oneLine(name, 80)}"`, all.flatMap(({ account }) => account ?? []).join(", ") || "-"];
  throw new Error(
    say(`Nothing is named ${quoted}. The names are: ${names}`, `${quoted}: 없는 이름입니다. 이름: ${names}`),
  );
}

/** One finding for each account. A check that throws has failed. */
export function findingsOf<T extends { account?: string }>(
  accounts: T[],
  check: (account: T) => Promise<Finding>,
): Promise<Finding[]> {
  return Promise.all(
    accounts.map(async (each) => {
      const found = await check(each).catch(
        (error: unknown): Finding => ({ verdict: "failed", text: messageOf(error) }),
      );
      return each.account ? { ...found, text: `${each.account}: ${found.text}` } : found;
    }),
  );
}
