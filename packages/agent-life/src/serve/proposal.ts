import type { ApprovalRequest, DiffHunk, ToolDetails } from "@haru/agent-sdk";
import type { Say } from "../locale.ts";
import { RUN_SKILL } from "../session/calls.ts";

/** All that an approval would allow. Nothing is shortened. */
export function describeProposal({ call, subject, reason, preview, always, agent }: ApprovalRequest, say: Say): string {
  const shown = previewText(preview);
  // Without a preview, the subject may be only a part of what the call does.
  const rest = Object.entries(call.input)
    .filter(([, value]) => value !== subject)
    .map(([key, value]) => `${key}: ${JSON.stringify(value)}`);
  const name = call.name === RUN_SKILL ? say("Skill", "스킬") : call.name;
  const blocks = [
    `${name}${agent ? ` (${agent.type})` : ""}\n${subject}`,
    shown ?? rest.join("\n"),
    `${say("Why haru asks", "묻는 이유")}: ${reason}`,
    always?.length ? `${say("“Always” saves", "“항상”이 저장하는 규칙")}:\n${always.join("\n")}` : "",
  ];
  return blocks.filter(Boolean).join("\n\n");
}

function previewText(preview: ToolDetails | undefined): string | undefined {
  if (preview?.type === "diff") return hunksText(preview.hunks);
  if (preview?.type === "changes") {
    return [...preview.files.map(({ path, hunks }) => `${path}\n${hunksText(hunks)}`), ...preview.facts].join("\n\n");
  }
  return preview && "text" in preview ? preview.text : undefined;
}

function hunksText(hunks: DiffHunk[]): string {
  return hunks.flatMap(({ oldStart, newStart, lines }) => [`@@ -${oldStart} +${newStart} @@`, ...lines]).join("\n");
}
