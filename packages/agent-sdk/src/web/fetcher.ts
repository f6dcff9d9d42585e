import { randomUUID } from "node:crypto";
import { headOf, type JsonObject, type ToolContext, type ToolOutput, textBlock, unlessAborted } from "@haru/agent-core";
import type { Agent } from "../agent.ts";
import { type Document, documentOf } from "./document.ts";
import { download } from "./download.ts";
import { type Resolver, routeTo, systemResolver } from "./route.ts";

export interface FetchInput {
  url: string;
  offset?: number;
  /** Has the gate judge the host as private. */
  leads_to?: string;
}

/** Under the gate's cap on output, with room for the notes around it. */
const PAGE_LENGTH = 25_000;
const KEPT_MS = 15 * 60_000;
const MAX_KEPT = 8;

/** Runs the WebFetch calls that the gate has passed. */
export class Fetcher {
  readonly #resolve: Resolver;
  /** Long documents, oldest first, so that their later pages follow on from the first. */
  readonly #kept = new Map<string, { document: Document; until: number }>();

  constructor(resolve: Resolver = systemResolver) {
    this.#resolve = resolve;
  }

  async fetch(input: FetchInput, agent: Agent, context: ToolContext): Promise<ToolOutput> {
    const { offset = 0 } = input;
    const url = new URL(input.url);
    url.hash = "";
    const kept = this.#kept.get(url.href);
    if (offset > 0 && kept && kept.until > Date.now()) return pageOf(kept.document, offset);

    const route = await unlessAborted(routeTo(url, agent.workspace.env, this.#resolve), context.signal);
    if (route.leadsTo && input.leads_to !== route.leadsTo) {
      // The gate has heard of another address, so asking again could go on for ever.
      if (input.leads_to !== undefined)
        throw new Error(`The address of ${url.hostname} has changed. Nothing was fetched.`);
      return throughGateAgain({ url: input.url, offset, leads_to: route.leadsTo }, agent, context);
    }
    const downloaded = await download(url, route, context);
    const document = await documentOf(downloaded);
    if (downloaded.url.href !== url.href) document.text = `[Redirected to ${downloaded.url.href}]\n\n${document.text}`;
    this.#keep(url.href, document);
    return pageOf(document, document.isError || downloaded.movedTo ? 0 : offset);
  }

  #keep(url: string, document: Document): void {
    this.#kept.delete(url);
    if (document.text.length > PAGE_LENGTH) this.#kept.set(url, { document, until: Date.now() + KEPT_MS });
    for (const oldest of [...this.#kept.keys()].slice(0, -MAX_KEPT)) this.#kept.delete(oldest);
  }
}

async function throughGateAgain(
  input: JsonObject,
  agent: Agent,
  { signal, progress }: ToolContext,
): Promise<ToolOutput> {
  const review = await agent.gate.review(
    { type: "tool_call", id: `fetch_${randomUUID()}`, name: "WebFetch", input },
    signal,
  );
  const answer =
    review.verdict === "ask" && agent.approve
      ? await unlessAborted(agent.approve(review.request, signal), signal)
      : undefined;
  const decided = review.verdict === "ask" ? review.decide(answer ?? { allow: false }) : review;
  const { message, details, halt } = decided.verdict === "run" ? await decided.run(signal, progress) : decided.result;
  const declined = halt !== undefined || (answer?.allow === false && !answer.comment);
  return { content: message.content, isError: message.isError, details, declined };
}

function pageOf({ text, image, summary, isError }: Document, offset: number): ToolOutput {
  if (offset >= text.length) throw new Error(`The offset is past the end: there are ${text.length} characters.`);
  const page = headOf(text.slice(offset), PAGE_LENGTH);
  const end = offset + page.length;
  const more = end < text.length ? `\n\n[${text.length - end} characters follow. Go on with offset ${end}.]` : "";
  const content = [textBlock(page.toWellFormed() + more), ...(image ? [image] : [])];
  return { content, isError, ...(!isError && { details: { type: "summary", text: summary } }) };
}
