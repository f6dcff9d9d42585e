import { join, relative, sep } from "node:path";
import { escapeRegExp } from "@haru/agent-sdk";
import type { Life } from "../context.ts";
import type { Manifest } from "../programs/types.ts";
import { personalFolder } from "./layout.ts";
import type { Hit } from "./search/index.ts";

/** The hits that may be a stranger's words: those in the history or the notes of a skill that brings such text. */
export async function outsideHits({ host, programs }: Life, hits: Hit[]): Promise<Set<Hit>> {
  const { haruHome } = host.setup.homes;
  const [skills, memory] = [join(haruHome, "skills"), personalFolder(haruHome)];
  const isHistory = ({ path }: Hit): boolean => path.startsWith(skills + sep);
  const written = hits.filter((hit) => isHistory(hit) || hit.path.startsWith(join(memory, "notes") + sep));
  if (written.length === 0) return new Set();

  const all = await programs.list("en");
  // A history whose skill is gone or broken cannot be vouched for.
  const trusted = all.flatMap(({ manifest, dataFolder }) => (manifest.bringsOutsideText ? [] : dataFolder + sep));
  const notes = all.flatMap(({ manifest }) => (manifest.bringsOutsideText ? manifest.outputs.map(patternOf) : []));
  return new Set(
    written.filter((hit) =>
      isHistory(hit)
        ? !trusted.some((folder) => hit.path.startsWith(folder))
        : notes.some((pattern) => pattern.test(relative(memory, hit.path))),
    ),
  );
}

function patternOf({ path, filename }: Manifest["outputs"][number]): RegExp {
  const parts = join(path, filename).split(/\{\{[^}]*\}\}/);
  return new RegExp(`^${parts.map(escapeRegExp).join(".*")}$`);
}
