import { type OpenSession, openSession, type SessionChoice } from "@haru/agent-sessions";
import type { Agent } from "../agent.ts";
import type { Host } from "../host.ts";
import { Models } from "../models.ts";
import type { SessionOptions } from "../session-types.ts";
import { seatFor } from "../subagents/outfitter.ts";
import { sessionBounds } from "./bounds.ts";
import { wireAgent } from "./wire-agent.ts";

/** Opens a session's file and its model, and wires the conversation's parts together. */
export async function openAgent(
  host: Host,
  choice: SessionChoice & Pick<SessionOptions, "model" | "effort">,
): Promise<{ agent: Agent; source: OpenSession["source"] }> {
  const { cwd, homes, configuration } = host.setup;
  const role = await host.subagents.sessionAgent();
  const effort = choice.effort ?? role?.effort ?? configuration.settings.effortLevel;
  const isResuming = choice.continue || choice.resume !== undefined;
  // A new session's model comes first, so that a missing key leaves no file behind.
  const early = isResuming ? undefined : await Models.open(choice.model, effort, host);
  const tempDir = host.options.env.TMPDIR || undefined;
  const stored = await openSession({ ...choice, cwd, haruHome: homes.haruHome, tempDir, warn: host.warn });
  try {
    const lastModel = stored.timeline.all.findLast((entry) => entry.type === "prefix" || entry.type === "model")?.model;
    const models = early ?? (await Models.open(choice.model ?? lastModel, effort, host));
    const bounds = sessionBounds(host.options);
    const { outfitter } = host.subagents;
    const { signal } = new AbortController();
    if (role && choice.model === undefined && lastModel === undefined)
      models.current = await outfitter.model(role, models, signal);
    const agent = wireAgent(host, { ...(role ? seatFor(role, cwd, bounds) : { bounds }), stored, models });
    await agent.checkpoints.recover();
    if (role) await outfitter.equip(role, agent, signal);
    return { agent, source: stored.source };
  } catch (error) {
    stored.close();
    throw error;
  }
}
