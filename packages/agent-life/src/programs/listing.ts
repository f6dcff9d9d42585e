import { readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { messageOf, onceEach } from "@haru/agent-sdk";
import { BUILT_INS, connectedBuiltIns } from "../builtin/index.ts";
import type { Locale } from "../locale.ts";
import { readManifest } from "./manifest.ts";
import { MANIFEST_NAME, type Parsed, programOf, readManifestFile } from "./read-program.ts";
import type { BuiltIn, Program, Programs } from "./types.ts";

export function createListing(haruHome: string, warn: (text: string) => void, more: BuiltIn[]): Programs {
  const parsed: Parsed = new Map();
  const builtInsIn = new Map<Locale, Map<BuiltIn, Program>>();
  const leaveOut = onceEach((cause) => warn(`A program skill was left out. ${cause}`));

  async function list(locale: Locale): Promise<Program[]> {
    const known = builtInsIn.get(locale) ?? new Map<BuiltIn, Program>();
    builtInsIn.set(locale, known);
    const connected = await connectedBuiltIns(haruHome).catch((error: unknown) => {
      leaveOut(messageOf(error));
      return [];
    });
    const builtIns = [...BUILT_INS, ...more, ...connected].map((source) => {
      const program = known.get(source) ?? builtInProgram(source, haruHome, locale);
      known.set(source, program);
      return program;
    });
    const programs = new Map(builtIns.map((program) => [program.manifest.id, program]));
    const files = manifestFiles(join(haruHome, "skills"));
    const readings = await Promise.all(
      files.map(async (file) => {
        try {
          const reading = await readManifestFile(file, locale, parsed);
          return reading.isEnabled ? { ...reading, file, program: await programOf(file, reading) } : [];
        } catch (error) {
          leaveOut(messageOf(error));
          return [];
        }
      }),
    );
    // A copy kept as `weather-old` must not take the place of `weather`.
    const rank = (each: { file: string; manifest: { id: string } }): number =>
      basename(dirname(each.file)) === each.manifest.id ? 0 : 1;
    for (const { file, manifest, overrides, program } of readings.flat().sort((a, b) => rank(a) - rank(b))) {
      const source = programs.get(manifest.id)?.source;
      if (source && "folder" in source) {
        leaveOut(`${file}: id: ${manifest.id} is already the id of ${source.folder}`);
      } else if (source && !overrides) {
        leaveOut(`${file}: id: ${manifest.id} is a built-in skill; add override: true to replace it`);
      } else programs.set(manifest.id, program);
    }
    return [...programs.values()];
  }
  return { list };
}

export function builtInProgram(source: BuiltIn, haruHome: string, locale: Locale): Program {
  const { manifest, problems } = readManifest({ runtime: "typescript", ...source.manifest }, locale);
  if (problems.length > 0) throw new Error(`The built-in skill ${manifest.id} is broken: ${problems.join("; ")}`);
  return { manifest, source, dataFolder: join(haruHome, "skills", manifest.id, "data") };
}

function manifestFiles(skills: string): string[] {
  const folders = namesIn(skills).filter((name) => !/^(\.|_shared$|node_modules$)/.test(name));
  return folders.flatMap((folder) => {
    const name = namesIn(join(skills, folder)).find((each) => MANIFEST_NAME.test(each));
    return name ? join(skills, folder, name) : [];
  });
}

function namesIn(folder: string): string[] {
  try {
    return readdirSync(folder).sort();
  } catch {
    return [];
  }
}
