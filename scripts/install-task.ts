// A task that needs what the executable must carry within it: ripgrep, and the runners of program skills.
import assert from "node:assert/strict";
import { spawn } from "node:child_process";
import { createScratch, finished, startModelServer } from "../packages/testkit/src/index.ts";

const skill = (id: string, runtime: string, file: string, code: string): Record<string, string> => ({
  [`~/.haru/skills/${id}/skill.yaml`]: JSON.stringify({ id, runtime, description: "Multiplies." }),
  [`~/.haru/skills/${id}/${file}`]: code,
});

/** Runs it with the `haru` in `folder`, in a new home, with only the system's own programs beside it. */
export async function checkTask(folder: string): Promise<void> {
  using scratch = createScratch({
    "notes/shed.txt": "hay\na needle of brass\nhay\n",
    ...skill("six", "typescript", "main.ts", 'export const run = () => ({ status: "ok", summary: "ts-" + 6 * 7 });'),
    ...skill("nine", "python", "main.py", 'def run(ctx, input):\n  return {"status": "ok", "summary": f"py-{9 * 7}"}'),
  });
  await using server = await startModelServer([
    { calls: [{ name: "Grep", input: { pattern: "ne+dle", output_mode: "content" } }] },
    { calls: ["six", "nine"].map((id) => ({ name: "RunSkill", input: { id } })) },
    { text: "Found it." },
  ]);
  const env = { ...scratch.env, ...server.env, PATH: `${folder}:/usr/bin:/bin` };
  const args = ["-p", "Look around.", "--model", "anthropic/claude-sonnet-5-6", "--allowedTools", "RunSkill"];
  const child = spawn("haru", args, { cwd: scratch.project, env });
  child.stdin.end();
  const { code, stdout, stderr } = await finished(child);

  assert.equal(code, 0, stderr);
  assert.match(stdout, /Found it\./);
  assert.deepEqual(server.violations, []);
  for (const result of [/a needle of brass/, /ts-42/, /py-63/])
    assert.match(server.requests.at(-1)?.text ?? "", result);
}
