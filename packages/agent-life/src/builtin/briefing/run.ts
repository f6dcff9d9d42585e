import { sayIn } from "../../locale.ts";
import type { Kit, SkillContext, SkillInput, SkillResult } from "../../programs/types.ts";
import { BRIEFING, briefingFile } from "./workflow.ts";

export async function runBriefing(ctx: SkillContext, { sources }: SkillInput, kit: Kit): Promise<SkillResult> {
  const say = sayIn(sources.locale);
  if (!briefingFile(kit.haruHome)) {
    throw new Error(
      say(
        "There is no briefing workflow. Run haru connect briefing.",
        "브리핑 워크플로가 없습니다. haru connect briefing을 실행하세요.",
      ),
    );
  }
  const { status, summary } = await ctx.skills.run(`workflow:${BRIEFING}`);
  return { status: status === "ok" ? status : "error", summary };
}
