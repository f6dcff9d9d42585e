import type { Attachment } from "@haru/agent-sessions";
import type { Agent } from "./agent.ts";
import type { Host } from "./host.ts";

/** What the `@` mentions in a text stand for. One that names nothing stays plain text. */
export async function attachMentions(
  _text: string,
  _agent: Agent,
  _host: Host,
  _signal: AbortSignal,
): Promise<Attachment[]> {
  return [];
}
