import type { Environment } from "@haru/agent-sdk";

/** As the zone database spells it. An offset, or an abbreviation such as EST, would be wrong for half the year. */
export function zoneNamed(name: string): string | undefined {
  if (!/^(?:UTC$|GMT$|[a-z].{3})/i.test(name)) return undefined;
  try {
    return new Intl.DateTimeFormat("en", { timeZone: name }).resolvedOptions().timeZone;
  } catch {
    return undefined;
  }
}

export function zoneOf({ TZ }: Environment): string {
  try {
    return new Intl.DateTimeFormat("en", { timeZone: TZ?.replace(/^:/, "") || undefined }).resolvedOptions().timeZone;
  } catch {
    return new Intl.DateTimeFormat("en").resolvedOptions().timeZone;
  }
}
