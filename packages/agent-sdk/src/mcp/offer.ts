import type { Client, RequestOptions } from "@modelcontextprotocol/client";
import * as z from "zod";

const MAX_PAGES = 100;

const words = z.string().optional().catch(undefined);
const hint = z.boolean().optional().catch(undefined);

// Looser than the library's, where one odd item fails the whole list.
const ITEMS = {
  tools: z.object({
    name: z.string().min(1),
    description: words,
    inputSchema: z.unknown().optional(),
    annotations: z.object({ readOnlyHint: hint, openWorldHint: hint }).optional().catch(undefined),
  }),
  prompts: z.object({
    name: z.string().min(1),
    description: words,
    arguments: z.array(z.object({ name: z.string(), required: hint })).catch([]),
  }),
  resources: z.object({ uri: z.string().min(1), name: words, description: words }),
  resourceTemplates: z.object({ uriTemplate: z.string(), name: words, description: words }),
};

export interface OfferedTool {
  name: string;
  description?: string;
  inputSchema?: unknown;
  annotations?: { readOnlyHint?: boolean; openWorldHint?: boolean };
}

export interface OfferedPrompt {
  name: string;
  description?: string;
  arguments: { name: string; required?: boolean }[];
}

/** What a server has. A new object stands for each change. */
export interface Offer {
  instructions?: string;
  hasResources?: boolean;
  tools: OfferedTool[];
  prompts: OfferedPrompt[];
  resources: { uri: string; name?: string; description?: string }[];
  resourceTemplates: { uriTemplate: string; name?: string; description?: string }[];
}

export type ListKind = keyof typeof ITEMS;

/** Every page of a list. */
export async function listAll<Kind extends ListKind>(
  client: Client,
  kind: Kind,
  options: RequestOptions,
): Promise<Offer[Kind]> {
  const isTemplates = kind === "resourceTemplates";
  if (!client.getServerCapabilities()?.[isTemplates ? "resources" : (kind as "tools")]) return [];
  const method = isTemplates ? "resources/templates/list" : `${kind}/list`;
  const items: unknown[] = [];
  const seen = new Set<string>();
  for (let cursor: string | undefined; seen.size < MAX_PAGES; seen.add(cursor)) {
    const page = await client.request({ method, params: cursor ? { cursor } : {} }, z.looseObject({}), options);
    items.push(...[page[kind]].flat().flatMap((item): unknown => ITEMS[kind].safeParse(item).data ?? []));
    cursor = words.parse(page.nextCursor);
    if (!cursor || seen.has(cursor)) return items as Offer[Kind];
  }
  throw new Error(`its list of ${kind} has over ${MAX_PAGES} pages`);
}
