import { type Hit, openMemoryIndex, type Place, scopeFor } from "@haru/agent-life";
import { locateHomes, printable, repositoryOf } from "@haru/agent-sdk";
import type { Command } from "commander";
import { parseCount } from "../flags/values.ts";
import { remark } from "../stdout.ts";
import type { Frame } from "./frame.ts";

/** `haru memory search`. */
export function addMemorySearch(program: Command, { finish, finishWithJson }: Frame, open: () => Promise<Place>): void {
  program
    .command("search <query...>")
    .description("search your memory, this repository's, and the skills' histories")
    .option("-n, --limit <count>", "at most this many hits", parseCount, 10)
    .option("--json", "an array of {path, line, text, score}, best first")
    .action(async (words: string[], { limit, json }: { limit: number; json?: boolean }) => {
      const place = await open();
      const scope = scopeFor(locateHomes(place.env), repositoryOf(place.cwd), { personal: true });
      const index = openMemoryIndex(place, remark);
      const hits = await index.search(words.join(" "), scope, { limit }).finally(index.close);
      if (hits.length === 0 && !json) remark("Nothing in memory matches.");
      await (json ? finishWithJson(hits) : finish(hits.map(linesOf)));
    });
}

/** The text is indented, so that none of it can pass for the place of another hit. */
function linesOf({ path, line, text }: Hit): string {
  return `${printable(path).replaceAll("\n", " ")}:${line}\n${printable(text).replace(/^/gm, "  ")}`;
}
