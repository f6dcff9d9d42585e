import { type Agent, type Host, pledgeReceipt, type Tool, textBlock, type WrittenRule } from "@haru/agent-sdk";
import * as z from "zod";
import { install } from "../manage/install.ts";
import { describeNeeds } from "../manage/needs.ts";
import type { Draft } from "./draft.ts";
import { promptFor } from "./guide.ts";
import { changesBetween } from "./review.ts";
import type { Tested } from "./tester.ts";

export const TITLE = "Build";

/** Starts the subagent that writes the draft. That changes nothing by itself: each of its calls is judged. */
export function writerTool(host: Host, agent: Agent, draft: Draft, testTool: Tool, feedback?: string): Tool {
  const content = [textBlock(promptFor({ ...draft, feedback }).toWellFormed())];
  const inDraft = `/${draft.folder.replace(/[\\*?[\]{}()!]/g, "\\$&")}/**`;
  const rules = ["Read", "Edit"].map(
    (tool): WrittenRule => ({ behavior: "allow", text: `${tool}(${inDraft})`, source: "/build", anchor: draft.folder }),
  );
  return {
    name: "WriteSkill",
    description: "Write the draft.",
    input: z.object({}),
    tier: "read",
    subject: () => draft.id ?? "skill",
    run(_, { signal, callId = "" }) {
      const prompt = (subagent: Agent): { content: typeof content } => {
        subagent.permissions.add(rules);
        subagent.optionalTools.push(testTool);
        return { content };
      };
      return host.subagents.run({ callId, prompt }, agent, signal);
    },
  };
}

/** Installs the content that was tested and shown, whatever the draft's folder holds by now. */
export function installerTool(agent: Agent, { home, original }: Draft, tested: Tested, onInstalled: () => void): Tool {
  const { files, reading, text } = tested;
  const { id } = reading.manifest;
  return {
    name: "InstallSkill",
    description: "Install the draft.",
    input: z.object({}),
    tier: "destructive",
    isUnwatched: true,
    needsApproval: original ? "it replaces the skill's code, and keeps its data" : "it installs a new skill",
    subject: () => id,
    async preview() {
      const needs = await describeNeeds(home, reading, files, original?.folder);
      return changesBetween(original?.files ?? new Map(), files, [...needs, ...text.split("\n").slice(-1)]);
    },
    async run(_, { callId = "" }) {
      const cutOff = `haru stopped while it was installing ${id}.`;
      pledgeReceipt(agent, { status: "unknown", title: TITLE, text: cutOff, callId });
      const folder = await install(home, { id, files, replaces: original?.files });
      onInstalled();
      return { content: [textBlock(folder)] };
    },
  };
}
