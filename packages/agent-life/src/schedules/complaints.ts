import { digestOf, type Place, tell } from "./place.ts";

/** Something that the user has to mend. */
export interface Complaint {
  /** What makes it the same as before. */
  about: unknown[];
  text: string;
}

/** Takes all that is wrong now. Each is told once, and again only if it comes back after it was mended. */
export function complain(place: Place, complaints: Complaint[]): void {
  const { state } = place;
  const known = new Set(state.all<{ key: string }>("SELECT key FROM complaints").map(({ key }) => key));
  const standing = new Map(complaints.map(({ about, text }) => [digestOf(about), text]));
  for (const key of known) if (!standing.has(key)) state.run("DELETE FROM complaints WHERE key = ?", key);
  for (const [key, text] of standing) {
    if (known.has(key)) continue;
    place.log(text);
    tell(place, ["broken", key, Date.now()], text);
    state.run("INSERT INTO complaints VALUES (?)", key);
  }
}
