import type { JsonObject } from "@haru/agent-core";
import { objectOf } from "@haru/agent-core";
import { OUTSIDE_TOOL } from "./content.ts";
import { linesOf, messageBlocksOf, recordIn, stringOf } from "./records.ts";

/** The conversation that Claude Code would resume. */
export interface Chain {
  /** Oldest first, with the parts of its replies and their results that hang off to the side. */
  records: JsonObject[];
  /** The id of its newest record. */
  leaf: string;
  sessionId: string;
  cwd: string;
  title: string;
  damagedLines: number;
  /** A tool that brought strangers' text before the chain begins, which its summary may repeat. */
  earlierOutsideTool: string | undefined;
}

/** What the first pass keeps of a record. */
interface Link {
  line: number;
  uuid: string;
  parent: string;
  /** The main conversation's record before it in the file. */
  previous?: Link;
  /** The API message that an assistant record is part of. */
  messageId: string;
  holdsResult: boolean;
  outsideTool: string | undefined;
}

/** Reads the file twice, so that abandoned branches and subagents are never held in memory. */
export async function readChain(path: string): Promise<Chain | undefined> {
  const links = new Map<string, Link>();
  const titles = { custom: "", ai: "", summaries: new Map<string, string>() };
  let leaf: { link: Link; sessionId: string; cwd: string } | undefined;
  let previous: Link | undefined;
  let damagedLines = 0;
  let line = 0;
  for await (const text of linesOf(path)) {
    line++;
    const record = recordIn(text);
    if (!record) damagedLines++;
    if (!record || record.isSidechain || record.teamName) continue;
    if (typeof record.customTitle === "string") titles.custom = record.customTitle;
    if (typeof record.aiTitle === "string") titles.ai = record.aiTitle;
    if (record.type === "summary") titles.summaries.set(stringOf(record.leafUuid), stringOf(record.summary));
    const uuid = stringOf(record.uuid);
    if (!uuid || links.has(uuid)) continue;
    const link: Link = {
      line,
      uuid,
      previous,
      parent: stringOf(record.parentUuid),
      messageId: record.type === "assistant" ? stringOf(objectOf(record.message).id) : "",
      holdsResult: messageBlocksOf(record).some(({ type }) => type === "tool_result"),
      outsideTool: messageBlocksOf(record)
        .map(({ name }) => stringOf(name))
        .find((name) => OUTSIDE_TOOL.test(name)),
    };
    links.set(uuid, link);
    previous = link;
    if ((record.type === "user" || record.type === "assistant") && !record.isMeta) {
      leaf = { link, sessionId: stringOf(record.sessionId), cwd: stringOf(record.cwd) };
    }
  }
  if (!leaf) return undefined;

  const { link, sessionId, cwd } = leaf;
  const chain = chainTo(link, links);
  const summary = chain.map(({ uuid }) => titles.summaries.get(uuid)).findLast(Boolean);
  const records = await recordsAt(path, withSideBranches(chain, links));
  const earlier = [...links.values()].find((each) => each.outsideTool && each.line < (chain[0]?.line ?? 0));
  const title = titles.custom || titles.ai || summary || "";
  return { records, leaf: link.uuid, sessionId, cwd, title, damagedLines, earlierOutsideTool: earlier?.outsideTool };
}

function chainTo(leaf: Link, links: Map<string, Link>): Link[] {
  const chain = new Set<Link>();
  let link: Link | undefined = leaf;
  while (link && !chain.has(link)) {
    chain.add(link);
    // One damaged line must not cut off all that came before it.
    link = link.parent ? (links.get(link.parent) ?? link.previous) : undefined;
  }
  return [...chain].reverse();
}

/** Each result of parallel calls has its own call's record as its parent, so the chain passes through only one. */
function withSideBranches(chain: Link[], links: Map<string, Link>): Link[] {
  const replyOf = (link: Link): string => {
    let call: Link | undefined = link;
    // A hook's progress can stand between a call and its result.
    for (let steps = 0; link.holdsResult && call && !call.messageId && steps < 20; steps++)
      call = links.get(call.parent);
    return call?.messageId ?? "";
  };
  const families = Map.groupBy(links.values(), replyOf);
  const all = new Set<Link>();
  for (const link of chain) {
    if (link.messageId && !all.has(link)) for (const member of families.get(link.messageId) ?? []) all.add(member);
    all.add(link);
  }
  return [...all];
}

async function recordsAt(path: string, links: Link[]): Promise<JsonObject[]> {
  const records = new Map<number, JsonObject | undefined>(links.map(({ line }) => [line, undefined]));
  let line = 0;
  for await (const text of linesOf(path)) if (records.has(++line)) records.set(line, recordIn(text));
  return [...records.values()].filter((record) => record !== undefined);
}
