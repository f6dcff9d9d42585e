// What the tests of this folder share.
import type { JsonObject } from "@haru/agent-sdk";
import type { Locale } from "../../locale.ts";
import { builtInProgram } from "../../programs/listing.ts";
import { runProgram } from "../../programs/run.ts";
import type { Outcome, Services } from "../../programs/types.ts";
import { SKILLS } from "./skills.ts";

interface Scratch {
  env: Record<string, string>;
  path(name: string): string;
  write(files: Record<string, string>): void;
}

type Accounts = Record<string, { config: JsonObject; secrets: Record<string, string> }>;

/** Connects these accounts. `config` is added to the settings of each. */
export function connect(scratch: Scratch, accounts: Accounts, config: JsonObject = {}): void {
  const each = (part: (account: Accounts[string]) => JsonObject): JsonObject =>
    Object.fromEntries(Object.entries(accounts).map(([name, account]) => [`mail/${name}`, part(account)]));
  scratch.write({
    "~/.haru/settings.json": JSON.stringify({ connections: each((account) => ({ ...account.config, ...config })) }),
    "~/.haru/credentials.json": JSON.stringify({ version: 1, keys: {}, connections: each(({ secrets }) => secrets) }),
  });
}

type Mail = { id: string; subject: string; text: string };

/** A model's answer to a request for verdicts. By default, a subject that ends in a question mark needs a reply. */
export function verdictOn(request: string, verdictOf: (mail: Mail) => string = bySubject): string {
  const mails: Mail[] = JSON.parse(request).mails;
  return mails.map((mail) => `${mail.id} ${verdictOf(mail)}`).join("\n");
}

function bySubject({ subject }: Mail): string {
  return subject.includes("unclear") ? "NONE, or maybe REPLY" : subject.endsWith("?") ? "REPLY" : "**None**.";
}

/** Runs mail skills as if they had been allowed. */
export class TestSkills {
  locale: Locale = "en";
  model: (request: string) => string | Promise<string> = verdictOn;
  readonly requests: string[] = [];
  readonly progress: string[] = [];
  readonly #scratch: Scratch;

  constructor(scratch: Scratch, accounts: Accounts, config?: JsonObject) {
    this.#scratch = scratch;
    connect(scratch, accounts, config);
  }

  run(id: string, args: JsonObject = {}): Promise<Outcome> {
    const skill = SKILLS.find(({ manifest }) => manifest.id === id);
    if (!skill) throw new Error(`There is no skill ${id}.`);
    const services: Services = {
      haruHome: this.#scratch.path("~/.haru"),
      env: { ...this.#scratch.env, TZ: "Asia/Seoul" },
      locale: this.locale,
      ai: async ({ text }) => {
        this.requests.push(text);
        return { text: await this.model(text), provider: "test", modelId: "test" };
      },
      notify: () => Promise.reject(new Error("Mail does not notify.")),
      runSkill: () => Promise.reject(new Error("Mail runs no other skill.")),
      progress: (line) => this.progress.push(line),
    };
    return runProgram(
      builtInProgram(skill, services.haruHome, this.locale),
      args,
      services,
      new AbortController().signal,
    );
  }

  /** The reference that a list gives for the message with this subject. */
  async ref(subject: string, folder = "INBOX"): Promise<string> {
    const { summary } = await this.run("mail", { folder, limit: 50 });
    const line = summary.split("\n").find((each) => each.slice(7) === subject);
    if (!line) throw new Error(`No "${subject}" in:\n${summary}`);
    return line.slice(0, 6);
  }
}
