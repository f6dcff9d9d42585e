// What the tests of GitHub, Stripe and news share.
import { join } from "node:path";
import type { JsonObject } from "@haru/agent-sdk";
import type { Home } from "../home.ts";
import type { Locale } from "../locale.ts";
import { builtInProgram } from "../programs/listing.ts";
import { runProgram } from "../programs/run.ts";
import type { BuiltIn, Outcome, Services } from "../programs/types.ts";

/** Runs a service's skills in a scratch home, in Seoul. */
export class TestService implements Home {
  readonly haruHome: string;
  readonly env = { TZ: "Asia/Seoul" };
  locale: Locale = "en";
  signal: AbortSignal = new AbortController().signal;
  readonly #skills: BuiltIn[];

  constructor(scratch: { home: string }, skills: BuiltIn[]) {
    [this.haruHome, this.#skills] = [join(scratch.home, ".haru"), skills];
  }

  run(id: string, args: JsonObject = {}): Promise<Outcome> {
    const { haruHome, env, locale } = this;
    const source = this.#skills.find(({ manifest }) => manifest.id === id);
    if (!source) throw new Error(`There is no skill ${id}.`);
    const unused = (): Promise<never> => Promise.reject(new Error("These skills call nothing else."));
    const services: Services = { haruHome, env, locale, ai: unused, notify: unused, runSkill: unused, progress() {} };
    return runProgram(builtInProgram(source, haruHome, locale), args, services, this.signal);
  }

  async say(id: string, args: JsonObject = {}): Promise<string> {
    return (await this.run(id, args)).summary;
  }
}
