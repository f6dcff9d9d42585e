import { existsSync, readdirSync, realpathSync } from "node:fs";
import { basename, join, relative } from "node:path";
import { oneLine, shorten } from "@haru/agent-core";
import { Boundary, type ContextSource, type FrontMatter } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Host } from "./host.ts";
import { textField } from "./skills/fields.ts";
import { linkRefusal } from "./skills/places.ts";
import { readDefinition } from "./skills/read-definition.ts";
import { skipped } from "./skills/scan.ts";
import { byPlainKey } from "./skills/skill.ts";

const MAX_LISTED = 20;
const MAX_TITLE = 120;
const CLOSED = /^\W*(done|completed?|closed|finished|resolved|cancell?ed|dropped|archived|완료|취소)(?![\p{L}-])/iu;
const STATUS_LINE = /^[ \t>*-]*(?:status|상태)\**[ \t]*:[ \t*]*(.*)$/im;
const CHECKBOX = /^[^\S\n]*(?:[-*+]|\d+[.)])[^\S\n]+\[([\sx])\]/gim;
const FENCED = /^[ \t]*(`{3,}|~{3,}).*?^[ \t]*\1/gms;

/** Lists the open tasks of `.agents/tasks` once, at the start of a conversation. */
export function taskSource(agent: Agent, host: Host): ContextSource {
  const topic = "tasks";
  return {
    topic,
    async poll(entries) {
      if (entries.some((entry) => entry.type === "reply" || (entry.type === "context" && entry.topic === topic)))
        return;
      const lines = await openTasks(agent, host);
      if (lines.length === 0) return;
      const more = lines.length > MAX_LISTED ? [`…and ${lines.length - MAX_LISTED} more.`] : [];
      const heading =
        "The project's open tasks. Take one up only if asked; when it is finished, set `status: done` in its file.";
      return { text: [heading, ...lines.slice(0, MAX_LISTED), ...more].join("\n"), pinned: true };
    },
  };
}

async function openTasks({ cwd, permissions }: Agent, host: Host): Promise<string[]> {
  const boundary = new Boundary(cwd, host.setup.homes.userHome);
  const folder = [cwd, boundary.root].map((base) => join(base, ".agents", "tasks")).find(existsSync);
  if (folder === undefined) return [];
  const guarded = async <Value>(path: string, read: () => Promise<Value[]>): Promise<Value[]> =>
    read().catch((error: unknown) => {
      host.warn(skipped(path, error));
      return [];
    });

  const lines: string[] = [];
  for (const name of await guarded(folder, async () => readdirSync(folder).sort())) {
    const path = join(folder, name);
    if (!/^(?!\.|readme\.md$).*\.md$/i.test(name) || permissions.isWithheld(path)) continue;
    const read = async (): Promise<string[]> => {
      const refusal =
        !host.options.trust && linkRefusal({ folder, scope: "project", boundary }, path, realpathSync(path));
      if (refusal) throw new Error(refusal);
      return linesOf(relative(cwd, path), await readDefinition(path));
    };
    lines.push(...(await guarded(path, read)));
  }
  return lines;
}

/** One line for an open task, and none for a closed one. */
function linesOf(path: string, { data, body }: FrontMatter): string[] {
  const fields = byPlainKey(data);
  const prose = body.replace(FENCED, "");
  const status = textField(fields.status) ?? textField(STATUS_LINE.exec(prose)?.[1]);
  const boxes = [...prose.matchAll(CHECKBOX)];
  const ticked = boxes.filter(([, mark]) => mark?.trim()).length;
  if (status === undefined ? ticked > 0 && ticked === boxes.length : CLOSED.test(status)) return [];
  const title = textField(fields.title) ?? /^#+[^\S\n]+(.*)/m.exec(prose)?.[1] ?? basename(path).slice(0, -3);
  const progress = boxes.length > 0 && `${ticked} of ${boxes.length} done`;
  const notes = [status && shorten(status, 30), progress].filter(Boolean).join(", ");
  return [oneLine(`- ${path}: ${shorten(title.trim(), MAX_TITLE)}${notes && ` (${notes})`}`)];
}
