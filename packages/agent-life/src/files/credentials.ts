import { join } from "node:path";
import type { JsonFile } from "@haru/agent-sdk";
import * as z from "zod";

/** Secrets by name. */
export type Secrets = Record<string, string>;

interface Parts {
  /** By service and account. */
  connections: Record<string, Secrets>;
  /** By skill. */
  skills: Record<string, Secrets>;
  /** What the service has of the shell's environment. */
  service: Secrets;
}

type Credentials<Part extends keyof Parts> = { version: 1; keys: unknown } & Partial<Pick<Parts, Part>>;

/** haru's credentials file. Only one part of it is checked, so that a slip in another stops nothing here. */
export function credentialsFile<Part extends keyof Parts>(haruHome: string, part: Part): JsonFile<Credentials<Part>> {
  return {
    path: join(haruHome, "credentials.json"),
    empty: { version: 1, keys: {} } as Credentials<Part>,
    async schema() {
      const secrets = z.record(z.string(), z.string());
      const own = part === "service" ? secrets : z.record(z.string(), secrets);
      const whole: z.ZodType = z.looseObject({ version: z.literal(1), keys: z.unknown(), [part]: own.optional() });
      return whole as z.ZodType<Credentials<Part>>;
    },
    mode: 0o600,
  };
}
