import type { Skill } from "./skill.ts";

/** Names are matched in any case, and however their Hangul is composed. */
export function keyOf(name: string): string {
  return name.normalize().toLowerCase();
}

/** Makes a name one that can be typed after a slash. */
export function slugOf(name: string): string {
  return name.normalize().replace(/[^\p{L}\p{M}\p{N}_:.-]+/gu, "-");
}

/** The name of a skill or a command, then the other names that it may have if they are free. */
export function namesOf(parts: string[], label: string | undefined, plugin: string | undefined): string[] {
  const slugs = parts.map(slugOf);
  const own = slugs.join(":");
  const labelled = label === undefined || label === own ? [] : [slugOf(label)];
  const short = slugs.length > 1 ? slugs.slice(-1) : [];
  if (plugin === undefined) return [own, ...labelled, ...short];
  const prefix = `${slugOf(plugin)}:`;
  const bare = [...labelled.map((name) => (name.startsWith(prefix) ? name.slice(prefix.length) : name)), own, ...short];
  return [...bare.map((name) => prefix + name), ...bare];
}

/** Of two with one name, the earlier is kept. An alias is kept only if nothing else has it. */
export function settleNames(skills: Skill[]): Map<string, Skill> {
  const named = new Map<string, Skill>();
  for (const skill of skills) if (!named.has(keyOf(skill.name))) named.set(keyOf(skill.name), skill);
  for (const skill of [...named.values()]) {
    skill.aliases = skill.aliases.filter((alias) => !named.has(keyOf(alias)) && named.set(keyOf(alias), skill));
  }
  return named;
}
