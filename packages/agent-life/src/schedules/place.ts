import { hash } from "node:crypto";
import { loadSettings } from "@haru/agent-sdk";
import { zoneOf } from "../dates/zones.ts";
import type { Home } from "../home.ts";
import type { Locale } from "../locale.ts";
import { localeOf, type Say, sayIn } from "../locale.ts";
import { post } from "../serve/outbox.ts";
import type { Serving } from "../serve/types.ts";
import type { State } from "./state.ts";

/** What the parts of the scheduler share, in the service and in a subcommand alike. */
export interface Place extends Home, Pick<Serving, "post" | "log"> {
  state: State;
  /** The host's. */
  zone: string;
  locale: Locale;
  say: Say;
}

/** Settings that cannot be read must not stop the user being told so. */
export async function placeOf(home: Home & Partial<Serving>, state: State): Promise<Place> {
  const { haruHome, env } = home;
  const locale = localeOf((await loadSettings(haruHome).catch(() => undefined))?.language, env);
  return {
    haruHome,
    env,
    state,
    zone: zoneOf(env),
    locale,
    say: sayIn(locale),
    post: (delivery) => (home.post ? home.post(delivery) : post(haruHome, delivery)),
    log: (line) => home.log?.(line),
  };
}

/** Says something of haru's own, once for each `occasion`. Gives the delivery's key. */
export function tell(place: Place, occasion: unknown[], text: string): string {
  const key = `schedules/${digestOf(occasion)}`;
  place.post({ key, text, format: "plain", hasOutsideText: false });
  return key;
}

export function digestOf(value: unknown): string {
  return hash("sha256", JSON.stringify(value).normalize(), "base64url").slice(0, 22);
}
