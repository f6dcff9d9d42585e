import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import type { JsonObject } from "@haru/agent-sdk";
import { vi } from "vitest";
import type { Connection } from "../../connections/types.ts";
import type { Home } from "../../home.ts";
import type { Locale } from "../../locale.ts";
import { builtInProgram } from "../../programs/listing.ts";
import { runProgram } from "../../programs/run.ts";
import type { Outcome, Services } from "../../programs/types.ts";
import { SKILLS } from "./skills.ts";

interface Scratch extends Disposable {
  env: Record<string, string>;
  path(name: string): string;
  write(files: Record<string, string>): void;
}

export interface User extends Disposable {
  scratch: Scratch;
  home: Home;
  run(id: string, args?: JsonObject, locale?: Locale): Promise<Outcome>;
}

/** For tests: a user in Seoul, at 08:00 on Monday 4 January 2027, with these accounts. */
export function userWith(scratch: Scratch, accounts: Record<string, Connection>): User {
  vi.useFakeTimers({ toFake: ["Date"], now: Date.parse("2027-01-04T08:00:00+09:00") });
  const part = (name: "config" | "secrets"): JsonObject =>
    Object.fromEntries(Object.entries(accounts).map(([key, account]) => [`calendar/${key}`, account[name]]));
  scratch.write({
    "~/.haru/settings.json": JSON.stringify({ connections: part("config") }),
    "~/.haru/credentials.json": JSON.stringify({ version: 1, keys: {}, connections: part("secrets") }),
  });
  const home = { haruHome: scratch.path("~/.haru"), env: { ...scratch.env, TZ: "Asia/Seoul" } };
  const unused = (): never => {
    throw new Error("The calendar needs no model, notification or other skill.");
  };
  return {
    scratch,
    home,
    run(id, args = {}, locale = "en") {
      const skill = SKILLS.find(({ manifest }) => manifest.id === id);
      if (!skill) throw new Error(`There is no skill ${id}.`);
      const services: Services = { ...home, locale, ai: unused, notify: unused, runSkill: unused, progress: unused };
      return runProgram(builtInProgram(skill, home.haruHome, locale), args, services, new AbortController().signal);
    },
    [Symbol.dispose]() {
      vi.useRealTimers();
      scratch[Symbol.dispose]();
    },
  };
}

export function vevent(uid: string, title: string, ...lines: string[]): string[] {
  return ["BEGIN:VEVENT", `UID:${uid}`, `SUMMARY:${title}`, ...lines, "END:VEVENT"];
}

export function vcalendar(...parts: string[][]): string {
  return ["BEGIN:VCALENDAR", "VERSION:2.0", ...parts.flat(), "END:VCALENDAR", ""].join("\r\n");
}

export async function serve(listener: RequestListener): Promise<{ url: string } & Disposable> {
  const server = createServer(listener);
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${(server.address() as AddressInfo).port}/`;
  return { url, [Symbol.dispose]: () => server.close().closeAllConnections() };
}
