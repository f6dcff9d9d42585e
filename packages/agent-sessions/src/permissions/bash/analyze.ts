import { kindAt } from "../paths.ts";
import { gitEffects, readGit } from "./git.ts";
import { hazardOf } from "./hazards.ts";
import { filesOf } from "./locate.ts";
import { destinationsOf } from "./network.ts";
import { offersFor } from "./offers.ts";
import { READERS } from "./reader-list.ts";
import { asksVersion, readerEffects } from "./readers.ts";
import { ScriptReader } from "./script.ts";
import type { CommandAnalysis, CommandPart, Effects, Insertion, Invocation, ShellPlace, Spellings } from "./types.ts";
import { literal } from "./words.ts";
import { outputsOf, writerEffects } from "./writers.ts";

/** The commands in a script. Nothing is run to find them. */
export function readScript(command: string, place: ShellPlace): ScriptReader {
  const script = new ScriptReader(place);
  try {
    script.read(command);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    script.unclear = "it is too large or nests too deeply";
  }
  // The shell would stop reading there, and so run something else than was judged.
  if (command.includes("\0")) script.unclear = "it holds a NUL character";
  return script;
}

export function spellingsOf(invocation: Invocation): Spellings {
  const git = invocation.name === "git" ? readGit(invocation) : undefined;
  const args = (git ?? invocation).args.map(({ value }) => value);
  const words = [invocation.name, ...(git ? [git.subcommand] : []), ...args];
  return { words, spellings: git ? [...invocation.spellings, words.join(" ")] : invocation.spellings };
}

export async function analyzeCommand(command: string, place: ShellPlace): Promise<CommandAnalysis> {
  const { invocations, inputs, outputs, unclear } = readScript(command, place);
  const parts: CommandPart[] = [];
  let isFresh = true;
  for (const invocation of invocations) {
    const effects = await effectsOf(invocation, place, isFresh);
    const isOther = effects.kind === "other";
    const written = isOther ? outputsOf(invocation, place).map((path) => ({ path })) : [];
    isFresh &&= effects.kind === "read";
    parts.push({
      ...effects,
      text: invocation.text,
      ...spellingsOf(invocation),
      writes: [...(effects.writes ?? []), ...written],
      needsExactRule: invocation.needsExactRule || effects.needsExactRule,
      mentions: isOther ? mentionsOf(invocation) : [],
      hazard: await hazardOf(invocation, invocations, place),
      destinations: destinationsOf(invocation),
      offers: offersFor(invocation),
    });
  }
  const insertions = parts.flatMap(({ hardening = [] }) => hardening);
  return { parts, inputs, outputs, unclear, hardened: insertions.length > 0 ? insert(command, insertions) : undefined };
}

async function effectsOf(invocation: Invocation, place: ShellPlace, isFresh: boolean): Promise<Effects> {
  if (asksVersion(invocation)) return { kind: "read" };
  if (invocation.name === "git") return gitEffects(invocation, place, isFresh);
  return writerEffects(invocation) ?? (await readerEffects(invocation, place)) ?? { kind: "other" };
}

/** A file may stand alone, or after a flag as in `--env-file=.env`, `-f.env` and `-d @.env`. */
function mentionsOf({ name, args, directory }: Invocation): string[] {
  if (/^(echo|printf|rm|touch|chmod)$/.test(name) || READERS.get(name)?.shows === "names") return [];
  const words = args.flatMap(({ value }) => [value, value.replace(/^.*[=@]/s, ""), value.replace(/^-\w/, "")]);
  return filesOf([...new Set(words)].map(literal), directory).filter((path) => kindAt(path) === "file");
}

/** A part that may run in several folders is hardened for each, so one place can get several insertions. */
function insert(command: string, insertions: Insertion[]): string {
  const distinct = new Map(insertions.map((insertion) => [`${insertion.at} ${insertion.text}`, insertion]));
  return [...distinct.values()]
    .sort((a, b) => b.at - a.at)
    .reduce((text, insertion) => text.slice(0, insertion.at) + insertion.text + text.slice(insertion.at), command);
}
